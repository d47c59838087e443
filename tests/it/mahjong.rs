use std::collections::HashSet;

use handmill::{
    SimdLevel,
    bulk::{Input, RowFormat},
    mahjong::{self, Counts, Tile, TileError, Wall},
};
use proptest::prelude::*;

use crate::{case, naive::mahjong as naive, rng, seeded};

fn rows(text: &str, format: RowFormat, level: SimdLevel) -> String {
    let mut out = Vec::new();
    let walls = mahjong::read_walls([Input::bytes("walls", text.as_bytes())]).simd(level);
    mahjong::write_plays(walls, format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn counts(mpsz: &str) -> Counts {
    let groups = mpsz.split_inclusive(char::is_alphabetic).map(str::as_bytes);
    let tiles = groups.flat_map(|group| {
        let (&suit, digits) = group.split_last().unwrap();
        let first = 9 * b"mpsz".iter().position(|&letter| letter == suit).unwrap();
        digits.iter().map(move |digit| Tile::ALL[first + usize::from(digit - b'1')])
    });
    Counts::from_tiles(tiles).unwrap()
}

#[test]
fn known_cases_give_their_answers_at_every_level() {
    for name in ["mahjong-sample", "mahjong-rare"] {
        for level in SimdLevel::supported() {
            assert_eq!(
                rows(&case(&format!("{name}.txt")), RowFormat::Text, level),
                case(&format!("{name}.expected")),
                "{level}"
            );
        }
    }
}

#[test]
fn skewed_walls_get_the_rows_of_a_turn_by_turn_search() {
    let mut rng = rng(2);
    let walls: Vec<_> = (0..1200).map(|_| naive::skewed_wall(&mut rng)).collect();
    let wins: Vec<_> = walls.iter().map(|wall| naive::play(wall)).collect();
    let turns: HashSet<_> = wins.iter().map(|win| win.as_ref().map(|win| win.1)).collect();
    let forms: HashSet<_> = wins.iter().flatten().map(|win| &win.2).collect();
    assert!(turns.len() == 22 && forms.len() >= 4, "the walls are varied: {turns:?} {forms:?}");

    let expected: String =
        walls.iter().zip(1..).map(|(wall, case)| format!("{case}{}\n", naive::row(wall))).collect();
    for spell in [naive::contest_line, naive::mpsz_line] {
        let text: String = walls.iter().map(|wall| spell(wall) + "\n").collect();
        for level in SimdLevel::supported() {
            assert_eq!(
                rows(&text, RowFormat::Csv, level),
                format!("case,seat,turn,forms\n{expected}"),
                "{level}"
            );
        }
    }
    for (wall, win) in walls.iter().zip(wins) {
        let found = naive::mpsz_line(wall).parse::<Wall>().unwrap().play();
        assert_eq!(
            found.map(|win| (win.seat as usize, win.turn.get().into(), win.forms.to_string())),
            win
        );
    }
}

#[test]
fn each_form_and_its_near_misses() {
    for (tiles, forms) in [
        ("123m456p789s11122z", "standard"),
        ("123m456p789s12344z", ""),
        ("189m456p789s11122z", ""),
        ("89m1456p789s11122z", ""),
        ("112233m445566p77z", "standard+seven-pairs"),
        ("1199m1199p1199s11z", "seven-pairs"),
        ("1111m1199p1199s11z", ""),
        ("119m19p19s1234567z", "thirteen-orphans"),
        ("19m19p19s12345677z", "thirteen-orphans"),
        ("1559m19p19s1234567z", ""),
        // The only pair breaks up one meld, or two.
        ("111m456p789s123456s", "standard"),
        ("111m456p789s123s", ""),
        ("112233m456p789s123456s", "standard"),
        ("112233m456p789s123s", ""),
    ] {
        let counts = counts(tiles);
        assert_eq!(
            counts.winning_forms().to_string(),
            naive::forms(Tile::ALL.map(|tile| counts[tile])),
            "{tiles}"
        );
        assert_eq!(counts.winning_forms().to_string(), forms, "{tiles}");
    }
}

#[test]
fn a_draw_has_no_turn_and_no_forms() {
    let rows = rows(&case("mahjong-rare.txt"), RowFormat::Jsonl, SimdLevel::default());
    assert_eq!(
        rows.lines()
            .filter(|row| row.ends_with(r#","seat":"Draw","turn":null,"forms":null}"#))
            .count(),
        8
    );
    rows.lines()
        .for_each(|row| assert!(serde_json::from_str::<serde_json::Value>(row).is_ok(), "{row}"));
}

#[test]
fn bad_walls_say_what_and_where() {
    let sorted: Vec<_> = (0..136).map(|tile| tile / 4).collect();
    let (contest, mpsz) = (naive::contest_line(&sorted), naive::mpsz_line(&sorted));
    for (line, column, cause) in [
        (contest.replacen("2N", "0N", 1), 13, TileError::UnknownTile),
        (contest.replacen("1N", "1Z", 1), 1, TileError::UnknownTile),
        (contest.replacen("2N", "1N", 1), 13, TileError::FifthCopy),
        (contest.to_uppercase(), 373, TileError::WestOrWhite),
        (contest.to_lowercase(), 373, TileError::WestOrWhite),
        (contest.replacen("1N ", "", 1), 1, TileError::TooFewTiles { found: 135 }),
        (format!("{contest} 1N"), 1, TileError::TooManyTiles { found: 137 }),
        (mpsz.replacen("2m", "8z", 1), 9, TileError::UnknownTile),
        (mpsz.replacen("2m", "0z", 1), 9, TileError::UnknownTile),
        (mpsz.replacen("2m", "2h", 1), 9, TileError::UnknownTile),
        (mpsz.replacen("1m", "0m", 1), 39, TileError::FifthCopy),
        (format!("{mpsz}1"), 273, TileError::NoSuit),
    ] {
        let error = line.parse::<Wall>().unwrap_err();
        assert_eq!((error.column, error.cause), (column, cause), "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_table_finds_the_forms_that_a_search_finds(kinds in 4..34usize, first in 0..34usize, tiles in prop::collection::vec(0..34usize, 12..35)) {
        let mut counts = Counts::EMPTY;
        for tile in tiles {
            let _full = counts.add(Tile::ALL[(first + tile % kinds) % 34]);
        }
        prop_assert_eq!(counts.winning_forms().to_string(), naive::forms(Tile::ALL.map(|tile| counts[tile])));
    }

    #[test]
    fn only_a_whole_set_is_a_wall(changes in prop::collection::vec((0..136usize, 0..34usize), 0..6), swaps in prop::collection::vec((0..136usize, 0..136usize), 0..60)) {
        let mut tiles: [Tile; 136] = std::array::from_fn(|place| Tile::ALL[place / 4]);
        changes.into_iter().for_each(|(place, kind)| tiles[place] = Tile::ALL[kind]);
        swaps.into_iter().for_each(|(a, b)| tiles.swap(a, b));
        let is_whole = Tile::ALL.iter().all(|kind| tiles.iter().filter(|&tile| tile == kind).count() == 4);
        prop_assert_eq!(Wall::new(tiles).is_ok(), is_whole);
    }
}
