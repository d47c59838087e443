//! The reports of `mahjong stats`.

mod hands;
mod rounds;
mod shared;
mod walls;

pub use hands::hand_stats;
pub use rounds::round_stats;
pub use walls::wall_stats;
