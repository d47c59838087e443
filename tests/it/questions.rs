//! Expressions on whole deals: their values, their tables and their exact counts.

use std::collections::BTreeMap;

use handmill::{
    SimdLevel,
    bridge::{self, Board, Predeal, Query, Question, QuestionError, Schedule, Shipped, System},
    bulk::{Cases, Error},
    random::{Run, Shard},
    report::{Report, ReportFormat, Verdict},
};

use crate::{
    case, collect,
    naive::deals::{self, literal},
    rng,
};

pub fn query(predeal: &str, condition: &str, values: &[&str]) -> Query {
    Query {
        predeal: predeal.parse().unwrap(),
        condition: Some(condition.to_owned()).filter(|condition| !condition.is_empty()),
        quantities: values.iter().map(ToString::to_string).collect(),
        ..Query::default()
    }
}

pub fn ask(predeal: &str, condition: &str, values: &[&str]) -> Question {
    Question::new(System::contest(), query(predeal, condition, values)).unwrap()
}

/// The first deals of a seed, in order.
pub fn some_deals(count: u64) -> Vec<bridge::Deal> {
    collect(bridge::random_deals(Run::new(9, count)).on_this_thread())
}

fn counts(report: &Report) -> BTreeMap<i64, u128> {
    let rows = report.tables()[0].rows.iter().filter(|row| row.count > 0);
    rows.map(|row| (row.number.unwrap(), row.count)).collect()
}

fn sample(question: &Question, run: Run) -> Report {
    question.stats(question.generator().unwrap().boards(run)).unwrap().0
}

#[test]
fn exact_counts_match_the_published_ones() {
    let mut questions = BTreeMap::<_, BTreeMap<i64, u128>>::new();
    for record in csv::Reader::from_reader(case("deal-exact.csv").as_bytes()).records() {
        let [predeal, condition, table, value, count] =
            std::array::from_fn(|at| record.as_ref().unwrap()[at].to_owned());
        questions
            .entry([predeal, condition, table])
            .or_default()
            .insert(value.parse().unwrap(), count.parse().unwrap());
    }
    assert_eq!(questions.len(), 7);
    for ([predeal, condition, table], expected) in questions {
        let report = ask(&predeal, &condition, &[&table]).odds().unwrap();
        assert_eq!(
            (report.cases(), counts(&report)),
            (expected.values().sum(), expected),
            "{table}"
        );
    }
}

#[test]
fn columns_and_tables_match_a_literal_evaluator() {
    let dealt = some_deals(300);
    let boards = Vec::from_iter(dealt.iter().copied().map(Board::from));
    let dealt = Vec::from_iter(dealt.into_iter().map(literal));
    for seed in 0..80 {
        let rng = &mut rng(seed);
        let condition = deals::condition(rng, &dealt[0], &[0, 1, 2, 3], seed as u32 % 2);
        let number = deals::number(rng, &[0, 1, 2, 3], 1);
        let picked = (1..).zip(&dealt).filter(|(_, deal)| (condition.value)(deal));
        let expected = Vec::from_iter(picked.map(|(case, deal)| (case, (number.value)(deal))));

        let question = ask("", &condition.text, &[&number.text]);
        for level in SimdLevel::supported() {
            let (rows, _) =
                Cases::from_slice(&boards).simd(level).outcomes(&question.picks()).unwrap();
            let rows =
                Vec::from_iter(rows.iter().map(|(case, picked)| (*case, picked.values[0].into())));
            assert_eq!(rows, expected, "{level}: {} where {}", number.text, condition.text);
        }
        if seed < 6 {
            let mut table = BTreeMap::new();
            expected.iter().for_each(|&(_, value)| *table.entry(value).or_default() += 1);
            assert_eq!(counts(&question.stats(Cases::from_slice(&boards)).unwrap().0), table);
        }
    }
}

#[test]
fn exact_counts_match_counting_every_deal_of_a_small_pack() {
    for (seed, deal) in (0..).zip(some_deals(60)) {
        let (rng, deal) = (&mut rng(seed), literal(deal));
        let free = [[2, 2, 2, 2], [0, 6, 0, 6], [3, 3, 3, 0], [1, 1, 5, 2]][seed as usize % 4];
        let (predeal, all) = deals::small_pack(rng, &deal, free);
        let seats = &[2, 0, 1, 3][..2 + seed as usize % 3];
        let (condition, number) =
            (deals::condition(rng, &deal, seats, 1), deals::number(rng, seats, 1));
        let mut expected = BTreeMap::new();
        all.iter()
            .filter(|deal| (condition.value)(deal))
            .for_each(|deal| *expected.entry((number.value)(deal)).or_default() += 1);

        let report = ask(&predeal, &condition.text, &[&number.text]).odds().unwrap();
        assert_eq!(
            counts(&report),
            expected,
            "{predeal}: {} where {}",
            number.text,
            condition.text
        );
        assert_eq!(
            report.subject().qualifying_share,
            Some(report.cases() as f64 / all.len() as f64)
        );
    }
}

#[test]
fn counts_for_all_four_seats_agree_with_those_for_two() {
    let tens = "north(hcp == 10) and east(hcp == 10) and south(hcp == 10)";
    for (everyone, pair) in [
        (
            "north(hcp) + east(hcp) + south(hcp) == 28 and north(aces) == 1",
            "west(hcp == 12) and north(aces == 1)",
        ),
        (
            "ns(spades) + east(spades) == 6 and south(balanced) and north(clubs > 5)",
            "west(spades == 7) and south(balanced) and north(clubs > 5 and hcp < 38)",
        ),
        (&format!("{tens} and west(hcp > 10)"), "ns(hcp) > 40"),
    ] {
        let [ours, theirs] = [everyone, pair]
            .map(|condition| ask("", condition, &["one=1 + 0"]).odds().unwrap().cases());
        assert_eq!(ours, theirs, "{everyone}");
    }
}

#[test]
fn an_x_is_any_card_below_the_ten() {
    let report =
        ask("south=AKx9.xx.QTx.xxxx", "", &["south(has(S2))", "south(hcp + tens)"]).odds().unwrap();
    let hands = 7 * 28 * 8 * 70;
    assert_eq!(report.cases(), hands * 8_122_425_444 * 10_400_600);
    assert_eq!(report.tables()[0].count("true") * 7, report.cases());
    assert_eq!(report.tables()[1].count("10"), report.cases());
}

#[test]
fn a_bad_predeal_names_its_card_or_seat() {
    for (text, message) in [
        ("south=AK3.. north=S3", "has four suits"),
        ("south=AK3... north=S3", "S3 is predealt twice"),
        ("south=AKA...", "SA is predealt twice"),
        ("west=HQ,HJ,HQ", "HQ is predealt twice"),
        ("west=AKQJ.AKQJ.AKQ.xxx", "West is predealt 14 cards"),
        ("west=HQ W=HJ", "West is predealt twice"),
        ("west=xxxxx... east=9xxx...", "below the ten are predealt in Spades"),
        ("west=AZ...", "unknown card: `Z`"),
        ("AK3...", "is not SEAT=CARDS"),
        ("wset=HQ", "is not SEAT=CARDS"),
        ("west=", "is not SEAT=CARDS"),
    ] {
        let error = text.parse::<Predeal>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn odds_refuse_what_is_past_their_budget_or_divides_by_zero() {
    let everyone = "north(hcp * longest) + east(hcp * longest) > south(losers) * west(losers)";
    assert_eq!(ask("", everyone, &[]).odds().unwrap_err(), QuestionError::TooHard);
    let by_void = ask("", "", &["north(hcp) / south(spades)"]).odds();
    assert_eq!(by_void.unwrap_err(), QuestionError::DividesByZero(None));
    let few = "north=Q7.T2..AK743 east=K6.Q7.AK8754.J8 south=4.K8.J962.Q52 west=JT3.AJ96543.QT.9";
    let guarded = [
        "west(if second == 0 then 0 else hcp / second) >= 1",
        "ns(if aces == 0 then 0 else hcp / aces)",
    ];
    assert_eq!(ask(few, guarded[0], &guarded[1..]).odds().unwrap().cases(), 280);
    assert!(ask("", "south(spades > 9)", &["north(hcp) / south(spades)"]).odds().is_ok());
}

#[test]
fn a_run_ends_at_the_first_case_that_divides_by_zero_or_lacks_a_hand() {
    let mut boards = Vec::from_iter(some_deals(5000).into_iter().map(Board::from));
    let is_void = |board: &Board| board.hand(bridge::Seat::West).unwrap().lengths().0[3] == 0;
    let first = boards.iter().position(is_void).unwrap() as u64 + 1;
    let question = ask("", "", &["west(hcp / clubs)"]);
    let mut rows = 0;
    let error = Cases::from_slice(&boards).for_each(&question.picks(), |_, _, _| rows += 1);
    assert!(
        matches!(error, Err(Error::Case { number, .. }) if number == first && rows == first - 1)
    );

    boards[2] = boards[2].clone().seen_from(bridge::Seat::East);
    let error = question.stats(Cases::from_slice(&boards)).unwrap_err().to_string();
    assert!(error.starts_with("case 3: West's hand was asked about"), "{error}");
}

#[test]
fn shards_of_tables_merge_into_the_whole_run() {
    let three_seats = "south(hcp > 14 and losers > 5) and north(losers < 8) and west(losers < 9)";
    for (condition, is_exact) in [("south(opens(1NT))", true), (three_seats, false)] {
        let (question, run) =
            (ask("", condition, &["ns(hcp)", "fit=ns(spades) >= 8"]), Run::new(5, 3000));
        let stored = |part| {
            sample(&question, run.clone().shard(Shard::new(part, 2).unwrap()))
                .render(ReportFormat::Json)
        };
        let [mut merged, second] =
            [1, 2].map(|part| Report::from_json(stored(part).as_bytes()).unwrap());
        merged.merge(&second).unwrap();
        assert_eq!(merged, sample(&question, run));
        assert_eq!(matches!(merged.verdict(), Some(Verdict::Fair { .. })), is_exact);
        assert_eq!(merged.render(ReportFormat::Text).contains("Qualify: about"), !is_exact);
    }

    let [mut ours, theirs] = [(1, "x=ns(hcp)"), (2, "x=ew(hcp)")]
        .map(|(seed, table)| sample(&ask("", "", &[table]), Run::new(seed, 9)));
    assert!(ours.merge(&theirs).unwrap_err().to_string().contains("x=ew(hcp)"));
}

#[test]
fn the_mean_of_a_condition_has_the_interval_of_its_share() {
    let csv = sample(&ask("", "", &["north(hcp > 30)"]), Run::new(1, 20)).render(ReportFormat::Csv);
    let truth = Vec::from_iter(csv.lines().last().unwrap().split(','));
    assert_eq!((truth[1], truth[2], &truth[5..7]), ("true", "0", &truth[8..]));
    assert!(truth[9].starts_with("0.16"));
}

#[test]
fn an_estimated_share_agrees_with_plain_deals() {
    let question = ask(
        "",
        "south(hcp > 14 and losers > 5) and north(losers < 8) and west(losers < 9)",
        &["ns(aces)"],
    );
    let estimate = sample(&question, Run::new(1, 20_000)).subject().qualifying_share.unwrap();
    let plain = Vec::from_iter(some_deals(400_000).into_iter().map(Board::from));
    let share = Cases::from_slice(&plain).outcomes(&question.picks()).unwrap().0.len() as f64 / 4e5;
    assert!((estimate / share - 1.0).abs() < 0.06, "{estimate} {share}");
}

#[test]
fn a_sample_has_exact_shares_only_if_all_its_boards_ask_the_same() {
    for (table, dealer, is_exact) in [
        ("south(opens(Pass))", "south", true),
        ("south(opens(Pass))", "cycle", false),
        ("south(hcp)", "cycle", true),
    ] {
        let query = Query {
            dealer: Some(dealer.parse::<Schedule<_>>().unwrap()),
            ..query("", "", &[table])
        };
        let question = Question::new(Shipped::named("sayc").unwrap().system(), query).unwrap();
        let report = sample(&question, Run::new(3, 4000));
        assert_eq!(report.tables()[0].rows[0].expected.is_some(), is_exact, "{table} {dealer}");
        assert_eq!(matches!(report.verdict(), Some(Verdict::Fair { .. })), is_exact);
    }
}
