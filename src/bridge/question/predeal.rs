use std::{fmt, str::FromStr};

use crate::{
    Printable,
    bridge::{
        BySuit, Card, Hand, HandError, Holding, Rank, Seat, Suit,
        formula::{Bounds, Formula, Id, Measure, Node, Term},
        notation::parse,
    },
    bulk::ParseError,
};

/// Cards that some seats are given before the deal. It prints and parses as `SEAT=CARDS` for each.
///
/// The cards are a dotted hand, whole or not, in which `x` is any card below the ten; or a list.
///
/// ```
/// use handmill::bridge::Predeal;
///
/// let predeal: Predeal = "south=AKxx.Q73.xxx.K10x west=HK,HJ".parse()?;
/// assert_eq!(predeal.to_string(), "south=AKxx.Q73.xxx.KTx west=.KJ..");
/// let twice = "south=SA north=SA".parse::<Predeal>().unwrap_err();
/// assert_eq!(twice.to_string(), "SA is predealt twice");
/// # Ok::<(), handmill::bridge::PredealError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Predeal([Given; 4]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Given {
    /// As the bits of a hand.
    cards: u64,
    /// How many times each suit has `x`.
    spots: BySuit<usize>,
}

/// Why some cards can't be predealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PredealError {
    /// Some text is not a seat, `=` and cards.
    #[error("`{}` is not SEAT=CARDS, as in `south=AK73.Q52.xxx.K94` or `west=HQ,HJ`", Printable(.0))]
    NotSeatAndCards(String),
    /// A seat's cards can't be read.
    #[error("the cards of {0}, at {1}")]
    Cards(Seat, ParseError<HandError>),
    /// A seat is named twice.
    #[error("{0} is predealt twice; give all of a seat's cards at once")]
    RepeatedSeat(Seat),
    /// A card is given twice.
    #[error("{0} is predealt twice")]
    RepeatedCard(Card),
    /// A seat is given this many cards.
    #[error("{0} is predealt {1} cards, but a hand has 13")]
    TooManyCards(Seat, usize),
    /// More cards below the ten are wanted of a suit than it has.
    #[error("more than the eight cards below the ten are predealt in {0}")]
    TooManySpots(Suit),
}

const SPOTS: Holding = Holding::lowest(Rank::Ten as u8);

impl Predeal {
    /// Whether no card is predealt.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds `cards` for `seat`.
    ///
    /// # Errors
    /// If the cards can't be read, or can't all be dealt, or the seat has some already.
    pub fn with(mut self, seat: Seat, cards: &str) -> Result<Self, PredealError> {
        if self.0[seat as usize] != Given::default() {
            return Err(PredealError::RepeatedSeat(seat));
        }
        let given = Given::read(cards).map_err(|error| match error.text.parse() {
            Ok(card) if error.cause == HandError::RepeatedCard => PredealError::RepeatedCard(card),
            _ => PredealError::Cards(seat, error),
        })?;
        let taken = self.0.iter().fold(0, |taken, given| taken | given.cards);
        if let Some(card) = Hand::from_bits(taken & given.cards).cards().next() {
            return Err(PredealError::RepeatedCard(card));
        }
        let len = Suit::ALL.iter().map(|&suit| given.len(suit)).sum();
        if len > Hand::LEN {
            return Err(PredealError::TooManyCards(seat, len));
        }
        self.0[seat as usize] = given;
        let spots = |suit| self.0.iter().map(|given| given.all_spots(suit)).sum::<usize>();
        let short = Suit::ALL.into_iter().find(|&suit| spots(suit) > SPOTS.len().into());
        short.map_or(Ok(self), |suit| Err(PredealError::TooManySpots(suit)))
    }

    /// The hand of `seat`, if all its cards are named.
    pub fn hand(&self, seat: Seat) -> Option<Hand> {
        let cards = self.0[seat as usize].cards;
        (cards.count_ones() as usize == Hand::LEN).then(|| Hand::from_bits(cards))
    }

    /// The node that is true if a deal has these cards.
    pub(super) fn condition(&self, formula: &mut Formula) -> Id {
        let mut parts = Vec::new();
        for (seat, given) in Seat::ALL.into_iter().zip(self.0) {
            let mut at_least = |terms: &[(Term, i64)], least: usize| {
                let sum =
                    terms.iter().map(|&(term, times)| (formula.term(seat, term), times)).collect();
                let sum = formula.add(Node::Sum(sum, 0));
                parts.push(formula.within(sum, Bounds::at_least(least as i64)));
            };
            for Card { suit, rank } in Hand::from_bits(given.cards).cards() {
                at_least(&[(Term::Suit(Measure::Has(rank), suit), 1)], 1);
            }
            for suit in Suit::ALL.into_iter().filter(|&suit| given.spots[suit] > 0) {
                let honours = Term::Suit(Measure::Top(Rank::HONOURS.len() as u8), suit);
                at_least(&[(Term::length(suit), 1)], given.len(suit));
                at_least(&[(Term::length(suit), 1), (honours, -1)], given.all_spots(suit));
            }
        }
        formula.all(parts)
    }

    /// `SEAT=CARDS` for each seat that has any.
    pub(super) fn by_seat(&self) -> Vec<String> {
        let seats =
            Seat::ALL.into_iter().zip(self.0).filter(|(_, given)| *given != Given::default());
        let spelt = seats.map(|(seat, Given { cards, spots })| {
            let suits = Suit::ALL
                .map(|suit| format!("{}{}", Holding::among(cards, suit), "x".repeat(spots[suit])));
            format!("{}={}", seat.to_string().to_lowercase(), suits.join("."))
        });
        spelt.collect()
    }
}

impl Given {
    fn read(text: &str) -> Result<Self, ParseError<HandError>> {
        let text = text.trim();
        let Ok(suits) = <[&str; 4]>::try_from(Vec::from_iter(text.split('.'))) else {
            if text.contains('.') {
                return Err(ParseError {
                    column: 1,
                    cause: HandError::NotFourSuits,
                    text: text.to_owned(),
                });
            }
            return Ok(Self { cards: parse::cards(text)?, ..Self::default() });
        };
        let (mut given, mut column) = (Self::default(), 1);
        for (suit, ranks) in Suit::ALL.into_iter().zip(suits) {
            for letter in ranks.replace("10", "T ").chars() {
                let card = letter.to_string().parse().map(|rank| Card { suit, rank });
                let error = |cause, text| Err(ParseError { column, cause, text });
                match (letter, card) {
                    ('x' | 'X', _) => given.spots[suit] += 1,
                    ('-' | ' ', _) => {}
                    (_, Ok(card)) if given.cards & card.bit() == 0 => given.cards |= card.bit(),
                    (_, Ok(card)) => return error(HandError::RepeatedCard, card.to_string()),
                    (_, Err(_)) => return error(HandError::UnknownCard, letter.to_string()),
                }
                column += 1;
            }
            column += 1;
        }
        Ok(given)
    }

    fn len(&self, suit: Suit) -> usize {
        usize::from(Holding::among(self.cards, suit).len()) + self.spots[suit]
    }

    /// The number of cards below the ten in `suit`, named or given as `x`.
    fn all_spots(&self, suit: Suit) -> usize {
        (self.cards & SPOTS.in_suit(suit)).count_ones() as usize + self.spots[suit]
    }
}

impl FromStr for Predeal {
    type Err = PredealError;

    fn from_str(text: &str) -> Result<Self, PredealError> {
        let bad = || PredealError::NotSeatAndCards(text.to_owned());
        let mut parts = text.split('=').map(str::trim).peekable();
        let (mut predeal, mut seat) = (Self::default(), parts.next().unwrap_or_default());
        while let Some(part) = parts.next() {
            // The last word before a `=` is the next seat.
            let (cards, next) = match parts.peek() {
                Some(_) => part.rsplit_once(char::is_whitespace).ok_or_else(bad)?,
                None => (part, ""),
            };
            let with_more = predeal.with(seat.parse().map_err(|_| bad())?, cards)?;
            (predeal, seat) =
                (Some(with_more).filter(|more| *more != predeal).ok_or_else(bad)?, next);
        }
        if seat.is_empty() { Ok(predeal) } else { Err(bad()) }
    }
}

impl fmt::Display for Predeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.by_seat().join(" "))
    }
}
