//! A wall on each line.

use super::{
    error::{Result, TileError},
    fast,
    format::InputFormat,
    numbers, sheet, tiles,
};
use crate::{
    bulk::{
        Batch, Spanned,
        source::{
            InputSyntax, TopLine,
            columns::{CaseField, Columns, Header, SheetRow},
            lines::LineSyntax,
            text,
        },
    },
    mahjong::{Tile, Wall},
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

    fn read_fast(&self, text: &mut &[u8], batch: &mut Batch<'_, Wall>) -> u64 {
        let level = batch.simd();
        batch.fill(|walls, most| {
            *text = &text[dispatch!(level, simd => fast::walls(simd, self.0, text, walls, most), else 0)..];
        })
    }
}

pub(super) struct WallColumns(CaseField);

impl Columns<WallLines> for WallColumns {
    type Group = ();
    const CASE: &str = "wall";
    const KNOWN: &str = "wall, or tile1 to tile136";

    fn find(header: &Header) -> Option<Self> {
        header
            .column(&[Self::CASE])
            .map(CaseField::One)
            .or_else(|| header.numbered("tile"))
            .map(Self)
    }

    fn knows(name: &str) -> bool {
        name == Self::CASE
    }

    fn is_id(cell: &[u8]) -> bool {
        sheet::is_id(cell)
    }

    #[inline(always)]
    fn field(&self, _: &SheetRow<'_>) -> &CaseField {
        &self.0
    }
}

impl InputSyntax for WallLines {
    type Columns = WallColumns;

    const ARRAY_WIDTHS: &[usize] = &[Wall::LEN];
    const ARRAY_RANGE: &str = "a tile is from 0 to 33";

    fn read_numbers(
        &self,
        rows: &mut &[u8],
        _width: usize,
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
            _ if tiles::count_tiles(line) >= NEARLY_A_CASE
                || lone_number(line).is_some()
                || numbers::are_numbers(line) =>
            {
                TopLine::BadCase
            }
            (Err(error), None) => TopLine::Title(error.boxed()),
        }
    }
}

/// The number of cases that a count line announces.
pub(super) fn count(line: &[u8]) -> Option<u64> {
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
}
