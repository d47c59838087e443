use std::sync::Arc;

use crate::bits::bits;

/// Consecutive cases that their notation puts together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub name: GroupName,
    /// A bit for each place in the group that has a case.
    pub places: u8,
    /// Whether the group is the same as the one before it.
    pub is_repeat: bool,
}

impl Group {
    /// Pairs each of `cases` with its group and its place in that, from 0.
    #[inline(always)]
    pub(crate) fn visit<C>(
        groups: &[Self],
        cases: impl IntoIterator<Item = C>,
        mut visit: impl FnMut(&Self, usize, C),
    ) {
        let mut cases = cases.into_iter();
        for group in groups {
            bits(group.places.into())
                .zip(&mut cases)
                .for_each(|(place, case)| visit(group, place, case));
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum GroupName {
    #[default]
    None,
    Number(u64),
    Text(Arc<str>),
}

impl GroupName {
    /// The longest text that a file may give, in its own encoding.
    pub(crate) const MOST_BYTES: usize = 200;
}
