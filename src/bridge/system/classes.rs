use std::{
    num::NonZeroU16,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use rustc_hash::FxHashMap;

use super::{
    Opening,
    key::{HandKey, HoldingKey},
};
use crate::bridge::{
    Holding, Rank, Seat, Suit,
    exact::{Distinctions, Pack, Taken},
    formula::{Formula, Program, Term},
    shape::Lengths,
};

/// The opening of each class of hands, filled in as classes turn up.
///
/// A class is a number in a mixed radix, with a digit for each thing that the rules look at. Each
/// digit is a sum over the suits, so the class is too: one table entry for each suit, added up.
pub(super) struct ClassTable {
    /// What each holding adds to the class. Any index is in bounds, which saves a check; the pages
    /// that are never touched cost nothing.
    parts: Box<[[u32; HoldingKey::INDICES]; 4]>,
    /// Zero where the class has not turned up. Pages that stay zero cost no memory.
    openings: Box<[AtomicU16]>,
}

impl ClassTable {
    const MAX_CLASSES: u64 = 1 << 25;

    /// For the openings that `program` gives. `None` if there would be too many classes for a table
    /// to pay, or spot cards matter.
    pub(super) fn new(program: &Program) -> Option<Self> {
        /// Beyond this, even finding out how large the table would be holds up a small job.
        const MAX_NODES: usize = 1500;
        let honours = Holding::highest(Rank::HONOURS.len() as u8).in_every_suit();
        if program.len() > MAX_NODES || program.cards() & !honours != 0 {
            return None;
        }
        let (formula, by_length) = distinctions(program);

        let mut parts: Box<[[u32; HoldingKey::INDICES]; 4]> = bytemuck::zeroed_box();
        let mut classes = u64::try_from(by_length[0].totals_span(&formula)?).ok()?;
        for suit in Suit::ALL.into_iter().rev() {
            // A suit's digit stands for its length and variant. The length of the clubs follows
            // from the others, so theirs needs only the variant.
            let mut digits = 0;
            for (length, distinctions) in (0..).zip(&by_length) {
                let first = if suit == Suit::Clubs { 0 } else { digits };
                let splits = Pack::ONE_HAND.splits(
                    suit,
                    honours,
                    Taken::default().with(Seat::North, length),
                );
                for (split, share) in
                    splits.iter().zip(distinctions.shares(&formula, suit, &splits).1)
                {
                    parts[suit as usize][HoldingKey::of(split.example[0]).index()] =
                        (share.totals as u64 + classes * (first + share.variant)) as u32;
                    digits = digits.max(first + share.variant + 1);
                }
            }
            classes = Some(classes * digits).filter(|&classes| classes <= Self::MAX_CLASSES)?;
        }
        Some(Self { parts, openings: bytemuck::zeroed_slice_box(classes as usize) })
    }

    /// Every class is below this.
    pub(super) fn len(&self) -> usize {
        self.openings.len()
    }

    #[inline(always)]
    pub(super) fn classifier(&self) -> impl Fn(&HandKey) -> usize {
        let parts = &*self.parts;
        |keys| {
            Suit::ALL.iter().map(|&suit| parts[suit as usize][keys[suit].index()]).sum::<u32>()
                as usize
        }
    }

    /// Finds the opening of each hand. `evaluate` is asked about classes that are new.
    #[inline(always)]
    pub(super) fn look_up(
        &self,
        hands: &[HandKey],
        openings: &mut [Opening],
        evaluate: impl Fn(HandKey) -> Opening,
    ) {
        let (class, known) = (self.classifier(), &*self.openings);
        for (keys, opening) in hands.iter().zip(openings) {
            let entry = &known[class(keys)];
            // Threads that race here store the same value.
            *opening = NonZeroU16::new(entry.load(Relaxed)).map(Opening).unwrap_or_else(|| {
                let opening = evaluate(*keys);
                entry.store(opening.0.get(), Relaxed);
                opening
            });
        }
    }
}

/// For each length, what the rules ask about a suit of that length. All entries get the same totals
/// for the whole hand, which always include the points because reports need them.
fn distinctions(program: &Program) -> (Formula, [Distinctions; Lengths::RADIX]) {
    let mut formula = Formula::new();
    let mut by_length: [Distinctions; Lengths::RADIX] = Default::default();
    let mut totals = Distinctions::default().totals;
    totals.insert(formula.term(Seat::North, Term::HCP));
    let mut known = FxHashMap::default();
    for lengths in Lengths::all() {
        let left = program.given(&mut formula, Seat::North, lengths)[0];
        let found =
            known.entry(left).or_insert_with(|| Distinctions::by_terms(&mut formula, &[left]));
        totals.extend(&found.totals);
        for suit in Suit::ALL {
            by_length[usize::from(lengths[suit])].questions[suit].extend(&found.questions[suit]);
        }
    }
    by_length.iter_mut().for_each(|distinctions| distinctions.totals.clone_from(&totals));
    (formula, by_length)
}
