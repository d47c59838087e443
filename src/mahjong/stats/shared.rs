use crate::{
    mahjong::{HandSize, Players, Shanten, odds::known},
    report::Table,
};

pub(super) fn add_up(sums: &mut [u64], more: &[u64]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// Counts of seats by the shanten of their thirteen tiles, beside the exact odds.
pub(super) fn dealt_shanten(counts: &[u64; Shanten::INDICES]) -> Table {
    Table::new("dealt_shanten", "seats", Shanten::overall().zip(*counts))
        .numbered(Shanten::overall().map(Shanten::get))
        .expecting(known::shanten_shares(HandSize::Thirteen, Players::Four).map(Some))
}
