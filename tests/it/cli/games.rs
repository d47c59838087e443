//! Positions, scoring and folders through the commands.

use std::{fs, io::Write};

use super::Scratch;

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(text).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_column_goes_before_its_flag() {
    let scratch = Scratch::new();
    let rows = scratch
        .pipe("Visible;Hand\n1114m;23m11z\n;23m11z\n", "mahjong shanten --useful --visible 1m")
        .ok();
    assert!(rows.contains("(4 live)\n") && rows.ends_with("(7 live)\n"), "{rows}");
    scratch
        .pipe("hand,visible\n23m11z,111z\n", "mahjong discards")
        .ends(1, ":2:1: the hand, its melds and the visible");
    scratch
        .pipe("hand,visible,visible\n23m11z,1z,2z\n", "mahjong discards")
        .ends(1, "Each may be there once");
    scratch
        .pipe(
            "19m11z\n".repeat(500) + "23m11z\n" + &"11z\n".repeat(50),
            "mahjong shanten --players 3",
        )
        .ends(1, ":501:1: three players");

    let sheet = "hand,Win,Seat Wind,flags\r\n234m067p23478s55s+6s,,east,\r\n234m067p23478s55s+6s,TSUMO,,\"Riichi, ippatsu\"\r\n";
    let rows =
        scratch.pipe(sheet, "mahjong score --win ron --dora-indicators 4s --format csv").ok();
    assert!(rows.ends_with(",pinfu+tanyao,5,3,30,12000\n2,234m067p2345578s+6s,riichi+ippatsu+tsumo+pinfu+tanyao,8,3,20,16000\n"), "{rows}");
    scratch.pipe(sheet, "mahjong score").ends(1, "with a column `win` or with `--win`");
}

#[test]
fn three_players_have_hands_but_no_walls() {
    let scratch = Scratch::new();
    scratch.run("mahjong gen -n 1 --players 3").ends(2, "--tiles");
    scratch.run("mahjong stats --random 1 --players 3").ends(2, "--tiles");
    let hands = scratch.run("mahjong gen -n 2000 --tiles 13 --players 3 --seed 1").ok();
    let read = scratch.pipe(hands, "mahjong stats --players 3 --format csv").ok();
    assert_eq!(
        read,
        scratch
            .run("mahjong stats --random 2000 --tiles 13 --players 3 --seed 1 --format csv")
            .ok()
    );
}

#[test]
fn a_folder_is_its_files_in_order_for_every_command() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("hands/b/empty")).unwrap();
    fs::create_dir(scratch.path("reports")).unwrap();
    scratch.run("mahjong shanten hands").ends(1, "hands: this folder has no files");
    scratch
        .write("hands/c", "11z\n")
        .write("hands/b/z.gz", gzip(b"1z\n"))
        .write("hands/a", "12z\n")
        .write("hands/.hidden", "?");
    assert_eq!(
        scratch.run("mahjong shanten hands").ok(),
        scratch.pipe("12z\n1z\n11z\n", "mahjong shanten").ok()
    );
    scratch.run("mahjong shanten hands -o hands/c").ends(2, "is also an input");
    for file in ["a", "c"] {
        scratch.run(&format!("mahjong stats hands/{file} -o reports/{file}.json")).ok();
    }
    assert!(scratch.run("merge reports").ok().starts_with("Mahjong: 2 hands"));
    scratch
        .write("hands/b/y", "11z\n8z\n")
        .run("mahjong stats hands")
        .ends(1, "y:2:1: unknown tile");
}

#[test]
fn an_archive_may_have_strays_and_repeats_and_its_reports_merge() {
    let (scratch, log) = (Scratch::new(), fs::read("data/logs/one.mjlog").unwrap());
    fs::create_dir(scratch.path("logs")).unwrap();
    (10..50).for_each(|number| _ = scratch.write(&format!("logs/{number}"), &log));
    scratch.write("logs/0-readme", "My games\nof this year\n").write("logs/1", &gzip(&log)[..20]);
    scratch.run("mahjong score logs").ends(1, "0-readme:1:1: this is not a game log");
    let text = scratch.run("mahjong stats logs --skip-invalid").ends(0, "skipped 2 invalid");
    assert!(text.contains("280 rounds") && text.contains("Counts 28 seats"), "{text}");

    scratch
        .write("cut.gz", &gzip(&log)[..2000])
        .write("other", fs::read("data/logs/two.jsonl").unwrap());
    scratch.run("mahjong stats cut.gz --skip-invalid").ends(0, "skipped 1 invalid");
    scratch.run("mahjong stats logs/10 -o 1.json").ok();
    scratch.run("mahjong stats other -o 2.json").ok();
    assert_eq!(
        scratch.run("merge 1.json 2.json --format csv").ok(),
        scratch.run("mahjong stats logs/10 other --format csv").ok()
    );
}

#[test]
fn nothing_that_changes_a_result_is_passed_over() {
    let scratch = Scratch::new();
    scratch
        .pipe("hand,win,dora\n234m067p23478s55s+6s,ron,1m\n", "mahjong score")
        .ends(1, "none is called dora");
    let ids = "mahjong shanten --useful --input-format ids34";
    scratch.pipe("-1 2 3 4\n1 2 3 4\n", ids).ends(1, ":1:1:");
    let rows = scratch.pipe("hand,visible\n1 2 27 27,0 0\n1 2 27 27,11m\n", ids).ok();
    assert_eq!(rows.matches("(6 live)").count(), 2, "{rows}");
}

#[test]
fn an_archive_may_be_packed_and_have_a_cut_off_file() {
    let (scratch, log) = (Scratch::new(), fs::read("data/logs/one.mjlog").unwrap());
    fs::create_dir(scratch.path("logs")).unwrap();
    (0..30).for_each(|number| _ = scratch.write(&format!("logs/{number:02}.mjlog"), gzip(&log)));
    let wins = scratch.pipe(&log, "mahjong score").ok().lines().count();
    let all = scratch.run("mahjong score logs --threads 5").ok();
    assert_eq!(
        (all.lines().count(), &all),
        (30 * wins, &scratch.run("mahjong score logs --threads 1").ok())
    );

    scratch.write("logs/07.mjlog", &gzip(&log)[..2000]);
    scratch.run("mahjong review logs").ends(1, "07.mjlog:1:");
    assert!(
        scratch
            .run("mahjong stats logs --skip-invalid")
            .ends(0, "skipped 1 invalid")
            .contains("Skipped as invalid: 1")
    );
    scratch.run("mahjong score logs --win ron").ends(2, "a game log records how");
    scratch.pipe(&log, "mahjong shanten").ends(1, "this is a game log");
}
