//! A wall or a hand on each line.

use super::{InputFormat, NEARLY_A_CASE, TileError, fast, general};
use crate::{
    SimdLevel,
    bulk::{Flaw, LineNotation, lines},
    mahjong::{Hand, Wall},
    simd::dispatch,
};

#[derive(Clone)]
pub(super) struct WallLines(pub Option<InputFormat>);

impl LineNotation for WallLines {
    type Case = Wall;
    type Error = TileError;

    const COLUMN: &str = "wall";

    fn parse(&self, line: &[u8]) -> Result<Wall, Flaw<TileError>> {
        general::wall(line, self.0).map_err(|flaw| match lone_number(line) {
            Some(_) => Flaw::new(lines::all_words(line), TileError::StrayCount),
            None => flaw,
        })
    }

    fn parse_usual(
        &self,
        level: SimdLevel,
        text: &[u8],
        walls: &mut Vec<Wall>,
        most: usize,
    ) -> usize {
        dispatch!(level, simd => fast::walls(simd, self.0, text, walls, most), else 0)
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        general::count_tiles(line) >= NEARLY_A_CASE || lone_number(line).is_some()
    }

    fn count(&self, line: &[u8]) -> Option<u64> {
        lone_number(line)?.replace('_', "").parse().ok()
    }
}

#[derive(Clone)]
pub(super) struct HandLines(pub Option<InputFormat>);

impl LineNotation for HandLines {
    type Case = Hand;
    type Error = TileError;

    const COLUMN: &str = "hand";
    const LONE_NUMBER_IS_A_BAD_CASE: bool = true;

    fn parse(&self, line: &[u8]) -> Result<Hand, Flaw<TileError>> {
        general::hand(line, self.0)
    }

    fn parse_usual(
        &self,
        level: SimdLevel,
        text: &[u8],
        hands: &mut Vec<Hand>,
        most: usize,
    ) -> usize {
        dispatch!(level, simd => fast::hands(simd, self.0, text, hands, most), else 0)
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        // A hand can be a single tile, so one bad tile is a bad hand.
        let is_like_tiles = |word: &[u8]| {
            word[0].is_ascii_digit() && word.iter().all(|byte| b"0123456789mpsz".contains(byte))
        };
        general::count_tiles(line) >= NEARLY_A_CASE
            || lines::words(line).all(|word| is_like_tiles(&line[word]))
    }

    fn count(&self, line: &[u8]) -> Option<u64> {
        // So many digits are a hand that has lost its suit letter.
        WallLines(self.0).count(line).filter(|&count| count < 1_000_000_000)
    }
}

fn lone_number(line: &[u8]) -> Option<&str> {
    let words = &line[lines::all_words(line)];
    str::from_utf8(words)
        .ok()
        .filter(|_| words.iter().all(|&byte| byte.is_ascii_digit() || byte == b'_'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{bulk::testing::check_fast_path, mahjong::Tile};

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
            ["123m406p789s11227z", "1111m2222p3333s11z", "9s8s7s7z1m2m3m444p", "12M 33Z", "1z"],
            ["1N 2N 3N 9B 9B 1S 4S EH SH WH NH wH gH rH", "1S 1S", "WH wH", "9N 9N 9N 9N", "1B 2B"],
            ["1m 2m 3m 5pr 5p 9s 9s E S W N P F C", "5sr 5s", "E E", "1z 7z 0m 1p", "C 9m"],
        ] {
            let lines = hands.repeat(3).into_iter().map(String::from).collect::<Vec<_>>();
            check_fast_path(&HandLines(None), &lines, &["\n"]);
        }
    }
}
