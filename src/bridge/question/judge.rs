//! Deals to a condition on double-dummy tricks. A sampler deals to the rest of the condition, and
//! the solver filters those deals.

use super::{Condition, Question, case::Runner};
use crate::{
    SimdLevel,
    bridge::{Board, Deal, dealing::Miss, formula::Program, solving::Solver},
    bulk::Parents,
    random::scramble,
};

pub(super) struct Judge<'q> {
    question: &'q Question,
    solver: &'q Solver,
    /// Includes the quantities, so that one search serves both them and the condition.
    program: Program,
    /// The index of the first clause that needs the solver.
    clause: usize,
    /// The limit on consecutive failed tries.
    pub max_tries: u64,
}

impl<'q> Judge<'q> {
    /// The limit on consecutive deals that the solver rejects.
    const MAX_DEALS: usize = 5000;

    /// `None` if `condition` needs no solver.
    pub(super) fn new(question: &'q Question, condition: &Condition) -> Option<Self> {
        let formula = &question.formula;
        let solver = question.solver_for(&formula.program(&[condition.holds, condition.fault]))?;
        let numbers = question.quantities.iter().map(|quantity| quantity.number);
        let program = formula.program(&Vec::from_iter(
            [condition.holds, condition.fault].into_iter().chain(numbers),
        ));
        let clause =
            condition.clauses.iter().position(|&(_, id)| formula.program(&[id]).needs_solver());
        Some(Self { question, solver, program, clause: clause.unwrap_or(0), max_tries: u64::MAX })
    }

    /// The first deal from `next` that qualifies as the board with this `number`, and the total
    /// number of tries up to it.
    pub(super) fn first(
        &self,
        simd: SimdLevel,
        (seed, number): (u64, u64),
        mut next: impl FnMut() -> Result<(Deal, u64), Miss>,
    ) -> Result<(Deal, u64), Miss> {
        let runner =
            Runner::new((&self.program, Some(self.solver)), simd, self.question.system.assumed);
        let mut runner = runner.for_script(scramble(seed ^ number)).in_turn(number);
        let (mut judged, mut tries) = (0, 0);
        loop {
            // Start with one deal, so that a common condition wastes no searches. Solve more in
            // parallel as deals keep failing.
            let at_once = (1 + judged / 16).min(self.solver.threads());
            let (mut deals, mut boards, mut miss) = (Vec::new(), Vec::new(), None);
            while deals.len() < at_once && miss.is_none() {
                let is_patient = judged < Self::MAX_DEALS && tries < self.max_tries;
                match if is_patient {
                    next()
                } else {
                    Err(Miss::GaveUp { tries, clause: self.clause })
                } {
                    Ok((deal, made)) => {
                        (judged, tries) = (judged + 1, tries + made);
                        deals.push((deal, tries));
                        // The label seeds `Term::Die`, so equal deals get different rolls.
                        boards.push(Board {
                            label: Some(tries.into()),
                            ..self.question.query.numbered(deal.into(), number)
                        });
                    }
                    Err(cause) => miss = Some(cause),
                }
            }
            let mut passed = Vec::new();
            let failure = runner.run((&boards, &Parents::default()), |boards, lanes, _| {
                passed.extend((0..boards.len()).map(|lane| lanes >> lane & 1 == 1));
            });
            let end = failure.as_ref().map_or(passed.len(), |failure| failure.index);
            if let Some(index) = passed[..end].iter().position(|&has_passed| has_passed) {
                return Ok(deals[index]);
            } else if let Some(miss) = failure.map(|failure| Miss::Failed(failure.cause)).or(miss) {
                return Err(miss);
            }
        }
    }
}
