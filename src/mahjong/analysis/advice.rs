use crate::{
    bulk::{Column, ColumnType},
    mahjong::{Discard, Hand, Tile, Useful, Wall, shanten::Ranking},
};

/// What a hand that has not won should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The discard, if one is due.
    pub discard: Option<Tile>,
    /// The useful tiles after it.
    pub useful: Useful,
}

impl Advice {
    pub(super) const COLUMNS: [&str; 3] = ["discard", "useful", "useful_count"];
    pub(super) const PHRASES: [&str; 3] = [", discard {}", ", useful {}", " ({} live)"];

    /// The best advice. `None` for a win.
    #[inline]
    pub(super) fn of(hand: &Hand, ranking: &mut Ranking) -> Option<Self> {
        match ranking.useful(hand) {
            Some(useful) => Some(Self { discard: None, useful }),
            None => ranking.best(hand).map(Self::from),
        }
    }

    /// Its three columns under these `names`, for outcomes that may have advice.
    pub(super) fn columns<O>(
        [discard, useful, count]: [&str; 3],
        advice: impl Fn(&O) -> Option<Self> + Copy + Send + Sync + 'static,
    ) -> [Column<Hand, O>; 3] {
        [
            Column::names(discard, Tile::ALL, move |_, outcome| {
                Some(advice(outcome)?.discard?.index())
            }),
            Column::rendered(useful, ColumnType::Set(Tile::KINDS), move |_, outcome| {
                Some(advice(outcome)?.useful.tiles)
            }),
            Column::bounded(count, 0..=Wall::LEN as u8, move |_, outcome| {
                Some(advice(outcome)?.useful.copies)
            }),
        ]
    }
}

impl From<Discard> for Advice {
    fn from(discard: Discard) -> Self {
        Self { discard: Some(discard.tile), useful: discard.useful }
    }
}
