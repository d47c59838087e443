//! Random conditions, each with its text and a literal way to evaluate it.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::bridge::Hand;

const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];

pub struct Phrase<T> {
    pub text: String,
    pub value: Box<dyn Fn(&Hand) -> T>,
}

fn phrase<T>(text: impl Into<String>, value: impl Fn(&Hand) -> T + 'static) -> Phrase<T> {
    Phrase { text: text.into(), value: Box::new(value) }
}

fn held(cards: &str, among: &str) -> usize {
    cards.chars().filter(|&rank| among.contains(rank)).count()
}

fn term(rng: &mut impl Rng) -> Phrase<usize> {
    let (suit, top) = (rng.random_range(0..4), rng.random_range(1..=5));
    match rng.random_range(0..8) {
        0 => phrase(SUITS[suit], move |hand| hand.0[suit].len()),
        1 => {
            phrase(["longest", "second", "third", "shortest"][suit], move |hand| hand.shape()[suit])
        }
        2 => phrase("hcp", Hand::hcp),
        3 => phrase(format!("hcp({})", SUITS[suit]), move |hand| hand.suit_hcp(suit)),
        4 => phrase("controls", |hand| {
            hand.0.iter().map(|cards| 2 * held(cards, "A") + held(cards, "K")).sum()
        }),
        5 => phrase("losers", |hand| {
            hand.0
                .iter()
                .map(|cards| {
                    "AKQ"[..cards.len().min(3)]
                        .chars()
                        .filter(|&rank| !cards.contains(rank))
                        .count()
                })
                .sum()
        }),
        6 => phrase("stoppers", Hand::stoppers),
        _ => phrase(format!("top({top}, {})", SUITS[suit]), move |hand| {
            held(&hand.0[suit], &"AKQJT"[..top])
        }),
    }
}

fn number(rng: &mut impl Rng) -> Phrase<i64> {
    let first = term(rng);
    let mut sum = phrase(first.text, move |hand| (first.value)(hand) as i64);
    while rng.random_bool(0.25) {
        let (next, (sign, times)) = (term(rng), *[("+", 1), ("-", -1)].choose(rng).unwrap());
        sum = phrase(format!("{} {sign} {}", sum.text, next.text), move |hand| {
            (sum.value)(hand) + times * (next.value)(hand) as i64
        });
    }
    sum
}

/// A condition that binds as tightly as `not`. Its constants are taken from `samples`, so that it
/// is neither always nor never true.
pub fn condition(rng: &mut impl Rng, samples: &[Hand], depth: u32) -> Phrase<bool> {
    let sample = samples.choose(rng).unwrap();
    let suit = rng.random_range(0..4);
    match rng.random_range(0..if depth == 0 { 9 } else { 16 }) {
        0 => phrase("balanced", Hand::is_balanced),
        1 => phrase(format!("stopped({})", SUITS[suit]), move |hand| hand.is_stopped(suit)),
        2 => {
            let rank = *['A', 'K', 'Q', 'J', 'T'].choose(rng).unwrap();
            phrase(format!("has({}{rank})", &"SHDC"[suit..=suit]), move |hand| {
                hand.0[suit].contains(rank)
            })
        }
        3 => {
            let by_suit = rng.random_bool(0.5);
            let lengths = move |hand: &Hand| {
                if by_suit { hand.0.each_ref().map(String::len) } else { hand.shape() }
            };
            let wanted = lengths(sample).map(|length| rng.random_bool(0.4).then_some(length));
            let text = wanted
                .map(|length| length.map_or("x".to_owned(), |length| length.to_string()))
                .join(if by_suit { "=" } else { "-" });
            phrase(format!("shape({text})"), move |hand| {
                wanted
                    .iter()
                    .zip(lengths(hand))
                    .all(|(wanted, length)| wanted.unwrap_or(length) == length)
            })
        }
        4 | 5 => {
            let sum = number(rng);
            let low = (sum.value)(sample).max(0);
            let high = low + rng.random_range(0..4);
            phrase(format!("{} in {low}-{high}", sum.text), move |hand| {
                (low..=high).contains(&(sum.value)(hand))
            })
        }
        6..9 => {
            let left = number(rng);
            let constant = (left.value)(sample).max(0);
            let right = if rng.random_bool(0.2) {
                number(rng)
            } else {
                phrase(constant.to_string(), move |_| constant)
            };
            let signs = [i64::eq, i64::ne, i64::lt, i64::le, i64::gt, i64::ge];
            let sign = rng.random_range(0..6);
            let text = format!(
                "{} {} {}",
                left.text,
                ["==", "!=", "<", "<=", ">", ">="][sign],
                right.text
            );
            phrase(text, move |hand| signs[sign](&(left.value)(hand), &(right.value)(hand)))
        }
        9 => {
            let inner = condition(rng, samples, depth - 1);
            phrase(format!("not {}", inner.text), move |hand| !(inner.value)(hand))
        }
        choice => {
            let [a, b, c] = [(); 3].map(|()| condition(rng, samples, depth - 1));
            match choice {
                10 => phrase(format!("({} or {} and {})", a.text, b.text, c.text), move |hand| {
                    (a.value)(hand) || (b.value)(hand) && (c.value)(hand)
                }),
                _ => phrase(format!("({} and {})", a.text, b.text), move |hand| {
                    (a.value)(hand) && (b.value)(hand)
                }),
            }
        }
    }
}

/// A system file, and the rule and bid that it gives a hand.
pub fn system(rng: &mut impl Rng, samples: &[Hand], rules: usize) -> Phrase<(String, String)> {
    let mut text = "name = 'random'\n".to_owned();
    let rules: Vec<_> = (0..rules)
        .map(|index| {
            let (when, level) = (condition(rng, samples, 2), rng.random_range(1..=7));
            let suits: [usize; 2] = [(); 2].map(|()| rng.random_range(0..4));
            text += &format!(
                "[[rule]]\nname = 'r{index}'\nwhen = '{}'\nbid = '{level} longest({}, {})'\n",
                when.text, SUITS[suits[0]], SUITS[suits[1]]
            );
            (when, level, suits)
        })
        .collect();
    phrase(text, move |hand| match rules.iter().position(|rule| (rule.0.value)(hand)) {
        Some(index) => {
            let (_, level, [first, second]) = rules[index];
            let suit = if hand.0[second].len() > hand.0[first].len() { second } else { first };
            (format!("r{index}"), format!("{level} {}", super::bridge::SUITS[suit]))
        }
        None => ("(none)".to_owned(), "Pass".to_owned()),
    })
}
