//! Runs a question's program on hands or boards.

use super::{QuestionError, case::Case, tricks::TrickFiller};
use crate::{
    SimdLevel,
    bridge::{
        Seat, Situation,
        formula::{DIVIDES_BY_ZERO, DealLanes, LANES, Machine, Program, QUALIFIES},
        situation::Assumed,
        solving::Solver,
    },
    bulk::{Failure, Parents},
    random::scramble,
};

/// Whether `program` looks at the cards of each seat.
pub(super) fn seats_of(program: &Program) -> [bool; 4] {
    let seats = program.seats();
    Seat::ALL.map(|seat| seats.contains(&seat))
}

/// A question's program, ready to evaluate cases.
pub(in crate::bridge) struct Runner<'p> {
    machine: Machine<'p>,
    simd: SimdLevel,
    /// `None` unless the program needs the solver.
    tricks: Option<TrickFiller<'p>>,
    seats_to_load: [bool; 4],
    required_seats: [bool; 4],
    /// The seed for `Term::Die`; `None` if the program has no such term.
    seed: Option<u64>,
    /// `None` if the program doesn't depend on the situation.
    assumed: Option<Assumed>,
    /// The situations in the last call to `run`; empty if the program doesn't depend on them.
    pub situations: Vec<[Situation; 4]>,
}

impl<'p> Runner<'p> {
    pub(in crate::bridge) fn new(
        program: &'p Program,
        solver: Option<&'p Solver>,
        simd: SimdLevel,
        assumed: Assumed,
    ) -> Self {
        let assumed = program.depends_on_situation().then_some(assumed);
        Self {
            machine: Machine::new(program, simd),
            simd,
            tricks: solver.map(|solver| TrickFiller::new(solver, program)),
            seats_to_load: seats_of(program),
            required_seats: seats_of(program),
            seed: program.rolls_dice().then_some(0),
            assumed,
            situations: Vec::new(),
        }
    }

    /// Requires all four hands, and sets the seed for random terms.
    pub(in crate::bridge) fn for_whole_deals(self, seed: u64) -> Self {
        Self { required_seats: [true; 4], seed: self.seed.and(Some(seed)), ..self }
    }

    /// Sets the priority of its deals in the solver's queue. Lower goes first.
    pub(super) fn with_priority(mut self, priority: u64) -> Self {
        if let Some(tricks) = &mut self.tricks {
            tricks.priority = Some(priority);
        }
        self
    }

    /// Evaluates `cases` 64 at a time. For each chunk, calls `visit` with the chunk, a bit mask of
    /// the cases that qualify, and the machine that holds their results. Returns the first case
    /// that could not be evaluated, if any.
    #[inline]
    pub(in crate::bridge) fn run<C: Case>(
        &mut self,
        cases: &[C],
        parents: &Parents,
        mut visit: impl FnMut(&[C], u64, &Machine<'_>),
    ) -> Option<Failure> {
        self.situations =
            self.assumed.map_or(Vec::new(), |assumed| C::situations(cases, parents, assumed));
        let mut failure: Option<Failure> = cases.iter().enumerate().find_map(|(index, case)| {
            Some(Failure { index, cause: case.check_seats(self.required_seats).err()?.into() })
        });
        let mut first_division_by_zero = None;
        for (start, chunk) in (0..).step_by(LANES).zip(cases.chunks(LANES)) {
            for seat in Seat::ALL {
                if self.seats_to_load[seat as usize] {
                    self.machine.load(seat, chunk.iter().map(|case| case.cards(seat)));
                }
                let lanes = self.machine.deals.situations[seat as usize].iter_mut();
                lanes
                    .zip(self.situations.iter().skip(start))
                    .for_each(|(lane, all)| *lane = all[seat as usize]);
            }
            if let Some(seed) = self.seed {
                for (dice_seed, case) in self.machine.deals.dice_seeds.iter_mut().zip(chunk) {
                    let words =
                        Seat::ALL.map(|seat| case.cards(seat)).into_iter().chain([case.number()]);
                    *dice_seed = words.fold(seed, |hash, word| scramble(hash ^ word));
                }
            }
            if let Some(tricks) = &self.tricks {
                // Don't solve the cases after a failure: they are dropped anyway.
                let end = failure
                    .as_ref()
                    .map(|failure| failure.index)
                    .into_iter()
                    .chain(first_division_by_zero)
                    .min();
                let wanted =
                    end.map_or(chunk.len(), |end| end.saturating_sub(start).min(chunk.len()));
                if let Err(cause) =
                    tricks.fill(self.simd, &mut self.machine.deals, DealLanes::first_lanes(wanted))
                {
                    failure = Some(Failure { index: start, cause: cause.into() });
                }
            }
            self.machine.run();
            let lanes = DealLanes::first_lanes(chunk.len());
            let dividing_lanes = self.machine.holds(DIVIDES_BY_ZERO) & lanes;
            if first_division_by_zero.is_none() && dividing_lanes != 0 {
                first_division_by_zero = Some(start + dividing_lanes.trailing_zeros() as usize);
            }
            visit(chunk, self.machine.holds(QUALIFIES) & lanes, &self.machine);
        }
        let division = first_division_by_zero.map(|index| Failure {
            index,
            cause: QuestionError::DividesByZero(Some(cases[index].to_string())).into(),
        });
        failure.into_iter().chain(division).min_by_key(|failure| failure.index)
    }
}
