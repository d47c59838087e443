use std::str::FromStr;

use super::{Form, Forms, Seat, Turn};
use crate::UnknownName;

/// How a wall is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    /// The winner.
    pub seat: Seat,
    /// The turn of her winning draw.
    pub turn: Turn,
    /// Every form that her tiles then contain.
    pub forms: Forms,
}

impl Win {
    /// Every [index](Self::index) is below this.
    pub(super) const INDICES: usize = (Turn::LAST.0 as usize + 1) * Seat::ALL.len() * Forms::COUNT;

    /// Every way in which a wall can end, no win last.
    pub(super) fn outcomes() -> impl Iterator<Item = Option<Self>> {
        let moves = Turn::all().flat_map(|turn| Seat::ALL.map(|seat| (turn, seat)));
        let wins = moves
            .flat_map(|(turn, seat)| Forms::winning().map(move |forms| Self { seat, turn, forms }));
        wins.map(Some).chain([None])
    }

    /// An outcome's index in a table.
    #[inline(always)]
    pub(super) fn index(outcome: Option<Self>) -> usize {
        outcome.map_or(0, |win| {
            (usize::from(win.turn.0) * Seat::ALL.len() + win.seat as usize) * Forms::COUNT
                + usize::from(win.forms.0)
        })
    }
}

impl FromStr for Form {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let form =
            Self::ALL.into_iter().find(|form| form.to_string().eq_ignore_ascii_case(text.trim()));
        form.ok_or(UnknownName("a form is standard, seven-pairs or thirteen-orphans"))
    }
}

impl FromStr for Forms {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        text.split_terminator('+').map(str::parse::<Form>).collect()
    }
}
