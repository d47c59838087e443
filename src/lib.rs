//! Bridge hands and mahjong walls, analysed in bulk.
//!
//! One hand, and one wall:
//!
//! ```
//! use handmill::{bridge, mahjong};
//!
//! let hand: bridge::Hand = "SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3".parse()?;
//! assert_eq!(bridge::System::contest().bid(hand).to_string(), "1 Hearts");
//!
//! let wall: mahjong::Wall = "123456789m123456789p123456789s1234567z".repeat(4).parse()?;
//! let win = wall.play().expect("this wall is no draw");
//! assert_eq!((win.seat, win.turn.get()), (mahjong::Seat::South, 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A whole file, or any reader, on all cores:
//!
//! ```
//! use handmill::bulk::{Input, RowFormat};
//! use handmill::{bridge, mahjong};
//!
//! let mut bids = Vec::new();
//! let hands = bridge::read_hands([Input::path("data/hands.txt")]);
//! bridge::write_bids(hands, &bridge::System::contest(), RowFormat::Text, &mut bids)?;
//! assert!(bids.starts_with(b"Hand #1: 1 Hearts\n"));
//!
//! let mut wins = Vec::new();
//! let reader = std::fs::File::open("data/walls.txt")?;
//! let walls = mahjong::read_walls([Input::reader("walls", reader)]);
//! mahjong::write_plays(walls, Default::default(), RowFormat::Csv, &mut wins)?;
//! assert!(wins.ends_with(b"2,West,8,standard\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the default feature `cli`, the crate needs none of the command line's dependencies.

mod binomial;
mod bits;
pub mod bridge;
pub mod bulk;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod escape;
pub mod mahjong;
mod non_exhaustive;
mod number_format;
mod os;
pub mod random;
pub mod report;
mod simd;
mod stop;
mod symbols;
mod unknown;

pub use escape::Printable;
use non_exhaustive::NonExhaustive;
pub use simd::{SimdLevel, UnknownSimdLevel};
pub use stop::Stop;
pub use unknown::UnknownName;
