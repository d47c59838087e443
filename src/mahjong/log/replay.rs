//! Plays a round's events on a table, and refuses those that can't happen.
//!
//! It checks what results depend on: turns, tiles and complete hands. It does not ask whether a riichi
//! was ready, or a ron in furiten.

use super::{
    Decision, Ending, LogError, LoggedWin,
    event::{Event, Player, RoundStart},
    seat_state::SeatState,
};
use crate::mahjong::{
    BySeat, Circumstances, Counts, Flag, Form, Indicators, Meld, MeldKind, RuleSet, Seat, Shanten,
    Tile, TileSet, WinBy, WinError, WonHand, red::Face,
};

type Result<T> = std::result::Result<T, LogError>;

/// The tiles left to draw after the deal, without the dead wall.
const LIVE_WALL_LEN: u8 = 70;
const FIFTH_COPY: LogError = LogError::Impossible("this is the fifth copy of its tile");

pub(super) struct Replay {
    dealer: Player,
    wind: Seat,
    rules: RuleSet,
    seats: BySeat<SeatState>,
    /// Whose turn it is, and how far that has got.
    actor: Seat,
    phase: Phase,
    /// Every tile that has left the wall: the starting hands, draws and indicators.
    out_of_wall: Counts,
    /// The discards, melds and indicators, each once.
    visible: Counts,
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
        face: Face,
        is_replacement: bool,
    },
    Called,
    Discarded(Face),
    /// Others may rob an added kan, or a concealed one for thirteen orphans.
    MadeKan {
        face: Face,
        kind: KanKind,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum KanKind {
    Called,
    Added,
    Concealed,
}

impl Replay {
    pub(super) fn new(start: &RoundStart, rules: RuleSet) -> Result<Self> {
        let mut replay = Self {
            dealer: start.dealer,
            wind: start.wind,
            rules,
            seats: BySeat::default(),
            actor: Seat::East,
            phase: Phase::Dealt,
            out_of_wall: Counts::EMPTY,
            visible: Counts::EMPTY,
            indicators: Indicators::default(),
            draws: 0,
            has_call: false,
            wins: Vec::new(),
            ending: None,
        };
        for seat in Seat::ALL {
            start.hands[start.dealer.index_of(seat)]
                .iter()
                .try_for_each(|&face| replay.take_from_wall(seat, face))?;
        }
        replay.reveal_indicator(start.indicator)?;
        Ok(replay)
    }

    /// The decision behind `event`, which is about to be applied, if it is a discard that no riichi
    /// forces.
    #[inline]
    pub(super) fn decision(&self, event: Event) -> Option<Decision> {
        let (Event::Discard(_, discard), state) = (event, &self.seats[self.actor]) else {
            return None;
        };
        if state.riichi.is_some() {
            return None;
        }
        let drawn = if let Phase::Drawn { face, .. } = self.phase { Some(face) } else { None };
        let others = state
            .melds()
            .iter()
            .try_fold(self.visible, |visible, meld| visible.without(meld.counts()))?;
        let hand = state.hand(drawn)?.seeing(&others).ok()?;
        Some(Decision {
            seat: self.actor,
            turn: state.discard_count + 1,
            hand,
            discard: discard.tile,
        })
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, event: Event) -> Result<()> {
        let seat = |player: Player| player.seat(self.dealer);
        match event {
            Event::Win { player, from, ura } => self.win(seat(player), seat(from), ura),
            _ if self.ending.is_some() => Err(LogError::NoRound),
            Event::Draw(player, face) => self.draw(seat(player), face),
            Event::Discard(player, face) => self.discard(seat(player), face),
            Event::Call { player, from, called, meld } => {
                self.call(seat(player), seat(from), called, meld)
            }
            Event::ConcealedKan(player, meld) => self.concealed_kan(seat(player), meld),
            Event::AddedKan(player, face) => self.add_to_triplet(seat(player), face),
            Event::Riichi(player) => self.declare_riichi(seat(player)),
            Event::Indicator(tile) => self.reveal_indicator(tile),
            Event::Ryuukyoku => {
                self.ending = Some(self.ending_without_win());
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn take_from_wall(&mut self, seat: Seat, face: Face) -> Result<()> {
        self.out_of_wall.add(face.tile).or(Err(FIFTH_COPY))?;
        self.seats[seat].add(face);
        Ok(())
    }

    /// Moves a tile from a hand to the visible tiles.
    #[inline(always)]
    fn reveal(&mut self, seat: Seat, face: Face) -> Result<()> {
        self.seats[seat].remove(face).ok_or_else(|| LogError::NotHeld(seat, face.to_string()))?;
        self.visible.0[face.tile.index()] += 1;
        Ok(())
    }

    fn reveal_indicator(&mut self, tile: Tile) -> Result<()> {
        self.out_of_wall.add(tile).or(Err(FIFTH_COPY))?;
        self.visible.0[tile.index()] += 1;
        self.indicators = self
            .indicators
            .with(tile)
            .ok_or(LogError::Impossible("there are at most five dora indicators"))?;
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self, seat: Seat, face: Face) -> Result<()> {
        let is_replacement = match self.phase {
            Phase::Discarded(_) if seat == self.actor.next() => false,
            Phase::Dealt if seat == self.actor => false,
            Phase::MadeKan { .. } if seat == self.actor => {
                // Only now is it sure that no one has robbed the kan.
                self.interrupt();
                true
            }
            _ => return Err(LogError::OutOfTurn(seat)),
        };
        if self.draws == LIVE_WALL_LEN {
            return Err(LogError::Impossible("the wall has no tile left to draw"));
        }
        (self.actor, self.phase, self.draws) =
            (seat, Phase::Drawn { face, is_replacement }, self.draws + 1);
        self.take_from_wall(seat, face)
    }

    #[inline(always)]
    fn discard(&mut self, seat: Seat, face: Face) -> Result<()> {
        let is_forced = self.seats[seat].riichi.is_some();
        let drawn = match self.phase {
            Phase::Drawn { face, .. } if seat == self.actor => Some(face),
            Phase::Called if seat == self.actor => None,
            _ => return Err(LogError::OutOfTurn(seat)),
        };
        self.reveal(seat, face)?;
        if is_forced && drawn != Some(face) {
            return Err(LogError::Impossible(
                "after riichi, a player discards the tile that she has drawn",
            ));
        }
        self.seats[seat].record_discard(face.tile, self.has_call);
        self.phase = Phase::Discarded(face);
        Ok(())
    }

    fn call(&mut self, seat: Seat, from: Seat, called: Face, meld: Meld) -> Result<()> {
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
        self.visible.0[called.tile.index()] -= 1;
        self.seats[seat].add(called);
        self.expose_meld(seat, meld)?;
        self.interrupt();
        self.seats[from].has_called_discard = true;
        self.actor = seat;
        self.phase = if meld.is_kan() {
            Phase::MadeKan { face: called, kind: KanKind::Called }
        } else {
            Phase::Called
        };
        Ok(())
    }

    fn concealed_kan(&mut self, seat: Seat, meld: Meld) -> Result<()> {
        self.check_drawn(seat)?;
        self.phase = Phase::MadeKan { face: meld.lowest().into(), kind: KanKind::Concealed };
        self.expose_meld(seat, meld)
    }

    fn add_to_triplet(&mut self, seat: Seat, face: Face) -> Result<()> {
        self.check_drawn(seat)?;
        self.reveal(seat, face)?;
        self.phase = Phase::MadeKan { face, kind: KanKind::Added };
        self.seats[seat]
            .add_to_triplet(face)
            .ok_or(LogError::Impossible("there is no such triplet to add to"))
    }

    fn declare_riichi(&mut self, seat: Seat) -> Result<()> {
        self.check_drawn(seat)?;
        let state = &mut self.seats[seat];
        if state.riichi.is_some() || state.melds().iter().any(|meld| meld.is_open()) {
            return Err(LogError::Impossible("riichi is declared once, and with a closed hand"));
        }
        state.is_declaring = true;
        Ok(())
    }

    fn check_drawn(&self, seat: Seat) -> Result<()> {
        let has_drawn = seat == self.actor && matches!(self.phase, Phase::Drawn { .. });
        has_drawn.then_some(()).ok_or(LogError::OutOfTurn(seat))
    }

    fn expose_meld(&mut self, seat: Seat, meld: Meld) -> Result<()> {
        meld.faces().try_for_each(|face| self.reveal(seat, face))?;
        self.seats[seat].add_meld(meld).ok_or(LogError::OutOfTurn(seat))
    }

    /// A call or a kan ends the first turn, and every chance of ippatsu.
    fn interrupt(&mut self) {
        self.has_call = true;
        self.seats.0.iter_mut().for_each(|state| state.has_ippatsu = false);
    }

    fn win(&mut self, seat: Seat, from: Seat, ura_indicators: Indicators) -> Result<()> {
        let (face, flag) = match self.phase {
            _ if from != self.actor
                || self.wins.iter().any(|win| win.won.circumstances().seat == seat) =>
            {
                None
            }
            Phase::Drawn { face, is_replacement } if seat == from => {
                Some((face, is_replacement.then_some(Flag::Rinshan)))
            }
            Phase::Discarded(face) if seat != from => Some((face, None)),
            Phase::MadeKan { face, kind: KanKind::Added | KanKind::Concealed } if seat != from => {
                Some((face, Some(Flag::Chankan)))
            }
            _ => None,
        }
        .filter(|_| self.ending.is_none() || !self.wins.is_empty())
        .ok_or(LogError::OutOfTurn(seat))?;

        let (by, mut state) =
            (if seat == from { WinBy::Tsumo } else { WinBy::Ron }, self.seats[seat]);
        if by == WinBy::Ron {
            state.add(face);
        }
        let hand =
            state.hand(Some(face)).ok_or(LogError::InvalidWin(seat, WinError::NotComplete))?;
        let robs_concealed = matches!(self.phase, Phase::MadeKan { kind: KanKind::Concealed, .. });
        if robs_concealed && hand.shanten_toward(Form::ThirteenOrphans) != Some(Shanten::WIN) {
            return Err(LogError::Impossible("only thirteen orphans can rob a concealed kan"));
        }
        let flags = [
            flag.or((self.draws == LIVE_WALL_LEN).then_some(Flag::LastTile)),
            state.riichi,
            state.has_ippatsu.then_some(Flag::Ippatsu),
            (by == WinBy::Tsumo && state.discard_count == 0 && !self.has_call)
                .then_some(Flag::FirstTurn),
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
        let won = WonHand::new(hand, how).map_err(|cause| LogError::InvalidWin(seat, cause))?;
        self.wins.push(LoggedWin { won, turn: state.discard_count + 1 });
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
        let states = || self.seats.0.iter();
        let kans = |state: &SeatState| state.melds().iter().filter(|meld| meld.is_kan()).count();
        let face = match self.phase {
            Phase::Discarded(face) | Phase::MadeKan { face, .. } => face,
            _ => {
                let (state, orphans) = (&self.seats[self.actor], TileSet::ORPHANS);
                let has_nine =
                    state.discard_count == 0 && (state.counts.kinds() & orphans).len() >= 9;
                return if has_nine { Ending::NineTerminals } else { Ending::Aborted };
            }
        };
        let could_win = |seat: &Seat| {
            let mut state = self.seats[*seat];
            state.add(face);
            *seat != self.actor
                && state.hand(None).is_some_and(|hand| hand.shanten() == Shanten::WIN)
        };
        let is_wind = TileSet::WINDS.contains(face.tile);
        if Seat::ALL.into_iter().filter(could_win).count() == 3 {
            Ending::TripleRon
        } else if states().all(|state| state.riichi.is_some()) {
            Ending::FourRiichi
        } else if states().map(kans).sum::<usize>() == 4 && states().all(|state| kans(state) < 4) {
            Ending::FourKans
        } else if is_wind
            && states()
                .all(|state| state.discard_count == 1 && state.discarded_kinds == face.tile.into())
        {
            Ending::FourWinds
        } else if self.draws < LIVE_WALL_LEN {
            Ending::Aborted
        } else if states().any(|state| {
            !state.has_called_discard && state.discarded_kinds.is_within(TileSet::ORPHANS)
        }) {
            Ending::NagashiMangan
        } else {
            Ending::Exhaustive
        }
    }
}
