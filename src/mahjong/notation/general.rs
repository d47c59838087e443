//! The reader that takes every spelling of a tile, and says what is wrong with the rest.

use std::{hint::select_unpredictable, ops::Range};

use super::{CONTEST_HONORS, CONTEST_SUITS, InputFormat, MJAI_HONORS, RED_FIVE, TileError};
use crate::{
    bulk::{Flaw, lines},
    mahjong::{Counts, Hand, Suit, Tile, Wall},
    symbols::Symbols,
};

type Result<T> = std::result::Result<T, Flaw<TileError>>;

static MPSZ_SUITS: Symbols = Symbols::new(&Suit::LETTERS);

/// Each function takes the line's notation, if that is named.
type Named = Option<InputFormat>;

pub(super) fn wall(line: &[u8], named: Named) -> Result<Wall> {
    let mut tiles = [Tile::ALL[0]; Wall::LEN];
    let mut found = 0;
    for_each_tile(line, named, |tile, _| {
        tiles[found % Wall::LEN] = tile;
        found += 1;
        Ok(())
    })?;
    let whole_line = |cause| Flaw::new(lines::all_words(line), cause);
    match found {
        Wall::LEN => Wall::new(tiles)
            .map_err(|cause| counts(line, named).err().unwrap_or_else(|| whole_line(cause))),
        ..Wall::LEN => Err(whole_line(TileError::TooFewTiles { found })),
        _ => Err(whole_line(TileError::TooManyTiles { found })),
    }
}

pub(super) fn hand(line: &[u8], named: Named) -> Result<Hand> {
    // A wall shows the loss of its letter case by a fifth copy, but a hand need not.
    if let Some(word) = memchr::memchr(b'w', line)
        .filter(|_| !line[lines::all_words(line)].contains(&b'W'))
        .and_then(|_| lines::words(line).find(|word| line[word.clone()] == *b"wh"))
    {
        return Err(Flaw::new(word, TileError::WestOrWhite));
    }
    Hand::new(counts(line, named)?).map_err(|cause| Flaw::new(lines::all_words(line), cause))
}

pub(super) fn counts(line: &[u8], named: Named) -> Result<Counts> {
    let mut counts = Counts::EMPTY;
    for_each_tile(line, named, |tile, span| {
        counts.add(tile).map_err(|cause| {
            let words = &line[lines::all_words(line)];
            let is_ambiguous = line[span.clone()].eq_ignore_ascii_case(b"wh");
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
        for part in word.split_inclusive(|letter| word.len() > 3 && letter.is_ascii_alphabetic()) {
            // The letters of a longer word are not honors.
            let named = (part.len() < word.len()).then_some(InputFormat::Mpsz);
            let _counted_up_to_the_flaw = for_each_tile(part, named, |_, _| {
                found += 1;
                Ok(())
            });
        }
    }
    found
}

#[inline(always)]
fn for_each_tile(
    line: &[u8],
    named: Named,
    mut visit: impl FnMut(Tile, Range<usize>) -> Result<()>,
) -> Result<()> {
    let is_contest = named.map_or_else(|| is_contest(line), |named| named == InputFormat::Contest);
    let takes_letters = named != Some(InputFormat::Mpsz);
    for word in lines::words(line) {
        let unknown = || Flaw::new(word.clone(), TileError::UnknownTile);
        match line[word.clone()] {
            ref name if is_contest => visit(contest_tile(name).ok_or_else(unknown)?, word)?,
            [letter] if takes_letters && !letter.is_ascii_digit() => {
                visit(mjai_honor(letter).ok_or_else(unknown)?, word)?
            }
            [digit @ b'1'..=b'9', letter @ b'a'..=b'z'] => {
                let suit = MPSZ_SUITS.pick(letter, &Suit::ALL);
                visit(
                    suit.and_then(|suit| Tile::new(suit, digit - b'0')).ok_or_else(unknown)?,
                    word,
                )?;
            }
            [b'5', _, b'r' | b'R'] if takes_letters => {
                mpsz_word(line, word.start..word.end - 1, &mut visit)?
            }
            _ => mpsz_word(line, word, &mut visit)?,
        }
    }
    Ok(())
}

/// Whether a line is in the contest's notation, or else in mpsz or mjai, which agree where they
/// overlap. The first few suit letters that only one side has take a vote, so that one mistyped
/// tile is reported as itself.
fn is_contest(line: &[u8]) -> bool {
    static LETTERS: Symbols = Symbols::new(b"nbhmpz");
    let suits = line
        .windows(2)
        .take_while(|two| two[0] != b'#')
        .filter(|two| two[0].is_ascii_alphanumeric());
    suits.filter_map(|two| LETTERS.pick(two[1], &[1, 1, 1, -1, -1, -1])).take(3).sum::<i8>() > 0
}

fn mjai_honor(letter: u8) -> Option<Tile> {
    static HONORS: Symbols = Symbols::new(&MJAI_HONORS);
    Tile::new(Suit::Honors, HONORS.pick(letter, &[1, 2, 3, 4, 5, 6, 7])?)
}

#[inline(always)]
fn contest_tile(word: &[u8]) -> Option<Tile> {
    static SUITS: Symbols = Symbols::new(&CONTEST_SUITS);
    static HONORS: Symbols = Symbols::new(&CONTEST_HONORS);
    let &[name, suit] = word else { return None };
    let suit = SUITS.pick(suit, &Suit::ALL)?;
    let honor = HONORS.pick(name, &[1, 2, 3, 4, 5, 6, 7]).unwrap_or(0);
    Tile::new(suit, select_unpredictable(suit.is_numbered(), name.wrapping_sub(b'0'), honor))
}

/// Reads groups such as `123m` or `0p`.
#[inline(always)]
fn mpsz_word(
    line: &[u8],
    mut word: Range<usize>,
    visit: &mut impl FnMut(Tile, Range<usize>) -> Result<()>,
) -> Result<()> {
    while !word.is_empty() {
        let digits = word.start
            ..word.start
                + line[word.clone()].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits.end == word.end {
            return Err(Flaw::new(digits, TileError::NoSuit));
        }
        let Some(suit) =
            MPSZ_SUITS.pick(line[digits.end], &Suit::ALL).filter(|_| !digits.is_empty())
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
