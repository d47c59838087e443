//! The columns that rows about hands and rounds share.

use crate::{
    bulk::{Column, ColumnType},
    mahjong::{Hand, Round, Seat, Shanten, explain, notation::Mpsz},
};

pub(super) fn hand<O>() -> Column<Hand, O> {
    Column::rendered("hand", ColumnType::Text, |hand, _| Mpsz::from(hand))
}

pub(super) fn shanten<C, O>(
    name: impl Into<String>,
    shanten: impl Fn(&O) -> Option<Shanten> + Send + Sync + 'static,
) -> Column<C, O> {
    let range = Shanten::WIN.get()..=Shanten::INDICES as i8 - 2;
    Column::bounded(name, range, move |_, outcome| shanten(outcome).map(Shanten::get))
}

/// The phrase `: shanten 0 (ready)`.
pub(super) fn verdict<O>(
    shanten: impl Fn(&O) -> Shanten + Send + Sync + 'static,
) -> Column<Hand, O> {
    let verdicts = Shanten::all().map(explain::verdict);
    Column::names(": {}", verdicts, move |_, outcome| Some(shanten(outcome).index()))
}

pub(super) const CONTEXT: [&str; 4] = ["game", "round", "seat", "player"];
pub(super) const CONTEXT_PHRASES: [&str; 4] = [" ({}", ", {})", ", {}", " ({})"];

/// The columns for a row's game, round, seat and player, under the given names.
pub(super) fn context<O>(
    [game, round, seat, player]: [&str; 4],
    seat_of: impl Fn(&O) -> Seat + Copy + Send + Sync + 'static,
) -> [Column<Round, O>; 4] {
    [
        Column::borrowed(game, |round: &Round, _| Some(round.game())),
        Column::borrowed(round, |round: &Round, _| Some(round.name())),
        Column::names(seat, Seat::ALL, move |_, outcome| Some(seat_of(outcome) as usize)),
        Column::borrowed(player, move |round: &Round, outcome| round.player(seat_of(outcome))),
    ]
}
