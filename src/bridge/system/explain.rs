use std::fmt;

use indexmap::IndexSet;

use super::System;
use crate::{
    Printable,
    bridge::{
        Hand, Suit,
        expr::{Definition, Expr, Kind, Lowering, one_line},
    },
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
        for suit in Suit::ALL {
            let (symbol, holding) = (suit.symbol(), hand.holding(suit));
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

        let (opening, mut lowering) = (system.open(hand), system.lowering.clone());
        let tried = &system.rules[..system.rules.len().min(opening.rule() + 1)];
        let width = tried.iter().map(|rule| rule.name.chars().count()).max().unwrap_or(0);
        for (index, rule) in tried.iter().enumerate() {
            let name = format!("{:<width$}", Printable(&rule.name).to_string());
            match index == opening.rule() {
                true if rule.source.is_empty() => writeln!(f, "✓ {name}  fits any hand")?,
                true => writeln!(f, "✓ {name}  fits: {}", one_line(&rule.source))?,
                false => writeln!(
                    f,
                    "✗ {name}  fails: {}",
                    self.failures(rule.when.as_ref(), &rule.source, true, &mut lowering)
                )?,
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

impl Explanation<'_> {
    /// The parts of a condition that don't hold, with the values of their terms. If `is_rule`, the
    /// parts that are definitions are explained in turn.
    fn failures(
        &self,
        when: Option<&Expr>,
        source: &str,
        is_rule: bool,
        lowering: &mut Lowering,
    ) -> String {
        let text = |expr: &Expr| one_line(&source[expr.span.clone()]);
        // The value of a part, and whether it is a condition.
        let value = |expr: &Expr, lowering: &mut Lowering| {
            let (id, formula) = (lowering.id_of(expr), &lowering.formula);
            (
                formula.program(&[id]).value(self.hand, self.system.assumed.without_board()),
                formula.is_condition(id),
            )
        };
        let mut failures = Vec::new();
        for clause in when.into_iter().flat_map(Expr::clauses) {
            if value(clause, lowering).0 == 1 {
                continue;
            } else if is_rule && let Kind::Defined(index) = clause.kind {
                let Definition { expr, source, .. } = &self.system.definitions[index];
                failures.push(format!(
                    "{} ({})",
                    text(clause),
                    self.failures(Some(expr), source, false, lowering)
                ));
                continue;
            }
            let mut values = IndexSet::new();
            clause.visit(&mut |part| {
                if let Kind::Term(_) | Kind::Defined(_) = part.kind
                    && let (number, false) = value(part, lowering)
                {
                    values.insert(format!("{} is {number}", text(part)));
                }
            });
            failures.push(match Vec::from_iter(values).join(", ") {
                values if values.is_empty() => text(clause),
                values => format!("{} [{values}]", text(clause)),
            });
        }
        failures.join("; ")
    }
}
