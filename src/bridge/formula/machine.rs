//! Runs a program on 64 hands or deals side by side.
//!
//! Evaluating one deal at a time would mispredict most branches. Here a number is a few vectors
//! with a lane for each deal, a condition is a bit for each, and every node is evaluated for all
//! deals.

use fearless_simd::{i32x16, mask32x16, prelude::*};

use super::{Bounds, DealLanes, Id, LANES, Node, Operator, Program, lanes::Numbers};
use crate::{SimdLevel, bridge::Seat, simd::dispatch};

/// A program, the deals to run it on, and its latest results.
pub(in crate::bridge) struct Machine<'p> {
    program: &'p Program,
    simd: SimdLevel,
    pub deals: DealLanes,
    /// For each node, its bits if it is a condition, and otherwise its index in `numbers`.
    cells: Vec<u64>,
    numbers: Vec<Numbers>,
}

impl<'p> Machine<'p> {
    pub(in crate::bridge) fn new(program: &'p Program, simd: SimdLevel) -> Self {
        let (mut cells, mut numbers) = (Vec::with_capacity(program.len()), Vec::new());
        numbers.reserve(program.nodes.iter().filter(|node| !node.is_condition()).count());
        for node in &program.nodes {
            cells.push(numbers.len() as u64);
            match *node {
                Node::Constant(value) => numbers.push(Numbers([value as i32; LANES])),
                _ if node.is_condition() => {}
                _ => numbers.push(Numbers([0; LANES])),
            }
        }
        Self { program, simd, deals: DealLanes::new(), cells, numbers }
    }

    /// Gives `seat` these cards, as the bits of a hand, in the first lanes.
    #[inline]
    pub(in crate::bridge) fn load(&mut self, seat: Seat, cards: impl IntoIterator<Item = u64>) {
        let mut hands = [0; LANES];
        hands.iter_mut().zip(cards).for_each(|(hand, cards)| *hand = cards);
        dispatch!(self.simd, _simd => self.deals.load(seat, &hands));
    }

    pub(in crate::bridge) fn run(&mut self) {
        dispatch!(self.simd, simd => self.run_with(simd));
    }

    /// The lanes in which the result with this index holds. It must be a condition.
    #[inline]
    pub(in crate::bridge) fn holds(&self, result: usize) -> u64 {
        self.cells[self.program.results[result].index()]
    }

    /// The result with this index in each lane. It must be a number.
    #[inline]
    pub(in crate::bridge) fn values(&self, result: usize) -> &[i32; LANES] {
        self.number(self.program.results[result])
    }

    /// The result with this index in one lane. A condition is 1 or 0.
    #[inline]
    pub(in crate::bridge) fn value(&self, result: usize, lane: usize) -> i32 {
        match self.program.nodes[self.program.results[result].index()].is_condition() {
            true => (self.holds(result) >> lane & 1) as i32,
            false => self.values(result)[lane],
        }
    }

    #[inline(always)]
    fn number(&self, id: Id) -> &[i32; LANES] {
        &self.numbers[self.cells[id.index()] as usize].0
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S) {
        for (index, node) in self.program.nodes.iter().enumerate() {
            let truth = |id: &Id| self.cells[id.index()];
            let numbers = match node {
                Node::Constant(_) => continue,
                Node::Term(seat, term) => self.deals.term(*seat, *term),
                Node::Sum(addends, constant) => self.sum(simd, addends, *constant),
                Node::Apply(operator, operands) => self.apply(*operator, *operands),
                Node::First(branches, otherwise) => self.first(simd, branches, *otherwise),
                _ => {
                    self.cells[index] = match node {
                        Node::Within(number, range) => within(simd, self.number(*number), *range),
                        Node::Not(condition) => !truth(condition),
                        Node::All(parts) => parts.iter().fold(u64::MAX, |all, id| all & truth(id)),
                        Node::Any(parts) => parts.iter().fold(0, |any, id| any | truth(id)),
                        _ => unreachable!("the other nodes are numbers"),
                    };
                    continue;
                }
            };
            self.numbers[self.cells[index] as usize] = numbers;
        }
    }

    /// The true sum fits in 32 bits, so its parts may wrap.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, addends: &[(Id, i64)], constant: i64) -> Numbers {
        let mut sums = [i32x16::splat(simd, constant as i32); LANES / 16];
        for &(id, times) in addends {
            for (sum, addend) in sums.iter_mut().zip(vectors(simd, self.number(id))) {
                *sum += addend * times as i32;
            }
        }
        store(sums)
    }

    #[inline(always)]
    fn apply(&self, operator: Operator, operands: [Id; 2]) -> Numbers {
        #[inline(always)]
        fn each(operator: Operator, [left, right]: [&[i32; LANES]; 2]) -> Numbers {
            let mut results = Numbers([0; LANES]);
            for ((result, &left), &right) in results.0.iter_mut().zip(left).zip(right) {
                *result = operator.apply(left.into(), right.into()) as i32;
            }
            results
        }
        let operands = [self.number(operands[0]), self.number(operands[1])];
        match operator {
            Operator::Multiply => each(Operator::Multiply, operands),
            Operator::Min => each(Operator::Min, operands),
            Operator::Max => each(Operator::Max, operands),
            _ => each(operator, operands),
        }
    }

    #[inline(always)]
    fn first<S: Simd>(&self, simd: S, branches: &[(Id, Id)], otherwise: Id) -> Numbers {
        let (mut results, mut left) = (vectors(simd, self.number(otherwise)), u64::MAX);
        for &(when, then) in branches {
            let lanes = left & self.cells[when.index()];
            if lanes == 0 {
                continue;
            }
            left ^= lanes;
            let parts = results.iter_mut().zip(vectors(simd, self.number(then)));
            for (part, (result, then)) in parts.enumerate() {
                *result = mask32x16::from_bitmask(simd, lanes >> (16 * part)).select(then, *result);
            }
        }
        store(results)
    }
}

#[inline(always)]
fn within<S: Simd>(simd: S, numbers: &[i32; LANES], range: Bounds) -> u64 {
    let mut lanes = 0;
    for part in vectors(simd, numbers).into_iter().rev() {
        let is_within = part.simd_ge(range.low as i32) & part.simd_le(range.high as i32);
        lanes = lanes << 16 | is_within.to_bitmask();
    }
    lanes
}

#[inline(always)]
fn vectors<S: Simd>(simd: S, numbers: &[i32; LANES]) -> [i32x16<S>; LANES / 16] {
    let mut vectors = [i32x16::splat(simd, 0); LANES / 16];
    for (vector, part) in vectors.iter_mut().zip(numbers.as_chunks().0) {
        *vector = i32x16::load_array_ref(simd, part);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: [i32x16<S>; LANES / 16]) -> Numbers {
    let mut numbers = Numbers([0; LANES]);
    for (part, vector) in numbers.0.as_chunks_mut().0.iter_mut().zip(vectors) {
        *part = vector.to_array();
    }
    numbers
}
