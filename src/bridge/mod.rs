//! Bridge: the opening bid of every hand, and questions about whole deals.

mod analysis;
mod bid;
mod board;
mod card;
mod contract;
mod deal;

mod dealing;
mod error;
mod exact;
mod expr;
mod formula;
mod hand;
mod holding;
mod label;
mod notation;
mod question;
mod rank;
mod repeats;
mod reports;
mod schedule;
mod script;
mod seat;
mod seating;
mod shape;
mod situation;
mod solution;
#[cfg_attr(not(feature = "solver"), path = "solving/absent.rs")]
mod solving;
mod strata;
mod suit;
mod system;
mod vulnerability;

pub use analysis::{Bids, ListBoards, ListHands, write_bids};
pub use bid::{Bid, Strain, UnknownBid};
pub use board::Board;
pub use card::Card;
pub use contract::{Contract, Doubling, UnknownContract, imps};
pub use deal::Deal;
pub use dealing::uniform::{random_deals, random_hands};
pub use error::HandError;
pub use expr::SystemError;
pub use hand::Hand;
pub use holding::Holding;
pub use label::Label;
pub use notation::{
    InputFormat, Pick, Reader, read_boards, read_hands,
    write::{HandFormat, write_hands},
    write_boards::{DealFormat, write_boards, write_deals},
};
#[cfg(feature = "cli")]
pub(crate) use question::ListLeads;
pub use question::{
    Generator, Picked, Picks, Predeal, PredealError, Query, Question, QuestionError, Unit,
};
pub use rank::Rank;
pub use reports::{odds, stats};
pub use schedule::Schedule;
pub use script::{Outcome, Script, ScriptError, ScriptOptions, Totals};
pub use seat::Seat;
pub use shape::Shape;
pub use situation::{Position, Situation};
pub use solution::{Par, ParContract, Solution, TrickTable};
pub use suit::{BySuit, Suit};
pub use system::{
    Explanation, Finding, Hands, NoSuchHand, Opening, Selection, Shadow, Shipped, System,
};
pub use vulnerability::Vulnerability;
#[cfg(feature = "solver")]
pub use {
    question::{Lead, Leads, LeadsError, Solutions, Solved},
    solving::Solver,
};
