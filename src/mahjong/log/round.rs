use std::sync::Arc;

use super::{
    Decision, Ending, LoggedWin,
    event::{Event, RoundStart},
    replay::Replay,
};
use crate::mahjong::{Counts, Hand, RuleSet, Seat};

/// One round of a game, from the deal to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub(super) game: Arc<GameInfo>,
    pub(super) name: String,
    pub(super) start: Box<RoundStart>,
    /// Already validated, so replaying them can't fail.
    pub(super) events: Vec<Event>,
    pub(super) wins: Vec<LoggedWin>,
    pub(super) ending: Ending,
}

/// What the rounds of a game share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GameInfo {
    pub name: String,
    /// By player.
    pub players: Vec<String>,
    pub rules: RuleSet,
}

impl Round {
    /// The name of the file that it is from, without its folder.
    pub fn game(&self) -> &str {
        &self.game.name
    }

    /// `East 1`, or `South 3-2` when there are two counters on the table.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the player in `seat`, if the log gives it.
    pub fn player(&self, seat: Seat) -> Option<&str> {
        let name = self.game.players.get(self.start.dealer.index_of(seat));
        name.map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The thirteen tiles that `seat` was dealt.
    pub fn dealt(&self, seat: Seat) -> Hand {
        let tiles = self.start.hands[self.start.dealer.index_of(seat)].map(|face| face.tile);
        Counts::from_tiles(tiles).and_then(Hand::new).expect("the round has been replayed")
    }

    /// How it ends.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The round's wins, in the order of the log.
    pub fn wins(&self) -> &[LoggedWin] {
        &self.wins
    }

    /// Every discard in order, except those that an earlier riichi forced.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> {
        let mut replay =
            Replay::new(&self.start, self.game.rules).expect("the round has been replayed");
        self.events.iter().filter_map(move |&event| {
            let decision = replay.decision(event);
            replay.apply(event).ok().and(decision)
        })
    }
}
