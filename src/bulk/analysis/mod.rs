//! What is worked out for each case, and the columns that show it.

mod analysed;
mod column;
mod outcomes;

pub(crate) use analysed::Analysed;
pub use column::Column;
pub use outcomes::Outcomes;

use super::Parents;
use crate::SimdLevel;

/// Turns cases into outcomes, and declares the columns of their rows. Every
/// [format](super::RowFormat) follows from that.
///
/// ```
/// use handmill::bridge::{self, Hand, Suit};
/// use handmill::bulk::{Analysis, Column, Input, Outcomes, RowFormat};
///
/// struct Losers;
///
/// impl Analysis for Losers {
///     type Case = Hand;
///     type Outcome = u8;
///
///     fn analyse(&self, _: handmill::SimdLevel, hands: &[Hand], outcomes: &mut Outcomes<u8>) {
///         let losers = |hand: &Hand| Suit::ALL.iter().map(|&suit| hand.holding(suit).losers()).sum();
///         outcomes.extend(hands.iter().map(losers));
///     }
///
///     fn columns(&self) -> Vec<Column<Hand, u8>> {
///         vec![
///             Column::text("hand", |&hand, _| Some(hand)),
///             Column::integer("losers", |_, &losers| Some(losers)),
///         ]
///     }
/// }
///
/// let hands = || bridge::read_hands([Input::bytes("mine", b"A2.KJT92.3.KQ743")]);
/// assert_eq!(hands().outcomes(&Losers)?.0, [(1, 5)]);
///
/// let mut csv = Vec::new();
/// hands().write(&Losers, RowFormat::Csv, &mut csv)?;
/// assert_eq!(csv, b"case,hand,losers\n1,A2.KJT92.3.KQ743,5\n");
/// # Ok::<(), handmill::bulk::Error>(())
/// ```
pub trait Analysis: Sync {
    /// A hand, a board or a wall.
    type Case;
    /// What one row says.
    type Outcome: Send;

    /// Gives each of `cases` its outcomes, in order: usually one. It is called on many threads, with
    /// a few hundred cases at a time, and must not itself use the pool.
    fn analyse(
        &self,
        simd: SimdLevel,
        cases: &[Self::Case],
        outcomes: &mut Outcomes<Self::Outcome>,
    );

    /// Like [`analyse`](Self::analyse), but also given the records that the cases were split from. The
    /// engine always calls this one.
    #[doc(hidden)]
    #[inline]
    fn analyse_with_parents(
        &self,
        simd: SimdLevel,
        cases: &[Self::Case],
        _parents: &Parents,
        outcomes: &mut Outcomes<Self::Outcome>,
    ) {
        self.analyse(simd, cases, outcomes);
    }

    /// The columns that follow `case`.
    fn columns(&self) -> Vec<Column<Self::Case, Self::Outcome>>;

    /// How [`Text`](super::RowFormat::Text) words a row. By default it lists the columns.
    fn sentence(&self) -> Sentence<Self::Case, Self::Outcome> {
        let phrase = |column: Column<_, _>| {
            let phrase = format!(", {} {{}}", column.field.name);
            column.named(phrase)
        };
        Sentence::new("Case #", self.columns().into_iter().map(phrase).collect())
    }

    /// About how many times longer a case takes than reading it. Threads take costly cases a few at
    /// a time.
    fn cost(&self) -> usize {
        1
    }

    /// Whether it must see the cases one batch after the other.
    #[doc(hidden)]
    fn needs_order(&self) -> bool {
        false
    }

    /// Whether it hands its cases to other threads, and waits for them.
    #[doc(hidden)]
    fn waits(&self) -> bool {
        false
    }
}

/// A row in words: a start, the case number, and some phrases.
#[derive(Debug)]
pub struct Sentence<C, O> {
    pub(super) start: &'static str,
    pub(super) phrases: Vec<Column<C, O>>,
}

impl<C, O> Sentence<C, O> {
    /// Each phrase is a column whose name is a template, such as `" ({} live)"`: the cell replaces
    /// `{}`. A phrase with an empty cell is left out.
    pub fn new(start: &'static str, phrases: Vec<Column<C, O>>) -> Self {
        Self { start, phrases }
    }
}

/// Analyses one batch. `outcomes` is a buffer to reuse.
#[inline]
pub(super) fn analyse<'b, A: Analysis>(
    analysis: &A,
    simd: SimdLevel,
    cases: &'b [A::Case],
    parents: &'b Parents,
    outcomes: &'b mut Outcomes<A::Outcome>,
) -> Analysed<'b, A::Case, A::Outcome> {
    outcomes.clear();
    analysis.analyse_with_parents(simd, cases, parents, outcomes);
    let (outcomes, indices) = outcomes.finish(cases.len());
    Analysed { simd, cases, parents, outcomes, indices, rows_before: 0 }
}
