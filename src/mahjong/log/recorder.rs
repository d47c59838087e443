//! Sorts the entries of a log into rounds. After an error it goes on with the next round.

use std::{mem, ops::Range, sync::Arc};

use super::{
    Ending, LogError, Round,
    event::{Entry, Event, RoundStart},
    replay::Replay,
    round::GameInfo,
};
use crate::bulk::Spanned;

/// Takes each round, or the error that drops it, and returns whether to continue.
pub(super) type OnRound<'s> = &'s mut dyn FnMut(Result<Round, Spanned<LogError>>) -> bool;

pub(super) struct Recorder<'s> {
    on_round: OnRound<'s>,
    game: Arc<GameInfo>,
    /// Whether a game has started, and so must end.
    is_in_game: bool,
    state: State,
    /// Whether the callback has asked to stop.
    pub is_done: bool,
}

#[expect(clippy::large_enum_variant, reason = "there is only one")]
enum State {
    BetweenRounds,
    InRound {
        start: Box<RoundStart>,
        replay: Replay,
        events: Vec<Event>,
    },
    /// The round had an error; its remaining events are ignored.
    InBadRound,
    InRefusedGame,
}

impl<'s> Recorder<'s> {
    pub(super) fn new(name: &str, on_round: OnRound<'s>) -> Self {
        let game = Arc::new(GameInfo { name: name.to_owned(), ..GameInfo::default() });
        Self { on_round, game, is_in_game: false, state: State::BetweenRounds, is_done: false }
    }

    /// Applies an event to the current round. The mjlog fast path calls this directly.
    #[inline(always)]
    pub(super) fn record_event(&mut self, span: Range<usize>, event: Event) {
        let played = match &mut self.state {
            State::InRound { replay, events, .. } => {
                replay.apply(event).map(|()| events.push(event))
            }
            _ => Err(LogError::NoRound),
        };
        if let Err(cause) = played {
            self.fail(span, cause);
        }
    }

    pub(super) fn record(&mut self, span: Range<usize>, entry: Result<Entry, LogError>) {
        match entry {
            Ok(Entry::Event(event)) => self.record_event(span, event),
            Ok(Entry::GameStarts) => {
                self.end_game(span);
                self.is_in_game = true;
            }
            Ok(Entry::GameEnds) => {
                // Tenhou closes a log in the middle of a round when a game is broken off.
                if let State::InRound { replay, .. } = &mut self.state {
                    replay.ending.get_or_insert(Ending::Aborted);
                }
                self.is_in_game = false;
                self.end_game(span);
            }
            // Tenhou names a player again when she comes back.
            Ok(Entry::Names(names)) if self.game.players.is_empty() => {
                Arc::make_mut(&mut self.game).players = names
            }
            Ok(Entry::Rules(rules)) => Arc::make_mut(&mut self.game).rules = rules,
            Ok(Entry::RoundStarts(start)) if !matches!(self.state, State::InRefusedGame) => {
                self.end_round(span.clone());
                match start.and_then(|start| Ok((Replay::new(&start, self.game.rules)?, start))) {
                    Ok((replay, start)) => {
                        self.state =
                            State::InRound { start, replay, events: Vec::with_capacity(160) }
                    }
                    Err(cause) => self.fail(span, cause),
                }
            }
            Ok(Entry::Names(_) | Entry::RoundStarts(_) | Entry::Ignored) => {}
            Err(cause) => self.fail(span, cause),
        }
    }

    /// Ends the current game, if any. If it is unfinished, the error points at `span`.
    pub(super) fn end_game(&mut self, span: Range<usize>) {
        let has_failed = matches!(self.state, State::InBadRound | State::InRefusedGame);
        if self.end_round(span.clone()) && !has_failed && self.is_in_game {
            self.emit(Err(Spanned::new(span, LogError::CutOff("game"))));
        }
        // A chunk may end here, so nothing carries over to what follows.
        self.game = Arc::new(GameInfo { name: self.game.name.clone(), ..GameInfo::default() });
    }

    /// Emits the current round, if any. Returns `false` if it was cut off.
    fn end_round(&mut self, span: Range<usize>) -> bool {
        let State::InRound { start, replay, events } =
            mem::replace(&mut self.state, State::BetweenRounds)
        else {
            return true;
        };
        let round = replay.ending.map(|ending| Round {
            game: Arc::clone(&self.game),
            name: start.name(),
            start,
            events,
            wins: replay.wins,
            ending,
        });
        self.emit(round.ok_or(Spanned::new(span, LogError::CutOff("round"))));
        replay.ending.is_some()
    }

    #[cold]
    fn fail(&mut self, span: Range<usize>, cause: LogError) {
        // Emit a finished round before the error, unless the error may be an invalid second win in
        // that round.
        let is_about_win = matches!(
            cause,
            LogError::InvalidWin(..) | LogError::OutOfTurn(_) | LogError::Impossible(_)
        );
        if matches!(&self.state, State::InRound { replay, .. } if replay.ending.is_some() && !is_about_win)
        {
            self.end_round(span.clone());
        }
        if !matches!(self.state, State::InBadRound | State::InRefusedGame) {
            self.state = if cause.is_refusal() { State::InRefusedGame } else { State::InBadRound };
            self.emit(Err(Spanned::new(span, cause)));
        }
    }

    fn emit(&mut self, round: Result<Round, Spanned<LogError>>) {
        self.is_done = self.is_done || !(self.on_round)(round);
    }
}
