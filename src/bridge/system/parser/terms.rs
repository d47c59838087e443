//! The words of the language, and their arguments.

use std::ops::RangeInclusive;

use super::{Parser, Result, Sum, Value};
use crate::bridge::{
    Hand, Rank, Suit,
    shape::{Lengths, Shape},
    system::{
        condition::Condition,
        error::Mistake,
        term::{Measure, Term},
    },
};

const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];
const PLACES: [&str; 4] = ["longest", "second", "third", "shortest"];
const OTHERS: [&str; 9] =
    ["hcp", "controls", "losers", "stoppers", "stopped", "top", "has", "balanced", "shape"];

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Result<Value> {
        let word = self.advance();
        let place_in = |names: [&str; 4]| names.iter().position(|name| word.is(name));
        let term = match word.text.to_ascii_lowercase().as_str() {
            "hcp" if self.next.is("(") => Term::Suit(Measure::Hcp, self.arguments(Self::suit)?),
            "hcp" => Term::Hand(Measure::Hcp),
            "controls" => Term::Hand(Measure::Controls),
            "losers" => Term::Hand(Measure::Losers),
            "stoppers" => Term::Hand(Measure::Stopped),
            "top" => self.arguments(Self::top)?,
            "stopped" => {
                return Ok(all([(
                    Term::Suit(Measure::Stopped, self.arguments(Self::suit)?),
                    1..=1,
                )]));
            }
            "has" => return Ok(all([(self.arguments(Self::honour)?, 1..=1)])),
            "shape" => return self.arguments(Self::shape),
            // Only 4-3-3-3, 4-4-3-2 and 5-3-3-2 end that high.
            "balanced" => return Ok(all([(Term::Place(2), 3..=3), (Term::Place(3), 2..=3)])),
            _ => match (place_in(SUITS), place_in(PLACES)) {
                (Some(suit), _) => Term::Suit(Measure::Length, Suit::ALL[suit]),
                (_, Some(place)) => Term::Place(place as u8),
                _ => {
                    return Err(Mistake::unknown(
                        word.span(),
                        "term",
                        word.text,
                        &[&SUITS[..], &PLACES, &OTHERS].concat(),
                    ));
                }
            },
        };
        self.terms.push((&self.source[word.span().start..self.taken], term));
        Ok(Value::Number(term.into()))
    }

    fn arguments<T>(&mut self, inside: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let arguments = inside(self)?;
        self.expect(")")?;
        Ok(arguments)
    }

    pub(super) fn suit(&mut self) -> Result<Suit> {
        if !self.next.is_word() {
            return Err(self.unexpected("a suit"));
        }
        let word = self.advance();
        let index = SUITS.iter().position(|name| word.is(name));
        index
            .map(|index| Suit::ALL[index])
            .ok_or_else(|| Mistake::unknown(word.span(), "suit", word.text, &SUITS))
    }

    /// `3, spades`
    fn top(&mut self) -> Result<Term> {
        let span = self.next.span();
        let honours @ 1..=5 = self.number()? else {
            return Err(Mistake::new(span, "`top` counts from 1 to 5 honours"));
        };
        self.expect(",")?;
        Ok(Term::Suit(Measure::Top(honours as u8), self.suit()?))
    }

    /// `SA`
    fn honour(&mut self) -> Result<Term> {
        let word = self.advance();
        let card = match word.text.replace("10", "T").as_bytes() {
            &[suit, rank] => Suit::from_letter(suit)
                .zip(Rank::from_letter(rank).filter(|rank| Rank::HONOURS.contains(rank))),
            _ => None,
        };
        let unknown = || {
            Mistake::new(word.span(), "`has` takes an honour")
                .with_help("write a suit (S, H, D, C) and a rank (A, K, Q, J, T), as in `has(SA)`")
        };
        card.map(|(suit, rank)| Term::Suit(Measure::Has(rank), suit)).ok_or_else(unknown)
    }

    /// `5-4-x-x` or `4=4=x=1`
    fn shape(&mut self) -> Result<Value> {
        let start = self.next.span().start;
        let mut wanted = [self.length()?; 4];
        let by_suit = self.next.is("=");
        for length in &mut wanted[1..] {
            let help =
                "write four lengths, longest first as in `5-4-x-x`, or by suit as in `4=4=x=1`";
            self.expect(if by_suit { "=" } else { "-" })
                .map_err(|mistake| mistake.with_help(help))?;
            *length = self.length()?;
        }

        let fits = |lengths: [u8; 4]| {
            wanted
                .iter()
                .zip(lengths)
                .all(|(wanted, length)| wanted.is_none_or(|wanted| wanted == i64::from(length)))
        };
        if !Lengths::all()
            .any(|lengths| fits(if by_suit { lengths.0 } else { Shape::of(lengths).lengths() }))
        {
            let help = format!(
                "the lengths add up to {}; with `-` the longest comes first, and with `=` spades do",
                Hand::LEN
            );
            return Err(Mistake::new(start..self.taken, "no hand has this shape").with_help(help));
        }
        let term = |place: usize| {
            if by_suit {
                Term::Suit(Measure::Length, Suit::ALL[place])
            } else {
                Term::Place(place as u8)
            }
        };
        Ok(all(wanted
            .into_iter()
            .enumerate()
            .filter_map(|(place, length)| Some((term(place), length?..=length?)))))
    }

    fn length(&mut self) -> Result<Option<i64>> {
        match self.eat("x") {
            true => Ok(None),
            false if self.next.is_number() => self.number().map(Some),
            false => Err(self.unexpected("a length or `x`")),
        }
    }
}

/// That each term lies in its range.
fn all(tests: impl IntoIterator<Item = (Term, RangeInclusive<i64>)>) -> Value {
    Value::Condition(Condition::All(
        tests.into_iter().map(|(term, range)| Sum::from(term).within(range)).collect(),
    ))
}
