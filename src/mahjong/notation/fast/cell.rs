//! One cell of a sheet, or one line, in plain mpsz: `123m406p11z+1z [789s]`.

use crate::{
    mahjong::{
        Counts, Hand, Indicators, Meld, MeldKind, Suit, Tile,
        red::{Face, RedFives},
    },
    symbols::Symbols,
};

/// A suit has a slot for each digit, one for its letter, and one for any other byte.
const SLOTS: usize = 16;
const LETTER: u8 = 10;
const OTHER: u8 = 11;
const NO_SUIT: u8 = 4 * SLOTS as u8;

/// For each byte: a mask for the first slot of the current suit, what then to add, and its own slot.
static STEPS: [[u8; 4]; 256] = {
    let (mut steps, mut index) = ([[0, NO_SUIT, OTHER, 0]; 256], 0);
    while index < 10 {
        steps[b'0' as usize + index] = [u8::MAX, 0, index as u8, 0];
        if index < Suit::ALL.len() {
            steps[Suit::LETTERS[index] as usize] = [0, (index * SLOTS) as u8, LETTER, 0];
        }
        index += 1;
    }
    steps[b' ' as usize] = [0, NO_SUIT, LETTER, 0];
    steps
};

/// Reads from the end, so that each digit's suit is known. Nothing branches on a byte.
#[inline(always)]
pub(in crate::mahjong::notation) fn counts(text: &[u8]) -> Option<(Counts, RedFives)> {
    let (mut slots, mut suit, mut needs_digit, mut lacks_digit) =
        ([0u8; 8 * SLOTS], NO_SUIT, false, false);
    for &byte in Some(text).filter(|text| text.len() < 200)?.iter().rev() {
        let [mask, first, slot, _] = STEPS[usize::from(byte)];
        lacks_digit |= needs_digit & (mask == 0);
        needs_digit = byte > b'9';
        suit = suit & mask | first;
        slots[usize::from(suit | slot) % (8 * SLOTS)] += 1;
    }
    let [m, p, s, z, rest] =
        [0, 1, 2, 3, 4].map(|suit| u128::from_le_bytes(slots.as_chunks().0[suit]));
    let slot = |slot: u8| 0xff << (8 * slot);
    if lacks_digit | needs_digit || rest & !slot(LETTER) | z & (slot(0) | slot(8) | slot(9)) != 0 {
        return None;
    }
    let red = RedFives([m as u8, p as u8, s as u8]);
    let nine = |suit: u128| (suit >> 8) % (1 << 72) + ((suit & 0xff) << 32);
    let [m, p, s, z] = [nine(m), nine(p), nine(s), nine(z)];
    let words = [m, m >> 64 | p << 8, p >> 56 | s << 16, s >> 48 | z << 24, z >> 40]
        .map(|word| word as u64);
    let is_small =
        words.iter().fold(0, |all, word| all | word) & u64::from_le_bytes([0xf8; 8]) == 0;
    Some((Counts::from_words(words).with(&Counts::EMPTY).filter(|_| is_small)?, red))
}

/// Tiles such as `4m9p`, each with its own letter.
#[inline(always)]
pub(in crate::mahjong::notation) fn indicators(text: &[u8]) -> Option<Indicators> {
    let (tiles, []) = text.as_chunks() else { return None };
    tiles.iter().try_fold(Indicators::default(), |all, &[digit, letter]| {
        all.with(face(digit, letter)?.tile)
    })
}

#[inline(always)]
pub(in crate::mahjong::notation) fn hand(mut text: &[u8]) -> Option<Hand> {
    let (mut melds, mut first_meld) = ([Meld::of(MeldKind::Triplet, Tile::ALL[0], 0); 4], 4usize);
    while let [.., b']' | b')'] = text {
        first_meld = first_meld.checked_sub(1)?;
        (text, melds[first_meld]) = last_meld(text)?;
    }
    let (tiles, drawn) = match *text {
        [ref tiles @ .., b'+', digit, letter] => (tiles, Some(face(digit, letter)?)),
        _ => (text, None),
    };
    let (mut counts, mut red) = counts(tiles).filter(|_| !tiles.is_empty())?;
    if let Some(drawn) = drawn {
        counts = counts.plus(Counts::one(drawn.tile));
        red.add(drawn);
    }
    let hand = Hand::new(counts).ok()?.with_details(red, drawn, &melds[first_meld..]).ok()?;
    hand.all_tiles().with(&Counts::EMPTY).map(|_| hand)
}

/// The text before the meld that ends it, and that meld. Its digits must be in order.
#[inline(always)]
fn last_meld(text: &[u8]) -> Option<(&[u8], Meld)> {
    let (before, digits, letter, four) = match text {
        [before @ .., b'[', a, b, c, letter, b']'] => (before, [*a, *b, *c, *c], *letter, None),
        [before @ .., b'[', a, b, c, d, letter, b']'] => {
            (before, [*a, *b, *c, *d], *letter, Some(MeldKind::OpenKan))
        }
        [before @ .., b'(', a, b, c, d, letter, b')'] => {
            (before, [*a, *b, *c, *d], *letter, Some(MeldKind::ConcealedKan))
        }
        _ => return None,
    };
    let [a, b, c, d] = [
        face(digits[0], letter)?,
        face(digits[1], letter)?,
        face(digits[2], letter)?,
        face(digits[3], letter)?,
    ];
    let kind = match [b, c, d].map(|face| face.tile.0.wrapping_sub(a.tile.0)) {
        [0, 0, 0] => four.unwrap_or(MeldKind::Triplet),
        [1, 2, _] if four.is_none() && a.tile.suit().is_numbered() => MeldKind::Run,
        _ => return None,
    };
    let red_fives =
        [a.is_red, b.is_red, c.is_red, d.is_red & four.is_some()].map(u8::from).iter().sum();
    Some((before.strip_suffix(b" ").unwrap_or(before), Meld::of(kind, a.tile, red_fives)))
}

#[inline(always)]
fn face(digit: u8, letter: u8) -> Option<Face> {
    static SUITS: Symbols = Symbols::new(&Suit::LETTERS);
    Face::of_digit(digit, SUITS.pick(letter, &Suit::ALL).filter(|_| letter.is_ascii_lowercase())?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mahjong::notation::{hand as general, tiles};

    /// `text`, and `text` with each byte changed or left out.
    fn variants(text: &str) -> impl Iterator<Item = Vec<u8>> {
        let changed = (0..text.len()).flat_map(move |at| {
            (0..=u8::MAX).map(Some).chain([None]).map(move |byte| {
                let mut text = Vec::from(text);
                text.splice(at..=at, byte);
                text
            })
        });
        [text.into()].into_iter().chain(changed)
    }

    #[test]
    fn it_takes_usual_cells_and_only_what_the_general_reader_does() {
        for cell in [
            "345m40677p67s+8s [340m]",
            "1z+1z (0555p) [777z][789s] [1111m]",
            "123m 406p 789s 1122z",
            "5m+0m",
            "4m9p0s",
        ] {
            assert!(
                hand(cell.as_bytes()).is_some() || indicators(cell.as_bytes()).is_some(),
                "{cell}"
            );
            for text in variants(cell) {
                hand(&text)
                    .into_iter()
                    .for_each(|hand| assert_eq!(Ok(hand), general::parse(&text, None)));
                counts(&text)
                    .into_iter()
                    .for_each(|(counts, _)| assert_eq!(Ok(counts), tiles::counts(&text, None)));
                indicators(&text)
                    .into_iter()
                    .for_each(|all| assert_eq!(Some(all), tiles::indicators(&text, None).ok()));
            }
        }
        assert!(counts("1".repeat(190).as_bytes()).is_none() && counts(b"1111m1m").is_none());
    }
}
