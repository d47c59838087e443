//! The words that scripts know. Letter case counts, and a count's name may be singular or plural.

use crate::bridge::{
    Seat, Strain, Suit,
    expr::RawError,
    script::{counts::Scales, lexer::Token},
};

pub(super) const STATEMENTS: [&str; 9] = [
    "generate",
    "produce",
    "dealer",
    "vulnerable",
    "predeal",
    "pointcount",
    "altcount",
    "condition",
    "action",
];
pub(super) const ACTIONS: [&str; 9] = [
    "printall",
    "printew",
    "printpbn",
    "printcompact",
    "printoneline",
    "printes",
    "print",
    "average",
    "frequency",
];
pub(super) const SEATS: [&str; 4] = ["north", "east", "south", "west"];
pub(super) const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];
const TERMS: [&str; 11] = [
    "hcp", "controls", "losers", "cccc", "quality", "shape", "hascard", "rnd", "tricks", "score",
    "imps",
];
const OPERATORS: [&str; 4] = ["and", "or", "not", "any"];

/// Words of DealerV2, Dealer3 and Bridge Base Online that are not supported.
#[rustfmt::skip]
const FOREIGN: [&str; 19] = [
    "title", "seed", "opener", "export", "dds", "par", "opc", "ltc", "usereval", "trix", "bktfreq", "csvrpt",
    "printrpt", "printns", "printside", "setweights", "{", "$", "[",
];

/// The index of `word` in `names`.
fn find(word: &str, names: &[&str]) -> Option<usize> {
    names.iter().position(|&name| {
        let has_singular = name.ends_with('s');
        word == name
            || has_singular && word == &name[..name.len() - 1]
            || (word, name) == ("hcps", "hcp")
    })
}

pub(super) fn seat(word: &str) -> Option<Seat> {
    find(word, &SEATS).map(|seat| Seat::ALL[seat])
}

pub(super) fn suit(word: &str) -> Option<Suit> {
    find(word, &SUITS).map(|suit| Suit::ALL[suit])
}

pub(super) fn strain(word: &str) -> Option<Strain> {
    find(word, &["notrumps"]).map(|_| Strain::NoTrump).or(suit(word).map(Strain::Suit))
}

/// The usual spelling of a term that is not a suit or a scale.
pub(super) fn term(word: &str) -> Option<&'static str> {
    find(word, &TERMS).map(|term| TERMS[term])
}

/// The index of its weights, if it is a point count.
pub(super) fn scale(word: &str) -> Option<usize> {
    match *word.as_bytes() {
        [b'p', b't', digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ if term(word) == Some("hcp") => Some(Scales::HCP),
        _ => find(word, &Scales::NAMES),
    }
}

/// The words to suggest for a typo in an expression.
pub(super) fn known() -> Vec<&'static str> {
    [&TERMS[..], &SUITS, &Scales::NAMES, &OPERATORS, &STATEMENTS, &ACTIONS].concat()
}

pub(super) fn is_reserved(word: &str) -> bool {
    let is_term = suit(word).is_some() || term(word).is_some() || scale(word).is_some();
    is_term
        || [&STATEMENTS[..], &ACTIONS, &SEATS, &OPERATORS].iter().any(|words| words.contains(&word))
}

pub(super) fn is_foreign(word: &str) -> bool {
    FOREIGN.contains(&word)
}

pub(super) fn foreign(word: Token<'_>) -> RawError {
    let why = "it belongs to another dialect, such as DealerV2 or Dealer3";
    RawError::new(word.span(), format!("`{}` is not supported: {why}", word.text))
}
