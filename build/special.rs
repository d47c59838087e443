//! How far a hand is from the nearer of the two special forms, and what it needs for that.

use crate::rules::SpecialCounts;

pub fn distance(counts: SpecialCounts) -> u8 {
    counts.to_seven_pairs().min(counts.to_thirteen_orphans())
}

/// Which draws help toward seven pairs, and which toward thirteen orphans.
///
/// | Need | Seven pairs | Thirteen orphans |
/// |---|---|---|
/// | 0 | none: the other form is nearer | the same |
/// | 1 | the partner of a single tile | an orphan that is not held |
/// | 2 | any kind that is not yet a pair | any orphan |
pub fn needs(counts: SpecialCounts) -> [u8; 2] {
    let need = |own_distance, takes_any| match own_distance == distance(counts) {
        true => 1 + u8::from(takes_any),
        false => 0,
    };
    [
        need(counts.to_seven_pairs(), counts.missing_kinds() > 0),
        need(counts.to_thirteen_orphans(), !counts.has_paired_orphan()),
    ]
}
