//! The fast path for hands such as `123m406p789s1122z`.
//!
//! A suit letter follows its digits, so the line is read backwards. Every byte bumps a counter: a
//! tile's, or one for what is no tile, or one for strangers. Nothing branches on the text.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::{
    mahjong::{Hand, Suit, Tile},
    simd::{Marks, Positions},
};

/// Room for fourteen tiles with a letter and a space each.
const LONGEST: usize = 48;

const NO_TILE: u8 = 62;
const STRANGER: u8 = 63;

/// The state before any letter, and after a separator.
const NO_SUIT: u8 = 4;
const SAME_SUIT: u8 = 8;

const SEPARATORS: &[u8] = b" ,;\t\"";

/// For each byte, the suit of the digits before it.
static SUITS: [u8; 256] = {
    let mut suits = [SAME_SUIT; 256];
    let mut index = 0;
    while index < SEPARATORS.len() {
        suits[SEPARATORS[index] as usize] = NO_SUIT;
        if index < Suit::ALL.len() {
            suits[Suit::LETTERS[index] as usize] = index as u8;
            suits[Suit::LETTERS[index].to_ascii_uppercase() as usize] = index as u8;
        }
        index += 1;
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
        counters[suit.letter() as usize] = NO_TILE;
        counters[suit.letter().to_ascii_uppercase() as usize] = NO_TILE;
        if number == super::RED_FIVE && suit.is_numbered() {
            counters[b'0' as usize] = index as u8;
        }
        index += 1;
    }
    index = 0;
    while index < SEPARATORS.len() {
        counters[NO_SUIT as usize][SEPARATORS[index] as usize] = NO_TILE;
        index += 1;
    }
    counters
};

pub(super) fn parse(text: &[u8], hands: &mut Vec<Hand>, most: usize) -> usize {
    let mut line_ends = Positions::<LineFeeds>::new(&text[..text.len().min(most * LONGEST)]);
    let mut taken = 0;
    for _ in 0..most.div_ceil(GROUP) {
        // Reading counters straight after bumping them would stall, so a few hands go in between.
        let mut group = [([0; 64], 0); GROUP];
        let (mut counted, mut end) = (0, taken);
        while counted < GROUP
            && let Some(line_end) = line_ends.next()
            && count_line(&text[end..line_end], &mut group[counted].0)
        {
            end = line_end + 1;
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

struct LineFeeds;

impl Marks for LineFeeds {
    #[inline(always)]
    fn wanted<S: Simd>(bytes: u8x64<S>, _: u8x64<S>) -> mask8x64<S> {
        bytes.simd_eq(b'\n')
    }
}

/// Says whether the line is this reader's, as far as the counters don't.
#[inline(always)]
fn count_line(line: &[u8], counters: &mut [u8; 64]) -> bool {
    if line.len() >= LONGEST {
        return false;
    }
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let (mut suit, mut letters, mut digits) = (NO_SUIT, 0u64, 0u64);
    for &byte in line.iter().rev() {
        let named = SUITS[usize::from(byte)];
        letters = 2 * letters + u64::from(named < NO_SUIT);
        digits = 2 * digits + u64::from(named == SAME_SUIT);
        suit = std::hint::select_unpredictable(named == SAME_SUIT, suit, named);
        counters[usize::from(COUNTERS[usize::from(suit) % 8][usize::from(byte)]) % 64] += 1;
    }
    // Each letter needs a digit before it.
    letters & !(digits << 1) == 0
}
