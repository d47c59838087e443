//! The boards that meet a question's condition, with its columns.

use std::{
    fmt,
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use crate::{
    SimdLevel,
    bridge::{
        Board, DealFormat, Label, Question,
        analysis::columns,
        formula::{Program, QUANTITIES},
        notation::write_boards,
        question::Runner,
        solving::Solver,
    },
    bulk::{Analysis, Cases, Column, Error, Failure, Outcomes, Parents, Summary},
    report,
};

/// A row for each board that qualifies, with the columns `case,board,dealer,vulnerable,deal` and
/// then the question's own. Make a new one for each run, as it keeps counts.
///
/// Where boards are [rotated](crate::bridge::Query::rotate), a board without a number uses its
/// position in the input.
pub struct Picks<'q> {
    question: &'q Question,
    program: Program,
    solver: Option<&'q Solver>,
    /// The `deals` options, recorded on each picked board so that `stats` skips its fairness test.
    command: Option<Arc<String>>,
    seen: AtomicU64,
    picked: AtomicU64,
}

/// A board that qualifies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picked {
    /// The board, after [`rotate`](crate::bridge::Query::rotate) and
    /// [`seat`](crate::bridge::Query::seat) are applied.
    pub board: Board,
    /// The value of each of the query's quantities. A condition is 1 or 0.
    pub values: Box<[i32]>,
}

impl Question {
    /// The analysis that picks boards.
    ///
    /// ```
    /// use handmill::bridge::{self, Query, Question, System};
    /// use handmill::bulk::Input;
    ///
    /// let query = Query { quantities: vec!["ns(hcp)".into()], ..Query::default() };
    /// let question = Question::new(System::contest(), query)?;
    /// let sheet = Input::bytes("pairs", b"south,north\nKT9.K3.K75.AK652,A8643.97642.Q.Q8\n");
    /// let (rows, _) = bridge::read_boards([sheet]).outcomes(&question.picks())?;
    /// assert_eq!(*rows[0].1.values, [24]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picks(&self) -> Picks<'_> {
        let options = self.filter_options();
        let command =
            (!options.is_empty()).then(|| format!("deals {}", report::flags(&options)).into());
        let (seen, picked) = Default::default();
        let program = self.program();
        Picks { question: self, solver: self.solver_for(&program), program, command, seen, picked }
    }
}

impl Picks<'_> {
    /// How many boards have qualified so far.
    pub fn count(&self) -> u64 {
        self.picked.load(Relaxed)
    }

    /// Writes the boards that qualify in a notation, as [`write_boards`](crate::bridge::write_boards) does.
    ///
    /// # Errors
    /// If `out` fails, and at the first board that can't be read or worked out.
    pub fn write(
        &self,
        boards: Cases<'_, Board>,
        format: DealFormat,
        out: impl Write + Send,
    ) -> Result<Summary, Error> {
        write_boards::write_outcomes(boards, (self, |picked| (&picked.board, None)), format, out)
    }

    /// Calls `visit` for each board, with `None` if it doesn't qualify. Returns the first board
    /// that could not be evaluated, if any.
    #[inline]
    pub(super) fn pick(
        &self,
        simd: SimdLevel,
        boards: &[Board],
        mut visit: impl FnMut(Option<Picked>),
    ) -> Option<Failure> {
        let question = self.question;
        let mut ordinal = self.seen.fetch_add(boards.len() as u64, Relaxed);
        let mut runner = Runner::new(&self.program, self.solver, simd, question.system.assumed);
        runner.run(boards, &Parents::default(), |boards, lanes, machine| {
            self.picked.fetch_add(lanes.count_ones().into(), Relaxed);
            for (lane, board) in boards.iter().enumerate() {
                ordinal += 1;
                visit((lanes >> lane & 1 == 1).then(|| {
                    let number = board.label.as_ref().and_then(Label::number).unwrap_or(ordinal);
                    let values = (0..question.quantities.len())
                        .map(|index| machine.values(QUANTITIES + index)[lane]);
                    let mut board = question.query.shown(board.clone(), number);
                    board.dealt_to_order = board.dealt_to_order.or_else(|| self.command.clone());
                    Picked { board, values: values.collect() }
                }));
            }
        })
    }

    /// The question's own columns, for the `values` of an outcome.
    pub(super) fn own_columns<O: 'static>(
        &self,
        values: fn(&O) -> &[i32],
    ) -> impl Iterator<Item = Column<Board, O>> {
        self.question.quantities.iter().enumerate().map(move |(index, quantity)| {
            match quantity.is_condition {
                true => Column::boolean(&quantity.name, move |_, outcome| {
                    Some(values(outcome)[index] == 1)
                }),
                false => {
                    Column::integer(&quantity.name, move |_, outcome| Some(values(outcome)[index]))
                }
            }
        })
    }
}

impl Analysis for Picks<'_> {
    type Case = Board;
    type Outcome = Picked;

    fn analyse(&self, simd: SimdLevel, boards: &[Board], outcomes: &mut Outcomes<Picked>) {
        outcomes.failure = self.pick(simd, boards, |picked| outcomes.push_all(picked));
    }

    fn columns(&self) -> Vec<Column<Board, Picked>> {
        let own = self.own_columns(|picked: &Picked| &picked.values);
        columns::of_board(|_, picked: &Picked| &picked.board).into_iter().chain(own).collect()
    }

    fn waits(&self) -> bool {
        self.solver.is_some()
    }

    fn needs_order(&self) -> bool {
        self.question.query.rotate
    }
}

impl fmt::Debug for Picks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picks").field(self.question).finish()
    }
}
