//! What a set of conditions can tell apart. Hands that they can't are one class.

use super::{
    condition::Condition,
    kind::Kind,
    term::{Measure, Profile, Term},
};
use crate::bridge::{BySuit, Suit, shape::Lengths};

/// A class has the suit lengths, a *variant* of each suit, and some totals over the hand.
pub(super) struct Distinctions {
    /// Each with the radix of its digit. Reports need the points, so they are always among these.
    totals: Vec<(Measure, u64)>,
    /// For each suit and each of its lengths, what is asked of that suit by itself.
    questions: BySuit<[Vec<Question>; Lengths::RADIX]>,
}

#[derive(PartialEq)]
enum Question {
    Whether(Condition),
    HowMany(Measure),
}

/// What one suit gives to a hand's class.
pub(super) struct Share {
    pub kind: Kind,
    /// Its part of each total, as the digits of one number. These add up across suits.
    pub totals: u64,
    /// Kinds of the same length with the same answers have the same variant, from 0.
    pub variant: u64,
}

impl Distinctions {
    pub(super) fn new() -> Self {
        let mut distinctions = Self { totals: Vec::new(), questions: BySuit::default() };
        distinctions.total(Measure::Hcp);
        distinctions
    }

    /// Takes in a condition that is [given](Condition::given) `lengths`.
    pub(super) fn note(&mut self, condition: &Condition, lengths: Lengths) {
        if let Some(suit) = only_suit(condition) {
            return self.ask(suit, lengths, Question::Whether(condition.clone()));
        }
        condition.parts().iter().for_each(|part| self.note(part, lengths));
        if let Condition::Test(_) = condition {
            condition.visit_terms(&mut |term| match term {
                Term::Suit(measure, suit) => self.ask(suit, lengths, Question::HowMany(measure)),
                Term::Hand(measure) => self.total(measure),
                Term::Place(_) => {}
            });
        }
    }

    fn total(&mut self, measure: Measure) {
        if self.totals.iter().all(|&(known, _)| known != measure) {
            self.totals.push((measure, 4 * u64::from(measure.most()) + 1));
        }
    }

    fn ask(&mut self, suit: Suit, lengths: Lengths, question: Question) {
        let questions = &mut self.questions[suit][usize::from(lengths[suit])];
        if !questions.contains(&question) {
            questions.push(question);
        }
    }

    /// The totals of every hand are below this.
    pub(super) fn totals_span(&self) -> u64 {
        self.totals.iter().map(|(_, radix)| radix).product()
    }

    /// The share of each kind of holding of this length.
    pub(super) fn shares(&self, suit: Suit, length: u8) -> impl Iterator<Item = Share> {
        let questions = &self.questions[suit][usize::from(length)];
        let mut variants: Vec<Vec<u8>> = Vec::new();
        Kind::with_length(length).map(move |kind| {
            let answer = |question: &Question| match question {
                Question::Whether(condition) => {
                    condition.holds(&Profile::new(BySuit([kind; 4]))).into()
                }
                Question::HowMany(measure) => measure.of_kind(kind),
            };
            let answers: Vec<_> = questions.iter().map(answer).collect();
            let variant = variants
                .iter()
                .position(|known| known.iter().eq(&answers))
                .unwrap_or(variants.len());
            if variant == variants.len() {
                variants.push(answers);
            }
            let totals = self.totals.iter().fold(0, |digits, &(measure, radix)| {
                digits * radix + u64::from(measure.of_kind(kind))
            });
            Share { kind, totals, variant: variant as u64 }
        })
    }
}

/// The suit that a condition is about, if it is about one alone.
fn only_suit(condition: &Condition) -> Option<Suit> {
    let mut only = None;
    condition.visit_terms(&mut |term| {
        let suit = if let Term::Suit(_, suit) = term { Some(suit) } else { None };
        only = Some(suit.filter(|_| only.is_none_or(|earlier| earlier == suit)));
    });
    only.flatten()
}
