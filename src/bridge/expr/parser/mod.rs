//! Reads expressions and bids.
//!
//! ```text
//! any        = all { "or" all }
//! all        = negation { "and" negation }
//! negation   = "not" negation | comparison
//! comparison = sum [ ("==" | "!=" | "<" | "<=" | ">" | ">=") sum | "in" NUMBER "-" NUMBER ]
//! sum        = product { ("+" | "-") product }
//! product    = atom { ("*" | "/" | "%") atom }
//! atom       = NUMBER | word | "-" atom | "(" any ")" | "if" any "then" any "else" any
//! ```

mod shape;
mod words;

pub(in crate::bridge) use words::check_name;

use super::{Call, Expr, Kind, RawError, lexer::Token};
use crate::bridge::{
    Bid, Strain, UnknownBid,
    formula::{Bounds, Operator},
};

type Result<T> = std::result::Result<T, RawError>;

/// Reads a number or a condition from byte `start` on, in which these `names` are defined.
pub(in crate::bridge) fn parse(source: &str, start: usize, names: &[&str]) -> Result<Expr> {
    let mut parser = Parser { next: Token::at(source, start), ..Parser::new(source, names) };
    let expr = parser.any()?;
    parser.end("`and`, `or` or the end")?;
    Ok(expr)
}

pub(in crate::bridge) fn parse_call(source: &str) -> Result<Call> {
    if let Ok(bid) = source.parse() {
        return Ok(Call::Fixed(bid));
    }
    let unknown = || {
        RawError::new(0..source.len(), "unknown bid")
            .with_help(format!("{UnknownBid}, or `1 longest(spades, hearts)`"))
    };
    let mut parser = Parser::new(source, &[]);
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

struct Parser<'a> {
    source: &'a str,
    names: &'a [&'a str],
    next: Token<'a>,
    /// Where the last token that was taken ends.
    taken: usize,
    depth: usize,
    /// Whether a comparison has just ended.
    has_compared: bool,
}

impl<'a> Parser<'a> {
    const MAX_DEPTH: usize = 100;

    fn new(source: &'a str, names: &'a [&'a str]) -> Self {
        Self { source, names, next: Token::at(source, 0), taken: 0, depth: 0, has_compared: false }
    }

    fn any(&mut self) -> Result<Expr> {
        let parts = self.list("or", Self::all)?;
        Ok(self.joined(parts, Kind::Any))
    }

    fn all(&mut self) -> Result<Expr> {
        let parts = self.list("and", Self::negation)?;
        Ok(self.joined(parts, Kind::All))
    }

    fn list(&mut self, separator: &str, part: fn(&mut Self) -> Result<Expr>) -> Result<Vec<Expr>> {
        let mut parts = vec![part(self)?];
        while self.eat(separator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    /// Joins `parts`, or returns the only one unchanged.
    fn joined(&self, mut parts: Vec<Expr>, join: impl FnOnce(Vec<Expr>) -> Kind) -> Expr {
        if parts.len() == 1 {
            parts.remove(0)
        } else {
            self.since(parts[0].span.start, join(parts))
        }
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.next.span().start;
        if !self.eat("not") {
            return self.comparison();
        }
        let negated = self.nested(Self::negation)?;
        Ok(self.since(start, Kind::Not(negated.into())))
    }

    fn comparison(&mut self) -> Result<Expr> {
        let left = self.sum()?;
        let start = left.span.start;
        if self.eat("in") {
            let range = self.range()?;
            return Ok(self.since(start, Kind::Within(left.into(), range)));
        }
        if !matches!(self.next.text, "==" | "!=" | "<" | "<=" | ">" | ">=") {
            return Ok(left);
        }
        let (sign, right) = (self.advance().text, self.sum()?);
        self.has_compared = true;
        Ok(Expr::comparison(left, sign, right))
    }

    fn range(&mut self) -> Result<Bounds> {
        let start = self.next.span().start;
        let low = self.number()?;
        self.expect("-")?;
        let high = self.number()?;
        if low > high {
            return Err(RawError::new(start..self.taken, "this range is empty")
                .with_help(format!("did you mean `{high}-{low}`?")));
        }
        Ok(Bounds::new(low, high))
    }

    fn sum(&mut self) -> Result<Expr> {
        let mut parts = vec![self.product()?];
        while matches!(self.next.text, "+" | "-") {
            let (is_added, part) = (self.advance().is("+"), self.product()?);
            parts.push(if is_added { part } else { part.negative() });
        }
        Ok(self.joined(parts, Kind::Sum))
    }

    fn product(&mut self) -> Result<Expr> {
        let (mut parts, mut operators) = (vec![self.atom()?], Vec::new());
        while let Some(operator) = Operator::of_sign(self.next.text) {
            self.advance();
            parts.push(self.atom()?);
            operators.push(operator);
        }
        Ok(self.joined(parts, |parts| Kind::Chain(parts, operators)))
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.next.span().start;
        let kind = if self.next.is("(") {
            self.arguments(|parser| parser.nested(Self::any))?.kind
        } else if self.eat("-") {
            Kind::Negative(self.nested(Self::atom)?.into())
        } else if self.eat("if") {
            self.nested(Self::branches)?
        } else if self.next.is_number() {
            Kind::Number(self.number()?)
        } else if self.next.is_word() {
            self.word()?
        } else {
            return Err(self.unexpected("a term, a number or `(`"));
        };
        Ok(self.since(start, kind))
    }

    /// What follows `if`.
    fn branches(&mut self) -> Result<Kind> {
        let when = self.any()?;
        self.expect("then")?;
        let then = self.any()?;
        self.expect("else")?;
        Ok(Kind::If([when, then, self.any()?].into()))
    }

    fn arguments<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let arguments = inside(self)?;
        self.expect(")")?;
        Ok(arguments)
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
            .map_err(|_| RawError::new(token.span(), format!("a number is at most {}", u16::MAX)))
    }

    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == Self::MAX_DEPTH {
            return Err(RawError::new(
                self.next.span(),
                format!("a condition nests at most {} deep", Self::MAX_DEPTH),
            ));
        }
        self.depth += 1;
        let inner = part(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    fn since(&self, start: usize, kind: Kind) -> Expr {
        Expr { span: start..self.taken, kind }
    }

    fn advance(&mut self) -> Token<'a> {
        (self.taken, self.has_compared) = (self.next.span().end, false);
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

    fn unexpected(&self, expected: &str) -> RawError {
        let found = if self.next.text.is_empty() {
            "the end".to_owned()
        } else {
            format!("`{}`", self.next.text)
        };
        let mistake =
            RawError::new(self.next.span(), format!("expected {expected}, found {found}"));
        let meant = match self.next.text {
            "=" => "==",
            "=<" | "≤" => "<=",
            "=>" | "≥" => ">=",
            "&&" | "&" => "and",
            "||" | "|" => "or",
            "!" => "not",
            "<" | "<=" | ">" | ">=" if self.has_compared => {
                return mistake.with_help(
                    "write a range as in `hcp in 15-17`, or join two comparisons with `and`",
                );
            }
            "?" => "if ... then ... else ...",
            word => return mistake.with_nearest(word, &["and", "or", "in", "then", "else"]),
        };
        mistake.with_help(format!("did you mean `{meant}`?"))
    }
}
