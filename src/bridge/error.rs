use super::Seat;

/// Why input could not be read as the hand, deal or board that was needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// A word is not a suit and a rank.
    #[error("unknown card")]
    UnknownCard,
    /// A hand has the rank letters of another language.
    #[error("ranks are AKQJT; French, German or Dutch ones (R, D, V, B, H) are not read")]
    ForeignRanks,
    /// A dotted hand does not have three dots.
    #[error("a dotted hand has four suits")]
    NotFourSuits,
    /// A row of an array has a number other than 0 or 1.
    #[error("a card is 1 if it is held, and 0 if not")]
    NotZeroOrOne,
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
    /// A deal does not have four hands.
    #[error("a deal has four hands, with `-` for one that is not known")]
    NotFourHands,
    /// A sheet has columns for some seats, and a hand in another column.
    #[error(
        "this hand is in a column that names no seat; the seats are North, East, South and West"
    )]
    NoSeatColumn,
    /// A deal starts with something other than `N:`, `E:`, `S:` or `W:`.
    #[error("a deal starts with the seat of its first hand, as in `N:`")]
    NoFirstSeat,
    /// A deal names some of its seats but not all, or one twice.
    #[error("a deal names the seat of its first hand, as in `N:`, or each seat once")]
    UnclearSeats,
    /// A word that should name a seat does not.
    #[error("this is no seat; the seats are North, East, South and West")]
    UnknownSeat,
    /// A word that should say who is vulnerable does not.
    #[error("this is no vulnerability; those are None, NS, EW and All")]
    UnknownVulnerability,
    /// A board or one of its seats was asked for, but there is only one hand.
    #[error("a seat or a board was asked for, but this is one hand, not a deal")]
    NotADeal,
    /// An expression is about a hand that the board does not give.
    #[error("{seat}'s hand was asked about, but this board does not give it")]
    UnknownHand {
        /// Whose it is.
        seat: Seat,
    },
    /// The dealer was picked, but the file does not name one.
    #[error("the dealer's hand was asked for, but this board does not say who deals")]
    NoDealer,
    /// A PBN deal is `#`, but none comes before it.
    #[error("`#` repeats the deal before it, but there is none")]
    NothingToRepeat,
    /// A PBN tag that we read has no whole value.
    #[error("this tag is cut off, or its value is not in quotes")]
    Malformed,
    /// A PBN comment has no `}`, or only that of a comment in a later game.
    #[error("this comment never closes: it lacks its `}}`, and hides what follows")]
    OpenComment,
    /// A PBN deal has fewer than thirteen cards in each hand. A run passes over it with a note.
    #[error("this is an end position, with fewer than 13 cards in each hand")]
    EndPosition,
    /// In a PBN file, text is neither a tag, a comment nor part of a section.
    #[error("this is not PBN: it is no tag, no comment, and in no section")]
    NotPbn,
    /// In a LIN file, `md|` stands where no pair can start.
    #[error("this holds a deal that can't be read as LIN; a `|` may be missing before it")]
    LostDeal,
    /// In a LIN file, a link stands within a pair.
    #[error("this link is part of a LIN value, where it is not read; give it a line of its own")]
    StrayLink,
    /// A deal that takes several lines lacks some, or they don't have its layout.
    #[error("this deal is cut off, or its lines are not in the layout that it starts in")]
    BadLayout,
    /// A line gives the dealer and the auction of the deal above it.
    #[error("this looks like a line of BEN's two-line boards, which need `--input-format ben`")]
    BenAuction,
    /// A record of a DUP, BRI or DLM file is not valid.
    #[error("this record of a dealing-machine file is cut off or damaged")]
    BadRecord,
    /// A DLM file has a key.
    #[error("this DLM file is encrypted; save it without a key")]
    Encrypted,
    /// A string that should be one board is none, or several.
    #[error("this is not exactly one board")]
    NotOneBoard,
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

pub(super) type Result<T> = std::result::Result<T, crate::bulk::Spanned<HandError>>;
