//! Fills in the double-dummy tricks that a question's program needs.

use std::io;

use crate::{
    SimdLevel,
    bits::bits,
    bridge::{
        TrickTable,
        formula::{DIVIDES_BY_ZERO, DealLanes, LANES, Machine, Program, QUALIFIES},
        solving::Solver,
    },
};

pub(super) struct TrickFiller<'p> {
    solver: &'p Solver,
    program: &'p Program,
    /// Whether a deal may qualify or divide by zero, whatever its tricks. Others are not solved.
    may_matter: Program,
    /// The priority in the solver's queue.
    pub priority: Option<u64>,
}

impl<'p> TrickFiller<'p> {
    pub(super) fn new(solver: &'p Solver, program: &'p Program) -> Self {
        let (mut formula, results) = program.to_formula();
        let matters = formula.any([results[QUALIFIES], results[DIVIDES_BY_ZERO]]);
        let may_matter = formula.program(&[matters]).widened(|_, term| !term.is_tricks());
        Self { solver, program, may_matter, priority: None }
    }

    /// Solves the deals in `lanes` that may matter, and stores their tricks in `deals`. Those lanes
    /// must hold whole deals.
    pub(super) fn fill(
        &self,
        simd: SimdLevel,
        deals: &mut DealLanes,
        lanes: u64,
    ) -> io::Result<()> {
        let mut prefilter = Machine::new(&self.may_matter, simd);
        prefilter.deals.clone_from(deals);
        prefilter.run();
        let lanes = lanes & prefilter.holds(0);

        let problems = bits(lanes).map(|lane| (deals.deal(lane), deals.narrow(self.program, lane)));
        let settled = self.solver.settle(problems.collect(), self.priority)?;
        deals.tricks = vec![TrickTable::default(); LANES];
        bits(lanes).zip(settled).for_each(|(lane, tricks)| deals.tricks[lane] = tricks);
        Ok(())
    }
}
