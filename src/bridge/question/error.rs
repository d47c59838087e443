use crate::{
    Printable,
    bridge::{Deal, Hand},
    number_format::with_commas,
};

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// Nothing meets the condition.
    #[error("no {case} meets the condition{}, so none can be dealt", Printable(circumstances))]
    Impossible {
        /// `hand` or `deal`.
        case: &'static str,
        /// The part of the mix, and the dealer and vulnerability, where those matter.
        circumstances: String,
    },
    /// Many tries in a row found no deal that meets the condition.
    #[error(
        "gave up after {} tries in a row, in which `{}` never held together with the rest",
        with_commas((*tries).into()),
        Printable(clause)
    )]
    GaveUp {
        /// How many.
        tries: u64,
        /// A part of the condition.
        clause: String,
    },
    /// An expression divides by zero.
    #[error(
        "an expression divides by zero{}; test the divisor first",
        .0.as_ref().map_or(" for some of the cases".to_owned(), |example| format!(" for {example}"))
    )]
    DividesByZero(Option<String>),
    /// An exact count would take more than its budget.
    #[error("this is too much to count exactly")]
    TooHard,
    /// Exact odds were asked for double-dummy tricks.
    #[error("`tricks` and `score` need each deal solved, so they can't be counted exactly")]
    NeedsSolver,
    /// The table with this name would have too many rows.
    #[error("the table `{}` has more than {} different values", Printable(.0), with_commas(Self::MAX_VALUES as u128))]
    TooManyValues(String),
    /// Exact odds were asked for boards that differ from one to the next.
    #[error(
        "exact odds are for one dealer, one vulnerability and one condition, not for a cycle or a mix"
    )]
    VariesByBoard,
    /// The cases are hands but the question is about deals, or the other way round.
    #[error("the question is about {0}, and the cases are not")]
    WrongUnit(&'static str),
}

impl QuestionError {
    pub(super) const MAX_VALUES: usize = 10_000;

    pub(super) fn division_by_zero(deal: Deal, is_about_deals: bool) -> Self {
        let north: Hand = deal.hands()[0];
        Self::DividesByZero(Some(if is_about_deals { deal.to_string() } else { north.to_string() }))
    }
}
