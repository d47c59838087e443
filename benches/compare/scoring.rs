//! Scoring beside the `riichienv-core` crate, and the commands on sheets and logs.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/it/naive/wins.rs"]
mod wins;

use std::{hint::black_box, time::Instant};

use handmill::mahjong::{Counts, WonHand};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::common::{
    inputs::{Inputs, Size},
    timing::{Bench, medians},
};

const WINS: usize = 100_000;
const BYTES: usize = 100_000_000;

pub fn compare(bench: &Bench<'_>, inputs: &Inputs) {
    bench.heading("Scoring and logs", &["Measured", "Target"]);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let wins = Vec::from_iter((0..WINS).map(|_| wins::build(&mut rng)));
    bench.row("games: the library's speed against `riichienv-core`'s", None, || {
        let times = medians(&[ours, theirs], |score| score(&wins) * 1e9 / WINS as f64);
        format!("{:.1} ({:.0} ns / {:.0} ns) | at least 8", times[1] / times[0], times[1], times[0])
    });

    let against_wc = |name, target, command, file: &dyn Fn() -> String| {
        bench.ratio(&format!("games: `{command}` on {name}, against `wc -l`"), target, || {
            let file = file();
            [format!("handmill mahjong {command} {file}"), format!("wc -l {file}")]
        });
    };
    against_wc("a sheet", "at most 15", "score", &|| inputs.holding("wins", &sheet(&wins)));
    let mjlog = || inputs.file("mjlog", Size::Bytes(BYTES as u64));
    let mjai = || inputs.file("mjai-log", Size::Bytes(BYTES as u64));
    against_wc("mjlog", "at most 30", "score", &mjlog);
    against_wc("mjlog", "at most 30", "stats", &mjlog);
    against_wc("mjai", "", "score", &mjai);

    bench.row("games: `review` for a discard against `discards` for a hand", None, || {
        let (log, hands) = (mjlog(), inputs.file("mpsz-tiles", Size::Cases(1_000_000)));
        let review = format!("handmill mahjong review {log} --format csv");
        let discards: f64 = bench.run(&format!("{review} | wc -l >&2")).trim().parse().unwrap();
        let times =
            bench.medians(&[review, format!("handmill mahjong discards {hands} --format csv")]);
        let (discard, hand) = (times[0] * 1e9 / discards, times[1] * 1e3);
        format!("{:.2} ({discard:.0} ns / {hand:.0} ns) | at most 1.5", discard / hand)
    });
    bench.ratio("games: `discards` with visible tiles against none", "at most 1.2", || {
        let hands = inputs.file("mpsz-tiles", Size::Cases(1_000_000));
        ["--visible 1m", ""]
            .map(|flag| format!("handmill mahjong discards {hands} --skip-invalid {flag}"))
    });
}

/// Both start from a hand and its circumstances, and give the seconds that they took.
fn ours(wins: &[WonHand]) -> f64 {
    let start = Instant::now();
    for won in wins {
        black_box(WonHand::new(*won.hand(), *won.circumstances()).unwrap().value());
    }
    start.elapsed().as_secs_f64()
}

fn theirs(wins: &[WonHand]) -> f64 {
    let wins = Vec::from_iter(wins.iter().map(wins::Peer::new));
    let start = Instant::now();
    wins.into_iter().for_each(|won| _ = black_box(won.result()));
    start.elapsed().as_secs_f64()
}

fn sheet(wins: &[WonHand]) -> Vec<u8> {
    let rows = String::from_iter(wins.iter().map(|won| {
        let (hand, how) = (won.hand(), won.circumstances());
        let [dora, ura] = [how.dora_indicators, how.ura_indicators]
            .map(|all| Counts::from_tiles(all.tiles().iter().copied()).unwrap());
        format!("{hand},{},{},{},{},{dora},{ura}\n", how.by, how.seat, how.round, how.flags)
    }));
    format!(
        "hand,win,seat,round,flags,dora_indicators,ura_indicators\n{}",
        rows.repeat(BYTES / rows.len())
    )
    .into()
}
