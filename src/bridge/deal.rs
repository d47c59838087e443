use std::ops::Index;

use super::{Hand, Seat};

/// Four hands that hold the whole pack between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal(pub(super) [Hand; 4]);

impl Deal {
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
