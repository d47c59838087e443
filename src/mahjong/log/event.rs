//! What both formats say, in our own words.

use super::LogError;
use crate::mahjong::{HandSize, Indicators, Meld, RuleSet, Seat, Tile, red::Face};

/// One step of a log.
pub(super) enum Entry {
    GameStarts,
    /// In the order of the players.
    Names(Vec<String>),
    Rules(RuleSet),
    /// It is a round even if it can't be read.
    RoundStarts(Result<Box<Start>, LogError>),
    Event(Event),
    GameEnds,
    /// Something that changes nothing on the table, such as a player who disconnects.
    Aside,
}

/// A player's number, from 0. It stays the same while the seats go round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Player(u8);

impl Player {
    #[inline(always)]
    pub(super) fn new(number: u32) -> Result<Self, LogError> {
        if number < 4 {
            Ok(Self(number as u8))
        } else {
            Err(LogError::malformed("a player is from 0 to 3"))
        }
    }

    #[inline(always)]
    pub(super) fn seat(self, dealer: Self) -> Seat {
        Seat::ALL[usize::from(self.0.wrapping_sub(dealer.0)) % 4]
    }

    /// The index of the one in `seat`, if this one deals.
    pub(super) fn index_of(self, seat: Seat) -> usize {
        (usize::from(self.0) + seat as usize) % 4
    }
}

/// The table before the first draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Start {
    pub wind: Seat,
    /// From 1, within the wind.
    pub number: u32,
    /// How often the deal has been repeated.
    pub counters: u32,
    pub dealer: Player,
    /// By player.
    pub hands: [[Face; HandSize::Thirteen as usize]; 4],
    pub indicator: Tile,
}

impl Start {
    pub(super) fn name(&self) -> String {
        let Self { wind, number, counters, .. } = self;
        if *counters == 0 {
            format!("{wind} {number}")
        } else {
            format!("{wind} {number}-{counters}")
        }
    }

    /// The hands of a log, by player. Where three play, one is missing or empty.
    pub(super) fn hands(
        hands: Vec<Vec<Face>>,
    ) -> Result<[[Face; HandSize::Thirteen as usize]; 4], LogError> {
        match hands.iter().filter(|hand| !hand.is_empty()).count() {
            1 => return Err(LogError::HiddenHands),
            3 => return Err(LogError::ThreePlayers),
            _ => {}
        }
        let whole: Option<Vec<_>> = hands.into_iter().map(|hand| hand.try_into().ok()).collect();
        whole
            .and_then(|hands| hands.try_into().ok())
            .ok_or_else(|| LogError::malformed("a round starts with four hands of 13 tiles"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Draw(Player, Face),
    Discard(Player, Face),
    /// The meld has the `called` tile.
    Call {
        player: Player,
        from: Player,
        called: Face,
        meld: Meld,
    },
    ConcealedKan(Player, Meld),
    /// The tile that is added to a triplet.
    AddedKan(Player, Face),
    /// It comes before its discard.
    Riichi(Player),
    Indicator(Tile),
    /// A tsumo is `from` the winner herself.
    Win {
        player: Player,
        from: Player,
        ura: Indicators,
    },
    NoWin,
}

pub(super) fn indicators(faces: Vec<Face>) -> Result<Indicators, LogError> {
    let all = faces.iter().try_fold(Indicators::default(), |all, face| all.with(face.tile));
    all.ok_or_else(|| LogError::malformed("there are at most five ura indicators"))
}
