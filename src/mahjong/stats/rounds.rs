use std::collections::BTreeMap;

use xxhash_rust::xxh64::xxh64;

use super::shared::{add_up, dealt_shanten};
use crate::{
    SimdLevel,
    bulk::{Cases, Error, Fingerprint, Parents, Summary, Tallied, Tally},
    mahjong::{Ending, Hand, HandValue, Round, Seat, Shanten, Yaku, shanten::Ranking},
    report::{Report, Row, Subject, Table, distinct::Distinct},
};

/// Counts the rounds by their `ending`; the wins by `turn`, `yaku`, `han` and `points`; and the
/// chosen discards by their `rank`. The `dealt_shanten` of all seats stands beside its exact odds,
/// and gives the [verdict](Report::verdict). If deals are repeated, that table counts each distinct
/// deal once, from a sample of at most 131,072.
///
/// # Errors
/// At the first input that can't be read or is invalid.
pub fn round_stats(rounds: Cases<'_, Round>) -> Result<(Report, Summary), Error> {
    let Tallied { tallies, counted } = rounds.tally(RoundTally::default)?;
    let tables = tallies.into_iter().fold(RoundTally::default(), RoundTally::merge).tables();
    let report = Report::of_sample(
        Subject::new("mahjong", "rounds"),
        &counted,
        counted.summary.cases,
        tables,
    );
    Ok((report, counted.summary))
}

/// An upper bound on a winner's turn. Calls let a player discard without drawing.
const MAX_TURN: usize = 40;

struct RoundTally {
    endings: [u64; Ending::ALL.len()],
    turns: [u64; MAX_TURN + 1],
    yaku: [u64; Yaku::ALL.len()],
    han: [u64; HandValue::MAX_HAN as usize + 1],
    points: BTreeMap<u32, u64>,
    ranks: [u64; Hand::MOST + 1],
    dealt_shanten: [u64; Shanten::INDICES],
    deals: Distinct<DealCount>,
}

/// How often a deal has occurred, and its four shanten.
#[derive(Default)]
struct DealCount {
    times: u32,
    shanten: Option<[Shanten; 4]>,
}

impl DealCount {
    fn add(&mut self, more: Self) {
        *self = Self { times: self.times.saturating_add(more.times), ..more };
    }
}

impl Default for RoundTally {
    fn default() -> Self {
        let points = BTreeMap::new();
        Self {
            endings: [0; _],
            turns: [0; _],
            yaku: [0; _],
            han: [0; _],
            points,
            ranks: [0; _],
            dealt_shanten: [0; _],
            deals: Distinct::default(),
        }
    }
}

impl Tally<Round> for RoundTally {
    fn fingerprint(simd: SimdLevel, rounds: &[Round], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, rounds, |round| round.dealt(Seat::East).counts().words());
    }

    fn add(&mut self, rounds: &[Round], _: &Parents) {
        let ranking = &mut Ranking::new(SimdLevel::default());
        for round in rounds {
            self.endings[round.ending() as usize] += 1;
            let hands = Seat::ALL.map(|seat| round.dealt(seat));
            let shanten = hands.each_ref().map(Hand::shanten);
            shanten.iter().for_each(|shanten| self.dealt_shanten[shanten.index()] += 1);
            let key = hands.map(|hand| xxh64(hand.counts().slots(), 0));
            self.deals.note(key, |deal| deal.add(DealCount { times: 1, shanten: Some(shanten) }));
            round.decisions().for_each(|decision| {
                self.ranks[usize::from(decision.review_by(ranking).rank)] += 1
            });
            for win in round.wins() {
                let value = win.won.value();
                self.turns[usize::from(win.turn).min(MAX_TURN)] += 1;
                value.yaku.iter().for_each(|yaku| self.yaku[yaku as usize] += 1);
                self.han[usize::from(value.han.min(HandValue::MAX_HAN))] += 1;
                *self.points.entry(value.points).or_default() += 1;
            }
        }
    }
}

impl RoundTally {
    fn merge(mut self, other: Self) -> Self {
        add_up(&mut self.endings, &other.endings);
        add_up(&mut self.turns, &other.turns);
        add_up(&mut self.yaku, &other.yaku);
        add_up(&mut self.han, &other.han);
        add_up(&mut self.ranks, &other.ranks);
        add_up(&mut self.dealt_shanten, &other.dealt_shanten);
        self.deals.merge(other.deals, DealCount::add);
        other
            .points
            .into_iter()
            .for_each(|(points, wins)| *self.points.entry(points).or_default() += wins);
        self
    }

    /// The shanten counts for the fairness test. Duplicate games would skew it, so then each deal
    /// counts once.
    fn shanten_to_test(&self) -> [u64; Shanten::INDICES] {
        if !self.deals.is_skewed_by_repeats(|deal| deal.times) {
            return self.dealt_shanten;
        }
        let mut counts = [0; _];
        let distinct = self.deals.kept.values().filter_map(|deal| deal.shanten);
        distinct.flatten().for_each(|shanten| counts[shanten.index()] += 1);
        counts
    }

    fn tables(&self) -> Vec<Table> {
        let numbered_from = |first: u32, name, counted, counts: &[u64]| {
            Table::new(name, counted, (0u32..).zip(counts.iter().copied()).skip(first as usize))
                .numbered(first..)
        };
        let (wins, points) = (self.han.iter().sum::<u64>(), HandValue::possible_points());
        let yaku = Yaku::ALL
            .iter()
            .zip(self.yaku)
            .map(|(yaku, count)| Row::new(yaku, count.into(), wins.into()));
        let by_points =
            points.iter().map(|points| (points, self.points.get(points).copied().unwrap_or(0)));
        vec![
            Table::new("ending", "rounds", Ending::ALL.iter().zip(self.endings)),
            numbered_from(1, "turn", "wins", &self.turns),
            Table { rows_overlap: true, ..Table::of_rows("yaku", "wins", yaku.collect()) },
            numbered_from(0, "han", "wins", &self.han),
            Table::new("points", "wins", by_points).numbered(points.iter().copied()),
            numbered_from(1, "rank", "discards", &self.ranks),
            dealt_shanten(&self.shanten_to_test()),
        ]
    }
}
