//! Tests through the public interface: the library against naive twins, and the real binary.

mod bridge;
mod cli;
mod mahjong;
mod naive;
mod pipeline;

use std::fs;

use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A file of `tests/cases`.
fn case(name: &str) -> String {
    fs::read_to_string(format!("tests/cases/{name}")).unwrap()
}

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Property tests try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() }
}
