//! The report of `mahjong stats`.

use super::{Forms, Seat, Turn, Wall, Win, foresight};
use crate::{
    bulk::{Cases, Error, Summary},
    report::{Report, Subject, Table},
};

/// Counts the walls by the seat, turn and forms of their first win.
pub fn wall_stats(walls: Cases<'_, Wall>) -> Result<(Report, Summary), Error> {
    let source = walls.origin().clone().into();
    let (tally, summary) = walls.fold(WallTally::new, WallTally::add, WallTally::merge)?;
    Ok((
        Report::new(Subject::new("mahjong", "walls"), source, summary.cases.into(), tally.tables()),
        summary,
    ))
}

struct WallTally {
    outcomes: Vec<u64>,
}

impl WallTally {
    fn new() -> Self {
        Self { outcomes: vec![0; Win::INDICES] }
    }

    fn add(&mut self, walls: &[Wall]) {
        foresight::play(walls, |wins| {
            wins.iter().for_each(|&win| self.outcomes[Win::index(win)] += 1)
        });
    }

    fn merge(mut self, other: Self) -> Self {
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(sum, more)| *sum += more);
        self
    }

    fn tables(&self) -> Vec<Table> {
        let wins = |fits: &dyn Fn(Win) -> bool| {
            Win::outcomes()
                .filter(|win| win.is_some_and(fits))
                .map(|win| self.outcomes[Win::index(win)])
                .sum::<u64>()
        };
        let seats = Seat::ALL.map(|seat| (seat.to_string(), wins(&|win| win.seat == seat)));
        let draws = ("Draw".to_owned(), self.outcomes[Win::index(None)]);
        vec![
            Table::new("seat", seats.into_iter().chain([draws])),
            Table::new("turn", Turn::all().map(|turn| (turn, wins(&|win| win.turn == turn)))),
            Table::new(
                "forms",
                Forms::winning().map(|forms| (forms, wins(&|win| win.forms == forms))),
            ),
        ]
    }
}
