//! The reader that takes every spelling of a hand, and says what is wrong with the rest.
//!
//! Each word is dotted (`A2.KJT92.3.KQ743`), has suits first (`SA`, `SA2HKJT92`, `♠A2`), or has
//! ranks first (`AS`). A suit that stands alone applies to the ranks that follow (`♠ A 2`). Four
//! words of nothing but ranks are the suits in order (`A2 KJT92 3 KQ743`).

use std::ops::Range;

use super::{
    error::{HandError, Result},
    fast,
};
use crate::{
    SimdLevel,
    bridge::{Card, Hand, Rank, Suit, hand::Cards},
    bulk::{Spanned, source::text},
};

/// Tries the fast paths, and then [`parse`].
#[inline(always)]
pub(super) fn parse_fast(simd: SimdLevel, line: &[u8]) -> Result<Hand> {
    fast::one_hand(simd, line.trim_ascii()).map_or_else(|| parse(line), Ok)
}

pub(super) fn parse(line: &[u8]) -> Result<Hand> {
    let hand = |cards: Cards| {
        cards.into_hand().map_err(|cause| Spanned::new(text::all_words(line), cause))
    };
    cards(line).or_else(|error| bare_suits(line).unwrap_or(Err(error))).and_then(hand).map_err(
        |error| {
            foreign_word(line).map_or(error, |word| Spanned::new(word, HandError::ForeignRanks))
        },
    )
}

/// The cards in the words of a line, however many.
pub(super) fn cards(line: &[u8]) -> Result<Cards> {
    let mut cards = Cards::default();
    let mut lone_suit = None;
    for span in text::words(line) {
        Word { line, at: span.start, span }.read(&mut lone_suit, |card| cards.add(card))?;
    }
    Ok(cards)
}

/// Adds the ranks at `span`, which may stand apart, to `cards`. Dashes are a void.
pub(super) fn add_ranks(
    cards: &mut Cards,
    suit: Suit,
    text: &[u8],
    span: Range<usize>,
) -> Result<()> {
    for word in text::words(&text[span.clone()]) {
        let span = span.start + word.start..span.start + word.end;
        let mut word = Word { line: text, at: span.start, span: span.clone() };
        let here = |cause| Spanned::new(span.clone(), cause);
        word.ranks(|rank| cards.add(Card { suit, rank }).map_err(here))?;
        if word.rest().iter().any(|&byte| byte != b'-') {
            return Err(here(HandError::UnknownCard));
        }
    }
    Ok(())
}

/// The cards of `A2 KJT92 3 KQ743`, if the line is such four suits. A void is `-`, or nothing
/// between two single separators.
pub(super) fn bare_suits(line: &[u8]) -> Option<Result<Cards>> {
    let line = &line[..memchr::memchr(b'#', line).unwrap_or(line.len())];
    if line.iter().any(|&byte| byte == b'.' || byte == 0x99 || Suit::from_letter(byte).is_some()) {
        return None;
    }
    let between = |separator: u8| {
        let ends = memchr::memchr_iter(separator, line).chain([line.len()]);
        four(ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end)))
    };
    let suits = four(text::words(line)).or_else(|| b",;\t ".iter().copied().find_map(between))?;
    let mut cards = Cards::default();
    let added = Suit::ALL
        .into_iter()
        .zip(suits)
        .try_for_each(|(suit, span)| add_ranks(&mut cards, suit, line, span));
    Some(added.map(|()| cards))
}

/// The items, if there are exactly four.
pub(super) fn four<T>(mut items: impl Iterator<Item = T>) -> Option<[T; 4]> {
    let four = [items.next()?, items.next()?, items.next()?, items.next()?];
    items.next().is_none().then_some(four)
}

/// In a bad hand that is made of cards, a word with a French (R, D, V), German (D, B) or Dutch
/// (H, V, B) rank. D and H count only where they can't be suits.
#[cold]
fn foreign_word(line: &[u8]) -> Option<Range<usize>> {
    // A file can have millions of bad lines, and most are quick to rule out.
    let is_rank = |byte: u8| (byte | 0x20 == b'r') | (byte | 0x20 == b'v') | (byte | 0x20 == b'b');
    let may_be_rank = |byte: u8| (byte | 0x20 == b'd') | (byte | 0x20 == b'h');
    let (&first, rest) = line.split_first()?;
    let is_suspect = line.iter().zip(rest).fold(is_rank(first), |found, (&before, &byte)| {
        found | is_rank(byte) | may_be_rank(byte) & (before != b' ')
    });
    if !is_suspect && (line.contains(&b'S') || !line.iter().copied().any(may_be_rank)) {
        return None;
    }
    let all = &line[text::all_words(line)];
    let letters =
        || all.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_uppercase);
    if all.len() < Hand::LEN || !letters().all(|letter| b"AKQJTSHDCRVB".contains(&letter)) {
        return None;
    }
    // The same letter throughout means column names, such as R's `V1,V2`.
    if letters().min() == letters().max() && letters().count() > 4 {
        return None;
    }
    let has_suit_letters = letters().any(|letter| b"SC".contains(&letter));
    let is_one_word = text::words(line).nth(1).is_none();
    text::words(line).find(|word| {
        let word = &line[word.clone()];
        let has = |part: &[u8], letters: &[u8]| {
            part.iter().any(|byte| letters.contains(&byte.to_ascii_uppercase()))
        };
        let is_one_suit = !is_one_word && Suit::from_letter(word[0]).is_some();
        has(word, b"RVB")
            || !has_suit_letters
                && has(word, b"DH")
                && count_cards(line) < Hand::LEN
                && !is_one_suit
            || is_one_suit && has(&word[1..], b"DH")
    })
}

/// How many cards are in the valid words of a line.
pub(super) fn count_cards(line: &[u8]) -> usize {
    let cards = |span: Range<usize>| {
        let mut cards = 0;
        let word = Word { line, at: span.start, span }.read(&mut None, |_| {
            cards += 1;
            Ok(())
        });
        // Words such as "Date" start like cards, but not like seven.
        if word.is_ok() || cards > Hand::LEN / 2 { cards } else { 0 }
    };
    text::words(line).map(cards).sum()
}

/// The suit whose letter or symbol `text` starts with, and the bytes that it takes.
#[inline(always)]
pub(super) fn suit_at(text: &[u8]) -> Option<(Suit, usize)> {
    let (suit, len) = match *text {
        // ♠♡♢♣♤♥♦♧ in UTF-8.
        [0xe2, 0x99, symbol @ 0xa0..=0xa7, ..] => (Suit::ALL[usize::from(symbol % 4)], 3),
        [letter, ..] => (Suit::from_letter(letter)?, 1),
        [] => return None,
    };
    // Phones mark a symbol as an emoji.
    let emoji = "\u{fe0f}".as_bytes();
    Some((suit, len + if text[len..].starts_with(emoji) { emoji.len() } else { 0 }))
}

struct Word<'a> {
    line: &'a [u8],
    span: Range<usize>,
    at: usize,
}

impl Word<'_> {
    #[inline(always)]
    fn read(
        mut self,
        lone_suit: &mut Option<Suit>,
        mut add: impl FnMut(Card) -> std::result::Result<(), HandError>,
    ) -> Result<()> {
        let span = self.span.clone();
        let mut add = |suit, rank| {
            add(Card { suit, rank }).map_err(|cause| Spanned::new(span.clone(), cause))
        };
        if let [rank, suit] = *self.rest()
            && let (Some(rank), Some(suit), None) =
                (Rank::from_letter(rank), Suit::from_letter(suit), *lone_suit)
        {
            return add(suit, rank);
        }
        if let Some(mut suit) = self.suit() {
            self.eat(b":");
            *lone_suit = self.rest().is_empty().then_some(suit);
            loop {
                self.ranks(|rank| add(suit, rank))?;
                let Some(next) = self.suit() else { break };
                suit = next;
            }
        } else if self.rest().len() > 3 && self.rest().contains(&b'.') {
            for suit in Suit::ALL {
                if suit != Suit::Spades && !self.eat(b".") {
                    let cause = if self.rest().is_empty() {
                        HandError::NotFourSuits
                    } else {
                        HandError::UnknownCard
                    };
                    return Err(Spanned::new(self.span, cause));
                }
                self.ranks(|rank| add(suit, rank))?;
            }
        } else if let Some(suit) = *lone_suit {
            self.ranks(|rank| add(suit, rank))?;
        } else {
            while let Some(rank) = self.rank() {
                add(
                    self.suit().ok_or(Spanned::new(self.span.clone(), HandError::UnknownCard))?,
                    rank,
                )?;
            }
        }
        match self.rest() {
            [] => Ok(()),
            [b'.', ..] if self.line[self.span.start..self.at].contains(&b'.') => {
                Err(Spanned::new(self.span, HandError::NotFourSuits))
            }
            _ => Err(Spanned::new(self.span, HandError::UnknownCard)),
        }
    }

    /// Any number of ranks, or a dash for none.
    #[inline(always)]
    fn ranks(&mut self, mut add: impl FnMut(Rank) -> Result<()>) -> Result<()> {
        let start = self.at;
        while let Some(rank) = self.rank() {
            add(rank)?;
        }
        let _void = self.at == start
            && (self.eat(b"-") || self.eat("—".as_bytes()) || self.eat("–".as_bytes()));
        Ok(())
    }

    #[inline(always)]
    fn rank(&mut self) -> Option<Rank> {
        let rank = Rank::from_letter(*self.rest().first()?);
        self.at += usize::from(rank.is_some());
        rank.or_else(|| self.eat(b"10").then_some(Rank::Ten))
    }

    #[inline(always)]
    fn suit(&mut self) -> Option<Suit> {
        let (suit, len) = suit_at(self.rest())?;
        self.at += len;
        Some(suit)
    }

    #[inline(always)]
    fn eat(&mut self, text: &[u8]) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    #[inline(always)]
    fn rest(&self) -> &[u8] {
        &self.line[self.at..self.span.end]
    }
}
