//! A wall or a hand on each line.

use super::{
    error::{Result, TileError},
    fast,
    format::InputFormat,
    hand,
    sheet::{HasColumn, TileColumns},
    tiles,
};
use crate::{
    bulk::{
        Batch, Spanned,
        source::{Game, TopLine, lines::LineSyntax, text},
    },
    mahjong::{Hand, Tile, Wall},
    simd::dispatch,
};

/// A line with this many valid tiles is no title.
pub(super) const NEARLY_A_CASE: usize = 3;

#[derive(Clone)]
pub(super) struct WallLines(pub Option<InputFormat>);

impl WallLines {
    fn parse(&self, line: &[u8]) -> Result<Wall> {
        tiles::wall(line, self.0).map_err(|error| match lone_number(line) {
            Some(_) => Spanned::new(text::all_words(line), TileError::StrayCount),
            None => error,
        })
    }
}

impl LineSyntax for WallLines {
    type Case = Wall;
    type Error = TileError;

    fn read_line(&self, line: &[u8], batch: &mut Batch<'_, Wall>) -> Result<()> {
        self.parse(line).map(|wall| batch.push(wall))
    }

    fn read_usual(&self, text: &mut &[u8], batch: &mut Batch<'_, Wall>) -> u64 {
        let level = batch.simd();
        batch.fill(|walls, most| {
            *text = &text[dispatch!(level, simd => fast::walls(simd, self.0, text, walls, most), else 0)..];
        })
    }
}

impl HasColumn for WallLines {
    const COLUMN: &str = "wall";
    const KNOWN: &str = "wall, or tile1 to tile136";
}

impl Game for WallLines {
    type Columns = TileColumns;

    const ARRAY_WIDTH: usize = Wall::LEN;
    const ARRAY_RANGE: &str = "a tile is from 0 to 33";

    fn read_numbers(
        &self,
        rows: &mut &[u8],
        batch: &mut Batch<'_, Wall>,
    ) -> std::result::Result<(), TileError> {
        dispatch!(batch.simd(), simd => batch.fill_from(rows, #[inline(always)] |kinds: &[u8; Wall::LEN]| {
            if usize::from(kinds.iter().fold(0, |most, &kind| kind.max(most))) >= Tile::KINDS {
                return Err(TileError::UnknownTile);
            }
            Wall::from_kinds(simd, kinds).ok_or(TileError::FifthCopy)
        }))
    }

    fn top_line(&self, line: &[u8]) -> TopLine<Wall> {
        match (self.parse(line), count(line)) {
            (Ok(_), _) => TopLine::Case,
            (_, Some(count)) => TopLine::Count(count, None),
            _ if tiles::count_tiles(line) >= NEARLY_A_CASE || lone_number(line).is_some() => {
                TopLine::BadCase
            }
            (Err(error), None) => TopLine::Title(error.boxed()),
        }
    }
}

#[derive(Clone)]
pub(super) struct HandLines(pub Option<InputFormat>);

impl LineSyntax for HandLines {
    type Case = Hand;
    type Error = TileError;

    fn read_line(&self, line: &[u8], batch: &mut Batch<'_, Hand>) -> Result<()> {
        hand::parse(line, self.0).map(|hand| batch.push(hand))
    }

    fn read_usual(&self, text: &mut &[u8], batch: &mut Batch<'_, Hand>) -> u64 {
        let level = batch.simd();
        batch.fill(|hands, most| {
            *text = &text[dispatch!(level, simd => fast::hands(simd, self.0, text, hands, most), else 0)..];
        })
    }

    fn only_words(&self, lines: &[u8]) -> usize {
        hand::before_melds(lines)
    }
}

impl HasColumn for HandLines {
    const COLUMN: &str = "hand";
    const KNOWN: &str = "hand, or tile1 to tile14";
}

impl Game for HandLines {
    type Columns = TileColumns;

    const ARRAY_WIDTH: usize = Tile::KINDS;
    const ARRAY_RANGE: &str = "a count is from 0 to 4";

    fn read_numbers(
        &self,
        rows: &mut &[u8],
        batch: &mut Batch<'_, Hand>,
    ) -> std::result::Result<(), TileError> {
        dispatch!(batch.simd(), _simd => batch.fill_from(rows, Hand::from_slots))
    }

    fn top_line(&self, line: &[u8]) -> TopLine<Hand> {
        let Err(error) = hand::parse(line, self.0) else { return TopLine::Case };
        // A hand can be a single tile, so one bad tile is a bad hand.
        let is_like_tiles = |word: &[u8]| {
            word[0].is_ascii_digit() && word.iter().all(|byte| b"0123456789mpsz".contains(byte))
        };
        let is_nearly_a_hand = || {
            tiles::count_tiles(line) >= NEARLY_A_CASE
                || text::words(line).all(|word| is_like_tiles(&line[word]))
        };
        // More digits are a hand that has lost its suit letter, and so are fewer if no hand follows.
        match count(line).filter(|&count| count < 1_000_000_000) {
            Some(count) => TopLine::Count(count, Some(error.boxed()).filter(|_| count > 0)),
            None if is_nearly_a_hand() => TopLine::BadCase,
            None => TopLine::Title(error.boxed()),
        }
    }
}

/// The number of cases that a count line announces.
fn count(line: &[u8]) -> Option<u64> {
    lone_number(line)?.replace('_', "").parse().ok()
}

fn lone_number(line: &[u8]) -> Option<&str> {
    let words = &line[text::all_words(line)];
    str::from_utf8(words)
        .ok()
        .filter(|_| words.iter().all(|&byte| byte.is_ascii_digit() || byte == b'_'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulk::source::lines::testing::check_fast_path;

    fn contest_walls() -> impl Iterator<Item = String> {
        include_str!("../../../tests/cases/mahjong-rare.txt")
            .lines()
            .skip(1)
            .take(10)
            .map(String::from)
    }

    #[test]
    fn the_contest_fast_path_agrees_with_the_general_reader() {
        check_fast_path(&WallLines(None), &contest_walls().collect::<Vec<_>>(), &["\n", "\r\n"]);
    }

    #[test]
    fn the_mpsz_fast_path_agrees_with_the_general_reader() {
        let mpsz = contest_walls()
            .map(|line| line.parse::<Wall>().unwrap().to_string().replacen("5p", "0p", 1));
        check_fast_path(&WallLines(None), &mpsz.collect::<Vec<_>>(), &["\n", "\r\n"]);
    }

    #[test]
    fn the_mjai_fast_path_agrees_with_the_general_reader() {
        let honors = ["E", "S", "W", "N", "P", "F", "C"];
        let name = |tile: &Tile| {
            honors.get(tile.index().wrapping_sub(27)).map_or(tile.to_string(), |&name| name.into())
        };
        let mjai = contest_walls().map(|line| {
            line.parse::<Wall>()
                .unwrap()
                .tiles()
                .each_ref()
                .map(name)
                .join(" ")
                .replacen("5p", "5pr", 1)
        });
        check_fast_path(&WallLines(None), &mjai.collect::<Vec<_>>(), &["\n"]);
    }

    #[test]
    fn the_fast_paths_for_hands_agree_with_the_general_reader() {
        for hands in [
            [
                "123m406p789s11227z",
                "1111m2222p3333s11z",
                "9s8s7s7z1m2m3m444p",
                "12M 33Z",
                "0055m7h",
            ],
            ["1N 2N 3N 9B 9B 1S 4S EH SH WH NH wH gH rH", "1S 1S", "WH wH", "9N 9N 9N 9N", "1B 2B"],
            ["1m 2m 3m 5pr 5p 9s 9s E S W N P F C", "5sr 5s", "E E", "1z 7z 0m 1p", "C 9m"],
        ] {
            let lines = hands.repeat(3).into_iter().map(String::from).collect::<Vec<_>>();
            check_fast_path(&HandLines(None), &lines, &["\n"]);
        }
    }
}
