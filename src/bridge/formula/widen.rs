//! Finds what a condition implies about some of its terms.
//!
//! Each node becomes two, made of those terms alone: the least and the most that it can be,
//! whatever the other terms are. For a condition those say when it must hold, and when it may.

use super::{Bounds, Formula, Id, Node, Operator, Program, Term};
use crate::bridge::Seat;

const LOW: usize = 0;
const HIGH: usize = 1;

impl Program {
    /// A condition on the terms to `keep` that holds wherever the first result does.
    pub(in crate::bridge) fn widened(&self, keep: impl Fn(Seat, Term) -> bool) -> Self {
        let mut formula = Formula::new();
        let results = self.widen(&mut formula, keep);
        formula.program(&results[..1])
    }

    /// Adds to `formula` the most that each result can be, given only the terms to `keep`.
    pub(in crate::bridge) fn widen(
        &self,
        formula: &mut Formula,
        keep: impl Fn(Seat, Term) -> bool,
    ) -> Vec<Id> {
        let (mut ends, mut bounds) = (Vec::<[Id; 2]>::new(), Vec::new());
        for node in &self.nodes {
            let widest = node.bounds(&bounds);
            let mut is_exact = !matches!(*node, Node::Term(seat, term) if !keep(seat, term));
            node.visit_operands(|id| is_exact &= ends[id.index()][LOW] == ends[id.index()][HIGH]);
            let both = match is_exact {
                true => [formula.add(node.map(|id| ends[id.index()][LOW])); 2],
                false => [LOW, HIGH].map(|end| {
                    end_of(node, end, &ends, formula)
                        .unwrap_or_else(|| formula.constant([widest.low, widest.high][end]))
                }),
            };
            ends.push(both);
            bounds.push(widest);
        }
        self.results.iter().map(|result| ends[result.index()][HIGH]).collect()
    }
}

/// The lower or upper bound of `node`, if that follows from the `ends` of its operands.
fn end_of(node: &Node, end: usize, ends: &[[Id; 2]], formula: &mut Formula) -> Option<Id> {
    let (same, other) = (|id: Id| ends[id.index()][end], |id: Id| ends[id.index()][HIGH - end]);
    let node = match node {
        Node::All(_) | Node::Any(_) | Node::Apply(Operator::Min | Operator::Max, _) => {
            node.map(same)
        }
        Node::Apply(Operator::Divide, [_, divisor])
            if same(*divisor) == other(*divisor) && formula.bounds(same(*divisor)).low > 0 =>
        {
            node.map(same)
        }
        Node::Not(_) => node.map(other),
        Node::Sum(addends, constant) => {
            let addend = |&(id, times)| (if times < 0 { other(id) } else { same(id) }, times);
            Node::Sum(addends.iter().map(addend).collect(), *constant)
        }
        Node::Within(number, range) => Node::All(vec![
            formula.within(same(*number), Bounds::at_least(range.low)),
            formula.within(other(*number), Bounds::at_most(range.high)),
        ]),
        Node::First(branches, otherwise) => {
            return Some(branches.iter().rev().fold(same(*otherwise), |later, &(when, then)| {
                let [must, may] = ends[when.index()];
                let extreme = [Operator::Min, Operator::Max][end];
                let either = formula.add(Node::Apply(extreme, [same(then), later]));
                formula.add(Node::First(vec![(must, same(then)), (may, either)], later))
            }));
        }
        Node::Constant(_) | Node::Term(..) | Node::Apply(..) => return None,
    };
    Some(formula.add(node))
}
