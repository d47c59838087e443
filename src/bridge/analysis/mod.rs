//! The analyses that give rows.

mod bids;
mod columns;
mod lists;

pub use bids::{Bids, write_bids};
pub use lists::{ListDeals, ListHands};
