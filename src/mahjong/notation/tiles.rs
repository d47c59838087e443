//! The reader that takes every spelling of a tile, and says what is wrong with the rest.

use std::{hint::select_unpredictable, ops::Range};

use super::{
    error::{Result, TileError},
    format::{CONTEST_HONORS, CONTEST_SUITS, InputFormat, MJAI_HONORS},
    numbers,
};
use crate::{
    bulk::{Spanned, source::text},
    mahjong::{Counts, Indicators, Suit, Tile, Wall, WinError, red::Face},
    symbols::Symbols,
};

/// The line's notation if the user named one, or `None` to recognise it.
pub(super) type Named = Option<InputFormat>;

/// The notation of a `cell` beside a hand. It may be spelt even where the hands are numbers.
pub(super) fn beside(cell: &[u8], named: Named) -> Named {
    named.filter(|named| !named.is_numbers() || !cell.iter().any(u8::is_ascii_alphabetic))
}

pub(super) fn wall(line: &[u8], named: Named) -> Result<Wall> {
    let mut tiles = [Tile::ALL[0]; Wall::LEN];
    let mut found = 0;
    Line::new(line, named).for_each(0..line.len(), |face, _| {
        tiles[found % Wall::LEN] = face.tile;
        found += 1;
        Ok(())
    })?;
    let whole_line = |cause| Spanned::new(text::all_words(line), cause);
    match found {
        Wall::LEN => Wall::new(tiles)
            .map_err(|cause| counts(line, named).err().unwrap_or_else(|| whole_line(cause))),
        ..Wall::LEN => Err(whole_line(TileError::TooFewTiles { found })),
        _ => Err(whole_line(TileError::TooManyTiles { found })),
    }
}

pub(super) fn counts(text: &[u8], named: Named) -> Result<Counts> {
    let (line, mut counts) = (Line::new(text, named), Counts::EMPTY);
    line.for_each(0..text.len(), |face, span| line.add(&mut counts, face.tile, span))?;
    Ok(counts)
}

pub(super) fn indicators(
    text: &[u8],
    named: Named,
) -> std::result::Result<Indicators, Spanned<WinError>> {
    let mut all = Some(Indicators::default());
    let read = Line::new(text, named).for_each(0..text.len(), |face, _| {
        all = all.and_then(|all| all.with(face.tile));
        Ok(())
    });
    read.map_err(Spanned::widened)?;
    all.ok_or(Spanned::new(0..text.len(), WinError::TooManyIndicators))
}

/// A tile of an mjai event: `1m`, `5pr` or `E`.
#[inline]
pub(in crate::mahjong) fn mjai_face(name: &[u8]) -> Option<Face> {
    match *name {
        [letter] => mjai_honor(letter).map(Face::from),
        [digit, letter] => Face::of_digit(digit, mpsz_suit(letter)?),
        [b'5', letter, b'r'] => Face::of_digit(b'0', mpsz_suit(letter)?),
        _ => None,
    }
}

/// How many valid tiles a line has, whatever else it has.
pub(super) fn count_tiles(line: &[u8]) -> usize {
    let mut found = 0;
    let words = text::words(line).flat_map(|word| line[word].split(|byte| b"()+".contains(byte)));
    for word in words {
        // An mpsz word can be a whole wall, and is tried a group at a time.
        for part in word.split_inclusive(|letter| word.len() > 3 && letter.is_ascii_alphabetic()) {
            // The letters of a longer word are not honors.
            let named = (part.len() < word.len()).then_some(InputFormat::Mpsz);
            let _counted_up_to_the_error =
                Line::new(part, named).for_each(0..part.len(), |_, _| {
                    found += 1;
                    Ok(())
                });
        }
    }
    found
}

/// A line, and how its tiles are spelt.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    text: &'t [u8],
    is_contest: bool,
    takes_letters: bool,
    /// The numeric notation, if the tiles are numbers.
    numbers: Named,
}

impl<'t> Line<'t> {
    pub(super) fn new(text: &'t [u8], named: Named) -> Self {
        let is_contest =
            named.map_or_else(|| is_contest(text), |named| named == InputFormat::Contest);
        Self {
            text,
            is_contest,
            takes_letters: named != Some(InputFormat::Mpsz),
            numbers: named.filter(|named| named.is_numbers()),
        }
    }

    /// Adds the tile at `span` to `counts`.
    #[inline(always)]
    pub(super) fn add(self, counts: &mut Counts, tile: Tile, span: Range<usize>) -> Result<()> {
        counts.add(tile).map_err(|cause| {
            let words = &self.text[text::all_words(self.text)];
            let is_ambiguous = self.text[span.clone()].eq_ignore_ascii_case(b"wh");
            let is_one_case = !words.iter().any(u8::is_ascii_lowercase)
                || !words.iter().any(u8::is_ascii_uppercase);
            Spanned::new(
                span,
                if is_ambiguous && is_one_case { TileError::WestOrWhite } else { cause },
            )
        })
    }

    /// Visits each tile in a `part` of the line, with its span.
    #[inline(always)]
    pub(super) fn for_each(
        self,
        part: Range<usize>,
        mut visit: impl FnMut(Face, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        if let Some(format) = self.numbers {
            return numbers::for_each((self.text, part), format, &mut visit);
        }
        self.for_each_spelt(part, visit).map_err(|error| match numbers::are_numbers(self.text) {
            true => Spanned::new(text::all_words(self.text), TileError::Numbers),
            false => error,
        })
    }

    #[inline(always)]
    fn for_each_spelt(
        self,
        part: Range<usize>,
        mut visit: impl FnMut(Face, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        for word in text::words(&self.text[part.clone()]) {
            let word = part.start + word.start..part.start + word.end;
            let unknown = || Spanned::new(word.clone(), TileError::UnknownTile);
            let face = match self.text[word.clone()] {
                ref name if self.is_contest => contest_tile(name).map(Face::from),
                [letter] if self.takes_letters && !letter.is_ascii_digit() => {
                    mjai_honor(letter).map(Face::from)
                }
                [digit @ b'0'..=b'9', letter @ b'a'..=b'z'] => {
                    mpsz_suit(letter).and_then(|suit| Face::of_digit(digit, suit))
                }
                [b'5', letter, b'r' | b'R'] if self.takes_letters => {
                    mpsz_suit(letter).and_then(|suit| Face::of_digit(b'0', suit))
                }
                _ => {
                    self.compact_word(word, &mut visit)?;
                    continue;
                }
            };
            visit(face.ok_or_else(unknown)?, word)?;
        }
        Ok(())
    }

    /// Reads groups such as `123m`, `0p` or `4r56s`, and tiles that are one character each.
    #[inline(always)]
    fn compact_word(
        self,
        mut word: Range<usize>,
        visit: &mut impl FnMut(Face, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let text = &self.text[..word.end];
        let is_red_mark = |at: usize| matches!(text[at..], [b'r' | b'R', b'5', ..]);
        while !word.is_empty() {
            if let Some((tile, len)) = character_tile(&text[word.start..]) {
                visit(tile.into(), word.start..word.start + len)?;
                word.start += len;
                continue;
            }
            let letter = word.clone().find(|&at| !text[at].is_ascii_digit() && !is_red_mark(at));
            let letter = letter.ok_or(Spanned::new(word.clone(), TileError::NoSuit))?;
            let digits = word.start..letter;
            let Some(suit) = mpsz_suit(text[letter]).filter(|_| !digits.is_empty()) else {
                let letters =
                    text[letter..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                return Err(Spanned::new(digits.start..letter + letters, TileError::UnknownTile));
            };
            word.start = letter + 1;
            for at in digits.clone().filter(|&at| !is_red_mark(at)) {
                let digit = if at > digits.start && is_red_mark(at - 1) { b'0' } else { text[at] };
                let face = Face::of_digit(digit, suit)
                    .ok_or(Spanned::new(at..word.start, TileError::UnknownTile))?;
                visit(face, at..word.start)?;
            }
        }
        Ok(())
    }
}

/// Whether a line is in the contest's notation, or else in mpsz or mjai, which agree where they
/// overlap. The first few suit letters that only one side has take a vote, so that one mistyped
/// tile is reported as itself.
fn is_contest(line: &[u8]) -> bool {
    let vote = |two: &[u8]| match (two[0], two[1].to_ascii_lowercase()) {
        (first, _) if !first.is_ascii_alphanumeric() => None,
        (b'0'..=b'9', b'h') | (_, b'm' | b'p' | b'z') => Some(-1),
        (_, b'n' | b'b' | b'h') => Some(1),
        _ => None,
    };
    line.windows(2).take_while(|two| two[0] != b'#').filter_map(vote).take(3).sum::<i8>() > 0
}

/// Some write `h` for the honors.
#[inline(always)]
fn mpsz_suit(letter: u8) -> Option<Suit> {
    static SUITS: Symbols = Symbols::new(&Suit::LETTERS);
    SUITS.pick(letter, &Suit::ALL).or(letter.eq_ignore_ascii_case(&b'h').then_some(Suit::Honors))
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

/// The kanji honor or Unicode tile that `text` starts with, and the bytes that it takes.
#[inline(always)]
fn character_tile(text: &[u8]) -> Option<(Tile, usize)> {
    let start = Some(&text[..text.len().min(7)])
        .filter(|start| !start.first().is_some_and(u8::is_ascii))?;
    let mut characters = start.utf8_chunks().next()?.valid().chars();
    let character = characters.next()?;
    let from = |first: char| (u32::from(character) - u32::from(first)) as u8 + 1;
    let (suit, number) = match character {
        '東' | '东' | '🀀' => (Suit::Honors, 1),
        '南' | '🀁' => (Suit::Honors, 2),
        '西' | '🀂' => (Suit::Honors, 3),
        '北' | '🀃' => (Suit::Honors, 4),
        '白' | '🀆' => (Suit::Honors, 5),
        '發' | '発' | '发' | '🀅' => (Suit::Honors, 6),
        '中' | '🀄' => (Suit::Honors, 7),
        '🀇'..='🀏' => (Suit::Characters, from('🀇')),
        '🀐'..='🀘' => (Suit::Bamboo, from('🀐')),
        '🀙'..='🀡' => (Suit::Circles, from('🀙')),
        _ => return None,
    };
    // A mark may follow that asks for an emoji, or for none.
    let mark = characters.next().filter(|mark| matches!(mark, '\u{fe0e}' | '\u{fe0f}'));
    Some((Tile::new(suit, number)?, character.len_utf8() + mark.map_or(0, char::len_utf8)))
}
