//! The reader that takes every spelling of a tile, and says what is wrong with the rest.

use std::{hint::select_unpredictable, ops::Range};

use super::{CONTEST_HONORS, CONTEST_SUITS, RED_FIVE, TileError};
use crate::{
    bulk::{Flaw, lines},
    mahjong::{Counts, Hand, Suit, Tile, Wall},
    symbols::Symbols,
};

type Result<T> = std::result::Result<T, Flaw<TileError>>;

pub(super) fn wall(line: &[u8]) -> Result<Wall> {
    let mut tiles = [Tile::ALL[0]; Wall::LEN];
    let mut found = 0;
    for_each_tile(line, |tile, _| {
        tiles[found % Wall::LEN] = tile;
        found += 1;
        Ok(())
    })?;
    let whole_line = |cause| Flaw::new(lines::all_words(line), cause);
    match found {
        Wall::LEN => Wall::new(tiles)
            .map_err(|cause| counts(line).err().unwrap_or_else(|| whole_line(cause))),
        ..Wall::LEN => Err(whole_line(TileError::TooFewTiles { found })),
        _ => Err(whole_line(TileError::TooManyTiles { found })),
    }
}

pub(super) fn hand(line: &[u8]) -> Result<Hand> {
    Hand::new(counts(line)?).map_err(|cause| Flaw::new(lines::all_words(line), cause))
}

pub(super) fn counts(line: &[u8]) -> Result<Counts> {
    let mut counts = Counts::EMPTY;
    for_each_tile(line, |tile, span| {
        counts.add(tile).map_err(|cause| {
            let words = &line[lines::all_words(line)];
            let is_ambiguous = line[span.start].eq_ignore_ascii_case(&b'w');
            let is_one_case = !words.iter().any(u8::is_ascii_lowercase)
                || !words.iter().any(u8::is_ascii_uppercase);
            Flaw::new(
                span,
                if is_ambiguous && is_one_case { TileError::WestOrWhite } else { cause },
            )
        })
    })?;
    Ok(counts)
}

/// How many valid tiles a line has, whatever else it has.
pub(super) fn count_tiles(line: &[u8]) -> usize {
    let mut found = 0;
    for word in lines::words(line).map(|word| &line[word]) {
        // An mpsz word can be a whole wall, and is tried a group at a time.
        for part in word.split_inclusive(|letter| word.len() > 2 && letter.is_ascii_alphabetic()) {
            let _counted_up_to_the_flaw = for_each_tile(part, |_, _| {
                found += 1;
                Ok(())
            });
        }
    }
    found
}

fn for_each_tile(
    line: &[u8],
    mut visit: impl FnMut(Tile, Range<usize>) -> Result<()>,
) -> Result<()> {
    let is_contest = is_contest(line);
    for word in lines::words(line) {
        if is_contest {
            let tile = contest_tile(&line[word.clone()])
                .ok_or_else(|| Flaw::new(word.clone(), TileError::UnknownTile))?;
            visit(tile, word)?;
        } else {
            mpsz_word(line, word, &mut visit)?;
        }
    }
    Ok(())
}

/// Whether a line is in the contest's notation or in mpsz. The first few letters that only one of
/// them has take a vote, so that one mistyped tile is reported as itself.
fn is_contest(line: &[u8]) -> bool {
    static LETTERS: Symbols = Symbols::new(b"nbhmpz");
    let data = line.iter().take_while(|&&byte| byte != b'#');
    data.filter_map(|&byte| LETTERS.pick(byte, &[1, 1, 1, -1, -1, -1])).take(3).sum::<i8>() > 0
}

fn contest_tile(word: &[u8]) -> Option<Tile> {
    static SUITS: Symbols = Symbols::new(&CONTEST_SUITS);
    static HONORS: Symbols = Symbols::new(&CONTEST_HONORS);
    let &[name, suit] = word else { return None };
    let suit = SUITS.pick(suit, &Suit::ALL)?;
    let honor = HONORS.pick(name, &[1, 2, 3, 4, 5, 6, 7]).unwrap_or(0);
    Tile::new(suit, select_unpredictable(suit.is_numbered(), name.wrapping_sub(b'0'), honor))
}

/// Reads groups such as `123m` or `0p`.
fn mpsz_word(
    line: &[u8],
    mut word: Range<usize>,
    visit: &mut impl FnMut(Tile, Range<usize>) -> Result<()>,
) -> Result<()> {
    static SUITS: Symbols = Symbols::new(&Suit::LETTERS);
    while !word.is_empty() {
        let digits = word.start
            ..word.start
                + line[word.clone()].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits.end == word.end {
            return Err(Flaw::new(digits, TileError::NoSuit));
        }
        let Some(suit) = SUITS.pick(line[digits.end], &Suit::ALL).filter(|_| !digits.is_empty())
        else {
            let letters =
                line[digits.end..word.end].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            return Err(Flaw::new(digits.start..digits.end + letters, TileError::UnknownTile));
        };
        word.start = digits.end + 1;
        for at in digits {
            let number =
                if line[at] == b'0' && suit.is_numbered() { RED_FIVE } else { line[at] - b'0' };
            let tile =
                Tile::new(suit, number).ok_or(Flaw::new(at..word.start, TileError::UnknownTile))?;
            visit(tile, at..word.start)?;
        }
    }
    Ok(())
}
