//! Reads a script into trees of our own language.
//!
//! ```text
//! script    = { statement }
//! statement = ("generate" | "produce") NUMBER | "dealer" SEAT | "vulnerable" SIDE
//!           | "predeal" { SEAT cards | SUIT "(" SEAT ")" "==" NUMBER }
//!           | "pointcount" { NUMBER } | "altcount" NUMBER { NUMBER }
//!           | "action" { action [ "," ] } | NAME "=" expression | [ "condition" ] expression
//! ```

mod actions;
mod expression;
mod play;
mod predeal;
mod terms;
mod words;

use std::{collections::HashMap, ops::Range};

use super::{
    action::Action,
    counts::{Count, Scales, Weights},
    lexer::Token,
};
use crate::bridge::{
    Seat, Suit, Vulnerability,
    expr::{Expr, Kind, RawError},
};

type Result<T> = std::result::Result<T, RawError>;

/// All that a script says.
#[derive(Default)]
pub(super) struct Statements {
    pub generate: Option<u64>,
    pub produce: Option<u64>,
    pub dealer: Option<Seat>,
    pub vulnerable: Option<Vulnerability>,
    /// Conditions that say what is predealt.
    pub predeal: Vec<Expr>,
    pub scales: Scales,
    /// What [`Kind::Defined`] refers to. Each uses only those before it.
    pub definitions: Vec<Definition>,
    pub condition: Option<Expr>,
    pub actions: Option<Vec<Action>>,
    /// The numbers that the actions refer to.
    pub values: Vec<Expr>,
    /// Whether any list of actions prints deals, even one that a later list replaces.
    pub has_printed: bool,
}

pub(super) enum Definition {
    Variable(Expr),
    /// Its tree is built last, as a later `pointcount` applies to the whole script.
    Count(Count),
}

pub(super) fn parse(source: &str) -> Result<Statements> {
    let (statements, variables, counts, predealt) = Default::default();
    let next = Token::at(source, 0);
    let mut parser = Parser {
        source,
        next,
        taken: 0,
        depth: 0,
        dice: 0,
        work: 0,
        cells: 0,
        statements,
        variables,
        counts,
        predealt,
    };
    while !parser.next.text.is_empty() {
        parser.statement()?;
    }
    Ok(parser.statements)
}

struct Parser<'a> {
    source: &'a str,
    next: Token<'a>,
    /// Where the last token that was taken ends.
    taken: usize,
    depth: usize,
    /// How many calls of `rnd` have been parsed.
    dice: u16,
    /// The tokens taken so far.
    work: usize,
    /// The cells of all frequency tables so far.
    cells: usize,
    statements: Statements,
    /// The index of each count's definition.
    counts: HashMap<Count, usize>,
    variables: HashMap<&'a str, Variable>,
    /// The cards of each seat, as the bits of a hand.
    predealt: [u64; 4],
}

#[derive(Clone, Copy)]
enum Variable {
    /// The definition with this index, and whether it is a condition.
    Shared(usize, bool),
    /// A variable that uses `rnd` rolls again at each use, so it is re-parsed from this byte
    /// offset.
    Random(usize),
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Result<()> {
        if self.next.is_word() && self.peek().text == "=" {
            return self.variable();
        }
        let word = self.next.text;
        if !words::STATEMENTS.contains(&word) || self.advance().text == "condition" {
            self.statements.condition = Some(self.expression()?.condition());
            return Ok(());
        }
        match word {
            // As in `dealer`, the first limit counts, and 0 is none.
            "generate" => self.statements.generate = self.statements.generate.or(self.limit()?),
            "produce" => self.statements.produce = self.statements.produce.or(self.limit()?),
            "dealer" => self.statements.dealer = Some(self.seat()?),
            "vulnerable" => {
                let side = self
                    .next
                    .text
                    .parse()
                    .map_err(|_| self.unexpected("none, ns, ew or all", &[]))?;
                self.statements.vulnerable = Some(side);
                self.advance();
            }
            "predeal" => self.predeal()?,
            "pointcount" => self.statements.scales.0[Scales::HCP] = self.weights()?,
            "altcount" => {
                let scale = self.number_in(0, Scales::NAMES.len() as i64 - 1)?;
                self.statements.scales.0[scale as usize] = self.weights()?;
            }
            _ => self.actions()?,
        }
        Ok(())
    }

    fn variable(&mut self) -> Result<()> {
        let name = self.advance();
        if words::is_reserved(name.text) {
            return Err(RawError::new(
                name.span(),
                format!("`{}` is a word of the language", name.text),
            ));
        } else if self.variables.contains_key(name.text) {
            return Err(RawError::new(
                name.span(),
                format!("`{:.40}` is defined already", name.text),
            )
            .with_help("to compare it with something, write `==`"));
        }
        let (start, dice) = (self.advance().span().end, self.dice);
        let value = self.expression()?;
        let variable = if self.dice > dice {
            Variable::Random(start)
        } else {
            self.statements.definitions.push(Definition::Variable(value.expr));
            Variable::Shared(self.statements.definitions.len() - 1, value.is_condition)
        };
        self.variables.insert(name.text, variable);
        Ok(())
    }

    fn limit(&mut self) -> Result<Option<u64>> {
        Ok(Some(self.number_in(0, i64::MAX)? as u64).filter(|&limit| limit > 0))
    }

    fn weights(&mut self) -> Result<Weights> {
        const MAX: i64 = 10_000;
        let (mut weights, mut rank) = (Weights::default(), 0);
        while self.next.is_number() || self.next.text == "-" && self.peek().is_number() {
            let weight = weights
                .get_mut(rank)
                .ok_or_else(|| RawError::new(self.next.span(), "a suit has only 13 ranks"))?;
            (*weight, rank) = (self.number_in(-MAX, MAX)?, rank + 1);
            self.eat(",");
        }
        Ok(weights)
    }

    /// A number, perhaps with a sign.
    fn number_in(&mut self, least: i64, most: i64) -> Result<i64> {
        let (start, sign) = (self.next.span().start, if self.eat("-") { -1 } else { 1 });
        if !self.next.is_number() {
            return Err(self.unexpected("a number", &[]));
        }
        let number = self.advance().text.parse::<i64>().ok().map(|number| sign * number);
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            RawError::new(start..self.taken, format!("this must be from {least} to {most}"))
        })
    }

    fn seat(&mut self) -> Result<Seat> {
        let seat =
            words::seat(self.next.text).ok_or_else(|| self.unexpected("a seat", &words::SEATS))?;
        self.advance();
        Ok(seat)
    }

    fn suit(&mut self) -> Result<Suit> {
        let suit =
            words::suit(self.next.text).ok_or_else(|| self.unexpected("a suit", &words::SUITS))?;
        self.advance();
        Ok(suit)
    }

    fn brackets<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let inner = inside(self)?;
        self.expect(")")?;
        Ok(inner)
    }

    fn since(&self, start: usize, kind: Kind) -> Expr {
        Expr { span: self.span_since(start), kind }
    }

    fn span_since(&self, start: usize) -> Range<usize> {
        start..self.taken
    }

    fn peek(&self) -> Token<'a> {
        Token::at(self.source, self.next.span().end)
    }

    fn advance(&mut self) -> Token<'a> {
        (self.taken, self.work) = (self.next.span().end, self.work + 1);
        std::mem::replace(&mut self.next, Token::at(self.source, self.taken))
    }

    fn eat(&mut self, text: &str) -> bool {
        (self.next.text == text).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"), &[])) }
    }

    /// The error for when the next token is not the `expected` one. It may be a typo for one of the
    /// `known` words.
    fn unexpected(&self, expected: &str, known: &[&str]) -> RawError {
        let (found, mistake) =
            (self.next.text, |message: String| RawError::new(self.next.span(), message));
        let plain = || mistake(format!("expected {expected}, found `{found:.40}`"));
        let meant = match found {
            "" => return mistake(format!("expected {expected}, found the end")),
            "/*" => return mistake("this comment is never closed".to_owned()),
            "\"" => return mistake("this string is never closed".to_owned()),
            _ if words::is_foreign(found) => return words::foreign(self.next),
            "=" => "==",
            "=<" => "<=",
            "=>" => ">=",
            "&" => "&&",
            "|" => "||",
            _ => return plain().with_nearest(found, known),
        };
        plain().with_help(format!("did you mean `{meant}`?"))
    }
}
