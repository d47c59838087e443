//! Exact answers to a question.

use super::tables::Counts;
use crate::{
    binomial::binomial,
    bridge::{
        self, Question, QuestionError, Schedule,
        exact::{self, Budget, Pack, TooHard},
        formula::{DIVIDES_BY_ZERO, Program, QUALIFIES, QUANTITIES, Term},
        question::in_situations,
    },
    report::{Report, Source, Subject},
};

impl Question {
    /// Counts all the cases that qualify, by each table. Without tables, hands are counted as by
    /// [`bridge::odds`], and deals by the points of the named seats, as far as that is quick.
    ///
    /// Any question about the lengths, shapes and points of one or two seats is answered, and any
    /// about two hands when the other two are predealt. Others get a budget of a few seconds.
    ///
    /// # Errors
    /// If the budget does not last, an expression asks for double-dummy tricks or divides by zero for
    /// some case, or a table has too many values.
    pub fn odds(&self) -> Result<Report, QuestionError> {
        let query = &self.query;
        if query.dealer() == Schedule::Cycle
            || query.vulnerable() == Schedule::Cycle
            || !self.mix.is_empty()
        {
            return Err(QuestionError::VariesByBoard);
        } else if self.program().needs_solver() {
            return Err(QuestionError::NeedsSolver);
        } else if !self.is_about_deals && self.quantities.is_empty() {
            return Ok(bridge::odds(&self.system));
        }
        let this = self.with_default_tables(false);
        let program = in_situations(&this.program(), self.situations(1));
        let [unlimited, ample] = [Budget::unlimited(None), Budget::new(Budget::AMPLE)]
            .map(|budget| budget.with_progress(self.system.progress.clone()));
        let count = |results: &[usize]| {
            let program = program.select_results(results);
            let budget = if self.has_unlimited_budget(&program) { &unlimited } else { &ample };
            self.count(&program, budget).map_err(|TooHard| QuestionError::TooHard)
        };
        if count(&[DIVIDES_BY_ZERO])?.total() > 0 {
            return Err(QuestionError::DividesByZero(None));
        }

        let (mut tables, mut cases, cheap) = (Vec::new(), None, Budget::new(Budget::CHEAP));
        if self.quantities.is_empty() {
            cases = Some(count(&[QUALIFIES])?.total());
        }
        let subject = self.subject();
        for (result, quantity) in (QUANTITIES..).zip(&this.quantities) {
            let counts = match self.quantities.is_empty() {
                true => self.count(&program.select_results(&[QUALIFIES, result]), &cheap).ok(),
                false => Some(count(&[QUALIFIES, result])?),
            };
            let Some(counts) = counts else { break };
            cases = Some(counts.total());
            tables.push(counts.clone().table(quantity, &subject.counted, Some(&counts))?);
        }
        let cases = cases.unwrap_or_default();
        let qualifying_share = self.count_unfiltered(&ample).map(|all| cases as f64 / all as f64);
        Ok(Report::new(Subject { qualifying_share, ..subject }, Source::Exact, cases, tables))
    }

    /// Counts the cases for which the first result holds, grouped by the last result.
    pub(super) fn count(&self, program: &Program, budget: &Budget) -> Result<Counts, TooHard> {
        if program.needs_solver() {
            return Err(TooHard);
        }
        let (Some(pack), last) = (self.pack(program), program.result_count() - 1) else {
            return Ok(Counts::default());
        };
        exact::count(
            (program, &pack, budget),
            Counts::default,
            Counts::merge,
            |counts, class, answers| {
                counts.add(answers.get(last), class.ways);
            },
        )
    }

    /// How many cases have the predealt cards. `None` if no condition filters them, or if that is
    /// too slow to count.
    pub(in crate::bridge) fn count_unfiltered(&self, budget: &Budget) -> Option<u128> {
        let is_filtered = self.query.condition.is_some() || self.query.opens.is_some();
        is_filtered.then(|| self.count_predealt(budget))?
    }

    pub(in crate::bridge) fn count_predealt(&self, budget: &Budget) -> Option<u128> {
        Some(self.count(&self.formula.program(&[self.predealt]), budget).ok()?.total())
    }

    fn pack(&self, program: &Program) -> Option<Pack> {
        if self.is_about_deals { Pack::for_condition(program) } else { Some(Pack::ONE_HAND) }
    }

    /// Whether `program` is of a kind that [`odds`](Self::odds) promises to count, however long it
    /// takes.
    fn has_unlimited_budget(&self, program: &Program) -> bool {
        let Some(pack) = self.pack(program) else { return true };
        let left = pack.narrow(program);
        let is_plain = left.terms().all(|(_, term)| term.is_about_lengths() || term == Term::HCP);
        is_plain && left.seats().len() <= 2 || pack.ways_without(&[]) <= binomial(26, 13)
    }
}
