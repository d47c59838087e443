/// Inclusive bounds on a number, not always tight. A condition is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::bridge) struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// The range that every number in a formula must stay within.
    pub(in crate::bridge) const LIMIT: Self = Self::new(-(i32::MAX as i64), i32::MAX as i64);

    pub(in crate::bridge) const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub(in crate::bridge) fn exactly(value: impl Into<i64>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub(in crate::bridge) const fn at_least(low: i64) -> Self {
        Self::new(low, Self::LIMIT.high)
    }

    pub(in crate::bridge) const fn at_most(high: i64) -> Self {
        Self::new(Self::LIMIT.low, high)
    }

    pub(super) fn between(one: i64, other: i64) -> Self {
        Self::new(one.min(other), one.max(other))
    }

    /// The bounds of a condition.
    pub(super) fn truth(must_hold: bool, may_hold: bool) -> Self {
        Self::new(must_hold.into(), may_hold.into())
    }

    /// The value, if there is only one.
    pub(in crate::bridge) fn value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// How many values there are.
    pub(in crate::bridge) fn len(self) -> u64 {
        self.high.abs_diff(self.low) + 1
    }

    pub(in crate::bridge) fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.low.max(other.low) <= self.high.min(other.high)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }
}
