use crate::bridge::formula::Bounds;

/// The index of an expression among those of a script's actions.
pub(super) type Value = usize;

/// What a script does with the deals that it produces.
#[derive(Clone, Debug)]
pub(super) enum Action {
    /// Prints each deal.
    Print(Layout),
    /// At the end, a page for each of these seats, from North to West.
    Pages([bool; 4]),
    Average(Option<String>, Value),
    /// The frequencies of one value, or of a pair of values.
    Frequency(Option<String>, Vec<Axis>),
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    All,
    EastWest,
    Pbn,
    Compact(Option<Value>),
    OneLine(Option<Value>),
    Items(Vec<Item>),
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Text(String),
    Value(Value),
}

/// A value to be bucketed: one class for each number in a range, one for those below and one for
/// those above.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub value: Value,
    pub range: Bounds,
}

impl Action {
    pub(super) fn prints_deals(&self) -> bool {
        matches!(self, Self::Print(_) | Self::Pages(_))
    }
}

impl Axis {
    pub(super) fn classes(self) -> usize {
        self.range.len() as usize + 2
    }

    #[inline]
    pub(super) fn class(self, value: i32) -> usize {
        ((i64::from(value) - self.range.low + 1).max(0) as usize).min(self.classes() - 1)
    }

    /// The number that a class stands for, or the name of a class outside the range.
    pub(super) fn number(self, class: usize) -> Result<i64, &'static str> {
        match class {
            0 => Err("Low"),
            _ if class == self.classes() - 1 => Err("High"),
            _ => Ok(self.range.low + class as i64 - 1),
        }
    }
}
