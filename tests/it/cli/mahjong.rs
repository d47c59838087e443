//! The commands about mahjong hands and seats.

use super::{Scratch, reports::counts};
use crate::case;

const HANDS: &str = "1112345678999m\n11m\n1122z 406p 321m 7899s\n";

#[test]
fn shanten_rows_in_each_format() {
    let rows = |flags: &str| Scratch::new().pipe(HANDS, &format!("mahjong shanten {flags}")).ok();
    assert_eq!(
        rows(""),
        "Hand #1: shanten 0 (ready)\nHand #2: shanten -1 (a win)\nHand #3: shanten 0 (ready)\n"
    );
    assert!(
        rows("--useful")
            .ends_with("(a win)\nHand #3: shanten 0 (ready), discard 9s, useful 12z (4 live)\n")
    );
    assert!(rows("--format csv").starts_with(
        "case,hand,shanten,standard,seven_pairs,thirteen_orphans\n1,1112345678999m,0,0,4,10\n"
    ));
    assert_eq!(
        rows("--useful --format csv"),
        "case,hand,shanten,standard,seven_pairs,thirteen_orphans,discard,useful,useful_count\n\
         1,1112345678999m,0,0,4,10,,123456789m,23\n2,11m,-1,-1,,,,,\n3,123m406p7899s1122z,0,0,3,8,9s,12z,4\n"
    );
    let win = r#"{"case":2,"hand":"11m","shanten":-1,"standard":-1,"seven_pairs":null,"thirteen_orphans":null,"discard":null,"useful":null,"useful_count":null}"#;
    assert_eq!(rows("--useful --format jsonl").lines().nth(1), Some(win));
}

#[test]
fn a_bad_first_hand_is_never_taken_for_a_title() {
    for (text, message) in [
        ("8z\n11m\n", "1:1: unknown tile: `8z`"),
        ("1234\n", "1:1: digits with no suit letter"),
        ("888z123456m\n11m\n", "1:1: unknown tile"),
        ("11111m\n", "1:5: fifth copy"),
        ("123m\n", "3n+1 or 3n+2 tiles, up to 14, but this has 3"),
    ] {
        assert_eq!(Scratch::new().pipe(text, "mahjong shanten").ends(1, message), "");
    }
}

#[test]
fn odds_reproduce_the_known_counts() {
    assert_eq!(
        counts(&Scratch::new().run("mahjong odds --format csv").ok()),
        counts(&case("mahjong-exact.csv"))
    );
}

#[test]
fn random_seats_and_hands_fit_the_exact_odds() {
    for flags in ["--seats", "--seats --dead-wall 38", "--tiles 13", "--tiles 14"] {
        let report =
            Scratch::new().run(&format!("mahjong stats --random 200k --seed 1 {flags}")).ok();
        assert!(report.contains("\nLooks fair."), "{report}");
    }
    assert!(
        Scratch::new()
            .pipe(case("mahjong-rare.txt"), "mahjong stats --seats")
            .ok()
            .contains("\nLooks suspicious.")
    );
}

#[test]
fn stats_tell_hands_from_walls() {
    let scratch = Scratch::new();
    let direct = scratch.run("mahjong stats --random 9000 --seed 2 --tiles 14 --format csv").ok();
    for format in ["mpsz", "contest"] {
        let hands =
            scratch.run(&format!("mahjong gen -n 9000 --seed 2 --tiles 14 --format {format}")).ok();
        assert_eq!(
            scratch.write("empty", "").pipe(hands, "mahjong stats empty - --format csv").ok(),
            direct
        );
    }
    // No odds are known for hands of mixed sizes.
    assert!(
        scratch
            .pipe(HANDS, "mahjong stats --format csv")
            .ok()
            .contains("\nshanten,-1,1,0.3333333333333333,\n")
    );
    scratch.pipe(HANDS, "mahjong stats --seats").ends(2, "the input holds hands");

    scratch.run("mahjong stats empty -o none.json").ok();
    scratch.pipe(HANDS, "mahjong stats -o some.json").ok();
    assert!(
        scratch.run("merge none.json some.json none.json").ok().starts_with("Mahjong: 3 hands")
    );
}

#[test]
fn a_dead_wall_turns_late_wins_into_draws() {
    let play = |flags: &str| {
        Scratch::new().pipe(case("mahjong-sample.txt"), &format!("mahjong play {flags}"))
    };
    // West's draw in turn 8 is the 31st of 84.
    assert!(play("--dead-wall 53").ok().ends_with("Matsumi Kuro wins at turn 8.\n"));
    assert!(play("--dead-wall 54").ok().ends_with("For round 2, a Draw Hand occurs.\n"));
    assert!(play("--dead-wall 83 --seats").ok().starts_with(
        "For round 1, Takakamo Shizuno wins at turn 1. Own turns: East 1, South never,"
    ));
    play("--dead-wall 85").ends(2, "from 0 to 84");
}

#[test]
fn explain_takes_a_wall_or_a_hand() {
    let scratch = Scratch::new();
    let wall = scratch
        .run(&format!("mahjong explain {}", case("mahjong-sample.txt").lines().nth(2).unwrap()))
        .ok();
    assert!(wall.contains("West (Matsumi Kuro) wins at turn 8: standard"), "{wall}");
    let hand = scratch.run("mahjong explain 123m456p7899s1122z").ok();
    assert!(
        hand.contains("discard  shanten  live  useful\n9s             0     4  12z\n"),
        "{hand}"
    );
    scratch.run("mahjong explain 123m").ends(1, "3n+1 or 3n+2");
}
