//! Mahjong: who wins every wall with perfect foresight.

mod counts;
mod foresight;
mod hand;
mod keys;
mod midgame;
mod notation;
mod reports;
mod rows;
#[allow(dead_code, unused_imports, reason = "parts of the rules serve only the build script")]
mod rules;
mod seat;
mod shuffle;
mod tile;
mod turn;
mod wall;
mod win;

pub use counts::Counts;
pub use hand::{Hand, HandSize};
pub use notation::{
    TileError, read_walls,
    write::{TileFormat, write_hands, write_walls},
};
pub use reports::wall_stats;
pub use rows::write_plays;
pub use rules::{Form, Forms, Suit};
pub use seat::{BySeat, Seat};
pub use shuffle::{random_hands, random_walls};
pub use tile::Tile;
pub use turn::Turn;
pub use wall::Wall;
pub use win::Win;
