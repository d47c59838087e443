//! Adds nodes to a formula, each in its simplest form.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Bounds, Id, Node, Operator, Term};
use crate::bridge::Seat;

/// A graph of conditions and numbers. Structurally equal nodes have the same [`Id`].
#[derive(Clone)]
pub(in crate::bridge) struct Formula {
    nodes: IndexSet<Node, FxBuildHasher>,
    bounds: Vec<Bounds>,
}

impl Formula {
    pub(in crate::bridge) fn new() -> Self {
        let mut formula = Self { nodes: IndexSet::default(), bounds: Vec::new() };
        let truths = [Node::All(Vec::new()), Node::Any(Vec::new())];
        assert_eq!(truths.map(|truth| formula.insert(truth)), [Id::ALWAYS, Id::NEVER]);
        formula
    }

    pub(in crate::bridge) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(in crate::bridge) fn node(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }

    pub(in crate::bridge) fn bounds(&self, id: Id) -> Bounds {
        self.bounds[id.index()]
    }

    pub(in crate::bridge) fn is_condition(&self, id: Id) -> bool {
        self.node(id).is_condition()
    }

    pub(in crate::bridge) fn add(&mut self, node: Node) -> Id {
        if let Some(value) = node.bounds(&self.bounds).value() {
            return self.constant_like(&node, value);
        }
        match node {
            Node::Sum(addends, constant) => self.add_sum(addends, constant),
            Node::Apply(operator, operands) => self.add_applied(operator, operands),
            Node::First(branches, otherwise) => self.add_first(branches, otherwise),
            Node::Within(number, range) => self.add_within(number, range),
            Node::Not(condition) => match *self.node(condition) {
                Node::Not(negated) => negated,
                _ => self.insert(node),
            },
            Node::All(parts) => self.add_joined(parts, Id::ALWAYS, Node::All),
            Node::Any(parts) => self.add_joined(parts, Id::NEVER, Node::Any),
            Node::Constant(_) | Node::Term(..) => self.insert(node),
        }
    }

    pub(in crate::bridge) fn constant(&mut self, value: i64) -> Id {
        self.insert(Node::Constant(value))
    }

    pub(in crate::bridge) fn term(&mut self, seat: Seat, term: Term) -> Id {
        self.add(Node::Term(seat, term))
    }

    pub(in crate::bridge) fn within(&mut self, number: Id, range: Bounds) -> Id {
        self.add(Node::Within(number, range))
    }

    pub(in crate::bridge) fn not(&mut self, condition: Id) -> Id {
        self.add(Node::Not(condition))
    }

    pub(in crate::bridge) fn all(&mut self, parts: impl Into<Vec<Id>>) -> Id {
        self.add(Node::All(parts.into()))
    }

    pub(in crate::bridge) fn any(&mut self, parts: impl Into<Vec<Id>>) -> Id {
        self.add(Node::Any(parts.into()))
    }

    /// `then` and `otherwise` must be both numbers or both conditions.
    pub(in crate::bridge) fn choice(&mut self, when: Id, then: Id, otherwise: Id) -> Id {
        if !self.is_condition(then) {
            return self.add(Node::First(vec![(when, then)], otherwise));
        }
        let unless = self.not(when);
        match (then, otherwise) {
            _ if then == otherwise => then,
            (Id::ALWAYS, _) => self.any([when, otherwise]),
            (_, Id::ALWAYS) => self.any([unless, then]),
            _ => {
                let either = [self.all([when, then]), self.all([unless, otherwise])];
                self.any(either)
            }
        }
    }

    /// Converts a condition to 1 or 0. A number is unchanged.
    pub(in crate::bridge) fn number(&mut self, id: Id) -> Id {
        if !self.is_condition(id) {
            return id;
        }
        let [zero, one] = [0, 1].map(|value| self.constant(value));
        self.choice(id, one, zero)
    }

    /// The constant that replaces `node` if it is known to have `value`.
    pub(super) fn constant_like(&mut self, node: &Node, value: i64) -> Id {
        match node.is_condition() {
            true if value == 0 => Id::NEVER,
            true => Id::ALWAYS,
            false => self.constant(value),
        }
    }

    fn insert(&mut self, node: Node) -> Id {
        let (index, is_new) = self.nodes.insert_full(node);
        if is_new {
            self.bounds.push(self.nodes[index].bounds(&self.bounds));
        }
        Id(index as u32)
    }

    /// No addend of the result is a sum or a constant, and none comes twice.
    fn add_sum(&mut self, addends: Vec<(Id, i64)>, mut constant: i64) -> Id {
        let mut flat = Vec::with_capacity(addends.len());
        for (id, times) in addends {
            let (inner, fixed) = match self.node(id) {
                Node::Constant(value) => (&[][..], *value),
                Node::Sum(inner, fixed) => (&inner[..], *fixed),
                _ => (&[(id, 1)][..], 0),
            };
            flat.extend(inner.iter().map(|&(id, inner)| (id, inner.wrapping_mul(times))));
            constant = constant.wrapping_add(fixed.wrapping_mul(times));
        }
        flat.sort_unstable();
        flat.dedup_by(|(id, more), (same, times)| {
            *times = times.wrapping_add(if id == same { *more } else { 0 });
            id == same
        });
        flat.retain(|&(_, times)| times != 0);
        match flat[..] {
            [] => self.constant(constant),
            [(only, 1)] if constant == 0 => only,
            _ => self.insert(Node::Sum(flat, constant)),
        }
    }

    fn add_applied(&mut self, operator: Operator, [left, right]: [Id; 2]) -> Id {
        let [first, second] = [left, right].map(|id| self.bounds(id));
        match (operator, first.value(), second.value()) {
            (Operator::Multiply, Some(times), _) => self.add_sum(vec![(right, times)], 0),
            (Operator::Multiply, _, Some(times)) => self.add_sum(vec![(left, times)], 0),
            (Operator::Min, ..) if first.high <= second.low => left,
            (Operator::Min, ..) if second.high <= first.low => right,
            (Operator::Max, ..) if first.high <= second.low => right,
            (Operator::Max, ..) if second.high <= first.low => left,
            _ => self.insert(Node::Apply(operator, [left, right])),
        }
    }

    fn add_first(&mut self, mut branches: Vec<(Id, Id)>, mut otherwise: Id) -> Id {
        if let Some(last) = branches.iter().position(|&(when, _)| when == Id::ALWAYS) {
            otherwise = branches[last].1;
            branches.truncate(last);
        }
        branches.retain(|&(when, _)| when != Id::NEVER);
        while branches.pop_if(|(_, then)| *then == otherwise).is_some() {}
        if branches.is_empty() { otherwise } else { self.insert(Node::First(branches, otherwise)) }
    }

    /// Moves a sum's constant and sign to the range, so that `hcp + 1 > 12` is `12 <= hcp`.
    fn add_within(&mut self, number: Id, range: Bounds) -> Id {
        let bounds = self.bounds(number);
        let range = Bounds::new(range.low.max(bounds.low), range.high.min(bounds.high));
        if let Node::Sum(addends, constant) = self.node(number) {
            let sign = addends[0].1.signum();
            let moved = |Bounds { low, high }| {
                let [low, high] = [low, high].map(|end: i64| end.saturating_sub(*constant));
                Bounds::between(low.saturating_mul(sign), high.saturating_mul(sign))
            };
            if (sign, *constant) != (1, 0) && Bounds::LIMIT.covers(moved(bounds)) {
                let addends = addends.iter().map(|&(id, times)| (id, times * sign)).collect();
                let range = moved(range);
                let bare = self.add_sum(addends, 0);
                return self.insert(Node::Within(bare, range));
            }
        }
        self.insert(Node::Within(number, range))
    }

    fn add_joined(&mut self, parts: Vec<Id>, neutral: Id, join: fn(Vec<Id>) -> Node) -> Id {
        /// Flattening longer lists would make a long chain of them quadratic.
        const SHORT: usize = 16;
        let mut flat = Vec::with_capacity(parts.len());
        for part in parts {
            match (self.node(part), neutral) {
                (Node::All(inner), Id::ALWAYS) | (Node::Any(inner), Id::NEVER)
                    if inner.len() <= SHORT =>
                {
                    flat.extend(inner);
                }
                _ => flat.push(part),
            }
        }
        flat.sort_unstable();
        flat.dedup();
        if let [only] = flat[..] { only } else { self.insert(join(flat)) }
    }
}
