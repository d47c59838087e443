//! Turns trees into a formula, and checks that numbers and conditions stand where they belong.

use std::ops::Range;

use super::{Call, Expr, Kind, RawError, Rule};
use crate::{
    bridge::{
        Bid, Seat,
        formula::{Bounds, Formula, Id, Node, Operator, Term},
    },
    number_format::with_commas,
};

type Result<T> = std::result::Result<T, RawError>;

/// A lowered expression.
#[derive(Clone, Debug)]
pub(in crate::bridge) struct Value {
    pub id: Id,
    /// The node that is true if evaluating it divides by zero. `and`, `or` and `if` short-circuit.
    pub divides_by_zero: Id,
    /// The span of its first part that is about a hand but names no seat.
    pub seatless: Option<Range<usize>>,
    /// The span of its first part that names a seat.
    pub seated: Option<Range<usize>>,
}

/// A formula that grows by expressions, which may use a system's definitions and rules.
#[derive(Clone)]
pub(in crate::bridge) struct Lowering {
    pub formula: Formula,
    /// Each definition's value for each seat, once it has been added.
    defined: Vec<Option<[Value; 4]>>,
    /// `None` until all rules have been added.
    rules: Option<Vec<LoweredRule>>,
    comparisons: usize,
    steps: usize,
    depth: usize,
}

/// A rule for North.
#[derive(Clone, Copy)]
pub(in crate::bridge) struct LoweredRule {
    pub when: Id,
    pub divides_by_zero: Id,
    /// The node for the number inside a [`Bid`].
    pub bid: Id,
}

impl Value {
    fn plain(id: Id) -> Self {
        Self { id, divides_by_zero: Id::NEVER, seatless: None, seated: None }
    }
}

impl Lowering {
    const MAX_COMPARISONS: usize = 10_000;

    pub(in crate::bridge) fn new(definitions: usize) -> Self {
        let defined = vec![None; definitions];
        Self { formula: Formula::new(), defined, rules: None, comparisons: 0, steps: 0, depth: 0 }
    }

    /// Adds the definition with this index, after those that it uses.
    pub(in crate::bridge) fn define(&mut self, index: usize, expr: &Expr) -> Result<()> {
        // The definition is lowered for up to four seats, but counts only once towards the size
        // limits.
        let (before, north) = ((self.comparisons, self.steps), self.value(expr)?);
        let [east, south, west] = [Seat::East, Seat::South, Seat::West].map(|seat| {
            if north.seatless.is_none() {
                return Ok(north.clone());
            }
            (self.comparisons, self.steps) = before;
            self.lower(expr, seat)
        });
        self.defined[index] = Some([north, east?, south?, west?]);
        Ok(())
    }

    pub(in crate::bridge) fn rule(&mut self, rule: &Rule) -> Result<LoweredRule> {
        let when = rule.when.as_ref().map(|when| self.condition(when)).transpose()?;
        let Value { id: when, divides_by_zero, seated, .. } =
            when.unwrap_or(Value::plain(Id::ALWAYS));
        if let Some(span) = seated {
            return Err(RawError::new(span, "a rule sees one hand, and can't name a seat"));
        }
        Ok(LoweredRule { when, divides_by_zero, bid: self.bid(&rule.call) })
    }

    /// Lets expressions ask what a hand opens. The limits on size start afresh.
    pub(in crate::bridge) fn set_rules(&mut self, rules: Vec<LoweredRule>) {
        (self.rules, self.comparisons, self.steps) = (Some(rules), 0, 0);
    }

    pub(in crate::bridge) fn rules(&self) -> Vec<LoweredRule> {
        self.rules.clone().unwrap_or_default()
    }

    /// A number or a condition. Its terms without a seat are about North.
    pub(in crate::bridge) fn value(&mut self, expr: &Expr) -> Result<Value> {
        self.lower(expr, Seat::North)
    }

    pub(in crate::bridge) fn condition(&mut self, expr: &Expr) -> Result<Value> {
        self.lower_condition(expr, Seat::North)
    }

    /// The node of a subexpression of an expression that is already lowered. Lowers it again, which
    /// finds the same node, and resets the size counters.
    pub(in crate::bridge) fn id_of(&mut self, expr: &Expr) -> Id {
        (self.comparisons, self.steps) = (0, 0);
        self.value(expr).map_or(Id::NEVER, |value| value.id)
    }

    /// The node that is true if the hand of `seat` opens `bid`.
    pub(in crate::bridge) fn opens(&mut self, seat: Seat, bid: Bid) -> Id {
        let otherwise = if bid == Bid::PASS { Id::ALWAYS } else { Id::NEVER };
        let north = self.rules.iter().flatten().rev().fold(otherwise, |later, rule| {
            let is_bid = self.formula.within(rule.bid, Bounds::exactly(bid.0));
            self.formula.choice(rule.when, is_bid, later)
        });
        let program = self.formula.program(&[north]).moved_to(seat);
        self.steps += program.len();
        program.narrow(&mut self.formula, |_, _| None)[0]
    }

    fn bid(&mut self, call: &Call) -> Id {
        let formula = &mut self.formula;
        let suits = match call {
            Call::Fixed(bid) => return formula.constant(bid.0.into()),
            Call::Longest(suits) => suits,
        };
        let mut later = formula.constant(Bid::PASS.0.into());
        let mut longest = formula.constant(0);
        for &(suit, bid) in suits.iter().rev() {
            let [length, bid] =
                [formula.term(Seat::North, Term::length(suit)), formula.constant(bid.0.into())];
            let lead = formula.add(Node::Sum(vec![(length, 1), (longest, -1)], 0));
            let is_longest = formula.within(lead, Bounds::at_least(0));
            later = formula.choice(is_longest, bid, later);
            longest = formula.add(Node::Apply(Operator::Max, [length, longest]));
        }
        later
    }

    fn lower(&mut self, expr: &Expr, seat: Seat) -> Result<Value> {
        self.check_size(expr)?;
        self.depth += 1;
        let value = self.lower_kind(expr, seat);
        self.depth -= 1;
        value
    }

    fn lower_kind(&mut self, expr: &Expr, seat: Seat) -> Result<Value> {
        let here = Some(expr.span.clone());
        let about_hand = |id| Value { seatless: here.clone(), ..Value::plain(id) };
        let value = match &expr.kind {
            Kind::Number(number) => Value::plain(self.formula.constant(*number)),
            Kind::Term(term) => about_hand(self.formula.term(seat, *term)),
            Kind::Pattern(tests) => {
                let tests = tests.iter().map(|&(term, range)| {
                    let term = self.formula.term(seat, term);
                    self.formula.within(term, range)
                });
                let tests = Vec::from_iter(tests);
                about_hand(self.formula.all(tests))
            }
            Kind::Opens(_) if self.rules.as_ref().is_some_and(Vec::is_empty) => {
                let cause = "the system has no rules, so it opens nothing; put your definitions in a copy of `handmill bridge systems sayc`";
                return Err(RawError::new(expr.span.clone(), cause));
            }
            Kind::Opens(bid) if self.rules.is_some() => about_hand(self.opens(seat, *bid)),
            Kind::Opens(_) => return Err(needs_rules(expr)),
            Kind::Defined(index) => {
                let values = self.defined[*index].as_ref().ok_or_else(|| needs_rules(expr))?;
                let Value { id, divides_by_zero, seatless, seated } = values[seat as usize].clone();
                Value {
                    id,
                    divides_by_zero,
                    seatless: seatless.and(here.clone()),
                    seated: seated.and(here),
                }
            }
            Kind::Seat(seat, inner) => {
                Value { seatless: None, seated: here, ..self.lower(inner, *seat)? }
            }
            Kind::Side([one, other], inner) => {
                let both = [self.lower(inner, *one)?, self.lower(inner, *other)?];
                Value { seatless: None, seated: here, ..self.total(&both) }
            }
            Kind::Negative(number) => {
                let number = self.lower_number(number, seat)?;
                Value { id: self.formula.add(Node::Sum(vec![(number.id, -1)], 0)), ..number }
            }
            Kind::Sum(parts) => {
                let parts = self.lower_each(parts, seat, Self::lower_number)?;
                self.total(&parts)
            }
            Kind::Count(parts) => {
                let parts = self.lower_each(parts, seat, Self::lower_condition)?;
                self.total(&parts)
            }
            Kind::Chain(parts, operators) => {
                let parts = self.lower_each(parts, seat, Self::lower_number)?;
                self.chain(&parts, operators, expr)?
            }
            Kind::If(parts) => self.choice(parts, seat)?,
            Kind::Within(number, range) => {
                let number = self.lower_number(number, seat)?;
                Value { id: self.formula.within(number.id, *range), ..number }
            }
            Kind::Not(condition) => {
                let condition = self.lower_condition(condition, seat)?;
                Value { id: self.formula.not(condition.id), ..condition }
            }
            Kind::All(parts) => self.lower_all_or_any(parts, seat, true)?,
            Kind::Any(parts) => self.lower_all_or_any(parts, seat, false)?,
        };
        self.check_range(value.id, expr)?;
        Ok(value)
    }

    fn lower_number(&mut self, expr: &Expr, seat: Seat) -> Result<Value> {
        let value = self.lower(expr, seat)?;
        if self.formula.is_condition(value.id) {
            return Err(RawError::new(
                expr.span.clone(),
                "this is a condition, but a number belongs here",
            )
            .with_help(
                "join conditions with `and`, `or` and `not`, or count them with `count(...)`",
            ));
        }
        Ok(value)
    }

    fn lower_condition(&mut self, expr: &Expr, seat: Seat) -> Result<Value> {
        let value = self.lower(expr, seat)?;
        if !self.formula.is_condition(value.id) {
            return Err(RawError::new(
                expr.span.clone(),
                "this is a number, but a condition belongs here",
            )
            .with_help(match expr.kind {
                Kind::Side(..) => {
                    "compare the partnership's sum outside its brackets, as in `ns(hcp) >= 25`"
                }
                _ => "compare it with something, as in `hcp >= 12`",
            }));
        }
        Ok(value)
    }

    fn lower_each(
        &mut self,
        parts: &[Expr],
        seat: Seat,
        lower: fn(&mut Self, &Expr, Seat) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        parts.iter().map(|part| lower(self, part, seat)).collect()
    }

    /// The value with node `id`. It divides by zero if any of `parts` does.
    fn with_parts(&mut self, id: Id, parts: &[Value]) -> Value {
        Value {
            id,
            divides_by_zero: self
                .formula
                .any(Vec::from_iter(parts.iter().map(|part| part.divides_by_zero))),
            seatless: parts.iter().find_map(|part| part.seatless.clone()),
            seated: parts.iter().find_map(|part| part.seated.clone()),
        }
    }

    /// A condition counts 1 if it holds.
    fn total(&mut self, parts: &[Value]) -> Value {
        let addends = parts.iter().map(|part| (self.formula.number(part.id), 1)).collect();
        let sum = self.formula.add(Node::Sum(addends, 0));
        self.with_parts(sum, parts)
    }

    fn chain(&mut self, parts: &[Value], operators: &[Operator], expr: &Expr) -> Result<Value> {
        let mut value = self.with_parts(parts[0].id, parts);
        for (&operator, right) in operators.iter().zip(&parts[1..]) {
            if let Operator::Divide | Operator::Remainder = operator {
                let is_zero = self.formula.within(right.id, Bounds::exactly(0));
                value.divides_by_zero = self.formula.any([value.divides_by_zero, is_zero]);
            }
            value.id = self.formula.add(Node::Apply(operator, [value.id, right.id]));
            self.check_range(value.id, expr)?;
        }
        Ok(value)
    }

    fn choice(&mut self, [when, then, otherwise]: &[Expr; 3], seat: Seat) -> Result<Value> {
        let (when, then) = (self.lower_condition(when, seat)?, self.lower(then, seat)?);
        let otherwise = match self.formula.is_condition(then.id) {
            true => self.lower_condition(otherwise, seat)?,
            false => self.lower_number(otherwise, seat)?,
        };
        let id = self.formula.choice(when.id, then.id, otherwise.id);
        let in_branch =
            self.formula.choice(when.id, then.divides_by_zero, otherwise.divides_by_zero);
        let divides_by_zero = self.formula.any([when.divides_by_zero, in_branch]);
        Ok(Value { divides_by_zero, ..self.with_parts(id, &[when, then, otherwise]) })
    }

    fn lower_all_or_any(
        &mut self,
        parts: &[Expr],
        seat: Seat,
        must_all_hold: bool,
    ) -> Result<Value> {
        let parts = self.lower_each(parts, seat, Self::lower_condition)?;
        let (formula, ids) = (&mut self.formula, Vec::from_iter(parts.iter().map(|part| part.id)));
        let id = if must_all_hold { formula.all(ids) } else { formula.any(ids) };
        let divides_by_zero = parts.iter().rev().fold(Id::NEVER, |later, part| {
            if later == Id::NEVER {
                return part.divides_by_zero;
            }
            let goes_on = if must_all_hold { part.id } else { formula.not(part.id) };
            let later = formula.all([goes_on, later]);
            formula.any([part.divides_by_zero, later])
        });
        Ok(Value { divides_by_zero, ..self.with_parts(id, &parts) })
    }

    fn check_range(&self, id: Id, expr: &Expr) -> Result<()> {
        if Bounds::LIMIT.covers(self.formula.bounds(id)) {
            return Ok(());
        }
        let most = with_commas(Bounds::LIMIT.high as u128);
        Err(RawError::new(expr.span.clone(), "this can overflow")
            .with_help(format!("every number must stay between -{most} and {most}")))
    }

    fn check_size(&mut self, expr: &Expr) -> Result<()> {
        // One pair of brackets can be many levels of a tree, and each takes room on the stack.
        const MAX_DEPTH: usize = 500;
        // No file that is written out reaches these, but `ns(ns(...))` doubles at each level.
        const MAX_STEPS: usize = 1 << 21;
        const MAX_NODES: usize = 1 << 18;
        self.comparisons += usize::from(matches!(expr.kind, Kind::Within(..) | Kind::Pattern(_)));
        self.steps += match &expr.kind {
            Kind::Opens(_) => self.rules.as_ref().map_or(0, Vec::len),
            _ => 1,
        };
        let most = Self::MAX_COMPARISONS;
        let refusal = if self.comparisons > most {
            format!("a system, a script or a condition has at most {most} comparisons")
        } else if self.depth > MAX_DEPTH {
            "this nests too deep".to_owned()
        } else if self.steps > MAX_STEPS || self.formula.len() > MAX_NODES {
            "this is too large when its partnerships and openings are written out".to_owned()
        } else {
            return Ok(());
        };
        Err(RawError::new(expr.span.clone(), refusal))
    }
}

fn needs_rules(expr: &Expr) -> RawError {
    RawError::new(expr.span.clone(), "this asks what the system opens, so a rule can't use it")
}
