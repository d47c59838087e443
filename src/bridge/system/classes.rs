use std::{
    num::NonZeroU16,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use super::{
    Opening,
    kind::{Kind, Kinds},
    rule::Rule,
    term::{Measure, Term},
};
use crate::bridge::{BySuit, Suit, shape::Lengths};

/// The opening of each class of hands, filled in as classes turn up.
///
/// A class is a number in a mixed radix, with a digit for each thing that the rules look at. Each
/// digit is a sum over the suits, so the class is too: one table entry for each suit, added up.
pub(super) struct ClassTable {
    shares: Box<BySuit<[u32; Kind::INDICES]>>,
    /// Zero where the class has not turned up. Pages that stay zero cost no memory.
    openings: Box<[AtomicU16]>,
}

impl ClassTable {
    const MOST_CLASSES: usize = 1 << 24;

    pub(super) fn new(rules: &[Rule]) -> Option<Self> {
        let mut terms = Vec::new();
        for rule in rules {
            rule.when.visit_terms(&mut |term| {
                if !term.is_length() && !terms.contains(&term) {
                    terms.push(term);
                }
            });
        }

        let mut shares = Box::new(BySuit([[0; Kind::INDICES]; 4]));
        let mut classes = 1;
        let mut add_digit = |measure: Measure, suits: &[Suit], radix: usize| {
            for (&suit, kind) in
                suits.iter().flat_map(|suit| Kind::all().map(move |kind| (suit, kind)))
            {
                shares[suit][kind.index()] +=
                    classes as u32 * u32::from(measure.of(kind.example()));
            }
            classes *= radix;
            (classes <= Self::MOST_CLASSES).then_some(())
        };
        for term in terms.into_iter().rev() {
            match term {
                Term::Hand(measure) => {
                    add_digit(measure, &Suit::ALL, usize::from(measure.most_in_a_hand()) + 1)?
                }
                Term::Suit(measure, suit) => {
                    add_digit(measure, &[suit], usize::from(measure.most_in_a_hand()) / 4 + 1)?
                }
                Term::Place(_) => {}
            }
        }
        for suit in [Suit::Diamonds, Suit::Hearts, Suit::Spades] {
            add_digit(Measure::Length, &[suit], Lengths::RADIX)?;
        }
        Some(Self { shares, openings: bytemuck::zeroed_slice_box(classes) })
    }

    /// Finds the opening of each hand. `evaluate` is asked about classes that are new.
    #[inline(always)]
    pub(super) fn look_up(
        &self,
        hands: &[Kinds],
        openings: &mut [Opening],
        evaluate: impl Fn(Kinds) -> Opening,
    ) {
        let (shares, known) = (&*self.shares, &*self.openings);
        for (kinds, opening) in hands.iter().zip(openings) {
            let class: u32 = Suit::ALL.iter().map(|&suit| shares[suit][kinds[suit].index()]).sum();
            let entry = &known[class as usize];
            // Threads that race here store the same value.
            *opening = NonZeroU16::new(entry.load(Relaxed)).map(Opening).unwrap_or_else(|| {
                let opening = evaluate(*kinds);
                entry.store(opening.0.get(), Relaxed);
                opening
            });
        }
    }
}
