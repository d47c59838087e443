//! Bridge: the opening bid of every hand.

mod analysis;
mod bid;
mod board;
mod card;
mod deal;
mod dealer;
mod error;
mod hand;
mod holding;
mod label;
mod notation;
mod rank;
mod repeats;
mod reports;
mod seat;
mod seating;
mod shape;
mod strata;
mod suit;
mod system;
mod vulnerability;

pub use analysis::{Bids, ListDeals, ListHands, write_bids};
pub use bid::{Bid, Strain, UnknownBid};
pub use board::Board;
pub use card::Card;
pub use deal::Deal;
pub use dealer::{random_deals, random_hands};
pub use error::HandError;
pub use hand::Hand;
pub use holding::Holding;
pub use label::Label;
pub use notation::{
    InputFormat, Pick, Reader, read_boards, read_hands,
    write::{DealFormat, HandFormat, write_deals, write_hands},
};
pub use rank::Rank;
pub use reports::{odds, stats};
pub use seat::Seat;
pub use shape::Shape;
pub use suit::{BySuit, Suit};
pub use system::{
    Explanation, Finding, Hands, NoSuchHand, Opening, Selection, Shadow, Shipped, System,
    SystemError,
};
pub use vulnerability::Vulnerability;
