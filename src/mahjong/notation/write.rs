//! Writes walls and hands.

use std::io::Write;

use super::format::{CONTEST_HONORS, CONTEST_SUITS};
use crate::{
    bulk::{Cases, Cursor, Error, Origin, SPELLING_ROOM, Summary},
    mahjong::{Counts, Hand, Suit, Tile, Wall, red::RedFives},
};

/// How tiles are written, one wall or hand on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum TileFormat {
    /// `1N 9B EH`
    Contest,
    /// `1m9p1z`
    Mpsz,
}

/// Writes each wall in order. Random walls in the contest's notation start with their count line.
pub fn write_walls(
    walls: Cases<'_, Wall>,
    format: TileFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    const WIDEST: usize = 3 * Wall::LEN + 1;
    match format {
        TileFormat::Contest => {
            let count_line = match walls.origin() {
                Origin::Random { cases, .. } => {
                    format!("{}\n", cases.end.saturating_sub(cases.start))
                }
                Origin::Inputs(_) => String::new(),
            };
            walls.write_each(&count_line, WIDEST, out, |_, wall, row| {
                let line = row.next::<WIDEST>();
                for (place, tile) in wall.tiles().iter().enumerate() {
                    line[3 * place..][..4].copy_from_slice(&CONTEST[tile.index()]);
                }
                line[WIDEST - 2] = b'\n';
                row.back_up();
            })
        }
        TileFormat::Mpsz => walls.write_each("", WIDEST, out, |_, wall, row| {
            let (names, _) = row.next::<{ 2 * Wall::LEN }>().as_chunks_mut();
            names.iter_mut().zip(wall.tiles()).for_each(|(name, tile)| *name = MPSZ[tile.index()]);
            row.write(b"\n");
        }),
    }
}

/// Writes each hand in order, its tiles sorted. The contest's notation has no red five and no drawn
/// tile, and writes them as any other.
pub fn write_hands(
    hands: Cases<'_, Hand>,
    format: TileFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    hands.write_each("", SPELLING_ROOM, out, |_, hand, row| {
        match format {
            TileFormat::Contest => contest(hand, row),
            TileFormat::Mpsz => mpsz(hand, row),
        }
        row.write(b"\n");
    })
}

/// `1N 2N 2N EH [7B 8B 9B]`
#[inline(always)]
fn contest(hand: &Hand, row: &mut Cursor<'_>) {
    spaced(hand.counts(), row);
    if hand.is_plain() {
        return;
    }
    for meld in hand.melds() {
        let [open, close] = meld.brackets();
        row.write(b" ");
        row.write(open.as_bytes());
        meld.tiles().for_each(|tile| row.write(&CONTEST[tile.index()][..3]));
        row.back_up();
        row.write(close.as_bytes());
    }
}

/// A hand as it prints.
#[inline(always)]
pub(in crate::mahjong) fn mpsz(hand: &Hand, row: &mut Cursor<'_>) {
    if hand.is_plain() {
        compact(hand.counts(), hand.red, row);
    } else {
        row.write(hand.to_string().as_bytes());
    }
}

/// `1N 2N 2N EH`
#[inline(always)]
fn spaced(counts: &Counts, row: &mut Cursor<'_>) {
    for tile in counts.kinds().iter() {
        let name = u128::from(u32::from_le_bytes(CONTEST[tile.index()]) & 0xff_ffff);
        let four_times = name * (1 | 1 << 24 | 1 << 48 | 1 << 72);
        row.put(&four_times.to_le_bytes(), 3 * u32::from(counts[tile]));
    }
    row.back_up();
}

/// `123m406p77z`
#[inline(always)]
pub(in crate::mahjong) fn compact(counts: &Counts, red: RedFives, row: &mut Cursor<'_>) {
    row.spell(|text| {
        let mut len = 0u8;
        for suit in Suit::ALL {
            let start = len;
            for (digit, &count) in (b'1'..).zip(&counts.in_suit(suit).0[..suit.len()]) {
                text[usize::from(len)..][..4].fill(digit);
                len += count;
            }
            text[usize::from(len)] = Suit::LETTERS[suit as usize];
            len += u8::from(len > start);
        }
        if red != RedFives::default() {
            redden(&mut text[..usize::from(len)], red);
        }
        len
    });
}

/// Turns the first fives of each suit into zeros.
#[inline(never)]
fn redden(mpsz: &mut [u8], red: RedFives) {
    for tiles in mpsz.split_inclusive_mut(u8::is_ascii_alphabetic) {
        let suit =
            Suit::ALL.into_iter().find(|&suit| tiles.ends_with(&[Suit::LETTERS[suit as usize]]));
        let fives = tiles.iter_mut().filter(|digit| **digit == b'0' + RedFives::NUMBER);
        fives.take(suit.map_or(0, |suit| red.of(suit)).into()).for_each(|five| *five = b'0');
    }
}

/// Each tile's name and a space. Any byte is in bounds, which saves a check.
static CONTEST: [[u8; 4]; 256] = {
    let mut names = [[0; 4]; 256];
    let mut index = 0;
    while index < Tile::KINDS {
        let (suit, number) = (Tile::ALL[index].suit(), Tile::ALL[index].number());
        let name =
            if suit.is_numbered() { b'0' + number } else { CONTEST_HONORS[number as usize - 1] };
        names[index] = [name, CONTEST_SUITS[suit as usize], b' ', b' '];
        index += 1;
    }
    names
};

static MPSZ: [[u8; 2]; 256] = {
    let mut names = [[0; 2]; 256];
    let mut index = 0;
    while index < Tile::KINDS {
        names[index] = [b'0' + Tile::ALL[index].number(), Tile::ALL[index].suit().letter() as u8];
        index += 1;
    }
    names
};
