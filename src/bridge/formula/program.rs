use std::collections::BinaryHeap;

use super::{Bounds, Formula, Id, Measure, Node, Term};
use crate::bridge::{Hand, Seat, Situation, shape::Lengths};

// The layout of the results of a question's program.

/// The index of the result that says whether a case qualifies.
pub(in crate::bridge) const QUALIFIES: usize = 0;
/// The index of the result that says whether evaluating a case divides by zero.
pub(in crate::bridge) const DIVIDES_BY_ZERO: usize = 1;
/// The index of the first quantity. The others follow it.
pub(in crate::bridge) const QUANTITIES: usize = 2;

/// The nodes that some results need, each after its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::bridge) struct Program {
    pub(super) nodes: Vec<Node>,
    pub(super) results: Vec<Id>,
}

impl Formula {
    pub(in crate::bridge) fn program(&self, results: &[Id]) -> Program {
        let needed = self.needed_for(results);
        let new = |id: Id| Id(needed.partition_point(|&earlier| earlier < id) as u32);
        Program {
            nodes: needed.iter().map(|&id| self.node(id).map(new)).collect(),
            results: results.iter().copied().map(new).collect(),
        }
    }

    /// `results` and all that they are made of, in order.
    pub(in crate::bridge) fn needed_for(&self, results: &[Id]) -> Vec<Id> {
        let (mut needed, mut left) = (Vec::new(), BinaryHeap::from(results.to_vec()));
        while let Some(id) = left.pop() {
            if needed.last() != Some(&id) {
                needed.push(id);
                self.node(id).visit_operands(|operand| left.push(operand));
            }
        }
        needed.reverse();
        needed
    }
}

impl Program {
    pub(in crate::bridge) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(in crate::bridge) fn result_count(&self) -> usize {
        self.results.len()
    }

    /// The program for the results with these indices.
    pub(in crate::bridge) fn select_results(&self, indices: &[usize]) -> Self {
        let (formula, results) = self.to_formula();
        formula.program(&Vec::from_iter(indices.iter().map(|&index| results[index])))
    }

    pub(in crate::bridge) fn terms(&self) -> impl Iterator<Item = (Seat, Term)> {
        self.nodes.iter().filter_map(|node| match *node {
            Node::Term(seat, term) => Some((seat, term)),
            _ => None,
        })
    }

    /// The seats whose cards it needs: all four if it asks for tricks.
    pub(in crate::bridge) fn seats(&self) -> Vec<Seat> {
        let sees = |seat| {
            self.terms().any(|(of, term)| (of == seat && term.is_about_cards()) || term.is_tricks())
        };
        Seat::ALL.into_iter().filter(|&seat| sees(seat)).collect()
    }

    /// The cards whose rank matters to it (the others count only towards length), as the bits of a
    /// hand.
    pub(in crate::bridge) fn cards(&self) -> u64 {
        self.terms().fold(0, |cards, (_, term)| cards | term.cards())
    }

    pub(in crate::bridge) fn depends_on_situation(&self) -> bool {
        self.terms().any(|(_, term)| term.is_about_situation())
    }

    pub(in crate::bridge) fn needs_solver(&self) -> bool {
        self.terms().any(|(_, term)| term.is_tricks())
    }

    pub(in crate::bridge) fn rolls_dice(&self) -> bool {
        self.terms().any(|(_, term)| matches!(term, Term::Die(_)))
    }

    /// Its first result, if it is about one hand. A condition is 1 or 0.
    pub(in crate::bridge) fn value(&self, hand: Hand, situation: Situation) -> i64 {
        let bounds = self.bounds(|_, term| term.of_hand(hand).or(term.in_situation(situation)));
        bounds[self.results[0].index()].low
    }

    /// Simplifies each result, given `known` bounds for some terms, and adds it to `formula`.
    pub(in crate::bridge) fn narrow(
        &self,
        formula: &mut Formula,
        known: impl Fn(Seat, Term) -> Option<Bounds>,
    ) -> Vec<Id> {
        let bounds = self.bounds(known);
        let mut is_needed = vec![false; self.len()];
        self.results.iter().for_each(|result| is_needed[result.index()] = true);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if is_needed[index] && bounds[index].value().is_none() {
                node.visit_operands(|operand| is_needed[operand.index()] = true);
            }
        }

        let mut ids = vec![Id::NEVER; self.len()];
        for (index, node) in self.nodes.iter().enumerate().filter(|&(index, _)| is_needed[index]) {
            ids[index] = match bounds[index].value() {
                Some(value) => formula.constant_like(node, value),
                None => formula.add(node.map(|operand| ids[operand.index()])),
            };
        }
        self.results.iter().map(|result| ids[result.index()]).collect()
    }

    /// [Narrows](Self::narrow) the program by the suit lengths of `seat`.
    pub(in crate::bridge) fn given(
        &self,
        formula: &mut Formula,
        seat: Seat,
        lengths: Lengths,
    ) -> Vec<Id> {
        self.narrow(formula, |of, term| (of == seat).then(|| term.given(lengths))?)
    }

    /// Like [`narrow`](Self::narrow), but returns a new program.
    pub(in crate::bridge) fn narrowed(&self, known: impl Fn(Seat, Term) -> Option<Bounds>) -> Self {
        let mut formula = Formula::new();
        let results = self.narrow(&mut formula, known);
        formula.program(&results)
    }

    /// Makes every term refer to `seat`. The program must be about one hand.
    pub(in crate::bridge) fn moved_to(mut self, seat: Seat) -> Self {
        for node in &mut self.nodes {
            if let Node::Term(of, _) = node {
                *of = seat;
            }
        }
        self
    }

    /// The cards that each seat must hold for the first result, as the bits of a hand. Only looks
    /// at top-level conjunctions.
    pub(in crate::bridge) fn needed_cards(&self) -> [u64; 4] {
        let (mut cards, mut is_needed) = ([0; 4], vec![false; self.len()]);
        is_needed[self.results[0].index()] = true;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            match node {
                _ if !is_needed[index] => {}
                Node::All(parts) => parts.iter().for_each(|part| is_needed[part.index()] = true),
                Node::Within(number, Bounds { low: 1, .. }) => {
                    if let Node::Term(seat, term @ Term::Suit(Measure::Has(_), _)) =
                        self.nodes[number.index()]
                    {
                        cards[seat as usize] |= term.cards();
                    }
                }
                _ => {}
            }
        }
        cards
    }

    /// A formula of just this program, and the results in it.
    pub(in crate::bridge) fn to_formula(&self) -> (Formula, Vec<Id>) {
        let mut formula = Formula::new();
        let results = self.narrow(&mut formula, |_, _| None);
        (formula, results)
    }

    #[inline]
    fn bounds(&self, known: impl Fn(Seat, Term) -> Option<Bounds>) -> Vec<Bounds> {
        let mut bounds = Vec::with_capacity(self.len());
        for node in &self.nodes {
            let given = if let Node::Term(seat, term) = *node { known(seat, term) } else { None };
            bounds.push(given.unwrap_or_else(|| node.bounds(&bounds)));
        }
        bounds
    }
}
