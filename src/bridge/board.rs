use std::{fmt, sync::Arc};

use super::{Deal, Hand, HandError, Label, Schedule, Seat, Vulnerability, hand::Cards};

/// A deal as a file gives it: the hands that are known, and perhaps the dealer, the vulnerability
/// and a label. It prints as PBN tags on one line, and parses from any notation.
///
/// ```
/// use handmill::bridge::{Board, Seat, Vulnerability};
///
/// let board: Board = "qx|o7|md|1SAKQJT98765432HDC,,,|sv|b|".parse()?;
/// assert_eq!((board.dealer, board.vulnerable), (Some(Seat::South), Some(Vulnerability::All)));
/// assert_eq!((board.hand(Seat::South).unwrap().hcp(), board.hand(Seat::West)), (10, None));
/// assert_eq!(
///     board.to_string(),
///     r#"[Board "7"] [Dealer "S"] [Vulnerable "All"] [Deal "N:- - AKQJT98765432... -"]"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(super) hands: KnownHands,
    /// Who deals.
    pub dealer: Option<Seat>,
    /// Who is vulnerable.
    pub vulnerable: Option<Vulnerability>,
    /// Its number or name.
    pub label: Option<Label>,
    /// The options of the `gen` or `deals` command that selected this board, if any.
    pub(super) dealt_to_order: Option<Arc<String>>,
}

impl Board {
    /// The board with these hands of North, East, South and West. Three give the fourth.
    ///
    /// # Errors
    /// If two hands share a card.
    pub fn new(hands: [Option<Hand>; 4]) -> Result<Self, HandError> {
        let mut known = KnownHands::default();
        for (seat, hand) in Seat::ALL.into_iter().zip(hands) {
            hand.map_or(Ok(()), |hand| known.add(seat, hand))?;
        }
        Ok(known.completed().into())
    }

    /// The hand of `seat`, if it is known.
    #[inline(always)]
    pub fn hand(&self, seat: Seat) -> Option<Hand> {
        self.hands.get(seat)
    }

    /// All four hands, if they are known.
    pub fn deal(&self) -> Option<Deal> {
        (self.hands.len() == Seat::ALL.len()).then(|| Deal(self.hands.0.map(Hand::from_bits)))
    }

    /// Turns the board clockwise by this number of `seats`.
    pub fn turned(mut self, seats: u64) -> Self {
        let seats = (seats % 4) as usize;
        self.hands.0.rotate_right(seats);
        self.dealer = self.dealer.map(|dealer| dealer.clockwise()[seats]);
        self.vulnerable = self.vulnerable.map(|vulnerable| match (vulnerable, seats % 2) {
            (Vulnerability::NorthSouth, 1) => Vulnerability::EastWest,
            (Vulnerability::EastWest, 1) => Vulnerability::NorthSouth,
            _ => vulnerable,
        });
        self
    }

    /// Removes the hands of all seats but `seat`.
    pub fn seen_from(mut self, seat: Seat) -> Self {
        self.hands.0 = Seat::ALL.map(|of| if of == seat { self.hands.0[seat as usize] } else { 0 });
        self
    }

    /// `Board 7`, or its name. A board without a label uses `number`.
    pub(super) fn title(&self, number: u64) -> String {
        match &self.label {
            Some(label) if label.number().is_none() => label.to_string(),
            label => format!("Board {}", label.clone().unwrap_or(number.into())),
        }
    }

    /// Fails unless the hands of these seats, from North to West, are known.
    #[inline]
    pub(super) fn check_seats(&self, needed: [bool; 4]) -> Result<(), HandError> {
        let missing =
            Seat::ALL.into_iter().find(|&seat| needed[seat as usize] && self.hand(seat).is_none());
        missing.map_or(Ok(()), |seat| Err(HandError::UnknownHand { seat }))
    }

    /// The duplicate board with this number, from 1, which fixes its dealer and vulnerability.
    pub(super) fn numbered(number: u64, hands: KnownHands) -> Self {
        Self {
            dealer: Some(Schedule::Cycle.dealer(number)),
            vulnerable: Some(Schedule::Cycle.vulnerability(number)),
            label: Some(number.into()),
            ..hands.into()
        }
    }
}

impl From<Deal> for Board {
    fn from(deal: Deal) -> Self {
        KnownHands(deal.0.map(Hand::bits)).into()
    }
}

impl From<KnownHands> for Board {
    #[inline(always)]
    fn from(hands: KnownHands) -> Self {
        Self { hands, dealer: None, vulnerable: None, label: None, dealt_to_order: None }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = &self.label {
            write!(f, "[Board \"{}\"] ", label.in_pbn())?;
        }
        if let Some(dealer) = self.dealer {
            write!(f, "[Dealer \"{}\"] ", dealer.letter())?;
        }
        if let Some(vulnerable) = self.vulnerable {
            write!(f, "[Vulnerable \"{vulnerable}\"] ")?;
        }
        let hands =
            Seat::ALL.map(|seat| self.hand(seat).map_or("-".to_owned(), |hand| hand.to_string()));
        write!(f, "[Deal \"N:{}\"]", hands.join(" "))
    }
}

/// The cards of each seat, from North to West; none where the hand is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// Aligned so that each load matches one earlier store. Otherwise store forwarding would stall.
#[repr(align(16))]
pub(super) struct KnownHands(pub [u64; 4]);

impl KnownHands {
    /// The cards of four hands, if they are the whole pack.
    #[inline(always)]
    pub(super) fn whole_deal(cards: [u64; 4]) -> Option<Self> {
        Some(Self(cards)).filter(|hands| hands.cards() == Hand::PACK)
    }

    /// The cards of North, East, South and West, if they are a deal.
    pub(super) fn of_cards(cards: [Cards; 4]) -> Result<Self, HandError> {
        let mut hands = Self::default();
        Seat::ALL
            .into_iter()
            .zip(cards)
            .try_for_each(|(seat, cards)| hands.add(seat, cards.into_hand()?))?;
        Ok(hands)
    }

    #[inline(always)]
    fn cards(&self) -> u64 {
        self.0.iter().fold(0, |all, cards| all | cards)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.0.iter().filter(|&&cards| cards != 0).count()
    }

    #[inline(always)]
    pub(super) fn get(&self, seat: Seat) -> Option<Hand> {
        Some(self.0[seat as usize]).filter(|&cards| cards != 0).map(Hand::from_bits)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, seat: Seat, hand: Hand) -> Result<(), HandError> {
        if self.get(seat).is_some() {
            return Err(HandError::UnclearSeats);
        }
        if self.cards() & hand.bits() != 0 {
            return Err(HandError::RepeatedCard);
        }
        self.0[seat as usize] = hand.bits();
        Ok(())
    }

    /// Three hands give the fourth.
    #[inline(always)]
    pub(super) fn completed(self) -> Self {
        let fourth = if self.len() == 3 { Hand::PACK & !self.cards() } else { 0 };
        Self(self.0.map(|cards| if cards == 0 { fourth } else { cards }))
    }
}
