use std::{
    num::NonZeroU16,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use super::{
    Opening,
    distinctions::Distinctions,
    kind::{Kind, Kinds},
};
use crate::bridge::{BySuit, Hand, Suit};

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
    const MOST_CLASSES: u64 = 1 << 25;

    /// `None` if there would be too many classes for a table to pay.
    pub(super) fn new(distinctions: &Distinctions) -> Option<Self> {
        let mut shares = Box::new(BySuit([[0; Kind::INDICES]; 4]));
        let mut classes = distinctions.totals_span();
        for suit in Suit::ALL.into_iter().rev() {
            // A suit's digit stands for its length and variant. The length of the clubs follows
            // from the others, so theirs needs only the variant.
            let mut digits = 0;
            for length in 0..=Hand::LEN as u8 {
                let first = if suit == Suit::Clubs { 0 } else { digits };
                for share in distinctions.shares(suit, length) {
                    shares[suit][share.kind.index()] =
                        (share.totals + classes * (first + share.variant)) as u32;
                    digits = digits.max(first + share.variant + 1);
                }
            }
            classes = Some(classes * digits).filter(|&classes| classes <= Self::MOST_CLASSES)?;
        }
        Some(Self { shares, openings: bytemuck::zeroed_slice_box(classes as usize) })
    }

    /// Every class is below this.
    pub(super) fn len(&self) -> usize {
        self.openings.len()
    }

    #[inline(always)]
    pub(super) fn classifier(&self) -> impl Fn(&Kinds) -> usize {
        let shares = &*self.shares;
        |kinds| {
            Suit::ALL.iter().map(|&suit| shares[suit][kinds[suit].index()]).sum::<u32>() as usize
        }
    }

    /// Finds the opening of each hand. `evaluate` is asked about classes that are new.
    #[inline(always)]
    pub(super) fn look_up(
        &self,
        hands: &[Kinds],
        openings: &mut [Opening],
        evaluate: impl Fn(Kinds) -> Opening,
    ) {
        let (class, known) = (self.classifier(), &*self.openings);
        for (kinds, opening) in hands.iter().zip(openings) {
            let entry = &known[class(kinds)];
            // Threads that race here store the same value.
            *opening = NonZeroU16::new(entry.load(Relaxed)).map(Opening).unwrap_or_else(|| {
                let opening = evaluate(*kinds);
                entry.store(opening.0.get(), Relaxed);
                opening
            });
        }
    }
}
