//! The double-dummy tricks and par of the boards that meet a question's condition.

use std::io::{self, Write};

use super::picks::{Picked, Picks};
use crate::{
    Printable, SimdLevel,
    bridge::{
        Board, Deal, DealFormat, Question, Seat, Solution, Solver, Strain, TrickTable,
        Vulnerability, analysis::columns, notation::write_boards,
    },
    bulk::{Analysis, Cases, Column, Error, Failure, Outcomes, Summary},
};

/// A row for each board that qualifies, with the columns `case,board,dealer,vulnerable,deal`, then
/// `north_nt` to `west_clubs`, `par` and `par_contracts`, and then the question's own. Make a new
/// one for each run, as it keeps counts.
///
/// For par, North deals a board that names no dealer.
#[derive(Debug)]
pub struct Solutions<'q> {
    picks: Picks<'q>,
    solver: &'q Solver,
    /// For boards that don't say who is vulnerable.
    vulnerable: Vulnerability,
}

/// A board that qualifies, solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The board, with all four hands.
    pub board: Board,
    /// Its tricks and par.
    pub solution: Solution,
    /// The value of each of the query's quantities. A condition is 1 or 0.
    pub values: Box<[i32]>,
}

impl Question {
    /// The analysis that solves boards.
    ///
    /// ```
    /// use handmill::bridge::{self, Query, Question, System};
    /// use handmill::bulk::Input;
    ///
    /// let question = Question::new(System::contest(), Query::default())?;
    /// let deal = b"N:QJ6.K652.J85.T98 873.J97.AT764.Q4 K5.T83.KQ9.A7652 AT942.AQ4.32.KJ3";
    /// let boards = bridge::read_boards([Input::bytes("mine", deal)]);
    /// let (rows, _) = boards.outcomes(&question.solutions())?;
    /// assert_eq!(rows[0].1.solution.par.score, -110);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self) -> Solutions<'_> {
        Solutions {
            picks: self.picks(),
            solver: self.solver(),
            vulnerable: self.system.assumed.vulnerability,
        }
    }
}

impl Solutions<'_> {
    /// How many boards have qualified so far.
    pub fn count(&self) -> u64 {
        self.picks.count()
    }

    /// Writes the boards that qualify in a notation. PBN and hand records have room for the solutions.
    ///
    /// # Errors
    /// If `out` fails, and at the first board that can't be read or solved.
    pub fn write(
        &self,
        boards: Cases<'_, Board>,
        format: DealFormat,
        out: impl Write + Send,
    ) -> Result<Summary, Error> {
        write_boards::write_outcomes(
            boards,
            (self, |solved| (&solved.board, Some(&solved.solution))),
            format,
            out,
        )
    }

    /// Writes each qualifying board as text: title, deal, trick table and par.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_text(
        &self,
        boards: Cases<'_, Board>,
        out: impl Write + Send,
    ) -> Result<Summary, Error> {
        const ROOM: usize = 4 << 10;
        boards.write_outcomes(
            self,
            ("", ROOM),
            out,
            |number, Solved { board, solution, .. }, text| {
                let Solution { tricks, par } = solution;
                let mut title = Printable(&board.title(number)).to_string();
                title.extend(board.dealer.map(|dealer| format!(", dealer {dealer}")));
                title.extend(board.vulnerable.map(|side| format!(", {side} vulnerable")));
                let deal = board.deal().map(|deal| deal.to_string()).unwrap_or_default();
                text.write(
                    format!("{title}\n{deal}\n{tricks}\nPar {} for NS: {par}\n\n", par.score)
                        .as_bytes(),
                );
            },
        )
    }
}

impl Picks<'_> {
    /// Passes the deals of all qualifying boards to `solve` at once, and maps each board and its
    /// answer through `outcome`.
    pub(super) fn solve_each<A, O>(
        &self,
        simd: SimdLevel,
        boards: &[Board],
        outcomes: &mut Outcomes<O>,
        solve: impl FnOnce(&[Deal]) -> io::Result<Vec<A>>,
        outcome: impl Fn(Picked, A) -> O,
    ) {
        let mut picks = Vec::with_capacity(boards.len());
        outcomes.failure = self.pick(simd, boards, |picked| picks.push(picked));
        let (end, mut deals) =
            (outcomes.failure.as_ref().map_or(boards.len(), |failure| failure.index), Vec::new());
        for (index, picked) in picks[..end].iter().enumerate() {
            let Some(Picked { board, .. }) = picked else { continue };
            if let Err(unknown) = board.check_seats([true; 4]) {
                outcomes.failure = Some(Failure { index, cause: unknown.into() });
                break;
            }
            deals.extend(board.deal());
        }
        let answers = solve(&deals)
            .map_err(|cause| outcomes.failure = Some(Failure { index: 0, cause: cause.into() }));
        let mut answers = answers.unwrap_or_default().into_iter();
        for picked in picks {
            outcomes.push_all(picked.and_then(|picked| Some(outcome(picked, answers.next()?))));
        }
    }
}

impl Analysis for Solutions<'_> {
    type Case = Board;
    type Outcome = Solved;

    fn analyse(&self, simd: SimdLevel, boards: &[Board], outcomes: &mut Outcomes<Solved>) {
        let solved = |Picked { board, values }, tricks: TrickTable| {
            let par = tricks.par(
                board.dealer.unwrap_or(Seat::North),
                board.vulnerable.unwrap_or(self.vulnerable),
            );
            Solved { board, solution: Solution { tricks, par }, values }
        };
        self.picks.solve_each(simd, boards, outcomes, |deals| self.solver.tables(deals), solved);
    }

    fn columns(&self) -> Vec<Column<Board, Solved>> {
        let mut columns = columns::of_board(|_, solved: &Solved| &solved.board);
        for declarer in Seat::ALL {
            columns.extend(Strain::highest_first().map(|strain| {
                let name = match strain {
                    Strain::NoTrump => format!("{declarer}_nt"),
                    Strain::Suit(suit) => format!("{declarer}_{suit}"),
                };
                Column::bounded(name.to_lowercase(), 0..=13, move |_, solved: &Solved| {
                    Some(solved.solution.tricks[(declarer, strain)])
                })
            }));
        }
        columns.push(Column::integer("par", |_, solved: &Solved| Some(solved.solution.par.score)));
        columns.push(Column::text("par_contracts", |_, solved: &Solved| {
            Some(solved.solution.par.to_string())
        }));
        columns.extend(self.picks.own_columns(|solved: &Solved| &solved.values));
        columns
    }

    fn needs_order(&self) -> bool {
        self.picks.needs_order()
    }

    fn waits(&self) -> bool {
        true
    }
}
