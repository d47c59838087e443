//! Deals to a condition on double-dummy tricks. A sampler deals to the rest of the condition, and
//! the solver filters those deals.

use super::{Condition, Question, runner::Runner};
use crate::{
    SimdLevel,
    bridge::{Board, Deal, dealing::SampleError, formula::Program, solving::Solver},
    bulk::Parents,
    random::scramble,
};

pub(super) struct SolverFilter<'q> {
    question: &'q Question,
    solver: &'q Solver,
    /// Includes the quantities, so that one search serves both them and the condition.
    program: Program,
    /// The index of the first clause that needs the solver.
    clause: usize,
    /// The limit on consecutive failed tries.
    pub max_tries: u64,
}

impl<'q> SolverFilter<'q> {
    /// The limit on consecutive deals that the solver rejects.
    const MAX_DEALS: usize = 5000;

    /// `None` if `condition` needs no solver.
    pub(super) fn new(question: &'q Question, condition: &Condition) -> Option<Self> {
        let formula = &question.formula;
        let solver =
            question.solver_for(&formula.program(&[condition.holds, condition.divides_by_zero]))?;
        let numbers = question.quantities.iter().map(|quantity| quantity.number);
        let program = formula.program(&Vec::from_iter(
            [condition.holds, condition.divides_by_zero].into_iter().chain(numbers),
        ));
        let clause =
            condition.clauses.iter().position(|&(_, id)| formula.program(&[id]).needs_solver());
        Some(Self { question, solver, program, clause: clause.unwrap_or(0), max_tries: u64::MAX })
    }

    /// The first deal from `next` that qualifies as the board with this `number`, and the total
    /// number of tries up to it.
    pub(super) fn next_qualifying(
        &self,
        simd: SimdLevel,
        seed: u64,
        number: u64,
        mut next: impl FnMut() -> Result<(Deal, u64), SampleError>,
    ) -> Result<(Deal, u64), SampleError> {
        let runner =
            Runner::new(&self.program, Some(self.solver), simd, self.question.system.assumed);
        let mut runner = runner.for_whole_deals(scramble(seed ^ number)).with_priority(number);
        let (mut examined, mut tries) = (0, 0);
        loop {
            // Start with one deal, so that a common condition wastes no searches. Solve more in
            // parallel as deals keep failing.
            let batch_size = (1 + examined / 16).min(self.solver.threads());
            let (mut deals, mut boards, mut error) = (Vec::new(), Vec::new(), None);
            while deals.len() < batch_size && error.is_none() {
                let within_limits = examined < Self::MAX_DEALS && tries < self.max_tries;
                let found = if within_limits {
                    next()
                } else {
                    Err(SampleError::GaveUp { tries, clause: self.clause })
                };
                match found {
                    Ok((deal, made)) => {
                        (examined, tries) = (examined + 1, tries + made);
                        deals.push((deal, tries));
                        // The label seeds `Term::Die`, so equal deals get different rolls.
                        boards.push(Board {
                            label: Some(tries.into()),
                            ..self.question.query.numbered(deal.into(), number)
                        });
                    }
                    Err(cause) => error = Some(cause),
                }
            }
            let mut passed = Vec::new();
            let failure = runner.run(&boards, &Parents::default(), |boards, lanes, _| {
                passed.extend((0..boards.len()).map(|lane| lanes >> lane & 1 == 1));
            });
            let end = failure.as_ref().map_or(passed.len(), |failure| failure.index);
            if let Some(index) = passed[..end].iter().position(|&has_passed| has_passed) {
                return Ok(deals[index]);
            } else if let Some(error) =
                failure.map(|failure| SampleError::Failed(failure.cause)).or(error)
            {
                return Err(error);
            }
        }
    }
}
