/// Why some cards are not a hand or a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// A word is not a suit and a rank.
    #[error("unknown card")]
    UnknownCard,
    /// A dotted hand has another number of dots than three.
    #[error("a dotted hand has four suits")]
    NotFourSuits,
    /// A card comes twice.
    #[error("repeated card")]
    RepeatedCard,
    /// There are fewer than thirteen cards.
    #[error("too few cards ({found}, not 13)")]
    TooFewCards {
        /// How many there are.
        found: usize,
    },
    /// There are more than thirteen cards.
    #[error("too many cards ({found}, not 13)")]
    TooManyCards {
        /// How many there are.
        found: usize,
    },
    /// A deal has another number of hands than four.
    #[error("a deal has four hands, with `-` for one that is not known")]
    NotFourHands,
    /// A deal starts with something other than `N:`, `E:`, `S:` or `W:`.
    #[error("a deal starts with the seat of its first hand, as in `N:`")]
    NoFirstSeat,
    /// A seat was picked, but a line has only one hand.
    #[error("a seat was asked for, but this is one hand, not a deal")]
    NotADeal,
    /// The dealer was picked, but the file does not name one.
    #[error("the dealer's hand was asked for, but this board does not say who deals")]
    NoDealer,
    /// A PBN deal is `#`, but none comes before it.
    #[error("`#` repeats the deal before it, but there is none")]
    NothingToRepeat,
    /// A PBN `Deal` tag has no whole value.
    #[error("this tag is cut off, or its value is not in quotes")]
    Malformed,
    /// A PBN comment has no `}`.
    #[error("this comment never closes")]
    OpenComment,
    /// In a PBN or LIN file, cards stand where that notation has no deal.
    #[error("these cards are not part of a deal in this file's notation")]
    StrayCards,
    /// A handviewer URL has no hands in it.
    #[error("this URL holds no deal; if it links to a LIN file, download that")]
    UrlWithoutDeal,
    /// A board's label is too long to be one.
    #[error("a board's label has at most 200 bytes")]
    LongLabel,
    /// A line is not in the notation that was named.
    #[error("this is not in the notation that was named")]
    OtherNotation,
}
