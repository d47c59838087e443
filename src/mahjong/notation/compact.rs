//! The fast path for hands such as `123m406p789s1122z`.
//!
//! A suit letter follows its digits, so the line is read backwards. Every byte bumps a counter: a
//! tile's, or one that stands for a letter or for a stranger. Nothing branches on the text.

use crate::mahjong::{Hand, Suit, Tile};

/// Fourteen tiles with a letter each, and CRLF.
const WINDOW: usize = 32;

const LETTER: u8 = 62;
const STRANGER: u8 = 63;

/// The state before any letter, and after a stranger.
const NO_SUIT: u8 = 4;

/// For each byte, the suit that it names, if it is a letter.
static SUITS: [u8; 256] = {
    let mut suits = [NO_SUIT; 256];
    let mut suit = 0;
    while suit < Suit::ALL.len() {
        suits[Suit::LETTERS[suit] as usize] = suit as u8;
        suit += 1;
    }
    suits
};

/// For each suit and byte, the counter to bump.
static COUNTERS: [[u8; 256]; 8] = {
    let mut counters = [[STRANGER; 256]; 8];
    let mut index = 0;
    while index < Tile::KINDS {
        let (suit, number) = (Tile::ALL[index].suit(), Tile::ALL[index].number());
        let counters = &mut counters[suit as usize];
        counters[(b'0' + number) as usize] = index as u8;
        counters[suit.letter() as usize] = LETTER;
        if number == super::RED_FIVE && suit.is_numbered() {
            counters[b'0' as usize] = index as u8;
        }
        index += 1;
    }
    counters
};

pub(super) fn parse(text: &[u8], hands: &mut Vec<Hand>, most: usize) -> usize {
    let mut taken = 0;
    for _ in 0..most.div_ceil(GROUP) {
        // Reading counters straight after bumping them would stall, so a few hands go in between.
        let mut group = [([0; 64], 0); GROUP];
        let (mut counted, mut end) = (0, taken);
        while counted < GROUP
            && let Some(len) = count_line(&text[end..], &mut group[counted].0)
        {
            end += len;
            group[counted].1 = end;
            counted += 1;
        }
        for (counters, end) in &group[..counted] {
            let counts = counters.first_chunk().filter(|_| counters[usize::from(STRANGER)] == 0);
            let Some(Ok(hand)) = counts.map(Hand::from_slots) else {
                return taken;
            };
            hands.push(hand);
            taken = *end;
        }
        if counted < GROUP {
            break;
        }
    }
    taken
}

const GROUP: usize = 8;

/// Gives the length of the line with its ending.
#[inline(always)]
fn count_line(text: &[u8], counters: &mut [u8; 64]) -> Option<usize> {
    let window = text.first_chunk::<WINDOW>()?;
    let end = memchr::memchr(b'\n', window)?;
    let line = window[..end].strip_suffix(b"\r").unwrap_or(&window[..end]);

    let (mut suit, mut letters) = (NO_SUIT, 0u32);
    for &byte in line.iter().rev() {
        let named = SUITS[usize::from(byte)];
        letters = letters << 1 | u32::from(named != NO_SUIT);
        suit = std::hint::select_unpredictable(named != NO_SUIT, named, suit);
        counters[usize::from(COUNTERS[usize::from(suit) % 8][usize::from(byte)]) % 64] += 1;
    }
    // Each letter needs a digit before it.
    (letters & (letters << 1 | 1) == 0).then_some(end + 1)
}
