use super::Suit;

/// A set has this many of each tile.
pub(crate) const COPIES: u8 = 4;

/// A count is one digit of a key.
pub(crate) const KEY_BASE: u32 = COPIES as u32 + 1;

/// The values of a key's lowest four digits.
pub(crate) const LOW_KEYS: u32 = KEY_BASE.pow(4);

/// A table has all holdings of a numbered suit, and then, from here on, those of honors.
pub(crate) const FIRST_HONORS_KEY: u32 = KEY_BASE.pow(Suit::MAX_KINDS as u32);

/// Padded to a power of two, so that a mask can stand in for a bounds check.
pub(crate) const TABLE_LEN: usize =
    (FIRST_HONORS_KEY + KEY_BASE.pow(Suit::Honors.len() as u32)).next_power_of_two() as usize;

/// How many of each tile of one suit are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SuitCounts(pub [u8; Suit::MAX_KINDS]);

impl SuitCounts {
    /// Every holding of `suit`, in the order of their keys.
    pub(crate) fn all(suit: Suit) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::default()), move |&counts| {
            let mut next = counts;
            let index = counts.0[..suit.len()].iter().position(|&count| count < COPIES)?;
            next.0[..index].fill(0);
            next.0[index] += 1;
            Some(next)
        })
    }

    /// One tile for each of `indices`.
    pub(crate) fn of(indices: &[usize]) -> Self {
        let mut counts = Self::default();
        indices.iter().for_each(|&index| counts.0[index] += 1);
        counts
    }

    pub(crate) fn pair(index: usize) -> Self {
        Self::of(&[index; 2])
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().sum::<u8>().into()
    }

    /// Each holding that has one tile fewer.
    pub(crate) fn less_one(self) -> impl Iterator<Item = Self> {
        (0..Suit::MAX_KINDS).filter_map(move |index| self.without(Self::of(&[index])))
    }

    /// What is left when `part` is taken out, if all of it is held.
    pub(crate) fn without(mut self, part: Self) -> Option<Self> {
        for (count, taken) in self.0.iter_mut().zip(part.0) {
            *count = count.checked_sub(taken)?;
        }
        Some(self)
    }

    /// The counts as the digits of a number in base 5, the lowest tile last.
    pub(crate) fn key(self) -> usize {
        self.0.iter().rev().fold(0, |key, &count| key * KEY_BASE as usize + usize::from(count))
    }
}
