//! The columns that rows about hands share.

use crate::{
    bulk::{Column, Kind},
    mahjong::{Hand, Shanten, explain, notation::Mpsz},
};

pub(super) fn hand<O>() -> Column<Hand, O> {
    Column::spelt("hand", Kind::Text, |hand, _| Mpsz::from(hand))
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
