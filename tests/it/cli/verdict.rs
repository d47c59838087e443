//! What the verdict makes of repeats and of deals that were dealt to order, and what `merge` does
//! with inputs that it has seen.

use serde_json::Value;

use super::Scratch;
use crate::case;

impl Scratch {
    fn verdict(&self, files: &str) -> String {
        self.run(&format!("bridge stats {files}")).ok().lines().last().unwrap().to_owned()
    }

    fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{command} --format json")).ok()).unwrap()
    }
}

/// The verdict of the same deals read once, with their number.
fn with_distinct(verdict: &str, distinct: &str, read: &str) -> String {
    format!("{}; {distinct} of the {read} deals were distinct.", verdict.trim_end_matches('.'))
}

#[test]
fn a_match_has_the_verdict_of_its_deals_played_once() {
    let scratch = Scratch::new();
    let deals = scratch.run("bridge gen -n 20000 --seed 3 --deals --format lin").ok();
    let twice: String = deals.split_inclusive('\n').flat_map(|board| [board; 2]).collect();
    let (front, back) = twice.split_at(twice.find("qx|o9000|").unwrap());
    scratch.write("once", &deals).write("twice", &twice).run("bridge bid twice -o twice.csv").ok();
    let expected = with_distinct(&scratch.verdict("once"), "20,000", "40,000");
    assert!(expected.starts_with("Looks fair"));
    assert_eq!([scratch.verdict("twice"), scratch.verdict("twice.csv")], [&*expected; 2]);

    scratch.pipe(front, "bridge stats -o a.json").ok();
    scratch.pipe(back, "bridge stats -o b.json").ok();
    let merged = scratch.run("merge a.json b.json").ok();
    assert!(merged.starts_with("Bridge: 160,000 hands") && merged.trim_end().ends_with(&expected));
    assert_eq!(scratch.json("merge a.json b.json")["deals"]["distinct"], "20000");
}

#[test]
fn each_seat_is_tested_by_itself() {
    // Taken together these hands are nearly fair; seat by seat they are not.
    let scratch = Scratch::new();
    for north in ["hcp <= 10", "hcp >= 10"] {
        scratch.run(&format!("bridge gen -n 300 --seed 1 --deals --where '{north}' -o a.lin")).ok();
        assert!(scratch.verdict("a.lin").contains("(North)"));
    }
}

#[test]
fn a_season_with_files_saved_twice_has_the_verdict_of_its_deals() {
    let scratch = Scratch::new();
    scratch.run("bridge gen -n 900 --seed 1 --deals -o a.pbn").ok();
    scratch.run("bridge gen -n 700 --seed 2 --deals -o b.lin").ok();
    scratch.run("bridge bid a.pbn -o a.csv").ok();
    scratch.run("bridge bid a.pbn --seat north -o north.csv").ok();
    let once = scratch.verdict("a.pbn b.lin");
    assert_eq!(
        scratch.verdict("a.pbn b.lin a.csv b.lin a.pbn"),
        with_distinct(&once, "1,600", "4,100")
    );
    assert_eq!(scratch.verdict("a.pbn b.lin north.csv"), once);
    assert!(scratch.run("bridge stats a.pbn a.csv").ok().contains("Repeats: 3,600 of the hands"));
}

#[test]
fn no_size_of_file_is_suspicious_for_being_read_again() {
    let scratch = Scratch::new();
    scratch.run("bridge gen -n 400k --seed 1 --deals --format dotted -o a").ok();
    scratch.run("bridge gen -n 30 --seed 2 --deals --format dotted -o few").ok();
    let report = scratch.json("bridge stats a a a a");
    assert_eq!([&report["verdict"]["result"], &report["deals"]["distinct"]], ["fair", "400000"]);
    assert_eq!(report, scratch.json("bridge stats a a a a --threads 7"));
    assert!(scratch.verdict("a a").contains("about 400,000 of the 800,000 deals were distinct"));
    assert!(scratch.verdict(&format!("a {}", "few ".repeat(500))).starts_with("Looks fair"));
    // Without repeats, all deals are tested.
    assert_eq!(scratch.json("bridge stats a")["deals"]["tested"], "400000");

    scratch.run("bridge gen -n 9000 --seed 1 -o hands").ok();
    scratch.run("bridge bid hands -o hands.csv").ok();
    let (once, often) = (
        scratch.json("bridge stats hands"),
        scratch.json("bridge stats hands hands.csv hands hands"),
    );
    assert_eq!(once["verdict"], often["verdict"]);
}

#[test]
fn a_deal_that_comes_again_as_another_board_is_suspicious() {
    let scratch = Scratch::new();
    let deals = scratch.run("bridge gen -n 500 --seed 1 --deals --format dotted").ok();
    let games = (1..=5000).zip(deals.lines().cycle());
    let pbn = games.map(|(board, deal)| format!("[Board \"{board}\"]\n[Deal \"N:{deal}\"]\n\n"));
    scratch.write("a.pbn", pbn.collect::<String>()).run("bridge stats a.pbn -o a.json").ok();
    let verdict = "Looks suspicious. A deal comes again as another board: board 1 of a.pbn is also \
        board 501 of a.pbn; 500 of the 5,000 deals were distinct.";
    assert_eq!(scratch.verdict("a.pbn"), verdict);
    assert!(scratch.run("merge a.json").ok().trim_end().ends_with(verdict));
    let report = scratch.json("bridge stats a.pbn");
    assert_eq!([&report["verdict"]["result"], &report["deals"]["distinct"]], ["suspicious", "500"]);
}

#[test]
fn deals_without_numbers_are_suspicious_in_their_third_round() {
    let scratch = Scratch::new();
    let deals = scratch.run("bridge gen -n 20000 --seed 3 --deals --format dotted").ok();
    let at_three_tables: String = deals.split_inclusive('\n').flat_map(|deal| [deal; 3]).collect();
    scratch.write("twice", deals.repeat(2)).write("thrice", deals.repeat(3));
    scratch.write("tables", at_three_tables).write("other", "AKQJT98765432... - - -");
    for files in ["twice twice", "tables"] {
        assert!(scratch.verdict(files).starts_with("Looks fair"), "{files}");
    }
    let verdict = scratch.verdict("other thrice");
    assert!(verdict.contains("board 1 of thrice is also board 20001 of thrice"), "{verdict}");
}

#[test]
fn a_compressed_report_merges() {
    let scratch = Scratch::new();
    scratch.run("bridge stats --random 100 --seed 1 -o a.json.gz").ok();
    assert_eq!(scratch.json("merge a.json.gz")["cases"], "100");
}

#[test]
fn deals_that_we_dealt_to_order_say_so() {
    let scratch = Scratch::new();
    let condition = "--system sayc --opens 1NT --where 'spades == 4'";
    scratch
        .run(&format!("bridge gen -n 2000 --seed 7 --shard 2/2 --deals {condition} -o a.pbn"))
        .ok();
    let verdict = scratch.verdict("a.pbn");
    assert!(verdict.starts_with("Dealt to order."), "{verdict}");
    assert!(verdict.contains("--seed 7 --opens '1 No Trump' --system sayc --where 'spades == 4'"));
    scratch.run("bridge stats a.pbn -o a.json").ok();
    assert_eq!(scratch.json("merge a.json")["verdict"]["result"], "dealt_to_order");
    scratch.run("bridge gen -n 50 --seed 1 --deals -o b.pbn").ok();
    assert!(scratch.verdict("a.pbn b.pbn").contains("They are 1,000 of the 1,050 deals"));
    assert!(scratch.verdict(&format!("a.pbn --seat north {condition}")).starts_with("Looks fair"));
}

#[test]
fn our_pbn_is_in_the_export_format() {
    const MANDATORY: &str = "Event Site Date Board West North East South Dealer Vulnerable Deal \
        Scoring Declarer Contract Result";
    let long = ["hcp >= 10"; 40].join(" and\n\t");
    let scratch = Scratch::new();
    for (flags, more) in [(String::new(), ""), (format!("--where '{long}'"), " Generator")] {
        let pbn = scratch.run(&format!("bridge gen -n 3 --seed 7 --deals {flags}")).ok();
        assert!(pbn.starts_with("% PBN 2.1\r\n% EXPORT\r\n% handmill bridge gen --seed 7"));
        for line in pbn.split_inclusive('\n') {
            assert!(
                line.len() <= 255
                    && line
                        .strip_suffix("\r\n")
                        .unwrap()
                        .bytes()
                        .all(|byte| (32..127).contains(&byte))
            );
        }
        for game in pbn.split_terminator("\r\n\r\n") {
            let tags =
                game.lines().filter_map(|line| Some(line.strip_prefix('[')?.split_once(" \"")?.0));
            assert_eq!(tags.collect::<Vec<_>>().join(" "), format!("{MANDATORY}{more}"));
        }
    }
}

#[test]
fn merge_refuses_an_input_that_it_has_counted() {
    for (game, flags) in [("bridge", "--deals"), ("mahjong", ""), ("mahjong", "--tiles 14")] {
        let scratch = Scratch::new();
        // Two files of one name, and two pipes.
        for (seed, input) in [(1, "cases"), (2, "cases"), (3, "-"), (4, "-")] {
            let cases = scratch.run(&format!("{game} gen -n 50 --seed {seed} {flags}")).ok();
            scratch
                .write("cases", &cases)
                .pipe(&cases, &format!("{game} stats {input} -o {seed}.json"))
                .ok();
        }
        scratch.run("merge 1.json 2.json 3.json 4.json -o all.json").ok();
        let all = scratch.read("all.json");
        scratch
            .run("merge 1.json 2.json 3.json 4.json all.json -o all.json")
            .ends(1, "would be counted twice");
        assert_eq!(scratch.read("all.json"), all);
        scratch.run(&format!("{game} stats cases -o again.json")).ok();
        scratch.run("merge all.json again.json").ends(1, "cases would be counted twice");
    }
}

/// Users have stored such files. They must open in every later release.
#[test]
fn a_stored_report_of_deals_opens_and_is_not_counted_twice() {
    let scratch = Scratch::new();
    scratch.write("old.json", case("report-v1-deals.json"));
    scratch.run("bridge gen -n 200 --seed 1 --deals -o a.pbn").ok();
    assert_eq!(scratch.run("merge old.json").ok(), scratch.run("bridge stats a.pbn").ok());
    scratch.run("bridge stats a.pbn -o again.json").ok();
    scratch.run("merge old.json again.json").ends(1, "a.pbn would be counted twice");
    scratch.run("bridge gen -n 200 --seed 2 --deals -o a.pbn").ok();
    scratch.run("bridge stats a.pbn -o new.json").ok();
    scratch.run("merge old.json new.json -o all.json").ok();
    scratch.run("merge all.json old.json").ends(1, "a.pbn would be counted twice");
}

#[test]
fn a_report_says_what_each_seat_held_and_what_was_skipped() {
    let scratch = Scratch::new();
    let deal = "[Deal \"N:AKQJ.AKQ.AKQ.AKQ T98.JT9.JT9.JT98 765.8765.876.765 -\"]\n\n";
    scratch.write("a.pbn", format!("{deal}[Deal \"x\"]\n")).write("b.pbn", "[Event \"Results\"]\n");
    scratch
        .run("bridge stats a.pbn b.pbn --skip-invalid -o a.json")
        .ends(0, "note: b.pbn:1:1: the file ends, and no case");
    let again = format!("{deal}{deal}[Deal \"x\"]\n\n[Deal \"y\"]\n");
    scratch.pipe(again, "bridge stats --skip-invalid -o b.json").ends(0, "skipped 2");
    let merged = scratch.run("merge a.json b.json").ok();
    assert!(
        merged.contains(
            "Skipped as invalid: 3\nMean: hcp East 3.00, North 37.00, South 0.00, West 0.00\n"
        ),
        "{merged}"
    );
}
