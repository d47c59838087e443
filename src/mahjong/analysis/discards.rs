use std::io::Write;

use super::{Advice, columns};
use crate::{
    SimdLevel,
    bulk::{Analysis, Cases, Column, Error, Outcomes, RowFormat, Sentence, Summary},
    mahjong::{Hand, Shanten, shanten::Ranking},
};

/// Each discard of each hand, in the order of [`Hand::discards`]. A hand of 3n+1 tiles, or a win,
/// has one outcome without a discard.
///
/// Text is `Hand #1, rank 2: shanten 1, discard 7z, useful 369p (11 live)`. The columns are
/// `case,hand,rank,shanten,discard,useful,useful_count`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Discards {}

/// One of a hand's discards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedDiscard {
    /// One more than the number of better discards.
    pub rank: u8,
    /// The shanten afterwards.
    pub shanten: Shanten,
    /// The discard and the useful tiles. `None` for a win.
    pub advice: Option<Advice>,
}

impl Analysis for Discards {
    type Case = Hand;
    type Outcome = RankedDiscard;

    fn analyse(&self, simd: SimdLevel, hands: &[Hand], rows: &mut Outcomes<RankedDiscard>) {
        let mut ranking = Ranking::new(simd);
        for hand in hands {
            if !hand.must_discard() || hand.shanten() == Shanten::WIN {
                let advice = Advice::of(hand, &mut ranking);
                rows.push_all([RankedDiscard { rank: 1, shanten: hand.shanten(), advice }]);
                continue;
            }
            rows.push_all(ranking.all(hand).map(|(discard, rank)| RankedDiscard {
                rank,
                shanten: discard.shanten,
                advice: Some(discard.into()),
            }));
        }
    }

    fn columns(&self) -> Vec<Column<Hand, RankedDiscard>> {
        let shanten = columns::shanten("shanten", |row: &RankedDiscard| Some(row.shanten));
        [&[columns::hand(), rank("rank"), shanten][..], &advice(Advice::COLUMNS)].concat()
    }

    fn sentence(&self) -> Sentence<Hand, RankedDiscard> {
        let verdict = columns::verdict(|row: &RankedDiscard| row.shanten);
        Sentence::new(
            "Hand #",
            [&[rank(", rank {}"), verdict][..], &advice(Advice::PHRASES)].concat(),
        )
    }

    fn cost(&self) -> usize {
        32
    }
}

fn rank(name: &str) -> Column<Hand, RankedDiscard> {
    Column::bounded(name, 1..=Hand::MOST as u8, |_, row: &RankedDiscard| Some(row.rank))
}

fn advice(names: [&str; 3]) -> [Column<Hand, RankedDiscard>; 3] {
    Advice::columns(names, |row: &RankedDiscard| row.advice)
}

/// Writes the rows of [`Discards`].
///
/// # Errors
/// See [`Cases::write`].
pub fn write_discards(
    hands: Cases<'_, Hand>,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    hands.write(&Discards::default(), format, out)
}
