use std::ops::Index;

use super::{Hand, HandError, Seat};

/// Four hands that hold the whole pack between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal(pub(super) [Hand; 4]);

impl Deal {
    /// The deal in which North, East, South and West have these hands, if no two share a card.
    pub fn new(hands: [Hand; 4]) -> Result<Self, HandError> {
        let cards = hands.iter().fold(0, |cards, hand| cards | hand.bits());
        if cards == Hand::PACK { Ok(Self(hands)) } else { Err(HandError::RepeatedCard) }
    }

    /// The hands of North, East, South and West.
    pub const fn hands(&self) -> [Hand; 4] {
        self.0
    }
}

impl Index<Seat> for Deal {
    type Output = Hand;

    fn index(&self, seat: Seat) -> &Hand {
        &self.0[seat as usize]
    }
}
