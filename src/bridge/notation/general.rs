//! The reader that takes every spelling of a hand, and says what is wrong with the rest.

use super::HandError;
use crate::{
    bridge::{Card, Hand, Rank, Suit, hand::HandBuilder},
    bulk::{Flaw, lines},
};

pub(super) fn parse(line: &[u8]) -> Result<Hand, Flaw<HandError>> {
    let mut hand = HandBuilder::default();
    for word in lines::words(line) {
        let card = card(&line[word.clone()]).ok_or(HandError::UnknownCard);
        card.and_then(|card| hand.add(card)).map_err(|cause| Flaw::new(word, cause))?;
    }
    hand.finish().map_err(|cause| Flaw::new(lines::all_words(line), cause))
}

pub(super) fn count_cards(line: &[u8]) -> usize {
    lines::words(line).filter_map(|word| card(&line[word])).count()
}

fn card(word: &[u8]) -> Option<Card> {
    let &[suit, rank] = word else { return None };
    Some(Card { suit: Suit::from_letter(suit)?, rank: Rank::from_letter(rank)? })
}
