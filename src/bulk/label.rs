use std::sync::Arc;

/// What a notation that groups its cases says about one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub group: GroupName,
    /// The case's place in its group, from 0.
    pub place: u8,
    /// Whether the group is the same as the one before it.
    pub is_repeat: bool,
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
