//! What is asked about a wall, and the answer for each seat.

use super::{
    BySeat, DeadWall, Seat, Shanten, Turn, Wall, Win,
    foresight::{self, Game, Goal},
};
use crate::NonExhaustive;

/// How walls are played, and how much is said about each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayOptions {
    /// The tiles that are never drawn.
    pub dead_wall: DeadWall,
    /// Whether to add each seat's own first winning turn and dealt shanten.
    pub seats: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// How each seat fares on one wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Race {
    /// The first win.
    pub win: Option<Win>,
    /// When each seat would win if the others did not.
    pub own_turns: BySeat<Option<Turn>>,
    /// Each seat's shanten as dealt.
    pub dealt_shanten: BySeat<Shanten>,
}

impl Race {
    #[inline(always)]
    fn new(Game { wall, wins, .. }: &Game<'_>, dead_wall: DeadWall) -> Self {
        let mut dealt_shanten = BySeat([Shanten::WIN; 4]);
        let keys = wall.dealt_keys();
        for seat in Seat::ALL {
            dealt_shanten[seat] = Shanten::of_full_hand(keys[seat]);
        }
        Self {
            win: wins.first(dead_wall),
            own_turns: BySeat(Seat::ALL.map(|seat| wins.of(seat, dead_wall).map(|win| win.turn))),
            dealt_shanten,
        }
    }

    /// Calls `emit` with the race of each wall, in order.
    #[inline(always)]
    pub(super) fn of_each(walls: &[Wall], dead_wall: DeadWall, mut emit: impl FnMut(Self)) {
        foresight::search_all(walls, Goal::EverySeat, |games| {
            games.iter().for_each(|game| emit(Self::new(game, dead_wall)));
        });
    }
}

impl Wall {
    /// Who wins first if everyone knows the wall and all of it is drawn, or `None` if no one can.
    pub fn play(&self) -> Option<Win> {
        foresight::search_one(self, Goal::FirstWin).wins.first(DeadWall::NONE)
    }

    /// How each seat fares if everyone knows the wall.
    pub fn race(&self, dead_wall: DeadWall) -> Race {
        Race::new(&foresight::search_one(self, Goal::EverySeat), dead_wall)
    }
}
