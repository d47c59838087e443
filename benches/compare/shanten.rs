//! The library's shanten beside the `xiangting` crate's, from plain counts, on the same hands.

use std::{hint::black_box, time::Instant};

use handmill::mahjong::Hand;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use xiangting::{
    PlayerCount::Four, calculate_necessary_tiles, calculate_replacement_number,
    calculate_unnecessary_tiles,
};

use crate::common::timing::{Bench, medians};

type Plain = [u8; 34];
type Work = fn(&Plain) -> u8;

const HANDS: usize = 200_000;

pub fn compare(bench: &Bench<'_>) {
    let jobs: [(&str, u8, &str, Work, Work); 3] = [
        (
            "shanten",
            14,
            "6",
            |counts| hand(counts).shanten().get() as u8,
            |counts| calculate_replacement_number(counts, Four).unwrap(),
        ),
        (
            "useful tiles",
            13,
            "3",
            |counts| hand(counts).useful().unwrap().copies,
            |counts| their_live_copies(counts, counts),
        ),
        (
            "best discard",
            14,
            "3",
            |counts| hand(counts).best_discard().map_or(0, |discard| discard.useful.copies),
            their_best_discard,
        ),
    ];
    for (job, size, target, ours, theirs) in jobs {
        for kind in ["random", "one-suit", "nearly complete"] {
            bench.row(&format!("{job}, {kind} hands"), None, || {
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
                let hands: Vec<_> = (0..HANDS).map(|_| deal(&mut rng, kind, size)).collect();
                let times = medians(&[ours, theirs], |work| {
                    let start = Instant::now();
                    hands.iter().for_each(|counts| _ = black_box(work(black_box(counts))));
                    start.elapsed().as_secs_f64() * 1e9 / HANDS as f64
                });
                let (ours, theirs) = (times[0], times[1]);
                format!("{:.1} ({theirs:.0} ns / {ours:.1} ns) | {target}", theirs / ours)
            });
        }
    }
}

#[inline(always)]
fn hand(counts: &Plain) -> Hand {
    Hand::from_slots(counts).unwrap()
}

fn their_live_copies(counts: &Plain, seen: &Plain) -> u8 {
    let (_, tiles) = calculate_necessary_tiles(counts, Four).unwrap();
    seen.iter().enumerate().map(|(tile, count)| (tiles >> tile & 1) as u8 * (4 - count)).sum()
}

fn their_best_discard(counts: &Plain) -> u8 {
    let (_, spare) = calculate_unnecessary_tiles(counts, Four).unwrap();
    let after = |tile: usize| {
        let mut rest = *counts;
        rest[tile] -= 1;
        their_live_copies(&rest, counts)
    };
    (0..34).filter(|tile| spare >> tile & 1 == 1).map(after).max().unwrap_or(0)
}

fn deal(rng: &mut impl Rng, kind: &str, size: u8) -> Plain {
    let mut counts = [0; 34];
    for _ in 0..if kind == "nearly complete" { 3 } else { 0 } {
        let first = 9 * rng.random_range(0..3) + rng.random_range(0..7);
        counts[first..first + 3].iter_mut().for_each(|count| *count += 1);
    }
    let pair = rng.random_range(27..34);
    counts[pair] += if kind == "nearly complete" { 2 } else { 0 };
    let kinds = if kind == "one-suit" { 9 } else { 34 };
    while counts.iter().sum::<u8>() < size {
        let tile = rng.random_range(0..kinds);
        counts[tile] += u8::from(rng.random_range(0..4) >= counts[tile]);
    }
    counts
}
