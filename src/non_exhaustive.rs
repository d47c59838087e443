/// The type of a hidden field that lets a struct of options grow. Other crates can't make one, so
/// they end the struct with `..Default::default()`, which `#[non_exhaustive]` would forbid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NonExhaustive(());
