//! Writes walls and hands.

use std::io::Write;

use super::{
    Mpsz,
    format::{CONTEST_HONORS, CONTEST_SUITS},
};
use crate::{
    bulk::{Cases, Cursor, Error, Origin, ROOM_FOR_A_CASE, Render, Summary},
    mahjong::{Counts, Hand, Tile, Wall},
};

/// How tiles are written, one wall or hand on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum TileFormat {
    /// `1N 9B EH`
    Contest,
    /// `1m9p1z`
    Mpsz,
}

/// Writes each wall in order. Random walls in the contest's notation start with their count line.
///
/// # Errors
/// If `out` fails, and at the first input that can't be read or is invalid.
pub fn write_walls(
    walls: Cases<'_, Wall>,
    format: TileFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    match format {
        TileFormat::Contest => {
            let count_line = match walls.origin() {
                Origin::Random { cases, .. } => {
                    format!("{}\n", cases.end.saturating_sub(cases.start))
                }
                Origin::Inputs(_) => String::new(),
            };
            walls.write_each((&count_line, ROOM_FOR_A_CASE), out, |_, wall, row| {
                const LEN: usize = 3 * Wall::LEN;
                let line = row.next::<{ LEN + 1 }>();
                for (index, tile) in wall.tiles().iter().enumerate() {
                    line[3 * index..][..4].copy_from_slice(&CONTEST[tile.index()]);
                }
                line[LEN - 1] = b'\n';
                row.back_up();
            })
        }
        TileFormat::Mpsz => walls.write_each(("", ROOM_FOR_A_CASE), out, |_, wall, row| {
            wall.tiles().render(row);
            row.write(b"\n");
        }),
    }
}

/// Writes each hand in order, its tiles sorted. The contest's notation has no red five and no drawn
/// tile, and writes them as any other.
///
/// # Errors
/// If `out` fails, and at the first input that can't be read or is invalid.
pub fn write_hands(
    hands: Cases<'_, Hand>,
    format: TileFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    hands.write_each(("", ROOM_FOR_A_CASE), out, |_, hand, row| {
        match format {
            TileFormat::Contest => contest(hand, row),
            TileFormat::Mpsz => Mpsz::from(hand).render(row),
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

impl Render for [Tile; Wall::LEN] {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        let (names, _) = text.next::<{ 2 * Wall::LEN }>().as_chunks_mut();
        names.iter_mut().zip(self).for_each(|(name, tile)| *name = MPSZ[tile.index()]);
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
