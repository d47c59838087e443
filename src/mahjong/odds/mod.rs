//! Exact counts over all sets of tiles.
//!
//! The suits are independent once it is fixed how many tiles each has. So the holdings of a suit
//! are sorted into the classes of the tables, two suits are joined into half a hand, and each pair
//! of halves of the right sizes is decided once.

pub(super) mod known;

use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Hand, HandSize, Players, Shanten, Suit, Turn, Wall,
    keys::Key,
    rules::{COPIES, Completeness, KEY_BASE, SuitCounts, SuitMeld},
    shanten::{
        ByForm,
        classes::{Part, SuitClass},
    },
};
use crate::{
    binomial::binomial,
    report::{Report, Row, Source, Subject, Table},
};

/// The tables `win_by_turn`, `shanten13` and `shanten14`.
///
/// Row k of `win_by_turn` counts the sets of 13+k tiles that contain a win. The other two count the
/// hands of thirteen and of fourteen tiles by shanten.
pub fn odds() -> Report {
    odds_for(Players::Four)
}

/// Like [`odds`], for three or four `players`. Walls are played by four, so three have no
/// `win_by_turn`.
pub fn odds_for(players: Players) -> Report {
    let wins = || (players == Players::Four).then(wins_by_turn);
    let (wins, [thirteen, fourteen]) = rayon::join(wins, || hands_by_shanten(players));
    let wins = wins.map(|wins| {
        let rows =
            Turn::all().zip(wins).map(|(turn, wins)| Row::new(turn, wins, sets(seen_by(turn))));
        Table::of_rows("win_by_turn", "sets of tiles", rows.collect())
            .numbered(Turn::all().map(Turn::get))
    });
    let by_shanten = |name, counts: Vec<u128>| {
        Table::new(name, "hands", Shanten::overall().zip(counts))
            .numbered(Shanten::overall().map(Shanten::get))
    };
    let tables = wins
        .into_iter()
        .chain([by_shanten("shanten13", thirteen), by_shanten("shanten14", fourteen)]);
    Report::new(
        subject("sets of tiles", players),
        Source::Exact,
        0,
        tables.map(Table::exact).collect(),
    )
}

/// The subject of a report that counts `counted` in a game of `players`.
pub(super) fn subject(counted: &str, players: Players) -> Subject {
    let mut subject = Subject::new("mahjong", counted);
    subject
        .options
        .extend((players == Players::Three).then(|| ("players".to_owned(), 3.to_string())));
    subject
}

fn seen_by(turn: Turn) -> usize {
    HandSize::Thirteen as usize + usize::from(turn.get())
}

fn sets(tiles: usize) -> u128 {
    binomial(Wall::LEN as u32, tiles as u32)
}

fn wins_by_turn() -> Vec<u128> {
    let [front, back] =
        halves(Players::Four, seen_by(Turn::LAST), Key::completeness, |a: Completeness, b| a + b);
    let wins = |turn| {
        front.count_with(&back, seen_by(turn), 2, |a, b| usize::from(!(a + b).forms().is_empty()))
            [1]
    };
    Turn::all().map(wins).collect()
}

fn hands_by_shanten(players: Players) -> [Vec<u128>; 2] {
    let [front, back] =
        halves(players, Hand::MOST, |key| SuitClass::of(key.into()), |a, b| Part::from(a).with(b));
    let shanten = |a, b| ByForm::of_halves(a, b, SuitMeld::IN_A_HAND).least().index();
    [HandSize::Thirteen, HandSize::Fourteen]
        .map(|size| front.count_with(&back, size as usize, Shanten::INDICES, shanten))
}

/// For each number of tiles, how many sets of that many are in each class.
struct Census<C>(Vec<Vec<(C, u128)>>);

/// Two numbered suits, and one with the honors.
fn halves<C: Class, H: Class>(
    players: Players,
    max_tiles: usize,
    class: fn(Key) -> C,
    join: impl Fn(C, C) -> H + Sync,
) -> [Census<H>; 2] {
    let census = |suit: Suit, kinds| Census::of_suit((suit, kinds), max_tiles, class);
    let [numbered, honors] = [Suit::Circles, Suit::Honors].map(|suit| census(suit, suit.len()));
    // Without the tiles between them, 1m and 9m are like two honors.
    let terminals = (players == Players::Three).then(|| census(Suit::Honors, 2));
    [terminals.as_ref().unwrap_or(&numbered), &honors].map(|other| numbered.joined(other, &join))
}

trait Class: Copy + Eq + Hash + Send + Sync {}

impl<C: Copy + Eq + Hash + Send + Sync> Class for C {}

impl<C: Class> Census<C> {
    /// The census of a suit, limited to its first `kinds` kinds.
    fn of_suit((suit, kinds): (Suit, usize), max_tiles: usize, class: fn(Key) -> C) -> Self {
        let ways: [u128; COPIES as usize + 1] =
            std::array::from_fn(|count| binomial(COPIES.into(), count as u32));
        let mut by_size = vec![FxHashMap::default(); max_tiles + 1];
        for counts in SuitCounts::all(suit).take(KEY_BASE.pow(kinds as u32) as usize) {
            if let Some(classes) = by_size.get_mut(counts.len()) {
                *classes.entry(class(Key::of(suit, counts))).or_default() +=
                    counts.0.iter().map(|&count| ways[usize::from(count)]).product::<u128>();
            }
        }
        Self(by_size.into_iter().map(Vec::from_iter).collect())
    }

    /// Each class of ours with each of theirs, such that they have `tiles` between them.
    fn pairs<'a>(
        &'a self,
        other: &'a Self,
        tiles: usize,
        ours: usize,
    ) -> impl Iterator<Item = (C, C, u128)> + 'a {
        self.0[ours].iter().flat_map(move |&(a, a_sets)| {
            other.0[tiles - ours].iter().map(move |&(b, b_sets)| (a, b, a_sets * b_sets))
        })
    }

    fn joined<H: Class>(&self, other: &Self, join: &(impl Fn(C, C) -> H + Sync)) -> Census<H> {
        let of_size = |tiles| {
            let mut classes = FxHashMap::default();
            let pairs = (0..=tiles).flat_map(|ours| self.pairs(other, tiles, ours));
            pairs.for_each(|(a, b, sets)| *classes.entry(join(a, b)).or_default() += sets);
            Vec::from_iter(classes)
        };
        Census((0..self.0.len()).into_par_iter().map(of_size).collect())
    }

    /// How many sets of `tiles` have each of the `outcomes`.
    fn count_with(
        &self,
        other: &Self,
        tiles: usize,
        outcomes: usize,
        outcome: impl Fn(C, C) -> usize + Sync,
    ) -> Vec<u128> {
        let by_split = (0..=tiles).into_par_iter().map(|ours| {
            let mut counts = vec![0; outcomes];
            self.pairs(other, tiles, ours).for_each(|(a, b, sets)| counts[outcome(a, b)] += sets);
            counts
        });
        by_split.reduce(
            || vec![0; outcomes],
            |sums, counts| sums.iter().zip(counts).map(|(sum, count)| sum + count).collect(),
        )
    }
}
