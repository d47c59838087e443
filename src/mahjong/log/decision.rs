use crate::mahjong::{Hand, Seat, Tile};

/// A discard that a player chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The player's seat.
    pub seat: Seat,
    /// The number of this discard among hers in the round, from 1.
    pub turn: u8,
    /// Her hand before the discard. It [sees](Hand::seeing) every discard, meld and dora indicator.
    pub hand: Hand,
    /// The tile that she discarded.
    pub discard: Tile,
}
