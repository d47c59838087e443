//! The rows of `mahjong play` and `mahjong shanten`.

mod play;
mod shanten;

pub use play::write_plays;
pub use shanten::{ShantenOptions, write_shanten};
