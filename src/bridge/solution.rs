//! What double-dummy play makes of a deal.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use super::{Contract, Seat, Strain};

/// The tricks that each declarer takes in each strain, when all four players see all the cards and
/// play perfectly. It is indexed by `(declarer, strain)`, and prints as a small table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TrickTable([[u8; Strain::ALL.len()]; 4]);

/// The result when both sides also bid perfectly: neither can do better by bidding on. It prints as
/// its contracts, such as `NS 4S; N 3NT+1` or `EW 5Dx-2`, or as `Pass`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Par {
    /// North-South's score.
    pub score: i32,
    /// The contracts that give that score, from no trumps down; none if the deal is passed out.
    pub contracts: Vec<ParContract>,
}

/// One way to reach par.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParContract {
    /// It is doubled if it goes down.
    pub contract: Contract,
    /// Who plays it.
    pub declarer: Seat,
    /// How many tricks the declarer takes.
    pub tricks: u8,
}

/// All that is said about a solved board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The twenty results.
    pub tricks: TrickTable,
    /// For the board's dealer and vulnerability.
    pub par: Par,
}

impl TrickTable {
    /// Partners stand together, as their results seldom differ.
    pub(super) const DECLARERS: [Seat; 4] = [Seat::North, Seat::South, Seat::East, Seat::West];
}

impl Index<(Seat, Strain)> for TrickTable {
    type Output = u8;

    fn index(&self, (declarer, strain): (Seat, Strain)) -> &u8 {
        &self.0[declarer as usize][strain.index()]
    }
}

impl IndexMut<(Seat, Strain)> for TrickTable {
    fn index_mut(&mut self, (declarer, strain): (Seat, Strain)) -> &mut u8 {
        &mut self.0[declarer as usize][strain.index()]
    }
}

impl fmt::Display for TrickTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5}", "")?;
        Strain::highest_first().try_for_each(|strain| write!(f, "{:>4}", strain.letters()))?;
        for declarer in Self::DECLARERS {
            write!(f, "\n{declarer:5}")?;
            Strain::highest_first()
                .try_for_each(|strain| write!(f, "{:4}", self[(declarer, strain)]))?;
        }
        Ok(())
    }
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = |par: &ParContract| (par.contract, par.tricks);
        let results =
            self.contracts.chunk_by(|one, other| result(one) == result(other)).map(|same| {
                let declarers = String::from_iter(same.iter().map(|par| par.declarer.letter()));
                let (contract, tricks) = result(&same[0]);
                match i32::from(tricks) - i32::from(contract.tricks()) {
                    0 => format!("{declarers} {contract}"),
                    overtricks => format!("{declarers} {contract}{overtricks:+}"),
                }
            });
        let text = Vec::from_iter(results).join("; ");
        f.pad(if text.is_empty() { "Pass" } else { &text })
    }
}
