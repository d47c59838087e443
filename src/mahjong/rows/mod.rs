//! The rows of `mahjong play`, `shanten` and `discards`.

mod cells;
mod discards;
mod play;
mod shanten;

pub use discards::write_discards;
pub use play::write_plays;
pub use shanten::{ShantenOptions, write_shanten};
