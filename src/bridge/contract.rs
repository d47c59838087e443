use std::{fmt, str::FromStr};

use contract_bridge::Penalty;

use super::{Bid, Strain};

/// What a declarer has undertaken. It prints and parses as `3NT`, `4Hx` or `1Sxx`.
///
/// ```
/// use handmill::bridge::{Contract, imps};
///
/// let game: Contract = "4Hx".parse()?;
/// assert_eq!((game.score(10, true), game.score(8, true)), (790, -500));
/// assert_eq!(imps(790 - 620), 5);
/// # Ok::<(), handmill::bridge::UnknownContract>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    level: u8,
    strain: Strain,
    doubling: Doubling,
}

/// Whether a contract is doubled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Doubling {
    #[default]
    Undoubled,
    Doubled,
    Redoubled,
}

/// A string that is not a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a contract is a level from 1 to 7, a strain, and `x` or `xx` if it is doubled, as in `3NT` or `4Hx`"
)]
pub struct UnknownContract;

impl Contract {
    /// The tricks that come before those of the level.
    const BOOK: u8 = 6;

    /// The contract for `bid`, unless that is a pass.
    pub fn new(bid: Bid, doubling: Doubling) -> Option<Self> {
        bid.contract().map(|(level, strain)| Self { level, strain, doubling })
    }

    /// From 1 to 7.
    pub const fn level(self) -> u8 {
        self.level
    }

    /// The trumps.
    pub const fn strain(self) -> Strain {
        self.strain
    }

    /// Whether it is doubled.
    pub const fn doubling(self) -> Doubling {
        self.doubling
    }

    /// The tricks that make it.
    pub const fn tricks(self) -> u8 {
        Self::BOOK + self.level
    }

    /// Declarer's score at duplicate for taking `tricks` tricks. It is negative if the contract
    /// fails.
    pub fn score(self, tricks: u8, vulnerable: bool) -> i32 {
        let penalty = match self.doubling {
            Doubling::Undoubled => Penalty::Undoubled,
            Doubling::Doubled => Penalty::Doubled,
            Doubling::Redoubled => Penalty::Redoubled,
        };
        let strain = contract_bridge::Strain::ASC[self.strain.index()];
        contract_bridge::Contract::new(self.level, strain, penalty).score(tricks, vulnerable)
    }
}

/// The International Match Points for a `difference` in scores, with its sign.
pub fn imps(difference: i32) -> i32 {
    /// The least difference for 1 IMP, for 2, and so on (Law 78B).
    const STEPS: [u32; 24] = [
        20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750,
        2000, 2250, 2500, 3000, 3500, 4000,
    ];
    difference.signum() * STEPS.partition_point(|&step| step <= difference.unsigned_abs()) as i32
}

impl FromStr for Contract {
    type Err = UnknownContract;

    fn from_str(text: &str) -> Result<Self, UnknownContract> {
        let text = text.trim();
        let bid = text.trim_end_matches(['x', 'X']);
        let doublings = [Doubling::Undoubled, Doubling::Doubled, Doubling::Redoubled];
        let parts = bid.parse().ok().zip(doublings.get(text.len() - bid.len()));
        parts.and_then(|(bid, &doubling)| Self::new(bid, doubling)).ok_or(UnknownContract)
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubling = "x".repeat(self.doubling as usize);
        f.pad(&format!("{}{}{doubling}", self.level, self.strain.letters()))
    }
}
