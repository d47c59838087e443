//! Mahjong: who wins every wall with perfect foresight, how far every hand is from a win, what a win is
//! worth, and how games were played.

mod analysis;
mod counts;
mod dead_wall;
mod error;
mod explain;
mod foresight;
mod hand;
mod keys;
mod line_of_play;
mod log;
mod meld;
mod midgame;
mod notation;
mod odds;
mod players;
mod race;
mod red;

#[allow(dead_code, unused_imports, reason = "parts of the rules serve only the build script")]
mod rules;
mod scoring;
mod seat;
mod shanten;
mod shuffle;
mod stats;
mod tile;
mod tile_set;
mod turn;
mod wall;
mod win;

pub use analysis::{
    Advice, Discards, Distance, Distances, HandValues, ListHands, ListWalls, LoggedValues, Play,
    Plays, RankedDiscard, Reviews, ShantenOptions, write_discards, write_plays, write_shanten,
};
pub use counts::Counts;
pub use dead_wall::DeadWall;
pub use error::TileError;
pub use hand::{Hand, HandSize};
pub use line_of_play::{LineOfPlay, Move};
pub use log::{Decision, Ending, LogError, LoggedWin, Round, read_rounds};
pub use meld::{Meld, MeldKind};
pub use notation::{
    InputFormat, Reader, Tiles, WinReader, read_hands, read_walls,
    write::{TileFormat, write_hands, write_walls},
};
pub use odds::{odds, odds_for};
pub use players::Players;
pub use race::{PlayOptions, Race};
pub use rules::{Form, Forms, Suit};
pub use scoring::{
    Circumstances, Flag, Flags, HandValue, Indicators, RuleSet, WinBy, WinError, WonHand, Yaku,
    YakuSet,
};
pub use seat::{BySeat, Seat};
pub use shanten::{Discard, Review, Shanten, Useful};
pub use shuffle::{random_hands, random_hands_for, random_walls};
pub use stats::{hand_stats, round_stats, wall_stats};
pub use tile::Tile;
pub use tile_set::TileSet;
pub use turn::Turn;
pub use wall::Wall;
pub use win::Win;
