//! Double dummy: the answers, and how few searches they take.
//!
//! The tricks in `tricks-by-libdds.csv` are from `benches/peers/libdds.py`.

use std::num::NonZeroUsize;

use handmill::{
    Stop,
    bridge::{
        self, Bid, Board, Contract, Deal, Doubling, Query, Question, QuestionError, Seat, Solver,
        Strain, System, TrickTable, Vulnerability,
    },
    bulk::Cases,
    random::{Run, Shard},
};
use rand::RngExt;

use crate::{case, naive::scores, rng};

const VULNERABILITIES: [Vulnerability; 4] =
    [Vulnerability::None, Vulnerability::NorthSouth, Vulnerability::EastWest, Vulnerability::All];
const SOUTH_NT: (Seat, Strain) = (Seat::South, Strain::NoTrump);

fn solved() -> (Vec<Deal>, Vec<TrickTable>) {
    let solved = |line: &str| {
        let (mut cells, mut table) = (line.split(','), TrickTable::default());
        let deal: Deal = cells.next().unwrap().parse().unwrap();
        for declarer in Seat::ALL {
            for strain in Strain::ALL.into_iter().rev() {
                table[(declarer, strain)] = cells.next().unwrap().parse().unwrap();
            }
        }
        (deal, table)
    };
    case("tricks-by-libdds.csv").lines().skip(1).map(solved).unzip()
}

fn question(condition: Option<&str>, values: &[&str]) -> Question {
    let values = values.iter().map(|&value| value.to_owned()).collect();
    Question::new(
        System::contest(),
        Query { condition: condition.map(Into::into), quantities: values, ..Query::default() },
    )
    .unwrap()
}

/// The values of each deal that qualifies, and the searches that they took.
fn ask(deals: &[Deal], condition: Option<&str>, values: &[&str]) -> (Vec<Vec<i32>>, usize) {
    let (question, boards) =
        (question(condition, values), Vec::from_iter(deals.iter().map(|&deal| Board::from(deal))));
    let (rows, _) = Cases::from_slice(&boards).outcomes(&question.picks()).unwrap();
    (
        rows.into_iter().map(|(_, picked)| picked.values.into()).collect(),
        question.solver().searches() as usize,
    )
}

#[test]
fn every_score_follows_the_laws() {
    for doubling in [Doubling::Undoubled, Doubling::Doubled, Doubling::Redoubled] {
        for contract in Bid::all().filter_map(|bid| Contract::new(bid, doubling)) {
            assert_eq!(contract.to_string().parse(), Ok(contract));
            for (tricks, vulnerable) in
                (0..=13).flat_map(|tricks| [(tricks, false), (tricks, true)])
            {
                assert_eq!(
                    contract.score(tricks, vulnerable),
                    scores::score(contract, tricks, vulnerable),
                    "{contract} {tricks}"
                );
            }
        }
    }
    let score = |contract: &str, tricks, vulnerable| {
        contract.parse::<Contract>().unwrap().score(tricks, vulnerable)
    };
    assert_eq!(
        [score("7NTxx", 13, true), score("7NTxx", 0, true), score("1cXX", 13, false)],
        [2980, -7600, 1430]
    );
    assert!(["pass", "3NTxxx", "8C", "x", ""].iter().all(|text| text.parse::<Contract>().is_err()));
}

#[test]
fn imps_change_where_the_laws_say() {
    let tops = [
        10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290, 1490, 1740,
        1990, 2240, 2490, 2990, 3490, 3990,
    ];
    for (imps, top) in (0..).zip(tops) {
        assert_eq!([top, top + 10, -top - 10].map(bridge::imps), [imps, imps + 1, -imps - 1]);
    }
    assert_eq!([i32::MIN, i32::MAX].map(bridge::imps), [-24, 24]);
}

#[test]
fn par_is_the_end_of_the_best_auction() {
    let rng = &mut rng(1);
    for _ in 0..20_000 {
        let (mut table, points) = (TrickTable::default(), rng.random_range(3..=10));
        for strain in Strain::ALL {
            let (ours, fit) = (points + rng.random_range(-3..=3), rng.random_range(-1..=1i8));
            for (seat, tricks) in Seat::ALL.into_iter().zip([ours, 13 - ours].repeat(2)) {
                table[(seat, strain)] =
                    (tricks + fit.min(0) - i8::from(rng.random_bool(0.15))).clamp(0, 13) as u8;
            }
        }
        let (dealer, vulnerable) =
            (Seat::ALL[rng.random_range(0..4)], VULNERABILITIES[rng.random_range(0..4)]);
        let par = table.par(dealer, vulnerable);
        assert_eq!(
            par.score,
            scores::par(&table, dealer, vulnerable),
            "{dealer} {vulnerable} {par}\n{table}"
        );
        assert_eq!(par.contracts.is_empty(), par.score == 0);
        for way in &par.contracts {
            let score = way.contract.score(way.tricks, vulnerable.includes(way.declarer));
            let sign = if matches!(way.declarer, Seat::North | Seat::South) { 1 } else { -1 };
            assert_eq!(sign * score, par.score, "{dealer} {vulnerable} {par}\n{table}");
        }
    }
}

#[test]
fn tables_are_those_of_libdds_and_a_deal_is_solved_once() {
    let ((deals, tables), solver) = (solved(), Solver::default());
    let twice = Vec::from_iter(deals[..4].iter().flat_map(|&deal| [deal; 2]));
    assert!(
        solver.tables(&twice).unwrap().iter().eq(tables[..4].iter().flat_map(|table| [table; 2]))
    );
    assert_eq!(solver.searches(), 4 * 5);
}

#[test]
fn the_best_lead_holds_declarer_to_the_count() {
    let (deals, tables) = solved();
    let leads = Solver::default().leads(&deals, Seat::South, Strain::NoTrump).unwrap();
    for (leads, table) in leads.iter().zip(tables) {
        assert_eq!(leads.iter().max(), Some(&(13 - table[SOUTH_NT])));
    }
    // West can cash twelve spades, but after the club South has the rest.
    let race =
        "N:2.AKQJT9876543.. .2.AKQJT9876543. ..2.AKQJT9876543 AKQJT9876543...2".parse().unwrap();
    let leads = Solver::default().leads(&[race], Seat::South, Strain::NoTrump).unwrap();
    assert_eq!(leads, [[12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 1]]);
}

#[test]
fn all_uses_of_a_declarer_and_a_strain_share_one_search() {
    let (deals, tables) = solved();
    let tricks = || tables.iter().map(|table| table[SOUTH_NT]);
    let values = [
        "tricks(south, NT)",
        "tricks(s, notrump) >= 7",
        "imps(score(3NT, south) - score(1NTx, south))",
    ];
    let expected = tricks().map(|tricks| {
        let [game, doubled] =
            ["3NT", "1NTx"].map(|it| scores::score(it.parse().unwrap(), tricks, false));
        vec![tricks.into(), (tricks >= 7).into(), bridge::imps(game - doubled)]
    });
    assert_eq!(
        ask(&deals.repeat(2), None, &values),
        ([expected.clone(), expected].map(Vec::from_iter).concat(), deals.len())
    );

    let declarers = ["tricks(north, C)", "tricks(east, C)", "tricks(west, C)"];
    let clubs = |table: &TrickTable| {
        [0, 1, 3].map(|seat| table[(Seat::ALL[seat], Strain::ALL[0])].into()).to_vec()
    };
    assert_eq!(ask(&deals[..3], None, &declarers), (tables[..3].iter().map(clubs).collect(), 3));
}

#[test]
fn a_comparison_is_right_at_every_level() {
    let (deals, tables) = solved();
    for level in 0..=14 {
        let expected = tables.iter().map(|table| vec![(table[SOUTH_NT] >= level).into()]);
        let searches = if (1..=13).contains(&level) { deals.len() } else { 0 };
        assert_eq!(
            ask(&deals, None, &[&format!("tricks(south, NT) >= {level}")]),
            (expected.collect(), searches)
        );
    }
}

#[test]
fn what_the_cards_settle_is_not_searched() {
    let (deals, tables) = solved();
    let is_strong = |deal: &Deal| deal[Seat::North].hcp() + deal[Seat::South].hcp() > 20;
    let strong = deals.iter().filter(|deal| is_strong(deal)).count();
    let making = deals
        .iter()
        .zip(&tables)
        .filter(|(deal, table)| is_strong(deal) && table[SOUTH_NT] >= 9)
        .count();
    assert!(0 < making && making < strong && strong < deals.len());

    let (rows, searches) =
        ask(&deals, Some("score(3NT, south) > 0 and ns(hcp) > 20"), &["tricks(east, H)"]);
    assert_eq!((rows.len(), searches), (making, strong + making));
    assert_eq!(ask(&deals, Some("tricks(south, NT) > 8 or ns(hcp) <= 20"), &[]).1, strong);
    assert_eq!(ask(&deals, None, &["if ns(hcp) > 20 then tricks(south, NT) else 0"]).1, strong);
    // The comparison goes first, though it is written last.
    assert_eq!(
        ask(&deals, Some("tricks(east, H) == 7 and tricks(south, NT) > 12"), &[]).1,
        deals.len() + tables.iter().filter(|table| table[SOUTH_NT] > 12).count()
    );
}

#[test]
fn deals_to_a_condition_on_tricks_meet_it_for_any_threads_and_shards() {
    let dealt = |threads, run: Run| {
        let job = || {
            let question = question(Some("ns(hcp) >= 31 and tricks(south, NT) >= 13"), &[]);
            let generator = question.generator().unwrap();
            let (mut boards, cases) =
                (Vec::new(), generator.boards(run).chunk_size(NonZeroUsize::MIN));
            cases
                .for_each(&bridge::ListBoards, |_, board, ()| boards.push(board.deal().unwrap()))
                .unwrap();
            boards
        };
        Stop::default().run(threads, job).unwrap().unwrap()
    };
    let whole = dealt(1, Run::new(3, 6));
    let shards = [1, 2].map(|part| dealt(3, Run::new(3, 6).shard(Shard::new(part, 2).unwrap())));
    assert_eq!(shards.concat(), whole);
    assert_eq!(ask(&whole, None, &["tricks(south, NT)"]).0, [[13]; 6]);
}

#[test]
fn a_sample_has_the_deals_of_its_seed_and_no_exact_odds_for_tricks() {
    let condition = Some("ns(hcp) >= 34");
    let (with, without) = (
        question(condition, &["ns(aces)", "tricks(south, NT) >= 10"]),
        question(condition, &["ns(aces)"]),
    );
    let [with_tricks, plain] = [&with, &without]
        .map(|it| it.stats(it.generator().unwrap().boards(Run::new(1, 60))).unwrap().0);
    assert_eq!(with_tricks.tables()[0], plain.tables()[0]);
    assert!(with_tricks.tables()[1].rows.iter().all(|row| row.expected.is_none()));
    assert_eq!(with.odds().unwrap_err(), QuestionError::NeedsSolver);
}

#[test]
fn a_run_that_solves_can_be_stopped() {
    let (stop, question) = (Stop::default(), question(None, &["tricks(south, NT)"]));
    let (request, generator) = (stop.clone(), question.generator().unwrap());
    let boards = generator.boards(Run::new(1, u64::MAX)).on_progress(move |_| request.request());
    assert!(stop.run(2, || question.stats(boards)).unwrap().is_none());
}
