use std::io::Write;

use super::{Advice, columns};
use crate::{
    NonExhaustive, SimdLevel,
    bulk::{Analysis, Cases, Column, Error, Outcomes, RowFormat, Sentence, Summary},
    mahjong::{
        Form, Hand, Shanten,
        shanten::{ByForm, Ranking},
    },
};

/// How much is said about each hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShantenOptions {
    /// Whether to add the best discard, the useful tiles and their live copies.
    pub useful: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// How far each hand is from a win.
///
/// Text is `Hand #1: shanten 2`. The columns are
/// `case,hand,shanten,standard,seven_pairs,thirteen_orphans`; [`useful`](ShantenOptions::useful)
/// adds `discard,useful,useful_count`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distances(pub ShantenOptions);

/// How far one hand is from a win.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    shanten: Shanten,
    by_form: ByForm,
    /// `None` for a win, and unless it was [asked for](ShantenOptions::useful).
    pub advice: Option<Advice>,
}

impl Distance {
    #[inline(always)]
    fn new(hand: &Hand, advice: Option<Advice>) -> Self {
        let by_form = hand.by_form();
        Self { shanten: by_form.least(), by_form, advice }
    }

    /// As [`Hand::shanten`].
    #[inline(always)]
    pub fn shanten(&self) -> Shanten {
        self.shanten
    }

    /// As [`Hand::shanten_toward`].
    #[inline(always)]
    pub fn shanten_toward(&self, form: Form) -> Option<Shanten> {
        self.by_form.get(form)
    }
}

impl Distances {
    fn advice(&self, names: [&str; 3]) -> impl Iterator<Item = Column<Hand, Distance>> {
        let columns = self.0.useful.then(|| Advice::columns(names, |row: &Distance| row.advice));
        columns.into_iter().flatten()
    }
}

impl Analysis for Distances {
    type Case = Hand;
    type Outcome = Distance;

    fn analyse(&self, simd: SimdLevel, hands: &[Hand], distances: &mut Outcomes<Distance>) {
        if self.0.useful {
            let ranking = &mut Ranking::new(simd);
            distances
                .extend(hands.iter().map(|hand| Distance::new(hand, Advice::of(hand, ranking))));
        } else {
            distances.extend(hands.iter().map(|hand| Distance::new(hand, None)));
        }
    }

    fn columns(&self) -> Vec<Column<Hand, Distance>> {
        let columns = [
            columns::hand(),
            columns::shanten("shanten", |row: &Distance| Some(row.shanten())),
            columns::shanten("standard", |row: &Distance| row.shanten_toward(Form::Standard)),
            columns::shanten("seven_pairs", |row: &Distance| row.shanten_toward(Form::SevenPairs)),
            columns::shanten("thirteen_orphans", |row: &Distance| {
                row.shanten_toward(Form::ThirteenOrphans)
            }),
        ];
        columns.into_iter().chain(self.advice(Advice::COLUMNS)).collect()
    }

    fn sentence(&self) -> Sentence<Hand, Distance> {
        let phrases = [columns::verdict(Distance::shanten)].into_iter();
        Sentence::new("Hand #", phrases.chain(self.advice(Advice::PHRASES)).collect())
    }

    fn cost(&self) -> usize {
        if self.0.useful { 8 } else { 1 }
    }
}

/// Writes the rows of [`Distances`].
///
/// # Errors
/// See [`Cases::write`].
pub fn write_shanten(
    hands: Cases<'_, Hand>,
    options: ShantenOptions,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    hands.write(&Distances(options), format, out)
}
