//! Bids hands by a system's formula, or by a table that remembers what it gave.

use std::{array, ops::Index, sync::OnceLock};

use indexmap::IndexSet;

use super::{Opening, classes::ClassTable, key::HandKey};
use crate::{
    SimdLevel,
    bridge::{
        Hand, Seat, Situation,
        formula::{Formula, LANES, Machine, Node, Program},
        shape::Lengths,
    },
};

/// How many hands take each step together.
pub(super) const GROUP: usize = 256;

/// A bidder for each situation. Situations that the rules treat alike share one.
pub(in crate::bridge) struct Bidders {
    bidders: Vec<Bidder>,
    indices: [usize; Situation::COUNT],
    /// Whether the filter admits the same hands in all.
    pub has_one_filter: bool,
}

/// A system in one situation.
pub(in crate::bridge) struct Bidder {
    /// Gives the [code](Opening::code) of an opening, or that of a hand which is left out.
    program: Program,
    /// Gives the code of the opening, whatever the filter says.
    unfiltered: Program,
    /// The program narrowed to each set of suit lengths, made on first use.
    by_lengths: OnceLock<Vec<OnceLock<Program>>>,
    /// `None` if the rules tell too many classes apart for a table to pay.
    table: OnceLock<Option<ClassTable>>,
}

impl Bidders {
    /// `program` says whether a hand is admitted, and gives its opening.
    pub(super) fn new(program: &Program) -> Self {
        let (mut formula, mut distinct) = (Formula::new(), IndexSet::new());
        let situations = if program.depends_on_situation() { Situation::COUNT } else { 1 };
        let mut indices = [0; Situation::COUNT];
        for (index, situation) in indices.iter_mut().zip(Situation::all()).take(situations) {
            let results = program.narrow(&mut formula, |_, term| term.in_situation(situation));
            *index = distinct.insert_full(results).0;
        }
        let bidders = distinct.iter().map(|results| {
            let left_out = formula.constant(Opening::LEFT_OUT.code());
            let opening = formula.add(Node::First(vec![(results[0], results[1])], left_out));
            let [program, unfiltered] = [opening, results[1]].map(|id| formula.program(&[id]));
            Bidder { program, unfiltered, by_lengths: OnceLock::new(), table: OnceLock::new() }
        });
        let has_one_filter = distinct.iter().all(|results| results[0] == distinct[0][0]);
        Self { bidders: bidders.collect(), indices, has_one_filter }
    }

    pub(in crate::bridge) fn is_single(&self) -> bool {
        self.bidders.len() == 1
    }

    #[inline]
    pub(in crate::bridge) fn index(&self, situation: Situation) -> usize {
        self.indices[situation.index()]
    }

    #[inline]
    pub(in crate::bridge) fn get(&self, situation: Situation) -> &Bidder {
        &self[self.index(situation)]
    }

    /// The opening of each hand in its own situation.
    pub(in crate::bridge) fn open_in_situations(
        &self,
        simd: SimdLevel,
        hands: &[Hand],
        situations: &[Situation],
    ) -> Vec<Opening> {
        let mut openings = vec![Opening::LEFT_OUT; hands.len()];
        let mut indices: [Vec<u32>; Situation::COUNT] = array::from_fn(|index| {
            Vec::with_capacity(if index < self.bidders.len() { hands.len() } else { 0 })
        });
        (0..)
            .zip(situations)
            .for_each(|(index, &situation)| indices[self.index(situation)].push(index));
        for (bidder, indices) in
            self.bidders.iter().zip(&indices).filter(|(_, indices)| !indices.is_empty())
        {
            let own = Vec::from_iter(indices.iter().map(|&index| hands[index as usize]));
            let mut indices = indices.iter();
            bidder.open_each(simd, &own, |some| {
                some.iter()
                    .zip(&mut indices)
                    .for_each(|(&opening, &index)| openings[index as usize] = opening);
            });
        }
        openings
    }
}

impl Index<usize> for Bidders {
    type Output = Bidder;

    fn index(&self, index: usize) -> &Bidder {
        &self.bidders[index]
    }
}

impl Bidder {
    /// The opening of `hand`, even if the filter leaves it out.
    #[inline]
    pub(super) fn open(&self, hand: Hand) -> Opening {
        let mut opening = [Opening::LEFT_OUT];
        match self.table() {
            Some(table) => {
                table.look_up(&[HandKey::of(hand)], &mut opening, |_| self.evaluate(hand))
            }
            None => opening[0] = self.evaluate(hand),
        }
        opening[0].admitted().unwrap_or_else(|| run(&self.unfiltered, hand))
    }

    /// Calls `emit` with the openings of a few hands at a time. A hand that the filter rejects
    /// gets [`Opening::LEFT_OUT`].
    #[inline(always)]
    pub(in crate::bridge) fn open_each(
        &self,
        simd: SimdLevel,
        hands: &[Hand],
        mut emit: impl FnMut(&[Opening]),
    ) {
        let Some(table) = self.table() else { return self.evaluate_each(simd, hands, emit) };
        let mut keys = [HandKey::default(); GROUP];
        let mut openings = [Opening::LEFT_OUT; GROUP];
        for hands in hands.chunks(GROUP) {
            HandKey::of_each(simd, hands, &mut keys);
            table
                .look_up(&keys[..hands.len()], &mut openings, |keys| self.evaluate(keys.example()));
            emit(&openings[..hands.len()]);
        }
    }

    /// Like [`open_each`](Self::open_each), but without the table.
    #[inline(never)]
    pub(super) fn evaluate_each(
        &self,
        simd: SimdLevel,
        hands: &[Hand],
        mut emit: impl FnMut(&[Opening]),
    ) {
        let mut machine = Machine::new(&self.program, simd);
        for hands in hands.chunks(LANES) {
            machine.load(Seat::North, hands.iter().map(|hand| hand.bits()));
            machine.run();
            emit(&machine.values(0).map(Opening::from_code)[..hands.len()]);
        }
    }

    #[cold]
    #[inline(never)]
    fn evaluate(&self, hand: Hand) -> Opening {
        let by_lengths = self.by_lengths.get_or_init(|| vec![OnceLock::new(); Lengths::INDICES]);
        let lengths = hand.lengths();
        let narrow = || self.program.narrowed(|_, term| term.given(lengths));
        run(by_lengths[lengths.index()].get_or_init(narrow), hand)
    }

    #[inline(always)]
    pub(super) fn table(&self) -> Option<&ClassTable> {
        self.table.get_or_init(|| ClassTable::new(&self.program)).as_ref()
    }
}

fn run(program: &Program, hand: Hand) -> Opening {
    Opening::from_code(program.value(hand, Situation::default()) as i32)
}
