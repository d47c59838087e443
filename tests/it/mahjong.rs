use std::collections::HashSet;

use handmill::{
    SimdLevel,
    bulk::{Input, RowFormat},
    mahjong::{self, Counts, DeadWall, Form, PlayOptions, Tile, TileError, Wall},
};
use proptest::prelude::*;

use crate::{case, naive::mahjong as naive, rng, seeded};

fn rows(text: &str, format: RowFormat, level: SimdLevel) -> String {
    let mut out = Vec::new();
    let walls = mahjong::read_walls([Input::bytes("walls", text.as_bytes())]).simd(level);
    mahjong::write_plays(walls, Default::default(), format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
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
fn each_seat_and_any_dead_wall_match_a_turn_by_turn_search() {
    let mut rng = rng(6);
    let walls: Vec<_> = (0..300).map(|_| naive::skewed_wall(&mut rng)).collect();
    let text: String = walls.iter().map(|wall| naive::mpsz_line(wall) + "\n").collect();
    for dead in [0, 1, 14, 43, 84] {
        let mut expected = "case,seat,turn,forms,east_turn,south_turn,west_turn,north_turn,east_shanten,south_shanten,west_shanten,north_shanten\n".to_owned();
        for (wall, case) in walls.iter().zip(1..) {
            let live = &wall[..136 - usize::from(dead)];
            let wins: Vec<_> = naive::wins(live).collect();
            let turns = [0, 1, 2, 3].map(|seat| {
                wins.iter().find(|win| win.0 == seat).map_or(String::new(), |win| win.1.to_string())
            });
            let mut dealt = [[0; 34]; 4];
            (0..52).for_each(|place| dealt[naive::owner(place)][wall[place]] += 1);
            let missing = dealt.map(|hand| {
                xiangting::calculate_replacement_number(&hand, xiangting::PlayerCount::Four)
                    .unwrap()
            });
            expected += &format!(
                "{case}{},{},{}\n",
                naive::row(live),
                turns.join(","),
                missing.map(|missing| (missing - 1).to_string()).join(",")
            );
        }
        let mut rows = Vec::new();
        let options = PlayOptions {
            dead_wall: DeadWall::new(dead).unwrap(),
            seats: true,
            ..Default::default()
        };
        mahjong::write_plays(
            mahjong::read_walls([Input::bytes("walls", text.as_bytes())]),
            options,
            RowFormat::Csv,
            &mut rows,
        )
        .unwrap();
        assert_eq!(String::from_utf8(rows).unwrap(), expected);
    }
}

#[test]
fn a_line_of_play_replays_to_the_win() {
    let mut rng = rng(7);
    for tiles in (0..400).map(|_| naive::skewed_wall(&mut rng)) {
        let wall: Wall = naive::mpsz_line(&tiles).parse().unwrap();
        let Some(line) = wall.line_of_play(DeadWall::NONE) else {
            assert_eq!(naive::play(&tiles), None);
            continue;
        };
        let mut own = (0..136)
            .filter(|&place| naive::owner(place) == line.win.seat as usize)
            .map(|place| tiles[place]);
        let mut hand = [0u8; 34];
        own.by_ref().take(13).for_each(|tile| hand[tile] += 1);
        for (play, draw) in line.moves.iter().zip(own) {
            assert_eq!((play.draw.index(), hand.iter().sum::<u8>()), (draw, 13));
            hand[draw] += 1;
            play.discard
                .iter()
                .for_each(|tile| hand[tile.index()] = hand[tile.index()].checked_sub(1).unwrap());
            assert_eq!(<[u8; 34]>::from(play.hand), hand);
        }
        assert_eq!((Some(line.win), line.moves.len()), (wall.play(), line.win.turn.get().into()));
        assert_eq!(
            <[u8; 34]>::from(
                Counts::from_tiles(line.groups.iter().flat_map(Counts::tiles)).unwrap()
            ),
            hand
        );
        assert!(naive::forms(hand).contains(&line.form.to_string()));
        let sizes: Vec<_> = line.groups.iter().map(Counts::len).collect();
        assert_eq!(
            sizes,
            match line.form {
                Form::Standard => vec![3, 3, 3, 3, 2],
                Form::SevenPairs => vec![2; 7],
                Form::ThirteenOrphans => vec![14],
            }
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
        let counts: Counts = tiles.parse().unwrap();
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
        (mpsz.replacen("2m", "2x", 1), 9, TileError::UnknownTile),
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
