//! The reader that takes every spelling of a hand, and says what is wrong with the rest.
//!
//! Each word is dotted (`A2.KJT92.3.KQ743`), has suits first (`SA`, `SA2HKJT92`, `♠A2`), or has
//! ranks first (`AS`). A suit that stands alone applies to the ranks that follow (`♠ A 2`).

use std::ops::Range;

use super::HandError;
use crate::{
    bridge::{Card, Hand, Rank, Suit, hand::HandBuilder},
    bulk::{Flaw, lines},
};

type Result<T> = std::result::Result<T, Flaw<HandError>>;

pub(super) fn parse(line: &[u8]) -> Result<Hand> {
    let mut hand = HandBuilder::default();
    let mut lone_suit = None;
    for span in lines::words(line) {
        Word { line, at: span.start, span }.read(&mut lone_suit, |card| hand.add(card))?;
    }
    hand.finish().map_err(|cause| Flaw::new(lines::all_words(line), cause))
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
    lines::words(line).map(cards).sum()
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
        let mut add =
            |suit, rank| add(Card { suit, rank }).map_err(|cause| Flaw::new(span.clone(), cause));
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
                    return Err(Flaw::new(self.span, cause));
                }
                self.ranks(|rank| add(suit, rank))?;
            }
        } else if let Some(suit) = *lone_suit {
            self.ranks(|rank| add(suit, rank))?;
        } else {
            while let Some(rank) = self.rank() {
                add(
                    self.suit().ok_or(Flaw::new(self.span.clone(), HandError::UnknownCard))?,
                    rank,
                )?;
            }
        }
        match self.rest() {
            [] => Ok(()),
            [b'.', ..] if self.line[self.span.start..self.at].contains(&b'.') => {
                Err(Flaw::new(self.span, HandError::NotFourSuits))
            }
            _ => Err(Flaw::new(self.span, HandError::UnknownCard)),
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
        let (suit, len) = match *self.rest() {
            // ♠♡♢♣♤♥♦♧ in UTF-8.
            [0xe2, 0x99, symbol @ 0xa0..=0xa7, ..] => (Suit::ALL[usize::from(symbol % 4)], 3),
            [letter, ..] => (Suit::from_letter(letter)?, 1),
            [] => return None,
        };
        self.at += len;
        // Phones mark a symbol as an emoji.
        self.eat("\u{fe0f}".as_bytes());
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
