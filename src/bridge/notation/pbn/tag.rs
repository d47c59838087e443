use std::ops::{Index, IndexMut};

/// The tags that are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    Board,
    Dealer,
    Deal,
}

impl Tag {
    pub(super) const ALL: [Self; 3] = [Self::Board, Self::Dealer, Self::Deal];

    fn name(self) -> &'static [u8] {
        ["board", "dealer", "deal"][self as usize].as_bytes()
    }

    pub(super) fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|tag| tag.name().eq_ignore_ascii_case(name))
    }

    /// Whether the tag's name is anywhere in `text`.
    pub(super) fn may_be_in(self, text: &[u8]) -> bool {
        let (name, first) = (self.name(), self.name()[0]);
        let has_name = |at: usize| {
            text[at..].get(..name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name))
        };
        memchr::memchr2_iter(first, first.to_ascii_uppercase(), text).any(has_name)
    }
}

/// A value for each tag that has one.
#[derive(Clone, Copy)]
pub(super) struct ByTag<T>(pub [Option<T>; 3]);

impl<T> ByTag<T> {
    pub(super) fn map<'a, U>(&'a self, change: impl Fn(&'a T) -> U) -> ByTag<U> {
        ByTag(self.0.each_ref().map(|value| value.as_ref().map(&change)))
    }
}

impl<T> Default for ByTag<T> {
    fn default() -> Self {
        Self([None, None, None])
    }
}

impl<T> Index<Tag> for ByTag<T> {
    type Output = Option<T>;

    fn index(&self, tag: Tag) -> &Option<T> {
        &self.0[tag as usize]
    }
}

impl<T> IndexMut<Tag> for ByTag<T> {
    fn index_mut(&mut self, tag: Tag) -> &mut Option<T> {
        &mut self.0[tag as usize]
    }
}

/// A tag's last value, which `#` repeats.
#[derive(Clone, Copy)]
pub(super) struct Earlier<T> {
    pub value: T,
    /// Whether `##` made it hold for later games.
    pub holds: bool,
}
