use super::Sample;
use crate::Printable;

/// Why two reports don't add up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They count different things.
    #[error("different {what}: {} and {}", Printable(ours), Printable(theirs))]
    Different {
        /// `games`, `kinds of case`, `systems` or `options`.
        what: &'static str,
        /// The value in the report that is merged into.
        ours: String,
        /// The value in the other report.
        theirs: String,
    },
    /// Both count the same random cases.
    #[error("cases {} to {} of seed {} would be counted twice", .0.first, .0.last, .0.seed)]
    CountedTwice(Sample),
    /// Both count an input with the same cases.
    #[error(
        "{} would be counted twice: its cases are there already, from {}",
        Printable(theirs),
        Printable(ours)
    )]
    SameInput {
        /// The input's name in the report that is merged into.
        ours: String,
        /// Its name in the other report.
        theirs: String,
    },
    /// One is a count of all cases.
    #[error("exact odds already count every case, and can't be added to")]
    Exact,
    /// They claim the same subject, but tables of one name have other odds, or count other things.
    #[error("their tables don't match, so one of them is damaged")]
    Mismatch,
    /// A count would overflow.
    #[error("the counts would overflow")]
    Overflow,
}
