//! Plays a round's events on a table, and refuses those that can't happen.
//!
//! It checks what results depend on: turns, tiles and complete hands. It does not ask whether a riichi
//! was ready, or a ron in furiten.

use std::fmt;

use super::{
    LogError,
    event::{Event, Player, Start},
    side::Side,
};
use crate::mahjong::{
    BySeat, Circumstances, Counts, Flag, Form, Hand, Indicators, Meld, MeldKind, RuleSet, Seat,
    Shanten, Suit, Tile, TileSet, WinBy, WinError, WonHand, red::Face,
};

type Result<T> = std::result::Result<T, LogError>;

/// The tiles that are not dealt, less the dead wall.
const DRAWS: u8 = 70;
const FIFTH_COPY: LogError = LogError::Impossible("this is the fifth copy of its tile");

/// A win in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoggedWin {
    /// As the events make it, whatever result the log records.
    pub won: WonHand,
    /// One more than the winner's discards.
    pub turn: u8,
}

/// A discard that a player chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Whose it is.
    pub seat: Seat,
    /// Which of her discards in the round, from 1.
    pub turn: u8,
    /// Before the discard. It [sees](Hand::seeing) every discard, meld and dora indicator.
    pub hand: Hand,
    /// What she chose.
    pub discard: Tile,
}

/// How a round ends. It prints as `double-ron` or `four-winds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A win on the winner's own draw.
    Tsumo,
    /// A win on another's tile.
    Ron,
    /// Two wins on one tile.
    DoubleRon,
    /// Three could win on one tile, whether or not the rules let them.
    TripleRon,
    /// The wall has run out.
    Exhaustive,
    /// The same, and a player has discarded only orphans, none of which was called.
    NagashiMangan,
    /// A player gave up a first hand with nine different orphans.
    NineTerminals,
    /// The first four discards were the same wind.
    FourWinds,
    /// All four declared riichi.
    FourRiichi,
    /// Several players made four kans.
    FourKans,
    /// The log ends the round, or the game, for no reason that its events show.
    Aborted,
}

impl Ending {
    /// Every one.
    pub const ALL: &[Self] = {
        use Ending::*;
        &[
            Tsumo,
            Ron,
            DoubleRon,
            TripleRon,
            Exhaustive,
            NagashiMangan,
            NineTerminals,
            FourWinds,
            FourRiichi,
            FourKans,
            Aborted,
        ]
    };
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = "tsumo ron double-ron triple-ron exhaustive nagashi-mangan nine-terminals four-winds four-riichi four-kans aborted";
        f.pad(names.split(' ').nth(*self as usize).unwrap_or_default())
    }
}

pub(super) struct Replay {
    dealer: Player,
    wind: Seat,
    rules: RuleSet,
    seats: BySeat<Side>,
    /// Whose turn it is, and how far that has got.
    actor: Seat,
    phase: Phase,
    /// All that have left the wall.
    dealt: Counts,
    /// The discards, melds and indicators, each once.
    shown: Counts,
    indicators: Indicators,
    draws: u8,
    has_call: bool,
    pub wins: Vec<LoggedWin>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Only before the dealer's first draw.
    Dealt,
    Drawn {
        tile: Face,
        is_replacement: bool,
    },
    Called,
    Discarded(Face),
    /// Others may rob the tile of a four that is added, or with thirteen orphans of a concealed one.
    MadeKan {
        tile: Face,
        kind: Four,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Four {
    Called,
    Added,
    Concealed,
}

impl Replay {
    pub(super) fn new(start: &Start, rules: RuleSet) -> Result<Self> {
        let mut replay = Self {
            dealer: start.dealer,
            wind: start.wind,
            rules,
            seats: BySeat::default(),
            actor: Seat::East,
            phase: Phase::Dealt,
            dealt: Counts::EMPTY,
            shown: Counts::EMPTY,
            indicators: Indicators::default(),
            draws: 0,
            has_call: false,
            wins: Vec::new(),
            ending: None,
        };
        for seat in Seat::ALL {
            start.hands[start.dealer.index_of(seat)]
                .iter()
                .try_for_each(|&tile| replay.take_from_wall(seat, tile))?;
        }
        replay.turn_indicator(start.indicator)?;
        Ok(replay)
    }

    /// The decision behind `event`, which is to be played next, if it is a discard that no riichi forces.
    #[inline]
    pub(super) fn decision(&self, event: Event) -> Option<Decision> {
        let (Event::Discard(_, discard), side) = (event, &self.seats[self.actor]) else {
            return None;
        };
        if side.riichi.is_some() {
            return None;
        }
        let drawn = if let Phase::Drawn { tile, .. } = self.phase { Some(tile) } else { None };
        let others =
            side.melds().iter().try_fold(self.shown, |shown, meld| shown.without(meld.counts()))?;
        let hand = side.hand(drawn)?.seeing(&others).ok()?;
        Some(Decision { seat: self.actor, turn: side.discards + 1, hand, discard: discard.tile })
    }

    #[inline(always)]
    pub(super) fn play(&mut self, event: Event) -> Result<()> {
        let seat = |player: Player| player.seat(self.dealer);
        match event {
            Event::Win { player, from, ura } => self.win(seat(player), seat(from), ura),
            _ if self.ending.is_some() => Err(LogError::NoRound),
            Event::Draw(player, tile) => self.draw(seat(player), tile),
            Event::Discard(player, tile) => self.discard(seat(player), tile),
            Event::Call { player, from, called, meld } => {
                self.call([seat(player), seat(from)], called, meld)
            }
            Event::ConcealedKan(player, meld) => self.conceal_four(seat(player), meld),
            Event::AddedKan(player, tile) => self.add_to_triplet(seat(player), tile),
            Event::Riichi(player) => self.declare_riichi(seat(player)),
            Event::Indicator(tile) => self.turn_indicator(tile),
            Event::NoWin => {
                self.ending = Some(self.ending_without_win());
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn take_from_wall(&mut self, seat: Seat, tile: Face) -> Result<()> {
        self.dealt.add(tile.tile).or(Err(FIFTH_COPY))?;
        self.seats[seat].add(tile);
        Ok(())
    }

    /// Moves a tile from a hand to where all see it.
    #[inline(always)]
    fn show(&mut self, seat: Seat, tile: Face) -> Result<()> {
        self.seats[seat].remove(tile).ok_or_else(|| LogError::NotHeld(seat, tile.to_string()))?;
        self.shown.0[tile.tile.index()] += 1;
        Ok(())
    }

    fn turn_indicator(&mut self, tile: Tile) -> Result<()> {
        self.dealt.add(tile).or(Err(FIFTH_COPY))?;
        self.shown.0[tile.index()] += 1;
        self.indicators = self
            .indicators
            .with(tile)
            .ok_or(LogError::Impossible("there are at most five dora indicators"))?;
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self, seat: Seat, tile: Face) -> Result<()> {
        let is_replacement = match self.phase {
            Phase::Discarded(_) if seat == self.actor.next() => false,
            Phase::Dealt if seat == self.actor => false,
            Phase::MadeKan { .. } if seat == self.actor => {
                // Only now is it sure that no one has robbed the four.
                self.interrupt();
                true
            }
            _ => return Err(LogError::OutOfTurn(seat)),
        };
        if self.draws == DRAWS {
            return Err(LogError::Impossible("the wall has no tile left to draw"));
        }
        (self.actor, self.phase, self.draws) =
            (seat, Phase::Drawn { tile, is_replacement }, self.draws + 1);
        self.take_from_wall(seat, tile)
    }

    #[inline(always)]
    fn discard(&mut self, seat: Seat, tile: Face) -> Result<()> {
        let is_forced = self.seats[seat].riichi.is_some();
        let drawn = match self.phase {
            Phase::Drawn { tile, .. } if seat == self.actor => Some(tile),
            Phase::Called if seat == self.actor => None,
            _ => return Err(LogError::OutOfTurn(seat)),
        };
        self.show(seat, tile)?;
        if is_forced && drawn != Some(tile) {
            return Err(LogError::Impossible(
                "after riichi, a player discards the tile that she has drawn",
            ));
        }
        self.seats[seat].count_discard(tile.tile, self.has_call);
        self.phase = Phase::Discarded(tile);
        Ok(())
    }

    fn call(&mut self, [seat, from]: [Seat; 2], called: Face, meld: Meld) -> Result<()> {
        let may_call =
            if meld.kind() == MeldKind::Run { seat == from.next() } else { seat != from };
        if !may_call
            || from != self.actor
            || !matches!(self.phase, Phase::Discarded(_))
            || self.seats[seat].riichi.is_some()
        {
            return Err(LogError::OutOfTurn(seat));
        } else if self.phase != Phase::Discarded(called) {
            return Err(LogError::Impossible("this calls another tile than the last discard"));
        }
        self.shown.0[called.tile.index()] -= 1;
        self.seats[seat].add(called);
        self.set_aside(seat, meld)?;
        self.interrupt();
        self.seats[from].was_called = true;
        self.actor = seat;
        self.phase = if meld.is_kan() {
            Phase::MadeKan { tile: called, kind: Four::Called }
        } else {
            Phase::Called
        };
        Ok(())
    }

    fn conceal_four(&mut self, seat: Seat, meld: Meld) -> Result<()> {
        self.check_drawn(seat)?;
        self.phase = Phase::MadeKan { tile: meld.lowest().into(), kind: Four::Concealed };
        self.set_aside(seat, meld)
    }

    fn add_to_triplet(&mut self, seat: Seat, tile: Face) -> Result<()> {
        self.check_drawn(seat)?;
        self.show(seat, tile)?;
        self.phase = Phase::MadeKan { tile, kind: Four::Added };
        self.seats[seat]
            .add_to_triplet(tile)
            .ok_or(LogError::Impossible("there is no such triplet to add to"))
    }

    fn declare_riichi(&mut self, seat: Seat) -> Result<()> {
        self.check_drawn(seat)?;
        let side = &mut self.seats[seat];
        if side.riichi.is_some() || side.melds().iter().any(|meld| meld.is_open()) {
            return Err(LogError::Impossible("riichi is declared once, and with a closed hand"));
        }
        side.is_declaring = true;
        Ok(())
    }

    fn check_drawn(&self, seat: Seat) -> Result<()> {
        let has_drawn = seat == self.actor && matches!(self.phase, Phase::Drawn { .. });
        has_drawn.then_some(()).ok_or(LogError::OutOfTurn(seat))
    }

    fn set_aside(&mut self, seat: Seat, meld: Meld) -> Result<()> {
        meld.faces().try_for_each(|tile| self.show(seat, tile))?;
        self.seats[seat].add_meld(meld).ok_or(LogError::OutOfTurn(seat))
    }

    /// A call or a four ends the first turn, and every chance of ippatsu.
    fn interrupt(&mut self) {
        self.has_call = true;
        self.seats.0.iter_mut().for_each(|side| side.has_ippatsu = false);
    }

    fn win(&mut self, seat: Seat, from: Seat, ura_indicators: Indicators) -> Result<()> {
        let (tile, flag) = match self.phase {
            _ if from != self.actor
                || self.wins.iter().any(|win| win.won.circumstances().seat == seat) =>
            {
                None
            }
            Phase::Drawn { tile, is_replacement } if seat == from => {
                Some((tile, is_replacement.then_some(Flag::Rinshan)))
            }
            Phase::Discarded(tile) if seat != from => Some((tile, None)),
            Phase::MadeKan { tile, kind: Four::Added | Four::Concealed } if seat != from => {
                Some((tile, Some(Flag::Chankan)))
            }
            _ => None,
        }
        .filter(|_| self.ending.is_none() || !self.wins.is_empty())
        .ok_or(LogError::OutOfTurn(seat))?;

        let (by, mut side) =
            (if seat == from { WinBy::Tsumo } else { WinBy::Ron }, self.seats[seat]);
        if by == WinBy::Ron {
            side.add(tile);
        }
        let hand = side.hand(Some(tile)).ok_or(LogError::NoWin(seat, WinError::NotComplete))?;
        let robs_concealed = matches!(self.phase, Phase::MadeKan { kind: Four::Concealed, .. });
        if robs_concealed && hand.shanten_toward(Form::ThirteenOrphans) != Some(Shanten::WIN) {
            return Err(LogError::Impossible("only thirteen orphans can rob a concealed kan"));
        }
        let flags = [
            flag.or((self.draws == DRAWS).then_some(Flag::LastTile)),
            side.riichi,
            side.has_ippatsu.then_some(Flag::Ippatsu),
            (by == WinBy::Tsumo && side.discards == 0 && !self.has_call).then_some(Flag::FirstTurn),
        ];
        let how = Circumstances {
            seat,
            round: self.wind,
            flags: flags.into_iter().flatten().collect(),
            dora_indicators: self.indicators,
            ura_indicators,
            rules: self.rules,
            ..Circumstances::new(by)
        };
        let won = WonHand::new(hand, how).map_err(|cause| LogError::NoWin(seat, cause))?;
        self.wins.push(LoggedWin { won, turn: side.discards + 1 });
        self.ending = Some(match (by, self.wins.len()) {
            (WinBy::Tsumo, _) => Ending::Tsumo,
            (_, 1) => Ending::Ron,
            (_, 2) => Ending::DoubleRon,
            _ => Ending::TripleRon,
        });
        Ok(())
    }

    /// Logs name the reason in many ways, or not at all, so it is worked out.
    fn ending_without_win(&self) -> Ending {
        let sides = || self.seats.0.iter();
        let kans = |side: &Side| side.melds().iter().filter(|meld| meld.is_kan()).count();
        let tile = match self.phase {
            Phase::Discarded(tile) | Phase::MadeKan { tile, .. } => tile,
            _ => {
                let (side, orphans) = (&self.seats[self.actor], TileSet::ORPHANS);
                let has_nine = side.discards == 0 && (side.counts.kinds() & orphans).len() >= 9;
                return if has_nine { Ending::NineTerminals } else { Ending::Aborted };
            }
        };
        let could_win = |seat: &Seat| {
            let mut side = self.seats[*seat];
            side.add(tile);
            *seat != self.actor
                && side.hand(None).is_some_and(|hand| hand.shanten() == Shanten::WIN)
        };
        let is_wind = tile.tile.suit() == Suit::Honors && tile.tile.number() <= 4;
        if Seat::ALL.into_iter().filter(could_win).count() == 3 {
            Ending::TripleRon
        } else if sides().all(|side| side.riichi.is_some()) {
            Ending::FourRiichi
        } else if sides().map(kans).sum::<usize>() == 4 && sides().all(|side| kans(side) < 4) {
            Ending::FourKans
        } else if is_wind
            && sides().all(|side| side.discards == 1 && side.discarded == tile.tile.into())
        {
            Ending::FourWinds
        } else if self.draws < DRAWS {
            Ending::Aborted
        } else if sides().any(|side| !side.was_called && side.discarded.is_within(TileSet::ORPHANS))
        {
            Ending::NagashiMangan
        } else {
            Ending::Exhaustive
        }
    }
}
