//! Mahjong: who wins every wall with perfect foresight, and how far every hand is from a win.

mod analysis;
mod counts;
mod dead_wall;
mod error;
mod explain;
mod foresight;
mod hand;
mod keys;
mod line_of_play;
mod meld;
mod midgame;
mod notation;
mod odds;
mod race;
mod red;
mod reports;
#[allow(dead_code, unused_imports, reason = "parts of the rules serve only the build script")]
mod rules;
mod seat;
mod shanten;
mod shuffle;
mod tile;
mod tile_set;
mod turn;
mod wall;
mod win;

pub use analysis::{
    Advice, Discards, Distance, Distances, ListHands, ListWalls, Play, Plays, RankedDiscard,
    ShantenOptions, write_discards, write_plays, write_shanten,
};
pub use counts::Counts;
pub use dead_wall::DeadWall;
pub use error::TileError;
pub use hand::{Hand, HandSize};
pub use line_of_play::{LineOfPlay, Move};
pub use meld::{Meld, MeldKind};
pub use notation::{
    InputFormat, Reader, Tiles, read_hands, read_walls,
    write::{TileFormat, write_hands, write_walls},
};
pub use odds::odds;
pub use race::{PlayOptions, Race};
pub use reports::{hand_stats, wall_stats};
pub use rules::{Form, Forms, Suit};
pub use seat::{BySeat, Seat};
pub use shanten::{Discard, Shanten, Useful};
pub use shuffle::{random_hands, random_walls};
pub use tile::Tile;
pub use tile_set::TileSet;
pub use turn::Turn;
pub use wall::Wall;
pub use win::Win;
