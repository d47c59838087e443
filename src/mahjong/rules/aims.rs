//! A suit's *aim* is the number of melds that it is to give to the hand, with or without the pair.

use super::{Suit, SuitMeld};

/// A set of a suit's indices for each aim. The first word is without the pair. Each has nine bits for no
/// melds, then nine for one, and so on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct IndicesByAim(pub [u64; 2]);

const INDICES: u64 = (1 << Suit::MAX_KINDS) - 1;

/// Every aim, as its melds and its pairs.
pub(crate) const AIMS: [(usize, usize); 2 * (SuitMeld::IN_A_HAND as usize + 1)] =
    [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (4, 0), (4, 1)];

impl IndicesByAim {
    /// The same, and these `indices` for one aim.
    pub(crate) const fn with(mut self, (melds, pairs): (usize, usize), indices: u64) -> Self {
        self.0[pairs] |= indices << (melds * Suit::MAX_KINDS);
        self
    }

    /// The indices of any of `aims`, which has a bit for each of [`AIMS`].
    #[inline(always)]
    pub(crate) fn of_any(self, aims: u16) -> u64 {
        static MASKS: [IndicesByAim; 1 << AIMS.len()] = {
            let (mut masks, mut aims) = ([IndicesByAim([0; 2]); _], 1usize);
            while aims < masks.len() {
                masks[aims] =
                    masks[aims & (aims - 1)].with(AIMS[aims.trailing_zeros() as usize], INDICES);
                aims += 1;
            }
            masks
        };
        let (Self([a, b]), Self([mask_a, mask_b])) = (self, MASKS[usize::from(aims) % MASKS.len()]);
        let five = a & mask_a | b & mask_b;
        let three = five | five >> (3 * Suit::MAX_KINDS);
        (three | three >> Suit::MAX_KINDS | three >> (2 * Suit::MAX_KINDS)) & INDICES
    }
}
