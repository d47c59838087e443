//! The entries and events that both formats are parsed into.

use super::LogError;
use crate::mahjong::{HandSize, Indicators, Meld, RuleSet, Seat, Tile, red::Face};

/// One step of a log.
pub(super) enum Entry {
    GameStarts,
    /// In the order of the players.
    Names(Vec<String>),
    Rules(RuleSet),
    /// An unreadable start still ends the previous round, and counts as one invalid round.
    RoundStarts(Result<Box<RoundStart>, LogError>),
    Event(Event),
    GameEnds,
    /// Something that changes nothing on the table, such as a player who disconnects.
    Ignored,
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

    /// The index of the player in `seat`, given that `self` is the dealer.
    pub(super) fn index_of(self, seat: Seat) -> usize {
        (usize::from(self.0) + seat as usize) % 4
    }
}

/// The table before the first draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RoundStart {
    pub wind: Seat,
    /// From 1, within the wind.
    pub number: u32,
    /// The repeat counters (honba) on the table.
    pub counters: u32,
    pub dealer: Player,
    /// By player.
    pub hands: [[Face; HandSize::Thirteen as usize]; 4],
    pub indicator: Tile,
}

impl RoundStart {
    pub(super) fn name(&self) -> String {
        let Self { wind, number, counters, .. } = self;
        if *counters == 0 {
            format!("{wind} {number}")
        } else {
            format!("{wind} {number}-{counters}")
        }
    }

    /// Checks that a log gives four full hands. In a three-player game, one is missing or empty.
    pub(super) fn check_hands(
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
    /// The meld includes the `called` tile.
    Call {
        player: Player,
        from: Player,
        called: Face,
        meld: Meld,
    },
    ConcealedKan(Player, Meld),
    /// The tile that is added to a triplet.
    AddedKan(Player, Face),
    /// The declaration, which comes before its discard.
    Riichi(Player),
    Indicator(Tile),
    /// A tsumo is `from` the winner herself.
    Win {
        player: Player,
        from: Player,
        ura: Indicators,
    },
    /// The round ends without a winner.
    Ryuukyoku,
}

pub(super) fn meld(faces: &[Face], is_open: bool) -> Result<Meld, LogError> {
    Meld::of_faces(faces, is_open).map_err(|_| LogError::malformed("these tiles are not a meld"))
}

pub(super) fn indicators(faces: Vec<Face>) -> Result<Indicators, LogError> {
    let all = faces.iter().try_fold(Indicators::default(), |all, face| all.with(face.tile));
    all.ok_or_else(|| LogError::malformed("there are at most five ura indicators"))
}
