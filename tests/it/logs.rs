//! Game logs: each scene is written in both formats, which must tell the same story.

use std::{io::Write, num::NonZeroUsize};

use handmill::{
    bulk::{Error, Input, RowFormat},
    mahjong::{self, LoggedValues, Reviews, Round, Seat},
};
use rand::RngExt;

use crate::{
    naive::logs::{Logs, game, round},
    rng,
};

const USUAL: u32 = 169;
/// East has triplets to make kans of, South waits on 3s and 6s, West on 6s and 9s, and North on 6s.
const HANDS: [&str; 4] =
    ["111m999m11p1237z6z", "234m567m234p88p45s", "345m678p55z999p78s", "234567m345p22s57s"];

fn rounds(text: &str) -> Result<Vec<Round>, Error> {
    let mut rounds = Vec::new();
    let cases = mahjong::read_rounds([Input::bytes("game", text.as_bytes())]).on_this_thread();
    rounds
        .extend(cases.fold(Vec::new, Vec::extend_from_slice, |all, more| [all, more].concat())?.0);
    Ok(rounds)
}

fn story(text: &str) -> String {
    let round = match rounds(text) {
        Ok(mut rounds) => rounds.remove(0),
        Err(Error::Invalid(place)) => return place.cause.to_string(),
        Err(error) => panic!("{error}"),
    };
    let wins = round.wins().iter().map(|win| {
        let value = win.won.value();
        format!(", {} {} {}", win.won.circumstances().seat, value.yaku, value.dora)
    });
    format!("{}{}", round.ending(), String::from_iter(wins))
}

#[track_caller]
fn assert_story(hands: [&str; 4], steps: &str, expected: &str) {
    let Logs { mjlog, mjai } = game(USUAL, &[round(hands, steps)]);
    assert_eq!([story(&mjlog), story(&mjai)], [expected; 2], "{steps}");
    assert_eq!(rounds(&mjlog).ok(), rounds(&mjai).ok());
}

#[test]
fn wins_are_worked_out_from_the_events() {
    for (steps, expected) in [
        ("E=3s S?E", "ron, South pinfu+tanyao 0"),
        ("E=6s S?E N?E", "double-ron, South pinfu+tanyao 0, North tanyao 0"),
        ("E=1s S+3s S?S", "tsumo, South chiihou 0"),
        ("E=1s S+1s S! S-1s W=1s N=3s S?N", "ron, South ippatsu+pinfu+tanyao+double-riichi 0"),
        (
            "E=1s S+1s S! S-1s W=1s N=1s E=8m S=8m W=3s S?W",
            "ron, South pinfu+tanyao+double-riichi 0",
        ),
        // A call ends ippatsu, and the first turn.
        (
            "E=1s S+1s S! S-1s W=1p E:11p E-7z S+3s S?S",
            "tsumo, South tsumo+pinfu+tanyao+double-riichi 0",
        ),
        (
            "E=5z W:55z W-3m N=1s E=1s S+1s S! S-1s W=3s S?W",
            "ron, South riichi+ippatsu+pinfu+tanyao 0",
        ),
        ("E=9p W:999p W+9s dora4z W?W", "tsumo, West rinshan 0"),
        ("E=1s S=1s W+9p W*9p dora8p W+9s W?W", "tsumo, West tsumo+rinshan 4"),
        ("E=3s S:45s S-8p W=8p S?W", "ron, South tanyao 0"),
    ] {
        assert_story(HANDS, steps, expected);
    }
}

#[test]
fn a_kan_can_be_robbed() {
    let hands = ["111m999m11p33s127z", HANDS[1], "19m19p19s1235677z", HANDS[3]];
    let riichi = "E=1s S=1s W=3s E:33s E-7z S+2p S! S-2p W=2p N=2p";
    assert_story(
        hands,
        &format!("{riichi} E+3s E^3s S?E"),
        "ron, South riichi+ippatsu+pinfu+tanyao+chankan 0",
    );
    assert_story(
        hands,
        &format!("{riichi} E+3s E^3s E+6s dora8m E-6s S?E"),
        "ron, South riichi+pinfu+tanyao 0",
    );
    assert_story(
        ["111m888m11p33s127z", hands[1], hands[2], "234567m345p22s57s"],
        "E+8m E*8m S?E",
        "only thirteen orphans can rob a concealed kan",
    );
    assert_story(
        ["111s888m11p33s127z", hands[1], "19m19p9s12345677z", hands[3]],
        "E+1s E*1s W?E",
        "ron, West kokushi 0",
    );
}

#[test]
fn rounds_without_a_win_say_why() {
    let winds = ["111m999m11p2237z6z", HANDS[1], HANDS[2], HANDS[3]];
    assert_story(winds, "E=1z S=1z W=1z N=1z draw", "four-winds");
    assert_story(HANDS, "E+1s draw", "nine-terminals");
    assert_story(HANDS, "E=6s draw", "triple-ron");
    assert_story(HANDS, "E+1s E! E-1s S+1s S! S-1s W+1s W! W-1s N+1s N! N-1s draw", "four-riichi");
    assert_story(HANDS, "E=1s draw", "aborted");
    assert_story(HANDS, "E=1s S=1s", "aborted");
    let kans = ["1111m9999m1111s7z", HANDS[1], HANDS[2], HANDS[3]];
    assert_story(kans, "E+7z E*1m E+7z E*9m E+6z E*1s E=9p W:999p W=6z draw", "four-kans");
}

#[test]
fn the_last_tile_counts_and_then_the_wall_is_empty() {
    let held: mahjong::Counts = (HANDS.concat() + "4z33s").parse().unwrap();
    let left = Vec::from_iter(
        mahjong::Tile::ALL.into_iter().flat_map(|tile| vec![tile; usize::from(4 - held[tile])]),
    );
    let left =
        Vec::from_iter(left.into_iter().filter(|tile| tile.number() != 5 || tile.index() > 27));
    let steps = String::from_iter(
        left[..69].iter().zip("ESWN".chars().cycle()).map(|(tile, seat)| format!("{seat}={tile} ")),
    );
    assert_story(HANDS, &format!("{steps} S+3s S?S"), "tsumo, South tsumo+pinfu+tanyao+haitei 0");
    assert_story(HANDS, &format!("{steps} S+3s S-3s draw"), "exhaustive");
    assert_story(HANDS, &format!("{steps} S=3s W+3s"), "the wall has no tile left to draw");
}

#[test]
fn tenhous_rules_may_lack_red_fives_or_open_tanyao() {
    let scene = |rules| {
        story(
            &game(rules, &[round(HANDS, "E=3s S:45s S-8p W=1s N=1s E=1s S+0p S-8p W=5p S?W")])
                .mjlog,
        )
    };
    assert_eq!(
        [USUAL, USUAL | 2, USUAL | 4].map(scene),
        ["ron, South tanyao 1", "ron, South tanyao 0", "ron, South  0"]
    );
}

#[test]
fn what_can_not_happen_is_an_error() {
    for (steps, expected) in [
        ("E+1s E-5s", "East does not hold 5s"),
        ("S+1s", "South can't do this now"),
        ("E=1s W+1s", "West can't do this now"),
        ("E+1m E-7z S+1m", "this is the fifth copy of its tile"),
        ("E=6s W:78s", "West can't do this now"),
        ("E=1s S?E", "South can't win here: this hand is not complete"),
        ("E=3s S?E S?E", "South can't do this now"),
        (
            "E+1s E! E-1s S=1s W=1s N=1s E+8m E-7z",
            "after riichi, a player discards the tile that she has drawn",
        ),
        ("E=3s S?E W+1s", "this comes before a round has started, or after it has ended"),
    ] {
        assert_story(HANDS, steps, expected);
    }
}

#[test]
fn a_game_leaves_nothing_to_the_rounds_after_it() {
    let first = round(HANDS, "E=3s S?E");
    let text = game(USUAL, &[round(HANDS, "E=3s S?E")]).mjlog + &first.mjlog;
    let rounds = rounds(&text).unwrap();
    assert_eq!([0, 1].map(|index| rounds[index].player(Seat::East).is_some()), [true, false]);
}

#[test]
fn other_logs_are_refused_by_name() {
    let Logs { mjlog, mjai } = game(USUAL, &[round(HANDS, "E=3s S?E")]);
    for (text, expected) in [
        (mjlog.replace("169", "185"), "three-player"),
        (mjai.replace(r#","c","#, ","), "three-player"),
        (mjlog.replace("hai0", "hai"), "hidden hands"),
        (mjai.replace(r#""8s""#, r#""?""#), "hidden hands"),
        (
            r#"{"title":["",""],"name":["a","b","c","d"],"rule":{},"log":[[[0,0,0]]]}"#.into(),
            "tenhou.net/6",
        ),
        ("123m456p789s1122z".into(), "not a game log"),
    ] {
        assert!(story(&text).contains(expected), "{}", story(&text));
    }
}

#[test]
fn a_review_sees_each_tile_once_and_leaves_out_forced_discards() {
    let steps = "E+1s E! E-1s S=5z W:55z W-3m N=6s E=3s S?E";
    let Logs { mjlog, mjai } = game(USUAL, &[round(HANDS, steps)]);
    let disconnecting = mjlog.replace("<REACH", "<BYE who=\"2\" />\r\n<UN n2=\"other\"/><REACH");
    for text in [disconnecting, mjai] {
        let round = rounds(&text).unwrap().remove(0);
        let seen = round
            .decisions()
            .map(|it| format!("{} {} {} sees {}", it.seat, it.turn, it.hand, it.hand.visible()));
        let expected = [
            "East 1 111999m11p12367z+1s sees 4z",
            "South 1 234567m23488p45s+5z sees 1s4z",
            "West 1 345m678999p78s [555z] sees 1s4z",
            "North 1 234567m345p2257s+6s sees 3m1s4555z",
        ];
        assert_eq!(Vec::from_iter(seen), expected);
        assert_eq!(
            (round.name(), round.player(Seat::East), round.player(Seat::South)),
            ("East 2-2", Some("天"), Some("c"))
        );

        let mut csv = Vec::new();
        mahjong::read_rounds([Input::bytes("a/b", text.as_bytes())])
            .write(&Reviews, RowFormat::Csv, &mut csv)
            .unwrap();
        let csv = String::from_utf8(csv).unwrap();
        assert!(csv.contains("1,b,East 2-2,North,'=A,1,") && !csv.contains('\u{1b}'), "{csv}");
    }
}

#[test]
fn a_bad_round_is_dropped_and_counted_however_the_text_comes() {
    let scenes = ["E=3s S?E", "E+1s E-5s S+1s", "E=6s S?E N?E"].map(|steps| round(HANDS, steps));
    let Logs { mjlog, mjai } = game(USUAL, &scenes);
    for text in [mjlog.repeat(3), mjai.repeat(3)] {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(text.as_bytes()).unwrap();
        for (bytes, size) in
            [(text.as_bytes(), 1), (text.as_bytes(), 1 << 20), (&packed.finish().unwrap(), 100)]
        {
            let rounds = mahjong::read_rounds([Input::bytes("games", bytes)])
                .chunk_size(NonZeroUsize::new(size).unwrap());
            let (wins, summary) = rounds.skip_invalid(true).outcomes(&LoggedValues).unwrap();
            assert_eq!(
                (Vec::from_iter(wins.iter().map(|win| win.0)), summary.skipped),
                (vec![1, 3, 3, 4, 6, 6, 7, 9, 9], 3)
            );
        }
    }
}

#[test]
fn a_log_that_is_cut_anywhere_is_an_error_and_none_causes_a_panic() {
    let Logs { mjlog, mjai } =
        game(USUAL, &[round(HANDS, "E=3s S?E"), round(HANDS, "E=6s S?E N?E")]);
    for text in [mjlog.as_str(), mjai.trim_end()] {
        let mut cuts = (1..text.len()).filter_map(|len| text.get(..len));
        assert_eq!(cuts.find(|cut| rounds(cut).is_ok()), None);
    }
    let Logs { mjlog, mjai } = game(USUAL, &[round(HANDS, "E=1s"), round(HANDS, "E=3s S?E")]);
    for text in [mjlog, mjai] {
        assert!(rounds(&text).unwrap_err().to_string().contains("a round has not ended here"));
    }
    let (rng, mut valid) = (&mut rng(1), 0);
    for file in std::fs::read_dir("data/logs").unwrap() {
        let text = std::fs::read(file.unwrap().path()).unwrap();
        for _ in 0..300 {
            let mut text = text.clone();
            for _ in 0..20 {
                let (at, from) = (rng.random_range(0..text.len()), rng.random_range(0..text.len()));
                text[at] = text[from];
            }
            let rounds =
                mahjong::read_rounds([Input::bytes("", &text)]).skip_invalid(true).on_this_thread();
            valid += mahjong::round_stats(rounds).map_or(0, |(report, _)| report.cases());
        }
    }
    assert!(valid > 100);
}
