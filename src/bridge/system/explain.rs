use std::fmt;

use super::{
    Profile, System,
    kind::Kinds,
    lexer::{self, one_line},
    parser,
    rule::Rule,
};
use crate::{
    Printable,
    bridge::{Hand, Suit},
};

/// Why a hand gets its bid. It prints the hand, each rule that it fails and why, and the rule that
/// fires.
#[derive(Clone, Copy, Debug)]
pub struct Explanation<'s> {
    system: &'s System,
    hand: Hand,
}

impl System {
    /// Why `hand` gets its bid.
    pub fn explain(&self, hand: Hand) -> Explanation<'_> {
        Explanation { system: self, hand }
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { system, hand } = *self;
        for (suit, symbol) in Suit::ALL.into_iter().zip(['♠', '♥', '♦', '♣']) {
            let holding = hand.holding(suit);
            let cards = if holding.is_empty() { "-".to_owned() } else { holding.to_string() };
            writeln!(
                f,
                "{symbol} {cards:<13} {:>2} hcp{}",
                holding.hcp(),
                if holding.is_stopped() { ", stopped" } else { "" }
            )?;
        }
        let holdings = Suit::ALL.map(|suit| hand.holding(suit));
        let stoppers = holdings.iter().filter(|holding| holding.is_stopped()).count();
        writeln!(f, "\n{} hcp, shape {}, stoppers {stoppers}\n", hand.hcp(), hand.shape())?;

        let (opening, profile) = (system.open(hand), Profile::new(Kinds::of(hand)));
        let tried = &system.rules[..system.rules.len().min(opening.rule() + 1)];
        let width = tried.iter().map(|rule| rule.name.chars().count()).max().unwrap_or(0);
        for (index, rule) in tried.iter().enumerate() {
            let name = format!("{:<width$}", Printable(&rule.name).to_string());
            match index == opening.rule() {
                true if rule.source.is_empty() => writeln!(f, "✓ {name}  fits any hand")?,
                true => writeln!(f, "✓ {name}  fits: {}", one_line(&rule.source))?,
                false => writeln!(f, "✗ {name}  fails: {}", failures(rule, &profile))?,
            }
        }
        write!(
            f,
            "\n{} opens {}, by rule {}",
            Printable(&system.name),
            opening.bid(),
            Printable(system.rule_name(opening))
        )
    }
}

/// The parts of the rule's condition that don't hold, with the values of their terms.
fn failures(rule: &Rule, profile: &Profile) -> String {
    let failures = lexer::clauses(&rule.source).into_iter().filter_map(|clause| {
        let (_, terms) =
            parser::with_terms(clause).ok().filter(|(condition, _)| !condition.holds(profile))?;
        let mut values = Vec::new();
        for value in terms
            .iter()
            .map(|(text, term)| format!("{} is {}", one_line(text), profile.get(term.slot())))
        {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        Some(if values.is_empty() {
            one_line(clause)
        } else {
            format!("{} [{}]", one_line(clause), values.join(", "))
        })
    });
    failures.collect::<Vec<_>>().join("; ")
}
