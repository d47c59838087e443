//! Bridge: the opening bid of every hand.

mod bid;
mod card;
mod hand;
mod holding;
mod notation;
mod rank;
mod rows;
mod shape;
mod suit;
mod system;

pub use bid::{Bid, Strain, UnknownBid};
pub use card::Card;
pub use hand::Hand;
pub use holding::Holding;
pub use notation::{HandError, read_hands};
pub use rank::Rank;
pub use rows::write_bids;
pub use shape::Shape;
pub use suit::{BySuit, Suit};
pub use system::{Opening, System, SystemError};
