//! The ways in which a script can count a hand, each as a tree about one hand.

use crate::bridge::{
    Rank, Suit,
    expr::{self, Expr, Kind},
    formula::{Measure, Operator, Term},
};

/// The points of each rank, from the ace down.
pub(super) type Weights = [i64; Rank::ALL.len()];

/// Something that a script can ask of a hand, beyond what our own language has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Count {
    /// Points by the weights with this index, in one suit or in all.
    Points(usize, Option<Suit>),
    Quality(Suit),
    Cccc,
}

/// The weights of `pt0` to `pt9`, and then of `hcp`.
#[derive(Clone)]
pub(super) struct Scales(pub [Weights; 11]);

impl Scales {
    pub(super) const HCP: usize = 10;

    /// The aliases of `pt0` to `pt9`.
    pub(super) const NAMES: [&str; 10] =
        ["tens", "jacks", "queens", "kings", "aces", "top2", "top3", "top4", "top5", "c13"];
}

impl Default for Scales {
    fn default() -> Self {
        use {Measure::*, Rank::*};
        let usual: [&[Measure]; 11] = [
            &[Has(Ten)],
            &[Has(Jack)],
            &[Has(Queen)],
            &[Has(King)],
            &[Has(Ace)],
            &[Top(2)],
            &[Top(3)],
            &[Top(4)],
            &[Top(5)],
            &[Hcp, Controls],
            &[Hcp],
        ];
        Self(usual.map(|measures| {
            std::array::from_fn(|index| {
                measures.iter().map(|&measure| weight(measure, index)).sum()
            })
        }))
    }
}

/// The weight that `measure` gives the rank at this index, counted from the ace.
fn weight(measure: Measure, index: usize) -> i64 {
    measure.of_rank(Rank::ALL[Rank::ALL.len() - 1 - index]).into()
}

impl Count {
    pub(super) fn tree(self, scales: &Scales) -> Expr {
        let text = match self {
            Self::Points(scale, suit) => return points(scales.0[scale], suit),
            Self::Quality(suit) => for_suit(QUALITY, suit),
            Self::Cccc => {
                let suits = Suit::ALL
                    .map(|suit| for_suit(&format!("{HONOURS} + {QUALITY} + {SHORTNESS}"), suit));
                format!("{} - (if shortest == 3 then 50 else 100)", suits.join(" + "))
            }
        };
        expr::parse(&text, 0, &[]).expect("the tests use each count")
    }
}

/// A sum of as few terms as possible, as fewer terms make fewer classes of hands.
fn points(mut weights: Weights, suit: Option<Suit>) -> Expr {
    let node = |kind| Expr { span: 0..0, kind };
    let mut addends = vec![node(Kind::Number(0))];
    let common = [
        Measure::Hcp,
        Measure::Top(5),
        Measure::Top(4),
        Measure::Top(3),
        Measure::Controls,
        Measure::Top(2),
    ];
    for measure in common.into_iter().chain(Rank::ALL.map(Measure::Has)) {
        let own: Weights = std::array::from_fn(|index| weight(measure, index));
        let counted = || own.iter().zip(weights).filter(|(own, _)| **own > 0);
        let times = match measure {
            Measure::Has(_) => counted().map(|(_, left)| left).sum(),
            _ => counted().map(|(own, left)| left / own).min().unwrap_or(0).max(0),
        };
        weights.iter_mut().zip(own).for_each(|(left, own)| *left -= times * own);
        let term = suit.map_or(Term::Hand(measure), |suit| Term::Suit(measure, suit));
        addends.push(node(Kind::Chain(
            vec![node(Kind::Number(times)), node(Kind::Term(term))],
            vec![Operator::Multiply],
        )));
    }
    node(Kind::Sum(addends))
}

fn for_suit(text: &str, suit: Suit) -> String {
    text.replace('$', &suit.to_string()).replace('#', &suit.letter().to_string())
}

// Kaplan and Rubens's count (The Bridge World, October 1982), in hundredths of a point. `$` stands
// for a suit's name, and `#` for its letter.

/// A suit's points, with halves for good spot cards, times a tenth of its length. In a long suit, the
/// extra cards stand in for the queen and the jack instead.
const QUALITY: &str = "5 * $ * (2 * hcp($) + (
    if $ > 6 then 2 * min(3 - 2 * queens($) - jacks($), $ - 6)
    else count(
        has(#T),
        has(#T) and (has(#J) or top(4, $) > 1),
        has(#9) and (has(#T) or has(#8) or top(4, $) == 2))))";

const HONOURS: &str = "300 * aces($)
    + (if $ > 1 then 200 else 50) * kings($)
    + (if has(#Q) and $ > 1 then 25 * min($, 3) + 25 * min(top(2, $), 1) else 0)
    + (if has(#J) and top(3, $) < 3 then 25 * top(3, $) else 0)
    + 25 * count(has(#T) and (top(4, $) == 2 or top(4, $) == 1 and has(#9)))";

const SHORTNESS: &str = "100 * max(3 - $, 0)";
