//! Fills in the double-dummy tricks that a question's program needs.

use std::io;

use super::compile::{FAULT, QUALIFIES};
use crate::{
    SimdLevel,
    bits::bits,
    bridge::{
        Deal, Seat, TrickTable,
        formula::{LANES, Machine, Panel, Program},
        solving::Solver,
    },
};

pub(super) struct Play<'p> {
    solver: &'p Solver,
    program: &'p Program,
    /// Whether a deal may qualify or divide by zero, whatever its tricks. Others are not solved.
    may_matter: Program,
    /// The priority in the solver's queue.
    pub turn: Option<u64>,
}

impl<'p> Play<'p> {
    pub(super) fn new(solver: &'p Solver, program: &'p Program) -> Self {
        let (mut formula, results) = program.formula();
        let matters = formula.any([results[QUALIFIES], results[FAULT]]);
        let may_matter = formula.program(&[matters]).widened(|_, term| !term.is_about_play());
        Self { solver, program, may_matter, turn: None }
    }

    /// Solves the deals in `lanes` that may matter, and stores their tricks in `panel`. Those lanes
    /// must hold whole deals.
    pub(super) fn fill(&self, simd: SimdLevel, panel: &mut Panel, lanes: u64) -> io::Result<()> {
        let mut sieve = Machine::new(&self.may_matter, simd);
        sieve.panel.clone_from(panel);
        sieve.run();
        let lanes = lanes & sieve.holds(0);

        let deal = |lane| Deal(Seat::ALL.map(|seat| panel.hand(seat, lane)));
        let deals = bits(lanes).map(|lane| (deal(lane), panel.narrow(self.program, lane)));
        let settled = self.solver.settle(deals.collect(), self.turn)?;
        panel.tricks = vec![TrickTable::default(); LANES];
        bits(lanes).zip(settled).for_each(|(lane, tricks)| panel.tricks[lane] = tricks);
        Ok(())
    }
}
