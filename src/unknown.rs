/// A string that is not the name of a seat, a suit, a rank or the like. It prints what would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(pub(crate) &'static str);
