//! Reads conditions and bids.
//!
//! ```text
//! any        = all { "or" all }
//! all        = negation { "and" negation }
//! negation   = "not" negation | comparison
//! comparison = sum [ ("==" | "!=" | "<" | "<=" | ">" | ">=") sum | "in" NUMBER "-" NUMBER ]
//! sum        = atom { ("+" | "-") atom }
//! atom       = NUMBER | term | "(" any ")"
//! ```

mod terms;

use std::ops::{Range, RangeInclusive};

use super::{
    condition::{Condition, Test},
    error::Mistake,
    lexer::Token,
    rule::Call,
    term::Term,
};
use crate::bridge::{Bid, Strain, UnknownBid};

type Result<T> = std::result::Result<T, Mistake>;

pub(super) fn condition(source: &str) -> Result<Condition> {
    with_terms(source).map(|(condition, _)| condition)
}

/// Also gives the numeric terms, each with its text.
pub(super) fn with_terms(source: &str) -> Result<(Condition, Vec<(&str, Term)>)> {
    let mut parser = Parser::new(source);
    let condition = parser.any()?;
    parser.end("`and`, `or` or the end")?;
    let condition = condition.into_condition()?;
    check_size(condition.tests(), 0..0)?;
    Ok((condition, parser.terms))
}

/// Refuses a system or a condition with this many tests, if they are too many.
pub(super) fn check_size(tests: usize, span: Range<usize>) -> Result<()> {
    const MOST_TESTS: usize = 10_000;
    if tests > MOST_TESTS {
        return Err(Mistake::new(
            span,
            format!("a system or a condition has at most {MOST_TESTS} comparisons"),
        ));
    }
    Ok(())
}

pub(super) fn call(source: &str) -> Result<Call> {
    if let Ok(bid) = source.parse() {
        return Ok(Call::Fixed(bid));
    }
    let unknown = || {
        Mistake::new(0..source.len(), "unknown bid")
            .with_help(format!("{UnknownBid}, or `1 longest(spades, hearts)`"))
    };
    let mut parser = Parser::new(source);
    let level = parser.advance().text.parse().map_err(|_| unknown())?;
    if !parser.eat("longest") {
        return Err(unknown());
    }
    parser.expect("(")?;
    let mut suits = Vec::new();
    while suits.is_empty() || parser.eat(",") {
        let suit = parser.suit()?;
        suits.push((suit, Bid::new(level, Strain::Suit(suit)).ok_or_else(unknown)?));
    }
    parser.expect(")")?;
    parser.end("the end")?;
    Ok(Call::Longest(suits))
}

/// A piece of source, before it is known whether a number or a condition belongs there.
struct Expression {
    span: Range<usize>,
    value: Value,
}

enum Value {
    Number(Sum),
    Condition(Condition),
}

#[derive(Default)]
struct Sum {
    terms: Vec<(Term, i32)>,
    constant: i64,
}

impl Expression {
    fn into_condition(self) -> Result<Condition> {
        match self.value {
            Value::Condition(condition) => Ok(condition),
            Value::Number(_) => {
                Err(Mistake::new(self.span, "this is a number, but a condition belongs here")
                    .with_help("compare it with something, as in `hcp >= 12`"))
            }
        }
    }

    fn into_number(self) -> Result<Sum> {
        match self.value {
            Value::Number(sum) => Ok(sum),
            Value::Condition(_) => {
                Err(Mistake::new(self.span, "this is a condition, but a number belongs here")
                    .with_help("join conditions with `and`, `or` and `not`"))
            }
        }
    }
}

impl Sum {
    fn add(&mut self, other: Self, sign: i32) {
        self.terms.extend(other.terms.into_iter().map(|(term, times)| (term, times * sign)));
        self.constant += other.constant * i64::from(sign);
    }

    fn within(self, range: RangeInclusive<i64>) -> Condition {
        let [start, end] =
            [range.start(), range.end()].map(|bound| bound.saturating_sub(self.constant));
        Condition::Test(Test::new(self.terms, start..=end))
    }
}

impl From<Term> for Sum {
    fn from(term: Term) -> Self {
        Self { terms: vec![(term, 1)], constant: 0 }
    }
}

struct Parser<'a> {
    source: &'a str,
    next: Token<'a>,
    /// Where the last token that was taken ends.
    taken: usize,
    depth: usize,
    terms: Vec<(&'a str, Term)>,
}

impl<'a> Parser<'a> {
    const MOST_DEPTH: usize = 100;

    fn new(source: &'a str) -> Self {
        Self { source, next: Token::at(source, 0), taken: 0, depth: 0, terms: Vec::new() }
    }

    fn any(&mut self) -> Result<Expression> {
        self.joined("or", Self::all, Condition::Any)
    }

    fn all(&mut self) -> Result<Expression> {
        self.joined("and", Self::negation, Condition::All)
    }

    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Result<Expression>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Result<Expression> {
        let first = part(self)?;
        if !self.next.is(word) {
            return Ok(first);
        }
        let start = first.span.start;
        let mut parts = vec![first.into_condition()?];
        while self.eat(word) {
            parts.push(part(self)?.into_condition()?);
        }
        Ok(self.since(start, Value::Condition(join(parts))))
    }

    fn negation(&mut self) -> Result<Expression> {
        let start = self.next.span().start;
        if !self.eat("not") {
            return self.comparison();
        }
        let negated = self.nested(Self::negation)?.into_condition()?;
        Ok(self.since(start, Value::Condition(Condition::Not(negated.into()))))
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        let start = left.span.start;
        if self.eat("in") {
            let condition = left.into_number()?.within(self.range()?);
            return Ok(self.since(start, Value::Condition(condition)));
        }
        let difference = match self.next.text {
            "==" | "!=" => 0..=0,
            "<" => i64::MIN..=-1,
            "<=" => i64::MIN..=0,
            ">" => 1..=i64::MAX,
            ">=" => 0..=i64::MAX,
            _ => return Ok(left),
        };
        let is_negated = self.advance().is("!=");
        let mut sum = left.into_number()?;
        sum.add(self.sum()?.into_number()?, -1);
        let test = sum.within(difference);
        Ok(self.since(
            start,
            Value::Condition(if is_negated { Condition::Not(test.into()) } else { test }),
        ))
    }

    fn range(&mut self) -> Result<RangeInclusive<i64>> {
        let start = self.next.span().start;
        let low = self.number()?;
        self.expect("-")?;
        let high = self.number()?;
        if low > high {
            return Err(Mistake::new(start..self.taken, "this range is empty")
                .with_help(format!("did you mean `{high}-{low}`?")));
        }
        Ok(low..=high)
    }

    fn sum(&mut self) -> Result<Expression> {
        let first = self.atom()?;
        if !matches!(self.next.text, "+" | "-") {
            return Ok(first);
        }
        let start = first.span.start;
        let mut sum = first.into_number()?;
        while matches!(self.next.text, "+" | "-") {
            let sign = if self.advance().is("+") { 1 } else { -1 };
            sum.add(self.atom()?.into_number()?, sign);
        }
        Ok(self.since(start, Value::Number(sum)))
    }

    fn atom(&mut self) -> Result<Expression> {
        let start = self.next.span().start;
        let value = if self.eat("(") {
            let inner = self.nested(Self::any)?;
            self.expect(")")?;
            inner.value
        } else if self.next.is_number() {
            Value::Number(Sum { constant: self.number()?, ..Sum::default() })
        } else if self.next.is_word() {
            self.term()?
        } else {
            return Err(self.unexpected("a term, a number or `(`"));
        };
        Ok(self.since(start, value))
    }

    fn number(&mut self) -> Result<i64> {
        if !self.next.is_number() {
            return Err(self.unexpected("a number"));
        }
        let token = self.advance();
        token
            .text
            .parse::<u16>()
            .map(i64::from)
            .map_err(|_| Mistake::new(token.span(), format!("a number is at most {}", u16::MAX)))
    }

    fn nested(&mut self, part: fn(&mut Self) -> Result<Expression>) -> Result<Expression> {
        if self.depth == Self::MOST_DEPTH {
            return Err(Mistake::new(
                self.next.span(),
                format!("a condition nests at most {} deep", Self::MOST_DEPTH),
            ));
        }
        self.depth += 1;
        let expression = part(self)?;
        self.depth -= 1;
        Ok(expression)
    }

    fn since(&self, start: usize, value: Value) -> Expression {
        Expression { span: start..self.taken, value }
    }

    fn advance(&mut self) -> Token<'a> {
        self.taken = self.next.span().end;
        std::mem::replace(&mut self.next, Token::at(self.source, self.taken))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.next.is(text).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn end(&self, expected: &str) -> Result<()> {
        if self.next.text.is_empty() { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        let found = if self.next.text.is_empty() {
            "the end".to_owned()
        } else {
            format!("`{}`", self.next.text)
        };
        let mistake = Mistake::new(self.next.span(), format!("expected {expected}, found {found}"));
        let meant = match self.next.text {
            "=" => "==",
            "=<" | "≤" => "<=",
            "=>" | "≥" => ">=",
            "&&" | "&" => "and",
            "||" | "|" => "or",
            "!" => "not",
            word => return mistake.with_nearest(word, &["and", "or", "in"]),
        };
        mistake.with_help(format!("did you mean `{meant}`?"))
    }
}
