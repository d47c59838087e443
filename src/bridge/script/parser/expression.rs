//! Expressions, which have the operators of C.
//!
//! ```text
//! expression = any [ "?" expression ":" expression ]
//! any        = all { ("||" | "or") all }
//! all        = equality { ("&&" | "and") equality }
//! equality   = order { ("==" | "!=") order }
//! order      = sum { ("<" | "<=" | ">" | ">=") sum }
//! sum        = product { ("+" | "-") product }
//! product    = atom { ("*" | "/" | "%") atom }
//! atom       = NUMBER | NAME | term | "(" expression ")" | ("!" | "not" | "-" | "+") atom
//! ```

use super::{Parser, Result, Variable, words};
use crate::bridge::{
    expr::{Expr, Kind, RawError},
    formula::{Bounds, Operator},
    script::lexer::Token,
};

/// In a script a condition is also 1 or 0, and a number also holds unless it is 0. Our trees say
/// where one turns into the other.
pub(super) struct Typed {
    pub expr: Expr,
    pub is_condition: bool,
}

impl Typed {
    pub(super) fn number(self) -> Expr {
        if self.is_condition {
            self.expr.wrapped(|condition| Kind::Count(vec![condition]))
        } else {
            self.expr
        }
    }

    pub(super) fn condition(self) -> Expr {
        if self.is_condition {
            return self.expr;
        }
        let is_zero = self.expr.wrapped(|number| Kind::Within(number.into(), Bounds::exactly(0)));
        is_zero.wrapped(|is_zero| Kind::Not(is_zero.into()))
    }
}

impl Parser<'_> {
    const MAX_DEPTH: usize = 100;

    pub(super) fn expression(&mut self) -> Result<Typed> {
        let (start, when) = (self.next.span().start, self.any()?);
        if !self.eat("?") {
            return Ok(when);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        let otherwise = self.nested(Self::expression)?;
        let is_condition = then.is_condition && otherwise.is_condition;
        let [then, otherwise] =
            [then, otherwise].map(if is_condition { Typed::condition } else { Typed::number });
        Ok(Typed {
            expr: self.since(start, Kind::If([when.condition(), then, otherwise].into())),
            is_condition,
        })
    }

    fn any(&mut self) -> Result<Typed> {
        self.joined(["||", "or"], Self::all, Kind::Any)
    }

    fn all(&mut self) -> Result<Typed> {
        self.joined(["&&", "and"], Self::equality, Kind::All)
    }

    fn joined(
        &mut self,
        signs: [&str; 2],
        part: fn(&mut Self) -> Result<Typed>,
        join: fn(Vec<Expr>) -> Kind,
    ) -> Result<Typed> {
        let (start, first) = (self.next.span().start, part(self)?);
        if !signs.contains(&self.next.text) {
            return Ok(first);
        }
        let mut parts = vec![first.condition()];
        while signs.iter().any(|sign| self.eat(sign)) {
            parts.push(part(self)?.condition());
        }
        Ok(self.condition_since(start, join(parts)))
    }

    fn equality(&mut self) -> Result<Typed> {
        self.compared(&["==", "!="], Self::order)
    }

    fn order(&mut self) -> Result<Typed> {
        self.compared(&["<", "<=", ">", ">="], Self::sum)
    }

    /// Each comparison in a chain wraps those before it, so it counts as a level of nesting.
    fn compared(&mut self, signs: &[&str], part: fn(&mut Self) -> Result<Typed>) -> Result<Typed> {
        let (mut left, depth) = (part(self)?, self.depth);
        while signs.contains(&self.next.text) {
            let (sign, right) = (self.advance().text, self.nested(part)?);
            left = Typed {
                expr: Expr::comparison(left.number(), sign, right.number()),
                is_condition: true,
            };
            self.depth += 1;
        }
        self.depth = depth;
        Ok(left)
    }

    fn sum(&mut self) -> Result<Typed> {
        let (start, first) = (self.next.span().start, self.product()?);
        if !matches!(self.next.text, "+" | "-") {
            return Ok(first);
        }
        let mut parts = vec![first.number()];
        while matches!(self.next.text, "+" | "-") {
            let (sign, part) = (self.advance().text, self.product()?.number());
            parts.push(if sign == "+" { part } else { part.negative() });
        }
        Ok(self.number_since(start, Kind::Sum(parts)))
    }

    fn product(&mut self) -> Result<Typed> {
        let (start, first) = (self.next.span().start, self.atom()?);
        if Operator::of_sign(self.next.text).is_none() {
            return Ok(first);
        }
        let (mut parts, mut operators) = (vec![first.number()], Vec::new());
        while let Some(operator) = Operator::of_sign(self.next.text) {
            self.advance();
            parts.push(self.atom()?.number());
            operators.push(operator);
        }
        Ok(self.number_since(start, Kind::Chain(parts, operators)))
    }

    fn atom(&mut self) -> Result<Typed> {
        let start = self.next.span().start;
        let Typed { expr, is_condition } = match self.next.text {
            "(" => self.brackets(|parser| parser.nested(Self::expression))?,
            "!" | "not" | "-" | "+" => {
                let (sign, inner) = (self.advance().text, self.nested(Self::atom)?);
                match sign {
                    "+" => inner,
                    "-" => Typed { expr: inner.number().negative(), is_condition: false },
                    _ => self.condition_since(start, Kind::Not(inner.condition().into())),
                }
            }
            _ if self.next.is_number() => {
                let number = self.number_in(0, Bounds::LIMIT.high)?;
                self.number_since(start, Kind::Number(number))
            }
            name => match self.variables.get(name) {
                Some(&variable) => self.use_variable(variable)?,
                None => self.term()?.ok_or_else(|| self.not_an_atom())?,
            },
        };
        Ok(Typed { expr: self.since(start, expr.kind), is_condition })
    }

    fn use_variable(&mut self, variable: Variable) -> Result<Typed> {
        /// Bounds the re-parsing of variables. A script without any has fewer tokens than this.
        const MAX_TOKENS: usize = 1 << 21;
        let name = self.advance();
        match variable {
            Variable::Shared(index, is_condition) => Ok(Typed {
                expr: Expr { span: name.span(), kind: Kind::Defined(index) },
                is_condition,
            }),
            Variable::Random(_) if self.work > MAX_TOKENS => Err(RawError::new(
                name.span(),
                "this is too large when the variables that use `rnd` are written out",
            )),
            Variable::Random(start) => {
                let next = std::mem::replace(&mut self.next, Token::at(self.source, start));
                let value = self.nested(Self::expression)?;
                (self.next, self.taken) = (next, name.span().end);
                Ok(value)
            }
        }
    }

    fn not_an_atom(&self) -> RawError {
        let word = self.next;
        if !word.is_word() || words::is_foreign(word.text) || words::is_reserved(word.text) {
            return self.unexpected("a term, a variable, a number or `(`", &[]);
        }
        let known =
            Vec::from_iter(words::known().into_iter().chain(self.variables.keys().copied()));
        RawError::new(word.span(), format!("unknown word `{:.40}`", word.text))
            .with_help("a variable must be defined before it is used")
            .with_nearest(word.text, &known)
    }

    pub(super) fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= Self::MAX_DEPTH {
            return Err(RawError::new(
                self.next.span(),
                format!("an expression nests at most {} deep", Self::MAX_DEPTH),
            ));
        }
        self.depth += 1;
        let inner = part(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    pub(super) fn number_since(&self, start: usize, kind: Kind) -> Typed {
        Typed { expr: self.since(start, kind), is_condition: false }
    }

    pub(super) fn condition_since(&self, start: usize, kind: Kind) -> Typed {
        Typed { expr: self.since(start, kind), is_condition: true }
    }
}
