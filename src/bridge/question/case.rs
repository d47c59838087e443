//! Runs a question's program on hands or boards.

use std::fmt::Display;

use super::{
    QuestionError,
    compile::{FAULT, QUALIFIES},
    play::Play,
};
use crate::{
    SimdLevel,
    bridge::{
        Board, Hand, HandError, Label, Seat, Situation,
        formula::{LANES, Machine, Panel, Program},
        seating::Seating,
        situation::Assumed,
        solving::Solver,
    },
    bulk::{Failure, Fingerprint, Parents},
    random::scramble,
};

/// A hand, which sits North, or a deal.
pub(in crate::bridge) trait Case: Display + Sized {
    /// The cards of `seat`, as the bits of a hand.
    fn cards(&self, seat: Seat) -> u64;

    /// Distinguishes cases with the same cards, so that their dice differ.
    fn number(&self) -> u64 {
        0
    }

    fn check_seats(&self, _needed: [bool; 4]) -> Result<(), HandError> {
        Ok(())
    }

    /// The situation of each seat in each case.
    fn situations(cases: &[Self], parents: &Parents, assumed: Assumed) -> Vec<[Situation; 4]> {
        let mut situations = Seating::situations(parents.get(), assumed);
        situations.resize(cases.len(), assumed.alone());
        situations.into_iter().map(|situation| [situation; 4]).collect()
    }
}

/// A case that a report can count.
pub(super) trait Counted: Case {
    const PLURAL: &str;

    fn visit_boards(cases: &[Self], parents: &Parents, visit: impl FnMut(&Board));

    fn fingerprint(simd: SimdLevel, cases: &[Self], fingerprint: &mut Fingerprint);
}

impl Case for Hand {
    #[inline]
    fn cards(&self, _: Seat) -> u64 {
        self.bits()
    }
}

impl Counted for Hand {
    const PLURAL: &str = "hands";

    fn visit_boards(_: &[Self], parents: &Parents, visit: impl FnMut(&Board)) {
        parents.get().iter().map(|seating: &Seating| &seating.board).for_each(visit);
    }

    fn fingerprint(simd: SimdLevel, hands: &[Self], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, hands, |hand| [hand.bits()]);
    }
}

impl Case for Board {
    #[inline]
    fn cards(&self, seat: Seat) -> u64 {
        self.hands.0[seat as usize]
    }

    fn number(&self) -> u64 {
        self.label.as_ref().and_then(Label::number).unwrap_or(0)
    }

    #[inline]
    fn check_seats(&self, needed: [bool; 4]) -> Result<(), HandError> {
        Board::check_seats(self, needed)
    }

    fn situations(boards: &[Self], _: &Parents, assumed: Assumed) -> Vec<[Situation; 4]> {
        boards.iter().map(|board| Seat::ALL.map(|seat| assumed.at(board, Some(seat)))).collect()
    }
}

impl Counted for Board {
    const PLURAL: &str = "deals";

    fn visit_boards(boards: &[Self], _: &Parents, visit: impl FnMut(&Board)) {
        boards.iter().for_each(visit);
    }

    fn fingerprint(simd: SimdLevel, boards: &[Self], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, boards, |board| board.hands.0);
    }
}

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
    play: Option<Play<'p>>,
    seats: [bool; 4],
    needed: [bool; 4],
    /// The seed for `Term::Die`; `None` if the program has no such term.
    seed: Option<u64>,
    /// `None` if the program doesn't depend on the situation.
    assumed: Option<Assumed>,
    /// The situations in the last call to `run`; empty if the program doesn't depend on them.
    pub situations: Vec<[Situation; 4]>,
}

impl<'p> Runner<'p> {
    pub(in crate::bridge) fn new(
        (program, solver): (&'p Program, Option<&'p Solver>),
        simd: SimdLevel,
        assumed: Assumed,
    ) -> Self {
        let assumed = program.depends_on_situation().then_some(assumed);
        Self {
            machine: Machine::new(program, simd),
            simd,
            play: solver.map(|solver| Play::new(solver, program)),
            seats: seats_of(program),
            needed: seats_of(program),
            seed: program.rolls_dice().then_some(0),
            assumed,
            situations: Vec::new(),
        }
    }

    /// Requires all four hands, and sets the seed for random terms.
    pub(in crate::bridge) fn for_script(self, seed: u64) -> Self {
        Self { needed: [true; 4], seed: self.seed.and(Some(seed)), ..self }
    }

    /// Sets the priority of its deals in the solver's queue. Lower goes first.
    pub(super) fn in_turn(mut self, turn: u64) -> Self {
        self.play.iter_mut().for_each(|play| play.turn = Some(turn));
        self
    }

    /// Evaluates `cases` 64 at a time. For each chunk, calls `visit` with the chunk, a bit mask of
    /// the cases that qualify, and the machine that holds their results. Returns the first case
    /// that could not be evaluated, if any.
    #[inline]
    pub(in crate::bridge) fn run<C: Case>(
        &mut self,
        (cases, parents): (&[C], &Parents),
        mut visit: impl FnMut(&[C], u64, &Machine<'_>),
    ) -> Option<Failure> {
        self.situations =
            self.assumed.map_or(Vec::new(), |assumed| C::situations(cases, parents, assumed));
        let mut unknown: Option<Failure> = cases.iter().enumerate().find_map(|(index, case)| {
            Some(Failure { index, cause: case.check_seats(self.needed).err()?.into() })
        });
        let mut faulty = None;
        for (start, some) in (0..).step_by(LANES).zip(cases.chunks(LANES)) {
            for seat in Seat::ALL {
                if self.seats[seat as usize] {
                    self.machine.load(seat, some.iter().map(|case| case.cards(seat)));
                }
                let lanes = self.machine.panel.situations[seat as usize].iter_mut();
                lanes
                    .zip(self.situations.iter().skip(start))
                    .for_each(|(lane, all)| *lane = all[seat as usize]);
            }
            if let Some(seed) = self.seed {
                for (luck, case) in self.machine.panel.luck.iter_mut().zip(some) {
                    let words =
                        Seat::ALL.map(|seat| case.cards(seat)).into_iter().chain([case.number()]);
                    *luck = words.fold(seed, |luck, word| scramble(luck ^ word));
                }
            }
            if let Some(play) = &self.play {
                // Don't solve the cases after a failure: they are dropped anyway.
                let end =
                    unknown.as_ref().map(|failure| failure.index).into_iter().chain(faulty).min();
                let wanted =
                    end.map_or(some.len(), |end| end.saturating_sub(start).min(some.len()));
                if let Err(cause) =
                    play.fill(self.simd, &mut self.machine.panel, Panel::first_lanes(wanted))
                {
                    unknown = Some(Failure { index: start, cause: cause.into() });
                }
            }
            self.machine.run();
            let lanes = Panel::first_lanes(some.len());
            let faults = self.machine.holds(FAULT) & lanes;
            faulty = faulty.or((faults != 0).then(|| start + faults.trailing_zeros() as usize));
            visit(some, self.machine.holds(QUALIFIES) & lanes, &self.machine);
        }
        let faulty = faulty.map(|index| Failure {
            index,
            cause: QuestionError::DividesByZero(Some(cases[index].to_string())).into(),
        });
        unknown.into_iter().chain(faulty).min_by_key(|failure| failure.index)
    }
}
