//! What a suit, a meld and a winning hand are. The build script computes its tables from these
//! same files, so they use nothing else in the crate.

mod completeness;
mod forms;
mod meld;
mod reading;
mod special_counts;
mod suit;
mod suit_counts;

pub(crate) use completeness::Completeness;
pub use forms::{Form, Forms};
pub(crate) use meld::{MAX_IN_A_HAND, SuitMeld};
pub(crate) use reading::SuitReading;
pub(crate) use special_counts::SpecialCounts;
pub use suit::Suit;
pub(crate) use suit_counts::{COPIES, FIRST_HONORS_KEY, KEY_BASE, LOW_KEYS, SuitCounts, TABLE_LEN};
