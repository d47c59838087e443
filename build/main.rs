//! Computes the mahjong tables from the rules, so that no run has to.

mod decomposition;
// The rules are stated once, in the library, which uses more of these files than the build does.
#[allow(dead_code, unused_imports)]
#[path = "../src/mahjong/rules/mod.rs"]
mod rules;

use std::{env, fs, io, path::PathBuf};

use rules::Suit;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/mahjong/rules");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));

    let scores = [Suit::Characters, Suit::Honors].into_iter().flat_map(decomposition::scores);
    let (classes, mut scores) = classify(scores.map(|score| score.0));
    scores.resize(256, 0);
    fs::write(out.join("score_classes.bin"), classes)?;
    fs::write(out.join("scores.rs"), format!("{scores:?}"))
}

/// Numbers the distinct values. Gives each key's number, and the values in that order.
fn classify<T: PartialEq>(by_key: impl Iterator<Item = T>) -> (Vec<u8>, Vec<T>) {
    let mut values = Vec::new();
    let mut classes = Vec::new();
    for value in by_key {
        let class = values.iter().position(|known| *known == value).unwrap_or_else(|| {
            values.push(value);
            values.len() - 1
        });
        classes.push(u8::try_from(class).expect("a byte numbers the classes"));
    }
    classes.resize(rules::TABLE_LEN, 0);
    (classes, values)
}
