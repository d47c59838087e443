//! `gen`, `stats`, `odds` and `merge`.

use std::collections::BTreeMap;

use rand::{RngExt, seq::SliceRandom};
use serde_json::{Value, json};

use super::Scratch;
use crate::{case, naive, rng};

/// The counts of a CSV report, by table and value.
pub fn counts(csv: &str) -> BTreeMap<(String, String), u128> {
    let rows = csv.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    let counts = rows.map(|row| ((row[0].to_owned(), row[1].to_owned()), row[2].parse().unwrap()));
    counts.filter(|&(_, count)| count > 0).collect()
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn odds_reproduce_the_known_counts() {
    let odds = Scratch::new().run("bridge odds --format csv").ok();
    assert!(odds.starts_with("table,value,count,share,expected\nbid,Pass,431952247692,0.68022"));
    assert_eq!(counts(&odds), counts(&case("bridge-exact.csv")));
}

#[test]
fn bridge_stats_count_what_the_literal_rules_give() {
    let mut rng = rng(3);
    let mut lines: Vec<_> = (0..5000).map(|_| naive::bridge::skewed_line(&mut rng)).collect();
    let mut expected = BTreeMap::new();
    // One class overflows its counter twice.
    for (line, times) in lines.iter().zip([140_000].into_iter().chain(std::iter::repeat(1))) {
        let row = naive::bridge::Hand::from_line(line).row();
        for (table, value) in
            ["hcp", "shape", "rule", "bid"].into_iter().zip(row.split(',').skip(4))
        {
            *expected.entry((table.to_owned(), value.to_owned())).or_default() += times;
        }
    }
    lines.extend(vec![lines[0].clone(); 139_999]);
    assert_eq!(
        counts(
            &Scratch::new().pipe(lines.join("\n"), "bridge stats --format csv --threads 1").ok()
        ),
        expected
    );
}

#[test]
fn mahjong_stats_count_the_rows_of_play() {
    let scratch = Scratch::new();
    let mut expected = BTreeMap::new();
    for row in
        scratch.pipe(case("mahjong-rare.txt"), "mahjong play --format csv").ok().lines().skip(1)
    {
        for (table, value) in ["seat", "turn", "forms"]
            .into_iter()
            .zip(row.split(',').skip(1))
            .filter(|cell| !cell.1.is_empty())
        {
            *expected.entry((table.to_owned(), value.to_owned())).or_default() += 1;
        }
    }
    assert_eq!(
        counts(&scratch.pipe(case("mahjong-rare.txt"), "mahjong stats --format csv").ok()),
        expected
    );
}

#[test]
fn random_stats_are_those_of_the_generated_text() {
    let scratch = Scratch::new();
    for (game, format) in
        [("bridge", "cards"), ("bridge", "dotted"), ("mahjong", "contest"), ("mahjong", "mpsz")]
    {
        let text =
            scratch.run(&format!("{game} gen -n 5k --seed 4 --shard 2/3 --format {format}")).ok();
        let direct = scratch
            .run(&format!("{game} stats --random 5e3 --seed 4 --shard 2/3 --format csv"))
            .ok();
        assert_eq!(scratch.pipe(text, &format!("{game} stats --format csv")).ok(), direct);
    }
    assert!(scratch.run("mahjong gen -n 10 --seed 1 --shard 1/3").ok().starts_with("3\n"));
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_run() {
    let scratch = Scratch::new();
    let first = scratch.run("bridge gen -n 3");
    let seed = first.err.trim().strip_prefix("note: the seed is ").unwrap();
    assert_eq!(scratch.run(&format!("bridge gen -n 3 --seed {seed}")).ok(), first.out);
}

#[test]
fn a_fair_shuffle_looks_fair_and_a_slightly_biased_one_suspicious() {
    let deal = |biased_in_100: u32| {
        let mut rng = rng(4);
        let pack: Vec<_> = "SHDC"
            .chars()
            .flat_map(|suit| "23456789TJQKA".chars().map(move |rank| format!("{suit}{rank}")))
            .collect();
        let mut order: Vec<_> = pack.iter().map(String::as_str).collect();
        let hands = (0..200_000).map(|_| {
            order.shuffle(&mut rng);
            // Now and then, the ace of spades finds its way to the top.
            if rng.random_ratio(biased_in_100, 100) {
                let ace = order.iter().position(|&card| card == "SA").unwrap();
                order.swap(0, ace);
            }
            order[..13].join(" ") + "\n"
        });
        hands.collect::<String>()
    };
    let scratch = Scratch::new();
    assert!(scratch.pipe(deal(0), "bridge stats").ok().contains("\nLooks fair."));
    assert!(scratch.pipe(deal(5), "bridge stats").ok().contains("\nLooks suspicious."));
    assert!(scratch.pipe(case("bridge-sample.txt"), "bridge stats").ok().contains("\nNo verdict."));
}

#[test]
fn zero_cases_give_an_empty_report() {
    let scratch = Scratch::new();
    for command in ["bridge stats", "mahjong stats", "bridge stats --random 0 --seed 1"] {
        assert_eq!(
            scratch.run(&format!("{command} --format csv")).ok(),
            "table,value,count,share,expected\n"
        );
        assert!(scratch.run(command).ok().lines().count() < 6);
        assert!(scratch.run(&format!("{command} --format html")).ok().contains("Nothing to show"));
        scratch.run(&format!("{command} -o empty.json")).ok();
        assert_eq!(
            parsed(&scratch.run("merge empty.json empty.json --format json").ok())["cases"],
            "0"
        );
    }
}

#[test]
fn merged_shards_are_the_whole_run_in_every_format() {
    let scratch = Scratch::new();
    for game in ["bridge", "mahjong"] {
        let stats = format!("{game} stats --random 10001 --seed 6");
        (1..=3).for_each(|part| {
            _ = scratch.run(&format!("{stats} --shard {part}/3 -o {part}.json")).ok()
        });
        scratch.run("merge 3.json 1.json -o 1.json").ok();
        assert_eq!(
            parsed(&scratch.read("1.json"))["source"]["random"].as_array().unwrap().len(),
            2
        );
        for format in ["text", "csv", "json", "html"] {
            assert_eq!(
                scratch.run(&format!("merge 1.json 2.json --format {format}")).ok(),
                scratch.run(&format!("{stats} --format {format}")).ok()
            );
        }
    }
}

#[test]
fn merge_names_the_cause_of_a_refusal() {
    let scratch = Scratch::new();
    let report = scratch.run("bridge stats --random 500 --seed 1 --format json").ok();
    let other = scratch.run("bridge stats --random 500 --seed 2 --format json").ok();
    let changed = |pointer: &str, value: Value| {
        let mut report = parsed(&other);
        *report.pointer_mut(pointer).unwrap() = value;
        report.to_string()
    };
    let made = |command: &str| scratch.run(&format!("{command} --format json")).ok();
    for (second, cause) in [
        (made("mahjong stats --random 5 --seed 2"), "different games: bridge and mahjong"),
        (made("bridge stats --random 5 --seed 2 --system sayc"), "different systems: contest"),
        (
            made("bridge stats --random 5 --seed 2 --opens 1NT"),
            "different options: none and --opens '1 No Trump'",
        ),
        (
            made("bridge stats --random 800 --seed 1 --shard 2/2"),
            "cases 401 to 500 of seed 1 would be counted twice",
        ),
        (made("bridge odds"), "exact odds"),
        (changed("/format_version", json!(99)), "format version is 99, newer"),
        (changed("/tables/2/rows/3/count", json!("400")), "damaged"),
        (changed("/tables/2/rows/3/value", json!("three")), "damaged"),
        (changed("/cases", json!("499")), "damaged"),
        (changed("/tables", json!([])), "damaged"),
        (other[..other.len() / 2].to_owned(), "damaged"),
        (case("bridge-exact.csv"), "not a JSON report"),
    ] {
        scratch.write("a.json", &report).write("b.json", second);
        scratch.run("merge a.json b.json -o a.json").ends(1, cause);
        assert_eq!(scratch.read("a.json"), report);
    }
}

/// Users have stored such files. They must open in every later release.
#[test]
fn a_report_of_format_version_1_opens_and_adds_up_with_a_new_one() {
    let scratch = Scratch::new();
    for (stored, run) in
        [("report-v1.json", "bridge stats"), ("report-v1-walls.json", "mahjong stats --seats")]
    {
        let run = format!("{run} --random 2000 --seed 1");
        scratch.write("old.json", case(stored));
        scratch.run(&format!("{run} --shard 2/2 -o new.json")).ok();
        let whole = scratch.run(&format!("{run} --format json")).ok();
        for both in ["old.json new.json", "new.json old.json"] {
            assert_eq!(scratch.run(&format!("merge {both} --format json")).ok(), whole);
        }
    }
}

#[test]
fn tables_say_what_they_count_and_add_up_by_name() {
    let scratch = Scratch::new();
    let run = "mahjong stats --random 2000 --seed 1 --seats";
    let json = |command: &str| -> Value {
        serde_json::from_str(&scratch.run(&format!("{command} --format json")).ok()).unwrap()
    };
    let (whole, first) = (json(run), json(&format!("{run} --shard 1/2")));
    let dealt = &whole["tables"][4];
    let rows = dealt["rows"].as_array().unwrap().iter();
    let sum: f64 = rows
        .zip(-1..)
        .map(|(row, shanten)| row["share"].as_f64().unwrap() * f64::from(shanten))
        .sum();
    assert_eq!(
        (&dealt["counted"], &whole["tables"][1]["counted"]),
        (&json!("seats"), &json!("wins"))
    );
    assert!((dealt["mean"]["value"].as_f64().unwrap() - sum).abs() < 1e-9);
    assert!((dealt["mean"]["expected"].as_f64().unwrap() - 3.5797).abs() < 1e-4);

    // The second shard lacks a table and a row that did not occur, and has the others in reverse.
    let mut second = json(&format!("{run} --shard 2/2"));
    let tables = second["tables"].as_array_mut().unwrap();
    tables.pop();
    tables[1..].reverse();
    assert_eq!(tables[3]["rows"].as_array_mut().unwrap().remove(0)["count"], "0");
    scratch.write("1.json", first.to_string()).write("2.json", second.to_string());
    let merged = json("merge 2.json 1.json");
    assert_eq!(
        [&merged["tables"][3], &merged["tables"][1]],
        [&whole["tables"][1], &whole["tables"][3]]
    );
    assert_eq!(
        (&merged["tables"][4]["cases"], &merged["tables"][4]["rows"]),
        (&json!("1000"), &first["tables"][4]["rows"])
    );
    scratch.write("merged.json", merged.to_string());
    assert!(
        scratch
            .run("merge merged.json")
            .ok()
            .contains("Counts 4,000 seats. From only 1,000 of the walls. Mean 3.")
    );
}

#[test]
fn a_page_is_self_contained_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    scratch
        .write("a&b's", case("bridge-every-rule.txt"))
        .write("s.toml", "name = '<script>'\n[[rule]]\nname = '<img>'\nbid = '1C'");
    let page = scratch.run("bridge stats \"a&b's\" --system s.toml --format html").ok();
    for alien in ["<script", "<img", "a&b", "http:", "https:", "url(", "NaN"] {
        assert!(!page.contains(alien), "{alien}");
    }
    assert!(page.contains("&#60;script&#62;"));
}

#[test]
fn flags_that_make_no_sense_together_are_usage_errors() {
    for (arguments, message) in [
        ("bridge stats hands.txt --random 5", "cannot be used with"),
        ("bridge stats --seed 5", "--random"),
        ("bridge gen -n 5 --shard 1/2", "--seed"),
        ("bridge gen -n 5 --seed 1 --shard 3/2", "I from 1 to K"),
        ("bridge gen -n 5 -o hands.pbn", "need --deals"),
        ("bridge gen -n 5 --deals --format cards", "pbn, lin, dotted"),
        ("bridge gen -n 1.5", "whole number"),
        ("mahjong gen -n 5 --tiles 12", "13, 14"),
        ("mahjong gen -n 5 -o walls.html", "contest, mpsz, csv"),
    ] {
        Scratch::new().run(arguments).ends(2, message);
    }
}
