//! The commands about bidding systems.

use super::{Scratch, reports::counts};
use crate::case;

#[test]
fn an_empty_system_file_is_an_error() {
    for text in ["", "# To do\n"] {
        let outcome = Scratch::new().write("mine.toml", text).run("bridge odds --system mine.toml");
        outcome.ends(1, "this system file is empty");
    }
}

#[test]
fn a_printed_system_is_the_built_in_one_whatever_its_comments_and_layout() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("bridge systems").ok().lines().count(), 4);
    let printed = scratch.run("bridge systems sayc").ok();
    scratch.write("mine.toml", printed.replace("hcp >= ", "HCP>=") + "# mine\n");
    assert_eq!(
        scratch.run("bridge odds --system mine.toml --format json").ok(),
        scratch.run("bridge odds --system sayc --format json").ok()
    );
    scratch.run("bridge odds --system mine.toml -o mine.toml").ends(2, "is also an input");
    scratch
        .run("bridge odds --system sacy")
        .ends(1, "not a built-in system (contest, sayc, acol, precision)");
}

#[test]
fn filtered_rows_keep_their_numbers() {
    let bid = |flags: &str| {
        Scratch::new().pipe(case("bridge-sample.txt"), &format!("bridge bid {flags}")).ok()
    };
    assert_eq!(bid("--where 'hcp > 13'"), "Hand #2: 1 No Trump\nHand #3: 1 Clubs\n");
    assert_eq!(
        bid("--where 'hcp > 13' --opens 1C --format csv").lines().skip(1).collect::<Vec<_>>(),
        ["3,,,AKQ32.T.97.AKQ75,18,5-5-2-1,10,1 Clubs"]
    );
    Scratch::new().run("bridge bid --where 'hpc > 13'").ends(2, "did you mean `hcp`?");
}

#[test]
fn odds_within_a_condition_say_what_share_of_all_hands_that_is() {
    let scratch = Scratch::new();
    assert!(scratch.run("bridge odds --opens 1NT").ok().contains("Qualify: 4.568% of all hands"));
    assert!(
        scratch
            .run("bridge odds --where 'hcp == 37' --format csv")
            .ok()
            .contains("\nhcp,37,4,1,1\n")
    );
    assert!(counts(&scratch.run("bridge odds --where 'hcp == 38' --format csv").ok()).is_empty());
}

#[test]
fn random_stats_under_a_condition_are_those_of_gen() {
    let (scratch, flags) = (Scratch::new(), "--system acol --opens 1NT --where 'spades == 5'");
    let hands = scratch.run(&format!("bridge gen -n 3000 --seed 1 {flags}")).ok();
    let direct =
        scratch.run(&format!("bridge stats --random 3000 --seed 1 {flags} --format csv")).ok();
    assert_eq!(
        scratch
            .pipe(hands + &case("bridge-sample.txt"), &format!("bridge stats {flags} --format csv"))
            .ok(),
        direct
    );
    scratch
        .run("bridge gen -n 1 --opens 1NT --where 'hcp < 5'")
        .ends(1, "no hand meets the condition");
}

#[test]
fn check_fails_on_a_finding() {
    let scratch = Scratch::new();
    assert!(scratch.run("bridge check contest").ok().contains("every rule can fire"));
    scratch
        .write("gap.toml", "name = 'Gap'\n[[rule]]\nname = 'most'\nwhen = 'hcp < 37'\nbid = '1C'");
    let findings = scratch.run("bridge check gap.toml").ends(1, "Gap has 1 finding");
    assert!(findings.contains("4 hands (1 in 158,753,389,900), such as AKQ"), "{findings}");
}

#[test]
fn explain_names_the_part_of_each_rule_that_fails() {
    let scratch = Scratch::new();
    let text = scratch.run("bridge explain SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3").ok();
    for line in [
        "♥ KJT92",
        "13 hcp, shape 5-5-2-1, stoppers 3",
        "✗ 2   fails: longest == 7 [longest is 5]\n",
        "✓ 9a  fits",
        "opens 1 Hearts, by rule 9a",
    ] {
        assert!(text.contains(line), "{line} in {text}");
    }
    assert!(
        scratch
            .run("bridge explain .5432.5432.65432 --system sayc")
            .ok()
            .ends_with("opens Pass, by rule (none)\n")
    );
    scratch.run("bridge explain AK.QJ.T9.87").ends(1, "too few cards");
}

#[test]
fn rule_names_stay_text_and_may_repeat() {
    let scratch = Scratch::new();
    let rule = |when| {
        format!("[[rule]]\nname = \"=1+1,\\\"a\\\"\\u001b[2J\"\nwhen = '{when}'\nbid = '1C'\n")
    };
    scratch
        .write("s.toml", rule("hcp == 13") + &rule("hcp > 13"))
        .write("hands", case("bridge-sample.txt"));
    let field = r#""'=1+1,""a""\u{1b}[2J""#;
    assert!(
        scratch
            .run("bridge stats hands --system s.toml --format csv")
            .ok()
            .contains(&format!("\nrule,{field},3,1,"))
    );
    assert!(
        scratch
            .run("bridge bid hands --system s.toml --format csv")
            .ok()
            .ends_with(&format!(",{field},1 Clubs\n"))
    );
    for command in [
        "bid hands --format jsonl",
        "stats hands",
        "odds --format json",
        "explain AKQJT98765432...",
    ] {
        assert!(
            !scratch.run(&format!("bridge {command} --system s.toml")).ok().contains('\x1b'),
            "{command}"
        );
    }
}
