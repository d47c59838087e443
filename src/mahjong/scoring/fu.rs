//! The minor points of a hand.

use super::{
    WinBy,
    reading::{Reading, Wait},
};
use crate::mahjong::{Form, Tile, TileSet};

/// Where some fu come from.
#[derive(Clone, Copy)]
pub(super) enum FuSource {
    Win,
    SevenPairs,
    ClosedRon,
    Tsumo,
    /// An open ron that would have only the base 20 fu.
    OpenRuns,
    Wait,
    Pair,
    Triplet(Tile),
}

impl Reading<'_> {
    /// The total fu, rounded up to tens except for seven pairs.
    #[inline(always)]
    pub(super) fn fu(&self) -> u8 {
        let mut sum = 0;
        self.each_fu(
            #[inline(always)]
            |_, fu| sum += fu,
        );
        if self.form == Form::SevenPairs { sum } else { sum.next_multiple_of(10) }
    }

    /// Visits each source with its fu, which may be 0.
    #[inline(always)]
    pub(super) fn each_fu(&self, mut visit: impl FnMut(FuSource, u8)) {
        if self.form == Form::SevenPairs {
            return visit(FuSource::SevenPairs, 25);
        }
        let (is_ron, is_pinfu) =
            (self.how.by == WinBy::Ron, self.is_closed & self.has_pinfu_shape());
        visit(FuSource::Win, 20);
        visit(FuSource::ClosedRon, 10 * u8::from(is_ron & self.is_closed));
        visit(FuSource::Tsumo, 2 * u8::from(!is_ron & !is_pinfu));
        visit(FuSource::OpenRuns, 2 * u8::from(is_ron & !self.is_closed & self.has_pinfu_shape()));
        visit(FuSource::Wait, 2 * u8::from(matches!(self.wait, Wait::OneSided | Wait::Pair)));
        visit(FuSource::Pair, 2 * self.pair_value());
        for tile in self.triplets.iter() {
            let is = |tiles: TileSet| u8::from(tiles.contains(tile));
            let doublings = is(TileSet::ORPHANS) + is(self.concealed_triplets) + 2 * is(self.kans);
            visit(FuSource::Triplet(tile), 2 << doublings);
        }
    }
}
