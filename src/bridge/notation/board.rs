//! Deals as files give them: some hands, perhaps a dealer, perhaps a label.

use std::ops::Range;

use super::{
    HandError, Pick,
    fast::{self, Dividers, scan},
    general,
};
use crate::{
    SimdLevel,
    bridge::{Hand, Seat},
    bulk::{Batch, Flaw, Group, GroupName, lines},
};

pub(super) type Result<T> = std::result::Result<T, Flaw<HandError>>;

/// The cards of each seat, from North to West; none where the hand is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// Aligned, so that each copy reads what the one before it wrote. Other reads would stall.
#[repr(align(16))]
pub(super) struct Hands([u64; 4]);

impl Hands {
    pub(super) const UNKNOWN: Self = Self([0; 4]);

    /// The cards of four hands, if they are the whole pack.
    #[inline(always)]
    pub(super) fn whole_deal(cards: [u64; 4]) -> Option<Self> {
        (cards.iter().fold(0, |all, cards| all | cards) == Hand::PACK).then_some(Self(cards))
    }

    #[inline(always)]
    fn get(&self, seat: Seat) -> Option<Hand> {
        Some(self.0[seat as usize]).filter(|&cards| cards != 0).map(Hand::from_bits)
    }
}

pub(super) struct Board {
    pub hands: Hands,
    pub dealer: Option<Seat>,
    pub name: GroupName,
}

/// Hands on their way to being a deal.
#[derive(Default)]
pub(super) struct DealBuilder {
    hands: Hands,
    cards: u64,
}

impl DealBuilder {
    /// Gives `seat` the hand at `span` of `text`, unless that says that it is not known.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        seat: Seat,
        text: &[u8],
        span: Range<usize>,
        likely: &scan::Spelling,
    ) -> Result<()> {
        let written = &text[span.clone()];
        let hand = match likely.whole(written) {
            Some(hand) => hand,
            None if written.iter().all(|byte| b"-.SHDCshdc ".contains(byte)) => return Ok(()),
            None => general::parse(written).map_err(|flaw| flaw.shifted(span.start))?,
        };
        if self.cards & hand.bits() != 0 {
            return Err(Flaw::new(span, HandError::RepeatedCard));
        }
        self.cards |= hand.bits();
        self.hands.0[seat as usize] = hand.bits();
        Ok(())
    }

    /// Three hands give the fourth.
    pub(super) fn finish(self) -> Hands {
        let left = Hand::PACK & !self.cards;
        let fourth = if left.count_ones() as usize == Hand::LEN { left } else { 0 };
        Hands(self.hands.0.map(|cards| if cards == 0 { fourth } else { cards }))
    }
}

/// Reads `N:A2.KJT92.3.KQ743 - - -`, clockwise from the first seat, which it also gives if named.
#[inline(always)]
pub(super) fn dotted_deal(simd: SimdLevel, text: &[u8]) -> Result<(Option<Seat>, Hands)> {
    let start = lines::first_word(text).unwrap_or(0);
    let (first, start) = match text[start..] {
        [letter, b':', ..] => (
            Some(
                Seat::from_letter(letter)
                    .ok_or(Flaw::new(start..start + 2, HandError::NoFirstSeat))?,
            ),
            start + 2,
        ),
        _ => (None, start),
    };
    if let Some(hands) =
        plain_deal(simd, &text[start..], first.unwrap_or(Seat::North), b" ", fast::DOTS)
    {
        return Ok((first, hands));
    }
    let not_four = || Flaw::new(lines::all_words(text), HandError::NotFourHands);
    let mut words = lines::words(&text[start..]);
    let mut deal = DealBuilder::default();
    for seat in first.unwrap_or(Seat::North).clockwise() {
        let word = words.next().ok_or_else(not_four)?;
        deal.add(seat, text, start + word.start..start + word.end, &scan::DOTTED)?;
    }
    if words.next().is_some() { Err(not_four()) } else { Ok((first, deal.finish())) }
}

/// The fast path: four hands from `first` on, with `between` them, and nothing more than ranks and
/// `dividers` within them.
#[inline(always)]
pub(super) fn plain_deal(
    simd: SimdLevel,
    text: &[u8],
    first: Seat,
    between: &[u8],
    dividers: &Dividers,
) -> Option<Hands> {
    let stride = fast::PLAIN_HAND + between.len();
    if text.len() != 4 * stride - between.len()
        || !(1..4).all(|hand| text[..hand * stride].ends_with(between))
    {
        return None;
    }
    Hands::whole_deal(fast::four_hands(simd, text, stride, dividers, first)?)
}

/// A board's number alone, or its label if it has no number.
pub(super) fn name(label: &[u8]) -> std::result::Result<GroupName, HandError> {
    let label = label.trim_ascii();
    let rest = &label[label.iter().take_while(|byte| !byte.is_ascii_digit()).count()..];
    let (digits, after) =
        rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = Some(digits)
        .filter(|_| (1..19).contains(&digits.len()) && !after.iter().any(u8::is_ascii_digit));
    match (label, number) {
        (b"" | b"?" | b"-", _) => Ok(GroupName::None),
        (_, Some(digits)) => Ok(GroupName::Number(
            digits.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0')),
        )),
        _ if label.len() > GroupName::MOST_BYTES => Err(HandError::LongLabel),
        // PBN's own character set is Latin-1, but many programs write UTF-8.
        _ => Ok(GroupName::Text(
            str::from_utf8(label)
                .map_or_else(|_| encoding_rs::mem::decode_latin1(label), Into::into)
                .into(),
        )),
    }
}

/// Turns boards into cases.
#[derive(Clone)]
pub(super) struct Boards {
    pick: Option<Pick>,
    /// The deal before, to tell a second table's from a new one.
    pub last: Hands,
}

impl Boards {
    pub(super) fn new(pick: Option<Pick>) -> Self {
        Self { pick, last: Hands::UNKNOWN }
    }

    /// Puts the board's hands in the batch. A bad one takes three of its four case numbers, and
    /// leaves the last to the caller; `span` is where it is.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        board: Result<Board>,
        span: Range<usize>,
        batch: &mut Batch<'_, Hand>,
    ) -> Result<()> {
        let Board { hands, dealer, name } = match board {
            Ok(board) => board,
            Err(flaw) => return self.reject(Hands::UNKNOWN, flaw, batch),
        };
        let only = match (self.pick, dealer) {
            (None, _) => None,
            (Some(Pick::Seat(seat)), _) | (Some(Pick::Dealer), Some(seat)) => Some(seat),
            (Some(Pick::Dealer), None) => {
                return self.reject(hands, Flaw::new(span, HandError::NoDealer), batch);
            }
        };
        let is_repeat = std::mem::replace(&mut self.last, hands) == hands;
        let wanted = |seat| hands.get(seat).filter(|_| only.is_none_or(|only| only == seat));
        let places =
            Seat::ALL.iter().map(|&seat| u8::from(wanted(seat).is_some()) << seat as u8).sum();
        batch.push_group(Group { name, places, is_repeat }, Seat::ALL.into_iter().map(wanted));
        Ok(())
    }

    #[cold]
    fn reject(
        &mut self,
        hands: Hands,
        flaw: Flaw<HandError>,
        batch: &mut Batch<'_, Hand>,
    ) -> Result<()> {
        self.last = hands;
        (1..Seat::ALL.len()).for_each(|_| batch.skip_number());
        Err(flaw)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_for_deals_agrees_with_the_general_reader() {
        let deal = b"W:.AQJ85.986.JT973 A8643.97642.Q.Q8 KT9.K3.K75.AK652 QJ752.T.AJT432.4";
        let scalar = SimdLevel::at_most("scalar").unwrap();
        for level in SimdLevel::supported().skip(1) {
            assert!(plain_deal(level, &deal[2..], Seat::West, b" ", fast::DOTS).is_some());
            for (at, byte) in
                (0..deal.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
            {
                let mut changed = deal.to_vec();
                changed[at] = byte;
                assert_eq!(dotted_deal(level, &changed), dotted_deal(scalar, &changed));
            }
        }
    }
}
