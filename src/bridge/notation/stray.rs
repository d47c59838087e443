//! Looks at the text that a notation would pass over, so that no cards go unnoticed.

use super::{fast::PLAIN_HAND, hand};
use crate::{
    bridge::{Hand, Rank, Suit},
    bulk::source::text,
};

/// Whether a line holds a hand. Suits text in which single cards and calls are normal.
#[inline(always)]
pub(super) fn holds_hand(line: &[u8]) -> bool {
    line.len() >= PLAIN_HAND
        && (line.split(|&byte| !is_in_word(byte)).any(is_like_a_hand)
            || memchr::memchr_iter(b'|', line).nth(2).is_some() && holds_ranks(line)
            || line.len() > 2 * Hand::LEN
                && hand::cards(line).is_ok_and(|cards| cards.len() == Hand::LEN))
}

/// Whether a line of prose holds a hand's worth of cards, in any notation.
pub(super) fn holds_cards(line: &[u8]) -> bool {
    holds_hand(line) || holds_ranks(line) || hand::count_cards(line) >= Hand::LEN
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b".-".contains(&byte)
}

fn count_ranks(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| Rank::from_letter(byte).is_some() || byte == b'1').count()
}

/// Whether a word has a hand's ranks, something between its suits, and no other letter.
fn is_like_a_hand(word: &[u8]) -> bool {
    // The middle byte of each suit's symbol is 0x99.
    let is_divider = |byte: u8| Suit::from_letter(byte).is_some() || byte == b'.' || byte == 0x99;
    let is_stranger = |&byte: &u8| {
        byte.is_ascii_alphabetic() && !is_divider(byte) && Rank::from_letter(byte).is_none()
    };
    word.len() >= PLAIN_HAND
        && count_ranks(word) >= Hand::LEN
        && word.iter().filter(|&&byte| is_divider(byte)).count() >= 3
        && !word.iter().any(is_stranger)
}

/// Whether a line is a hand's worth of ranks, honours among them, and has no other letter.
fn holds_ranks(line: &[u8]) -> bool {
    let mut letters = line.iter().filter(|byte| byte.is_ascii_alphabetic());
    count_ranks(line) >= Hand::LEN
        && letters.clone().next().is_some()
        && letters.all(|&letter| Rank::from_letter(letter).is_some())
}

/// Whether a line is one that `dealer` or redeal prints after its deals.
pub(super) fn is_closing_line(line: &[u8]) -> bool {
    const AROUND_A_NUMBER: [(&str, &str); 5] = [
        ("Generated", "hands"),
        ("Produced", "hands"),
        ("Initial random seed", ""),
        ("Time needed", "sec"),
        ("Tries:", ""),
    ];
    let is_progress = line.starts_with(b"(hand #") && line.trim_ascii_end().ends_with(b" tries)");
    is_progress
        || AROUND_A_NUMBER.iter().any(|(before, after)| {
            let rest = line.trim_ascii().strip_prefix(before.as_bytes());
            rest.and_then(|rest| rest.strip_suffix(after.as_bytes())).is_some_and(is_number)
        })
}

/// Whether a line is a closing one, or part of the averages and frequencies of `dealer`.
pub(super) fn is_statistics(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_cell = |word: &[u8]| matches!(word, b"" | b"Low" | b"High" | b"Sum") || is_number(word);
    let is_table = line.starts_with(b"Frequency ") && line.ends_with(b":")
        || line.split(u8::is_ascii_whitespace).all(is_cell);
    let is_average =
        memchr::memmem::rfind(line, b": ").is_some_and(|colon| is_number(&line[colon + 1..]));
    is_closing_line(line)
        || (is_table || is_average)
            && !text::is_binary(line)
            && !holds_cards(line)
            && hand::parse(line).is_err()
}

pub(super) fn is_number(word: &[u8]) -> bool {
    str::from_utf8(word.trim_ascii()).is_ok_and(|word| word.parse::<f64>().is_ok())
}
