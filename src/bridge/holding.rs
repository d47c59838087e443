use std::fmt;

use super::Rank;

/// The cards that a hand has in one suit. It prints from the top down, as `KJT92`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holding(pub(super) u16);

impl Holding {
    /// How many holdings there are; each is a bit set below this number.
    pub(super) const COUNT: usize = 1 << Rank::ALL.len();

    /// The number of cards.
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether the suit is a void.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the rank is held.
    pub const fn contains(self, rank: Rank) -> bool {
        self.0 & 1 << rank as u8 != 0
    }

    /// The ranks, highest first.
    pub fn ranks(self) -> impl Iterator<Item = Rank> {
        Rank::ALL.into_iter().rev().filter(move |&rank| self.contains(rank))
    }

    /// High card points.
    #[inline]
    pub fn hcp(self) -> u8 {
        /// By the ranks from the jack up.
        static POINTS: [u8; 16] = {
            let mut points = [0; 16];
            let mut held = 1;
            while held < points.len() {
                let top = held.ilog2() as usize;
                points[held] = Rank::ALL[Rank::Jack as usize + top].hcp() + points[held ^ 1 << top];
                held += 1;
            }
            points
        };
        POINTS[usize::from(self.0 >> Rank::Jack as u8) % POINTS.len()]
    }

    /// Controls: ace 2, king 1.
    pub fn controls(self) -> u8 {
        2 * u8::from(self.contains(Rank::Ace)) + u8::from(self.contains(Rank::King))
    }

    /// How many of the suit's `n` highest ranks are held.
    pub fn top(self, n: u8) -> u8 {
        Self(self.0 >> (Rank::ALL.len() as u8).saturating_sub(n)).len()
    }

    /// How many of ace, king and queen are missing, counting no more of them than the suit has cards.
    pub fn losers(self) -> u8 {
        let rounds = self.len().min(3);
        rounds - self.top(rounds)
    }

    /// Whether the suit has an ace, a king in two cards, a queen in three or a jack in four.
    pub fn is_stopped(self) -> bool {
        self.top(self.len().min(4)) > 0
    }
}

impl fmt::Display for Holding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.ranks().map(Rank::letter).collect::<String>())
    }
}
