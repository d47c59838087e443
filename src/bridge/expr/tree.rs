use std::{ops::Range, slice};

use crate::bridge::{
    Bid, Seat, Strain,
    formula::{Bounds, Operator, Term},
};

/// A number or a condition, and its span in the source.
#[derive(Clone, Debug)]
pub(in crate::bridge) struct Expr {
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(in crate::bridge) enum Kind {
    Number(i64),
    Term(Term),
    /// True if each term is within its bounds.
    Pattern(Vec<(Term, Bounds)>),
    Opens(Bid),
    /// The definition with this index.
    Defined(usize),
    /// Something about the hand in one seat.
    Seat(Seat, Box<Expr>),
    /// An expression summed over a partnership.
    Side([Seat; 2], Box<Expr>),
    Negative(Box<Expr>),
    Sum(Vec<Expr>),
    /// Numbers, and the operator between each two, applied from the left.
    Chain(Vec<Expr>, Vec<Operator>),
    /// How many of the conditions hold.
    Count(Vec<Expr>),
    /// A condition, what follows if it holds, and what if not.
    If(Box<[Expr; 3]>),
    /// True if a number is within the bounds. A comparison becomes this, applied to a difference.
    Within(Box<Expr>, Bounds),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

impl Expr {
    /// Wraps this expression in `kind`, keeping its span.
    pub(in crate::bridge) fn wrapped(self, kind: impl FnOnce(Self) -> Kind) -> Self {
        Self { span: self.span.clone(), kind: kind(self) }
    }

    pub(in crate::bridge) fn negative(self) -> Self {
        self.wrapped(|number| Kind::Negative(number.into()))
    }

    /// The tricks that `declarer` takes in `strain`.
    pub(in crate::bridge) fn tricks(span: Range<usize>, declarer: Seat, strain: Strain) -> Self {
        let tricks = Self { span, kind: Kind::Term(Term::Tricks(strain)) };
        tricks.wrapped(|tricks| Kind::Seat(declarer, tricks.into()))
    }

    /// The IMPs for this difference in scores.
    pub(in crate::bridge) fn imps(self) -> Self {
        let zero = Self { span: self.span.clone(), kind: Kind::Number(0) };
        self.wrapped(|difference| Kind::Chain(vec![difference, zero], vec![Operator::Imps]))
    }

    /// `sign` is `==`, `!=`, `<`, `<=`, `>` or `>=`.
    pub(in crate::bridge) fn comparison(left: Self, sign: &str, right: Self) -> Self {
        let range = match sign {
            "<" => Bounds::at_most(-1),
            "<=" => Bounds::at_most(0),
            ">" => Bounds::at_least(1),
            ">=" => Bounds::at_least(0),
            _ => Bounds::exactly(0),
        };
        let difference = Self {
            span: left.span.start..right.span.end,
            kind: Kind::Sum(vec![left, right.negative()]),
        };
        let test = difference.wrapped(|difference| Kind::Within(difference.into(), range));
        if sign == "!=" { test.wrapped(|test| Kind::Not(test.into())) } else { test }
    }

    /// Visits it and all its parts, from left to right.
    pub(in crate::bridge) fn visit<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        let parts = match &self.kind {
            Kind::Number(_)
            | Kind::Term(_)
            | Kind::Pattern(_)
            | Kind::Opens(_)
            | Kind::Defined(_) => &[],
            Kind::Seat(_, part)
            | Kind::Side(_, part)
            | Kind::Negative(part)
            | Kind::Within(part, _)
            | Kind::Not(part) => slice::from_ref(&**part),
            Kind::Sum(parts)
            | Kind::Chain(parts, _)
            | Kind::Count(parts)
            | Kind::All(parts)
            | Kind::Any(parts) => &parts[..],
            Kind::If(parts) => &parts[..],
        };
        parts.iter().for_each(|part| part.visit(visit));
    }

    /// The parts of a condition that must all hold.
    pub(in crate::bridge) fn clauses(&self) -> &[Self] {
        if let Kind::All(parts) = &self.kind { parts } else { slice::from_ref(self) }
    }
}
