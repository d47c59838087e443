use super::{GROUP, System, kind::Kinds, term::Profile};
use crate::{
    SimdLevel,
    bridge::{Hand, totals::Totals},
};

/// Counts hands by class, which takes one increment for each, and works out the rest at the end.
pub(in crate::bridge) struct Tally<'s> {
    system: &'s System,
    simd: SimdLevel,
    /// Narrow, so that the common classes fit in the nearest cache. A full count moves to the totals.
    counts: Box<[u16]>,
    /// A hand of each class that has a count.
    examples: Vec<Kinds>,
    totals: Totals,
}

impl<'s> Tally<'s> {
    pub(in crate::bridge) fn new(system: &'s System, simd: SimdLevel) -> Self {
        let counts = bytemuck::zeroed_slice_box(system.table().map_or(0, |table| table.len()));
        Self { system, simd, counts, examples: Vec::new(), totals: Totals::new(system) }
    }

    pub(in crate::bridge) fn add(&mut self, hands: &[Hand]) {
        let mut kinds = [Kinds::default(); GROUP];
        for hands in hands.chunks(GROUP) {
            Kinds::of_each(self.simd, hands, &mut kinds);
            self.add_kinds(&kinds[..hands.len()]);
        }
    }

    fn add_kinds(&mut self, hands: &[Kinds]) {
        let Self { system, counts, examples, totals, .. } = self;
        let Some(table) = system.table() else {
            return hands.iter().for_each(|&kinds| settle(system, totals, kinds, 1));
        };
        let (class, counts) = (table.classifier(), &mut **counts);
        for kinds in hands {
            let count = &mut counts[class(kinds)];
            *count = match *count {
                0 | u16::MAX => restart(system, totals, examples, *kinds, *count),
                _ => *count + 1,
            };
        }
    }

    pub(in crate::bridge) fn finish(mut self) -> Totals {
        if let Some(table) = self.system.table() {
            for kinds in self.examples {
                settle(
                    self.system,
                    &mut self.totals,
                    kinds,
                    self.counts[table.classifier()(&kinds)].into(),
                );
            }
        }
        self.totals
    }
}

/// Deals with a class that is new or full, and gives its next count.
#[cold]
#[inline(never)]
fn restart(
    system: &System,
    totals: &mut Totals,
    examples: &mut Vec<Kinds>,
    kinds: Kinds,
    count: u16,
) -> u16 {
    match count {
        0 => examples.push(kinds),
        full => settle(system, totals, kinds, full.into()),
    }
    1
}

fn settle(system: &System, totals: &mut Totals, kinds: Kinds, hands: u64) {
    let profile = Profile::new(kinds);
    totals.add(system.decide(&profile), &profile, hands);
}
