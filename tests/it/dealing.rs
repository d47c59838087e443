//! Dealing to conditions on several seats.

use std::collections::HashMap;

use handmill::{
    SimdLevel, Stop,
    bridge::{
        self, Board, Deal, ListBoards, Query, Question, QuestionError, Seat, Shipped, System, Unit,
    },
    bulk::Cases,
    random::{Run, Shard},
    report::Verdict,
};

use crate::{
    assert_uniform, collect,
    naive::deals::{self, literal},
    questions::{ask, query, some_deals},
    rng,
};

fn deal(question: &Question, run: Run) -> Vec<Deal> {
    collect(question.generator().unwrap().boards(run))
        .iter()
        .map(|board| board.deal().unwrap())
        .collect()
}

fn in_order(cases: Cases<'_, Board>) -> Vec<Board> {
    let mut boards = Vec::new();
    cases.for_each(&ListBoards, |_, board, ()| boards.push(board.clone())).unwrap();
    boards
}

#[test]
fn each_deal_of_a_small_pack_that_qualifies_is_as_likely_as_any_other() {
    let mut tested = 0;
    for (seed, sample) in (0..).zip(some_deals(80)) {
        let (rng, sample) = (&mut rng(seed), literal(sample));
        let free = [[2, 2, 2, 2], [0, 5, 0, 5], [3, 3, 2, 0], [1, 1, 5, 2]][seed as usize % 4];
        let (predeal, all) = deals::small_pack(rng, &sample, free);
        let condition = deals::condition(rng, &sample, &[0, 1, 2, 3], 1);
        let key = |deal: &deals::Deal| deal.each_ref().map(|hand| hand.0.join("."));
        let mut seen: HashMap<_, u64> =
            all.iter().filter(|deal| (condition.value)(deal)).map(|deal| (key(deal), 0)).collect();

        let question = ask(&predeal, &condition.text, &[]);
        if seen.is_empty() {
            assert!(
                matches!(question.generator(), Err(QuestionError::Impossible { .. })),
                "{predeal}: {}",
                condition.text
            );
            continue;
        }
        for deal in deal(&question, Run::new(seed, 25 * seen.len() as u64)) {
            *seen.get_mut(&deal.hands().map(|hand| hand.to_string())).expect(&condition.text) += 1;
        }
        tested += usize::from(seen.len() < all.len());
        assert_uniform(&Vec::from_iter(seen.into_values()));
    }
    assert!(tested > 30, "{tested}");
}

/// How often each seat has each card, each length of each suit, and each count of points.
fn features(deals: &[Deal]) -> Vec<f64> {
    let mut counts = vec![[0.0; 52 + 56 + 38]; 4];
    for (seat, hand) in deals.iter().flat_map(|deal| (0..4).zip(deal.hands())) {
        let cards = hand.cards().map(|card| card.suit as usize * 13 + card.rank as usize);
        let lengths = (0..4).map(|suit| 52 + suit * 14 + usize::from(hand.lengths().0[suit]));
        cards
            .chain(lengths)
            .chain([108 + usize::from(hand.hcp())])
            .for_each(|at| counts[seat][at] += 1.0);
    }
    counts.concat()
}

#[test]
fn dealing_agrees_with_plain_rejection_for_every_seat_and_card() {
    let plain = some_deals(150_000);
    let boards = Vec::from_iter(plain.iter().copied().map(Board::from));
    let random = (0..24).map(|seed| {
        deals::condition(&mut rng(seed), &literal(plain[seed as usize]), &[0, 1, 2, 3], 1).text
    });
    let chosen = [
        "south(opens(1NT)) and north(spades == 4 or hearts == 4) and west(longest < 6)",
        "ns(hcp) >= 28 and ns(spades) >= 7",
        "west(has(S2) and not has(S3)) and east(has(H9) or has(H8)) and north(controls >= 5)",
        "north(spades >= 4) and east(hearts >= 4) and south(diamonds >= 4) and west(clubs >= 4)",
    ];
    let mut tested = 0;
    for condition in random.chain(chosen.map(String::from)) {
        let question = ask("", &condition, &[]);
        let (kept, _) = Cases::from_slice(&boards).outcomes(&question.picks()).unwrap();
        let kept =
            Vec::from_iter(kept.iter().take(5000).map(|(_, picked)| picked.board.deal().unwrap()));
        if kept.len() < 500 {
            continue;
        }
        let dealt = deal(&question, Run::new(1, kept.len() as u64));
        for (index, (ours, theirs)) in features(&dealt).into_iter().zip(features(&kept)).enumerate()
        {
            let pooled = ours + theirs;
            let deviation = (pooled * (1.0 - pooled / (2 * kept.len()) as f64)).sqrt();
            assert!(
                (ours - theirs).abs() <= 4.7 * deviation,
                "{condition}: {index}: {ours} {theirs}"
            );
        }
        tested += 1;
    }
    assert!(tested >= 16, "{tested}");
}

#[test]
fn rare_deals_fit_their_exact_counts() {
    for (predeal, condition, tables) in [
        ("", "ns(hcp) >= 37", ["north(hcp)", "ns(spades)"]),
        (
            "",
            "north(spades >= 8 and hcp <= 3) and east(hearts >= 8)",
            ["east(hcp)", "north(has(S2))"],
        ),
        (
            "west=HQ,HJ south=AKxx.xxx.Kxx.xxx",
            "north(hcp >= 20)",
            ["north(hearts)", "south(has(C9))"],
        ),
    ] {
        let question = ask(predeal, condition, &tables);
        let (report, _) =
            question.stats(question.generator().unwrap().boards(Run::new(2, 20_000))).unwrap();
        assert!(
            report.tables().iter().all(|table| table.rows[0].expected.is_some()),
            "{condition}"
        );
        assert!(
            matches!(report.verdict(), Some(Verdict::Fair { .. })),
            "{condition}: {:?}",
            report.verdict()
        );
        assert_eq!(report.cases(), 20_000);
    }
}

fn lesson() -> Question {
    let query = Query {
        mix: [
            "north(spades >= 5)",
            "north(hearts >= 5 and spades < 5)",
            "north(longest == 4 and hcp > 12)",
        ]
        .map(String::from)
        .into(),
        dealer: Some("cycle".parse().unwrap()),
        vulnerable: Some("cycle".parse().unwrap()),
        ..query("west=D2", "south(opens(1S)) and east(hcp < 8)", &[])
    };
    Question::new(Shipped::named("sayc").unwrap().system(), query).unwrap()
}

#[test]
fn a_seed_gives_the_same_boards_however_they_are_made() {
    let question = lesson();
    let (generator, run) = (question.generator().unwrap(), Run::new(7, 900));
    let whole = in_order(generator.boards(run.clone()));
    assert_eq!(in_order(generator.boards(Run::new(7, 77))), whole[..77]);
    let shards = (1..=7).flat_map(|part| {
        in_order(generator.boards(run.clone().shard(Shard::new(part, 7).unwrap())))
    });
    assert!(shards.eq(whole.clone()));
    for level in SimdLevel::supported() {
        assert_eq!(
            in_order(generator.boards(run.clone()).simd(level).chunk_size(1.try_into().unwrap())),
            whole
        );
    }
    let afresh = Stop::default().run(3, || in_order(lesson().generator().unwrap().boards(run)));
    assert_eq!(afresh.unwrap().unwrap(), whole);
}

#[test]
fn a_mix_has_equal_shares_in_no_fixed_order_and_each_board_has_its_own_situation() {
    let question = lesson();
    let boards = in_order(question.generator().unwrap().boards(Run::new(7, 900)));
    let part = |board: &Board| {
        let (dealer, vulnerable) = (board.dealer.unwrap(), board.vulnerable.unwrap());
        let situation = bridge::Situation::new(
            Seat::South,
            bridge::Position::of(Seat::South, dealer),
            vulnerable,
        );
        assert_eq!(
            question
                .system()
                .open_in(board.hand(Seat::South).unwrap(), situation)
                .bid()
                .to_string(),
            "1 Spades"
        );
        board.hand(Seat::North).unwrap().lengths().0[..2]
            .iter()
            .position(|&length| length >= 5)
            .unwrap_or(2)
    };
    let mut orders = HashMap::<_, u64>::new();
    for round in boards.as_chunks::<3>().0 {
        let order = round.each_ref().map(part);
        assert!((0..3).all(|part| order.contains(&part)));
        *orders.entry(order).or_default() += 1;
    }
    assert_eq!(orders.len(), 6);
    assert_uniform(&Vec::from_iter(orders.into_values()));
}

#[test]
fn what_ranges_or_counts_rule_out_is_refused_at_once() {
    for (predeal, condition) in [
        ("", "north(has(SA)) and south(has(SA))"),
        ("", "ns(hcp) >= 41"),
        ("", "north(hcp >= 21) and west(hcp >= 20)"),
        ("", "north(hcp > 10) and east(hcp > 10) and south(hcp > 9) and west(hcp > 8)"),
        ("", "north(spades > 4) and east(spades > 4) and south(spades > 3)"),
        ("", "north(top(3, spades) >= 2) and east(top(3, spades) >= 2) and west(hcp > 3)"),
        ("", "south(opens(7NT))"),
        ("south=SA", "north(aces == 4)"),
        ("south=AKQJ.AKQ.AKQ.AKQ", "south(has(S2))"),
    ] {
        let question = ask(predeal, condition, &[]);
        assert!(
            matches!(question.generator(), Err(QuestionError::Impossible { .. })),
            "{condition}"
        );
    }
}

#[test]
fn boards_without_a_named_seat_are_the_deals_that_a_seed_always_gave() {
    let (run, system) = (Run::new(4, 2000), System::contest().only_where("hcp > 20").unwrap());
    let boards = |condition| {
        let question = Question::new(
            System::contest(),
            Query { unit: Unit::DealAboutNorth, ..query("", condition, &[]) },
        )
        .unwrap();
        Vec::from_iter(
            in_order(question.generator().unwrap().boards(run.clone()))
                .iter()
                .map(|board| board.deal().unwrap()),
        )
    };
    assert_eq!(boards(""), collect(bridge::random_deals(run.clone()).on_this_thread()));
    assert_eq!(
        boards("hcp > 20"),
        collect(system.selection().unwrap().random_deals(run.clone()).on_this_thread())
    );
}
