//! Questions about hands and whole deals: which cases qualify, and what is asked of them.

mod answers;
mod case;
mod compile;
mod error;
mod generator;
mod options;
mod predeal;
mod query;
mod runner;
mod solver_filter;
mod tricks;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

#[cfg(feature = "cli")]
pub(crate) use answers::leads::ListLeads;
pub use answers::picks::{Picked, Picks};
pub(super) use answers::tables::Counts;
#[cfg(feature = "solver")]
pub use answers::{
    leads::{Lead, Leads, LeadsError},
    solutions::{Solutions, Solved},
};
pub(super) use case::Case;
use compile::Compiler;
pub(super) use compile::{Condition, Quantity};
pub use error::QuestionError;
pub use generator::Generator;
pub use predeal::{Predeal, PredealError};
pub use query::{Query, Unit};
pub(super) use runner::Runner;

use super::{
    Board, Reader, Schedule, Seat, Situation, System, SystemError,
    formula::{Formula, Id, Program, Term},
    solving::Solver,
};
use crate::bulk::{Cases, Input};

/// A [`Query`], compiled for a bidding system. It can be counted exactly, dealt to, or asked of
/// any boards.
///
/// ```
/// use handmill::bridge::{Query, Question, System};
/// use handmill::random::Run;
///
/// let query = Query {
///     condition: Some("south(hcp in 15-17 and balanced) and north(spades == 4)".into()),
///     quantities: vec!["fit=ns(spades) >= 8".into()],
///     ..Query::default()
/// };
/// let question = Question::new(System::contest(), query)?;
/// let exact = question.odds()?.table("fit").unwrap().mean().unwrap();
///
/// let generator = question.generator()?;
/// let (report, _) = question.stats(generator.boards(Run::new(1, 10_000)))?;
/// assert!((report.table("fit").unwrap().mean().unwrap() - exact).abs() < 0.02);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Question {
    /// Filtered by `--where` and `--opens`, unless terms need seats.
    system: System,
    query: Query,
    names_seat: bool,
    is_about_deals: bool,
    formula: Formula,
    /// The node that is true if a deal has the predealt cards.
    predealt: Id,
    /// The whole condition: the predeal, `--where` and `--opens`.
    condition: Condition,
    /// For each `--mix` part, `condition` and that part.
    mix: Vec<Condition>,
    quantities: Vec<Quantity>,
    solver: Arc<OnceLock<Solver>>,
}

impl Question {
    /// Compiles `query`, whose expressions may use the system's rules and definitions.
    ///
    /// # Errors
    /// At the first mistake in an expression.
    pub fn new(system: System, query: Query) -> Result<Self, SystemError> {
        let mut system = system.assuming(
            query.position.unwrap_or_default(),
            match query.vulnerable {
                Some(Schedule::Always(vulnerability)) => vulnerability,
                _ => Default::default(),
            },
        );
        let mut compiler = Compiler::new(&system);
        let predealt = query.predeal.condition(&mut compiler.lowering.formula);
        let mut condition = Condition::plain(predealt, query.predeal.to_string());
        let where_condition = query
            .condition
            .as_ref()
            .map(|source| compiler.condition("condition", source))
            .transpose()?;
        for more in where_condition.into_iter().chain(query.opens.map(|bid| compiler.opens(bid))) {
            condition = condition.and(&more, &mut compiler.lowering.formula);
        }
        let mut mix = Vec::new();
        for source in &query.mix {
            let part = compiler.condition("mix", source)?;
            mix.push(condition.and(&part, &mut compiler.lowering.formula));
        }
        let mut quantities = Vec::new();
        for text in &query.quantities {
            quantities.push(compiler.quantity(text, &quantities)?);
        }

        let Compiler { lowering, names_seat, missing_seat_error, .. } = compiler;
        let names_seat = names_seat || !query.predeal.is_empty() || query.seat.is_some();
        let sets_dealer_or_cycle =
            query.dealer.is_some() || query.vulnerable == Some(Schedule::Cycle);
        let is_about_deals = names_seat || sets_dealer_or_cycle || query.unit != Unit::Hand;
        let terms_need_seats = names_seat || is_about_deals && query.unit != Unit::DealAboutNorth;
        if let Some(error) = missing_seat_error.filter(|_| terms_need_seats) {
            return Err(error);
        }
        if !terms_need_seats {
            if let Some(bid) = query.opens {
                system = system.only_opening(bid);
            }
            if let Some(source) = &query.condition {
                system = system.only_where(source)?;
            }
        }
        let formula = lowering.formula;
        Ok(Self {
            system,
            query,
            names_seat,
            is_about_deals,
            formula,
            predealt,
            condition,
            mix,
            quantities,
            solver: Arc::default(),
        })
    }

    /// For a front end that has compiled the expressions itself. `condition` must imply `predealt`.
    pub(super) fn from_compiled(
        query: Query,
        formula: Formula,
        predealt: Id,
        condition: Condition,
        quantities: Vec<Quantity>,
    ) -> Self {
        let (system, mix) = (System::contest(), Vec::new());
        Self {
            system,
            query,
            names_seat: true,
            is_about_deals: true,
            formula,
            predealt,
            condition,
            mix,
            quantities,
            solver: Arc::default(),
        }
    }

    pub(super) fn query(&self) -> &Query {
        &self.query
    }

    pub(super) fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }

    /// Whether a predeal, `--where`, `--opens` or `--mix` restricts the cases.
    pub(super) fn has_condition(&self) -> bool {
        !self.condition.clauses.is_empty() || self.query.opens.is_some() || !self.mix.is_empty()
    }

    /// Whether its cases are deals, or else hands.
    pub fn is_about_deals(&self) -> bool {
        self.is_about_deals
    }

    /// The system, [filtered](System::only_where) by the condition if the cases are hands.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// Consumes the question and returns its [`system`](Self::system).
    pub fn into_system(self) -> System {
        self.system
    }

    /// The solver for `tricks` and `score`. It is created on first use and shared by clones.
    #[cfg(feature = "solver")]
    pub fn solver(&self) -> &Solver {
        self.solver.get_or_init(Solver::default)
    }

    pub(super) fn solver_for(&self, program: &Program) -> Option<&Solver> {
        program.needs_solver().then(|| self.solver.get_or_init(Solver::default))
    }

    /// The [boards](Reader::boards) in `inputs`. A board that lacks a hand which the question needs
    /// is an invalid case.
    pub fn read_boards<'a>(
        &self,
        reader: Reader,
        inputs: impl IntoIterator<Item = Input<'a>>,
    ) -> Cases<'a, Board> {
        let mut needed = runner::seats_of(&self.program());
        if let Some(seat) = self.query.seat {
            needed[seat as usize] = true;
        }
        reader.boards_with(needed, inputs)
    }

    /// The program whose results are `QUALIFIES`, `DIVIDES_BY_ZERO` and the `QUANTITIES`.
    pub(super) fn program(&self) -> Program {
        self.program_given(&self.condition, self.predealt)
    }

    /// Like [`program`](Self::program), but without the condition, for cases known to qualify.
    pub(super) fn program_without_condition(&self) -> Program {
        self.program_given(&Condition::plain(Id::ALWAYS, String::new()), Id::ALWAYS)
    }

    fn program_given(&self, condition: &Condition, predealt: Id) -> Program {
        let (mut formula, quantities) = (self.formula.clone(), self.quantities.iter());
        let any_quantity_divides = formula
            .any(Vec::from_iter(quantities.clone().map(|quantity| quantity.divides_by_zero)));
        let divides_if_qualified = formula.all([condition.holds, any_quantity_divides]);
        let divides_by_zero = formula.any([condition.divides_by_zero, divides_if_qualified]);
        // Repeat `predealt` in this result, so that `Program::needed_cards` still finds the
        // predealt cards when the result is counted by itself.
        let results = [condition.holds, formula.all([predealt, divides_by_zero])];
        formula.program(&Vec::from_iter(
            results.into_iter().chain(quantities.map(|quantity| quantity.number)),
        ))
    }

    /// The situation of each seat on the random board with this number.
    fn situations(&self, number: u64) -> [Situation; 4] {
        let (assumed, board) = (self.system.assumed, self.query.numbered(Board::default(), number));
        Seat::ALL.map(|seat| assumed.at(&board, Some(seat).filter(|_| self.is_about_deals)))
    }

    /// A copy that, if no table was asked for, has an HCP table for each seat in the condition.
    /// With `all_seats`, tables for the other seats follow.
    fn with_default_tables(&self, all_seats: bool) -> Self {
        let mut this = self.clone();
        if self.quantities.is_empty() {
            let named = self.formula.program(&[self.condition.holds]).seats();
            let others = Seat::ALL.into_iter().filter(|seat| all_seats && !named.contains(seat));
            for seat in named.iter().copied().chain(others) {
                let (name, number) =
                    (format!("{seat}(hcp)").to_lowercase(), this.formula.term(seat, Term::HCP));
                this.quantities.push(Quantity {
                    source: name.clone(),
                    name,
                    number,
                    is_condition: false,
                    divides_by_zero: Id::NEVER,
                });
            }
        }
        this
    }
}

/// Narrows `program` by the situation of each seat.
fn in_situations(program: &Program, situations: [Situation; 4]) -> Program {
    program.narrowed(|seat, term| term.in_situation(situations[seat as usize]))
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Question").field("query", &self.query).finish_non_exhaustive()
    }
}
