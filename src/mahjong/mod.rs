//! Mahjong: who wins every wall with perfect foresight.

mod counts;
mod foresight;
mod keys;
mod midgame;
mod notation;
mod rows;
#[allow(dead_code, unused_imports, reason = "parts of the rules serve only the build script")]
mod rules;
mod seat;
mod tile;
mod turn;
mod wall;
mod win;

pub use counts::Counts;
pub use notation::{TileError, read_walls};
pub use rows::write_plays;
pub use rules::{Form, Forms, Suit};
pub use seat::{BySeat, Seat};
pub use tile::Tile;
pub use turn::Turn;
pub use wall::Wall;
pub use win::Win;
