use std::fmt;

use super::{BySuit, Card, HandError, Holding, Rank, Shape, Suit, shape::Lengths};
use crate::binomial::binomial;

/// Thirteen different cards. It prints dotted, and parses from any notation for one hand.
///
/// ```
/// use handmill::bridge::{Hand, Suit};
///
/// let hand: Hand = "SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3".parse()?;
/// assert_eq!(hand.to_string(), "A2.KJT92.3.KQ743");
/// assert_eq!((hand.hcp(), hand.holding(Suit::Hearts).len()), (13, 5));
/// assert_eq!(hand.shape().to_string(), "5-5-2-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Hand(pub(super) BySuit<Holding>);

impl Card {
    /// The card's bit in a [`Hand`].
    pub(super) const fn bit(self) -> u64 {
        1 << (self.suit as u8 * Hand::SUIT_BITS + self.rank as u8)
    }
}

impl Hand {
    /// The cards in a hand.
    pub const LEN: usize = Lengths::SUM;

    /// How many different hands there are.
    pub const COUNT: u64 = binomial(52, Self::LEN as u32) as u64;

    /// No hand has more high card points.
    pub const MOST_HCP: u8 = 37;

    pub(super) const SUIT_BITS: u8 = 16;

    /// The [bits](Self::from_bits) of all 52 cards.
    pub(super) const PACK: u64 = 0x1fff_1fff_1fff_1fff;

    /// The hand of the thirteen cards that are set in `bits`.
    ///
    /// ```text
    /// 63     clubs     47   diamonds    31    hearts     15    spades   0
    /// ...AKQJT98765432 ...AKQJT98765432 ...AKQJT98765432 ...AKQJT98765432
    /// ```
    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Self {
        Self(BySuit(
            bytemuck::cast::<_, [u16; 4]>(bits.to_le()).map(|bits| Holding(u16::from_le(bits))),
        ))
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        u64::from_le(bytemuck::cast(self.0.0.map(|holding| holding.0.to_le())))
    }

    /// The hand of exactly these cards.
    ///
    /// # Errors
    /// Unless they are thirteen different cards.
    pub fn from_cards(cards: impl IntoIterator<Item = Card>) -> Result<Self, HandError> {
        let mut hand = Cards::default();
        cards.into_iter().try_for_each(|card| hand.add(card))?;
        hand.into_hand()
    }

    /// The hand of the cards that are 1, from the top of spades to the bottom of clubs.
    #[inline(always)]
    pub(super) fn from_flags(flags: &[u8; 52]) -> Result<Self, HandError> {
        /// Gathers the lowest bit of each byte in the top byte, the first highest.
        const GATHER: u64 = 0x8040_2010_0804_0201;
        let (mut bits, mut all) = (0, 0);
        for suit in Suit::ALL {
            let ranks = &flags[suit as usize * Rank::ALL.len()..][..Rank::ALL.len()];
            let [high, low] = [0, 5].map(|at| u64::from_le_bytes(ranks[at..].as_chunks().0[0]));
            let holding = high.wrapping_mul(GATHER) >> 56 << 5 | low.wrapping_mul(GATHER) >> 56;
            bits |= holding << (suit as u8 * Self::SUIT_BITS);
            all |= high | low;
        }
        if all & !u64::from_le_bytes([1; 8]) == 0 {
            Cards(bits).into_hand()
        } else {
            Err(HandError::NotZeroOrOne)
        }
    }

    /// The cards in one suit.
    pub const fn holding(self, suit: Suit) -> Holding {
        self.0.0[suit as usize]
    }

    /// The cards, from the top of spades to the bottom of clubs.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        Suit::ALL
            .into_iter()
            .flat_map(move |suit| self.holding(suit).ranks().map(move |rank| Card { suit, rank }))
    }

    /// High card points.
    #[inline(always)]
    pub fn hcp(self) -> u8 {
        const EACH_SUIT: u64 = 0x0001_0001_0001_0001;
        // As a number, a suit's top four bits count the king 4 and the ace 8: too much by 1 and 4.
        let honours = self.bits() >> Rank::Jack as u8 & (0xf * EACH_SUIT);
        let points = honours - (honours >> 2 & EACH_SUIT) - (honours >> 1 & (4 * EACH_SUIT));
        let pairs = points + (points >> 32);
        (pairs + (pairs >> 16)) as u8
    }

    /// The length of each suit.
    #[inline(always)]
    pub fn lengths(self) -> BySuit<u8> {
        BySuit::from_fn(|suit| self.holding(suit).len())
    }

    /// The [index](Lengths::index) of its lengths, in a form that suits vector instructions.
    #[inline(always)]
    pub(super) fn lengths_index(self) -> u64 {
        let length =
            |suit: u8| u64::from((self.bits() & 0xffff << (suit * Self::SUIT_BITS)).count_ones());
        (length(0) * Lengths::RADIX as u64 + length(1)) * Lengths::RADIX as u64 + length(2)
    }

    /// The suit lengths, longest first.
    pub fn shape(self) -> Shape {
        Shape::of(self.lengths())
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Suit::ALL.map(|suit| self.holding(suit).to_string()).join("."))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}

/// Any number of different cards, with the bits that they have in a hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Cards(pub u64);

impl Cards {
    pub(super) fn add(&mut self, card: Card) -> Result<(), HandError> {
        if self.0 & card.bit() != 0 {
            return Err(HandError::RepeatedCard);
        }
        self.0 |= card.bit();
        Ok(())
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn into_hand(self) -> Result<Hand, HandError> {
        match self.len() {
            Hand::LEN => Ok(Hand::from_bits(self.0)),
            found if found < Hand::LEN => Err(HandError::TooFewCards { found }),
            found => Err(HandError::TooManyCards { found }),
        }
    }
}
