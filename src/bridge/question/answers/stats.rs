//! A question's tables over a sample.

use std::{collections::BTreeSet, sync::atomic::Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::tables::Counts;
use crate::{
    SimdLevel,
    bits::bits,
    bridge::{
        self, Board, Hand, Question, QuestionError, Situation,
        exact::Budget,
        formula::{Bounds, DIVIDES_BY_ZERO, Program, QUALIFIES, QUANTITIES},
        question::{Runner, case::Tabulable, in_situations},
        solving::Solver,
    },
    bulk::{self, Cases, Error, Failure, Fingerprint, Origin, Parents, Summary, Tallied},
    report::{DealChecks, Report, Selectivity},
};

impl Question {
    /// Counts the boards that qualify by each table, or else by each seat's points. The exact odds
    /// stand beside the counts where they are quick to work out, and the same for all the boards.
    ///
    /// # Errors
    /// At the first input that can't be read or is invalid, and at the first case that can't be
    /// worked out. Also if the question is about hands.
    pub fn stats(&self, boards: Cases<'_, Board>) -> Result<(Report, Summary), Error> {
        self.with_default_tables(true).tabulate(boards)
    }

    /// Like [`stats`](Self::stats), for a question about hands. Without tables, it is
    /// [`bridge::stats`].
    ///
    /// # Errors
    /// As for [`stats`](Self::stats).
    pub fn stats_of_hands(&self, hands: Cases<'_, Hand>) -> Result<(Report, Summary), Error> {
        match self.quantities.is_empty() && !self.is_about_deals {
            true => bridge::stats(hands, &self.system),
            false => self.tabulate(hands),
        }
    }

    fn tabulate<C: Tabulable>(&self, cases: Cases<'_, C>) -> Result<(Report, Summary), Error> {
        let mut subject = self.subject();
        if subject.counted != C::PLURAL {
            let expected = if self.is_about_deals { Board::PLURAL } else { Hand::PLURAL };
            return Err(Error::Case {
                number: 1,
                cause: QuestionError::WrongUnit(expected).into(),
            });
        }
        let is_from_input = matches!(cases.origin(), Origin::Inputs(_));
        let fits_question = is_from_input
            || cases.chosen_by.is_empty()
            || cases.chosen_by == self.dealing_options() && self.mix.is_empty();
        if is_from_input || !fits_question {
            subject.options.extend(cases.chosen_by.clone());
        }
        let (program, simd, tries) = (self.program(), cases.simd_level(), cases.tries.clone());
        let solver = self.solver_for(&program);
        let Tallied { tallies, counted: run } =
            cases.waiting(solver.is_some()).tally(|| Tally::new(self, &program, solver, simd))?;

        let Found { counts, situations, dealt_to_order } = tallies
            .into_iter()
            .map(Tally::finish)
            .reduce(Found::merge)
            .expect("a run has a worker");
        let odds_apply = fits_question && dealt_to_order.is_empty();
        let exact = if odds_apply {
            self.cheap_odds(&program, &situations)
        } else {
            ExactCounts::default()
        };
        let qualifying = exact.qualifying.zip(self.count_unfiltered(&Budget::new(Budget::CHEAP)));
        subject.qualifying_share = qualifying.map(|(some, all)| some.total() as f64 / all as f64);

        let qualified = counts.first().map_or(0, Counts::total) as u64;
        let tables =
            self.quantities.iter().zip(counts).enumerate().map(|(index, (quantity, counts))| {
                counts.table(quantity, C::PLURAL, exact.tables.get(index).and_then(Option::as_ref))
            });
        let number = run.summary.cases;
        let tables = tables
            .collect::<Result<_, _>>()
            .map_err(|cause| Error::Case { number, cause: cause.into() })?;

        let mut selectivity = Selectivity::default();
        if is_from_input && !self.condition.clauses.is_empty() {
            selectivity.read = Some(run.summary.cases);
        } else if fits_question && subject.qualifying_share.is_none() {
            tries
                .iter()
                .flat_map(|tries| &**tries)
                .for_each(|tries| selectivity.add_tries(tries.among, tries.count.load(Relaxed)));
        }
        let dealt_to_order = dealt_to_order.into_iter().take(DealChecks::MAX_OPTIONS).collect();
        let deals =
            DealChecks { dealt_to_order, may_repeat: is_from_input, ..DealChecks::default() };
        Ok((
            Report::of_sample(subject, &run, qualified, tables)
                .with_deal_checks(deals)
                .with_selectivity(selectivity),
            run.summary,
        ))
    }

    /// The exact counts that are quick to work out, and equal in all the situations that were
    /// `seen`.
    fn cheap_odds(&self, program: &Program, seen: &FxHashSet<[Situation; 4]>) -> ExactCounts {
        let budget = Budget::new(Budget::CHEAP * (1 + self.query.quantities.len().min(3) as u64));
        let count = |results: &[usize]| {
            let program = program.select_results(results);
            let mut left = seen.iter().map(|&situations| in_situations(&program, situations));
            let first = left.next().unwrap_or_else(|| in_situations(&program, self.situations(1)));
            left.all(|other| other == first).then(|| self.count(&first, &budget).ok())?
        };
        if count(&[DIVIDES_BY_ZERO]).is_none_or(|dividing| dividing.total() > 0) {
            return ExactCounts::default();
        }
        let tables = (QUANTITIES..program.result_count()).map(|table| count(&[QUALIFIES, table]));
        ExactCounts { qualifying: count(&[QUALIFIES]), tables: tables.collect() }
    }
}

/// Counts over all cases, as far as they are known.
#[derive(Default)]
struct ExactCounts {
    qualifying: Option<Counts>,
    /// One for each quantity, or none at all.
    tables: Vec<Option<Counts>>,
}

/// What some threads have found.
struct Found {
    counts: Vec<Counts>,
    /// The situations seen; empty if the program doesn't depend on them.
    situations: FxHashSet<[Situation; 4]>,
    /// The first few options, in alphabetical order, that boards were dealt to.
    dealt_to_order: BTreeSet<String>,
}

impl Found {
    fn merge(mut self, other: Self) -> Self {
        self.counts = self
            .counts
            .into_iter()
            .zip(other.counts)
            .map(|(ours, theirs)| ours.merge(theirs))
            .collect();
        self.situations.extend(other.situations);
        self.dealt_to_order.extend(other.dealt_to_order);
        self
    }
}

/// One thread's counts.
struct Tally<'q> {
    question: &'q Question,
    runner: Runner<'q>,
    counters: Vec<Counter>,
    /// Its `counts` stay empty until [`finish`](Self::finish).
    found: Found,
    failure: Option<Failure>,
}

/// The counts of one quantity: in an array if it has few values.
struct Counter {
    low: i32,
    few: Vec<u64>,
    many: Counts,
}

impl<'q> Tally<'q> {
    fn new(
        question: &'q Question,
        program: &'q Program,
        solver: Option<&'q Solver>,
        simd: SimdLevel,
    ) -> Self {
        let counters = question
            .quantities
            .iter()
            .map(|quantity| Counter::new(question.formula.bounds(quantity.number)));
        let (counts, situations, dealt_to_order) = Default::default();
        let runner = Runner::new(program, solver, simd, question.system.assumed);
        Self {
            question,
            runner,
            counters: counters.collect(),
            found: Found { counts, situations, dealt_to_order },
            failure: None,
        }
    }

    fn finish(self) -> Found {
        Found { counts: self.counters.into_iter().map(Counter::finish).collect(), ..self.found }
    }
}

impl<C: Tabulable> bulk::Tally<C> for Tally<'_> {
    fn fingerprint(simd: SimdLevel, cases: &[C], fingerprint: &mut Fingerprint) {
        C::fingerprint(simd, cases, fingerprint);
    }

    fn add(&mut self, cases: &[C], parents: &Parents) {
        self.failure = self.runner.run(cases, parents, |_, lanes, machine| {
            for (result, counter) in (QUANTITIES..).zip(&mut self.counters) {
                counter.add(machine.values(result), lanes);
            }
        });
        if let Some(full) = self.counters.iter().position(|counter| counter.many.is_full()) {
            let name = self.question.quantities[full].name.clone();
            let cause = QuestionError::TooManyValues(name).into();
            self.failure.get_or_insert(Failure { index: 0, cause });
        }
        let Found { situations, dealt_to_order, .. } = &mut self.found;
        situations.extend(&self.runner.situations);
        C::visit_boards(cases, parents, |board| {
            if let Some(options) =
                board.dealt_to_order.as_deref().filter(|&options| !dealt_to_order.contains(options))
            {
                dealt_to_order.insert(options.clone());
                if dealt_to_order.len() > DealChecks::MAX_OPTIONS {
                    dealt_to_order.pop_last();
                }
            }
        });
    }

    fn failure(&mut self) -> Option<Failure> {
        self.failure.take()
    }
}

impl Counter {
    fn new(bounds: Bounds) -> Self {
        let len = if bounds.len() <= QuestionError::MAX_VALUES as u64 { bounds.len() } else { 0 };
        Self { low: bounds.low as i32, few: vec![0; len as usize], many: Counts::default() }
    }

    #[inline]
    fn add(&mut self, values: &[i32; 64], lanes: u64) {
        for value in bits(lanes).map(|lane| values[lane]) {
            match self.few.get_mut(value.wrapping_sub(self.low) as usize) {
                Some(count) => *count += 1,
                None => self.many.add(value, 1),
            }
        }
    }

    fn finish(mut self) -> Counts {
        for (offset, count) in (0..).zip(self.few).filter(|&(_, count)| count > 0) {
            self.many.add(self.low + offset, count.into());
        }
        self.many
    }
}
