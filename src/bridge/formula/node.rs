use super::{Bounds, Term};
use crate::bridge::{Contract, Seat, imps};

/// A node's index in a formula or a program. Its operands come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::bridge) struct Id(pub(super) u32);

impl Id {
    /// Valid in every formula.
    pub(in crate::bridge) const ALWAYS: Self = Self(0);
    pub(in crate::bridge) const NEVER: Self = Self(1);

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One step of a calculation. The first five are numbers, and the others conditions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::bridge) enum Node {
    Constant(i64),
    Term(Seat, Term),
    /// Multiples of some numbers, and a constant.
    Sum(Vec<(Id, i64)>, i64),
    Apply(Operator, [Id; 2]),
    /// An if-else chain: `(condition, value)` pairs, then the default.
    First(Vec<(Id, Id)>, Id),
    Within(Id, Bounds),
    Not(Id),
    All(Vec<Id>),
    Any(Vec<Id>),
}

impl Node {
    pub(super) fn is_condition(&self) -> bool {
        matches!(self, Self::Within(..) | Self::Not(_) | Self::All(_) | Self::Any(_))
    }

    pub(in crate::bridge) fn visit_operands(&self, mut visit: impl FnMut(Id)) {
        match self {
            Self::Constant(_) | Self::Term(..) => {}
            Self::Sum(addends, _) => addends.iter().for_each(|&(id, _)| visit(id)),
            Self::Apply(_, operands) => operands.iter().copied().for_each(visit),
            Self::First(branches, otherwise) => {
                branches.iter().flat_map(|&(when, then)| [when, then]).for_each(&mut visit);
                visit(*otherwise);
            }
            Self::Within(id, _) | Self::Not(id) => visit(*id),
            Self::All(parts) | Self::Any(parts) => parts.iter().copied().for_each(visit),
        }
    }

    /// A copy with each operand replaced by `new(operand)`.
    pub(super) fn map(&self, new: impl Fn(Id) -> Id) -> Self {
        match self {
            Self::Constant(_) | Self::Term(..) => self.clone(),
            Self::Sum(addends, constant) => {
                Self::Sum(addends.iter().map(|&(id, times)| (new(id), times)).collect(), *constant)
            }
            Self::Apply(operator, operands) => Self::Apply(*operator, operands.map(new)),
            Self::First(branches, otherwise) => {
                let branches = branches.iter().map(|&(when, then)| (new(when), new(then)));
                Self::First(branches.collect(), new(*otherwise))
            }
            Self::Within(id, range) => Self::Within(new(*id), *range),
            Self::Not(id) => Self::Not(new(*id)),
            Self::All(parts) => Self::All(parts.iter().copied().map(new).collect()),
            Self::Any(parts) => Self::Any(parts.iter().copied().map(new).collect()),
        }
    }

    /// A sum or a list with only some of its parts, and no constant.
    pub(in crate::bridge) fn with_only(&self, keep: impl Fn(Id) -> bool) -> Self {
        let some = |parts: &[Id]| parts.iter().copied().filter(|&id| keep(id)).collect();
        match self {
            Self::Sum(addends, _) => {
                Self::Sum(addends.iter().copied().filter(|&(id, _)| keep(id)).collect(), 0)
            }
            Self::All(parts) => Self::All(some(parts)),
            Self::Any(parts) => Self::Any(some(parts)),
            _ => self.clone(),
        }
    }

    /// Its bounds, given those of its operands. If they are exact, so is this.
    #[inline]
    pub(super) fn bounds(&self, known: &[Bounds]) -> Bounds {
        let of = |id: &Id| known[id.index()];
        match self {
            Self::Constant(value) => Bounds::exactly(*value),
            Self::Term(_, term) => term.bounds(),
            // Large multiples may cancel, and wrapping still gives their small sum.
            Self::Sum(addends, constant) => {
                addends.iter().fold(Bounds::exactly(*constant), |sum, (id, times)| {
                    let Bounds { low, high } = of(id);
                    let [low, high] = if *times < 0 { [high, low] } else { [low, high] };
                    let add = |sum: i64, end: i64| sum.wrapping_add(end.wrapping_mul(*times));
                    Bounds::new(add(sum.low, low), add(sum.high, high))
                })
            }
            Self::Apply(operator, [left, right]) => operator.bounds(of(left), of(right)),
            Self::First(branches, otherwise) => {
                branches.iter().rev().fold(of(otherwise), |later, (when, then)| {
                    match of(when).value() {
                        Some(0) => later,
                        Some(_) => of(then),
                        None => later.union(of(then)),
                    }
                })
            }
            Self::Within(id, range) => Bounds::truth(range.covers(of(id)), range.meets(of(id))),
            Self::Not(id) => Bounds::new(1 - of(id).high, 1 - of(id).low),
            Self::All(parts) => parts.iter().map(of).fold(Bounds::exactly(true), |all, part| {
                Bounds::new(all.low & part.low, all.high & part.high)
            }),
            Self::Any(parts) => parts.iter().map(of).fold(Bounds::exactly(false), |any, part| {
                Bounds::new(any.low | part.low, any.high | part.high)
            }),
        }
    }
}

/// What can be done with two numbers, apart from adding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::bridge) enum Operator {
    Multiply,
    /// Rounds towards zero.
    Divide,
    Remainder,
    Min,
    Max,
    /// Declarer's score. The operands are the tricks taken, and 1 if vulnerable or else 0.
    Score(Contract),
    /// The IMPs for the left score minus the right.
    Imps,
}

impl Operator {
    pub(in crate::bridge) fn of_sign(sign: &str) -> Option<Self> {
        match sign {
            "*" => Some(Self::Multiply),
            "/" => Some(Self::Divide),
            "%" => Some(Self::Remainder),
            _ => None,
        }
    }

    /// Dividing by zero gives 0 here. A separate condition in the formula detects it.
    #[inline(always)]
    pub(super) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Score(contract) => {
                contract.score(left.clamp(0, u8::MAX.into()) as u8, right != 0).into()
            }
            Self::Imps => imps(left.wrapping_sub(right) as i32).into(),
        }
    }

    fn bounds(self, left: Bounds, right: Bounds) -> Bounds {
        let at_corners = || {
            let edge =
                |left| Bounds::between(self.apply(left, right.low), self.apply(left, right.high));
            edge(left.low).union(edge(left.high))
        };
        let zero = Bounds::exactly(0);
        match self {
            _ if left.value().and(right.value()).is_some() => at_corners(),
            Self::Remainder => {
                let (most, signs) = ((right.magnitude() - 1).max(0), left.union(zero));
                Bounds::new(signs.low.max(-most), signs.high.min(most))
            }
            Self::Divide if right.covers(zero) && right.low == 0 => left.union(zero),
            Self::Divide if right.covers(zero) => Bounds::new(-left.magnitude(), left.magnitude()),
            _ => at_corners(),
        }
    }
}
