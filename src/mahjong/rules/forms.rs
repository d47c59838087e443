use std::fmt;

/// A way in which fourteen tiles win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// Four melds and a pair.
    Standard,
    /// Seven different pairs.
    SevenPairs,
    /// One of each one, nine and honor, and a second of any of them.
    ThirteenOrphans,
}

impl Form {
    /// Every form.
    pub const ALL: [Self; 3] = [Self::Standard, Self::SevenPairs, Self::ThirteenOrphans];
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["standard", "seven-pairs", "thirteen-orphans"][*self as usize])
    }
}

/// A set of forms. It prints as `standard+seven-pairs`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Forms(pub(crate) u8);

impl Forms {
    /// How many sets there are; each is a bit set below this number.
    pub(crate) const COUNT: usize = 1 << Form::ALL.len();

    /// The sets that are not empty.
    pub(crate) fn winning() -> impl Iterator<Item = Self> {
        (1..Self::COUNT as u8).map(Self)
    }

    /// Whether the set has `form`.
    pub const fn contains(self, form: Form) -> bool {
        self.0 & 1 << form as u8 != 0
    }

    /// Whether the set has no form.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The forms in the set.
    pub fn iter(self) -> impl Iterator<Item = Form> {
        Form::ALL.into_iter().filter(move |&form| self.contains(form))
    }
}

impl FromIterator<Form> for Forms {
    fn from_iter<I: IntoIterator<Item = Form>>(forms: I) -> Self {
        Self(forms.into_iter().fold(0, |bits, form| bits | 1 << form as u8))
    }
}

impl fmt::Display for Forms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|form| form.to_string()).collect::<Vec<_>>().join("+"))
    }
}
