use std::{fmt, ops::Index};

use super::{Hand, HandError, Seat};

/// Four hands that hold the whole pack between them. It prints as `N:` and the dotted hands, and
/// parses from any notation for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal(pub(super) [Hand; 4]);

impl Deal {
    /// The deal in which North, East, South and West have these hands.
    ///
    /// # Errors
    /// If two hands share a card.
    pub fn new(hands: [Hand; 4]) -> Result<Self, HandError> {
        let cards = hands.iter().fold(0, |cards, hand| cards | hand.bits());
        if cards == Hand::PACK { Ok(Self(hands)) } else { Err(HandError::RepeatedCard) }
    }

    /// The hands of North, East, South and West.
    pub const fn hands(&self) -> [Hand; 4] {
        self.0
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [north, east, south, west] = self.0;
        f.pad(&format!("N:{north} {east} {south} {west}"))
    }
}

impl Index<Seat> for Deal {
    type Output = Hand;

    fn index(&self, seat: Seat) -> &Hand {
        &self.0[seat as usize]
    }
}
