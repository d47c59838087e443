//! The terms of a script, and their arguments.

use super::{Definition, Parser, Result, expression::Typed, words};
use crate::bits::bits;
use crate::bridge::{
    Hand, Rank, Suit,
    expr::{Expr, Kind, RawError},
    formula::{Bounds, Measure, Operator, Term},
    script::counts::Count,
};

impl Parser<'_> {
    /// `None` if no term comes next.
    pub(super) fn term(&mut self) -> Result<Option<Typed>> {
        let (start, word) = (self.next.span().start, self.next.text);
        let (suit, scale, name) = (words::suit(word), words::scale(word), words::term(word));
        if suit.is_none() && scale.is_none() && name.is_none() {
            return Ok(None);
        }
        self.advance();
        match name {
            Some("rnd") => return self.rnd(start).map(Some),
            Some("tricks") => return self.tricks(start).map(Some),
            Some("score") => return self.score(start).map(Some),
            Some("imps") => return self.imps(start).map(Some),
            _ => {}
        }
        let (seat, about_hand) = self.brackets(|parser| {
            let seat = parser.seat()?;
            let kind = match (suit, scale) {
                (Some(suit), _) => Kind::Term(Term::length(suit)),
                (_, Some(scale)) => {
                    parser.perhaps_suit().map(|suit| parser.count(Count::Points(scale, suit)))?
                }
                _ => parser.about_hand(name.unwrap_or_default())?,
            };
            Ok((seat, kind))
        })?;
        let expr = self.since(start, Kind::Seat(seat, self.since(start, about_hand).into()));
        Ok(Some(Typed { expr, is_condition: matches!(name, Some("shape" | "hascard")) }))
    }

    /// What follows the seat.
    fn about_hand(&mut self, name: &str) -> Result<Kind> {
        let measured = |measure, suit: Option<_>| {
            Kind::Term(suit.map_or(Term::Hand(measure), |suit| Term::Suit(measure, suit)))
        };
        match name {
            "controls" => return Ok(measured(Measure::Controls, self.perhaps_suit()?)),
            "losers" => return Ok(measured(Measure::Losers, self.perhaps_suit()?)),
            "cccc" => return Ok(self.count(Count::Cccc)),
            _ => self.expect(",")?,
        }
        match name {
            "quality" => self.suit().map(|suit| self.count(Count::Quality(suit))),
            "hascard" => self.card(),
            _ => self.shapes(),
        }
    }

    fn perhaps_suit(&mut self) -> Result<Option<Suit>> {
        self.eat(",").then(|| self.suit()).transpose()
    }

    fn count(&mut self, count: Count) -> Kind {
        let definitions = &mut self.statements.definitions;
        Kind::Defined(*self.counts.entry(count).or_insert_with(|| {
            definitions.push(Definition::Count(count));
            definitions.len() - 1
        }))
    }

    /// A random number below the argument, or 0 if there is no such number.
    fn rnd(&mut self, start: usize) -> Result<Typed> {
        const MAX: u16 = 1000;
        let faces = self.brackets(|parser| parser.nested(Self::expression))?.number();
        if self.dice == MAX {
            let message =
                format!("a script uses `rnd` at most {MAX} times, with its variables written out");
            return Err(RawError::new(self.span_since(start), message));
        }
        self.dice += 1;
        let faces =
            Kind::Chain(vec![faces, self.since(start, Kind::Number(1))], vec![Operator::Max]);
        let parts = [Kind::Term(Term::Die(self.dice)), faces].map(|kind| self.since(start, kind));
        Ok(self.number_since(start, Kind::Chain(parts.into(), vec![Operator::Remainder])))
    }

    /// `AS`
    fn card(&mut self) -> Result<Kind> {
        let card = |rank: u8, suit: u8| Rank::from_letter(rank).zip(Suit::from_letter(suit));
        let letters =
            <[u8; 2]>::try_from(self.next.text.replace("10", "T").as_bytes()).unwrap_or_default();
        let Some((rank, suit)) = card(letters[0], letters[1]) else {
            let mistake = self.unexpected("a card, such as `AS` or `TC`", &[]);
            return Err(match card(letters[1], letters[0]) {
                Some((rank, suit)) => {
                    mistake.with_help(format!("did you mean `{rank}{}`?", suit.letter()))
                }
                None => mistake,
            });
        };
        self.advance();
        Ok(Kind::Pattern(vec![(Term::Suit(Measure::Has(rank), suit), Bounds::exactly(true))]))
    }

    /// `any 4333 + 54xx - any 0xxx`, which adds and takes away from left to right. A comma adds.
    fn shapes(&mut self) -> Result<Kind> {
        let start = self.next.span().start;
        // The last mention of a hand's shape decides. So it must be in some run of added shapes, and
        // in none that is taken away later.
        let (mut runs, mut taken_away): (Vec<(Vec<Expr>, usize)>, Vec<Expr>) = Default::default();
        loop {
            let is_added = self.eat("+") || self.eat(",") || !self.eat("-");
            let patterns = self.shape()?;
            match runs.last_mut() {
                _ if !is_added => taken_away.extend(patterns),
                Some((added, from)) if *from == taken_away.len() => added.extend(patterns),
                _ => runs.push((patterns, taken_away.len())),
            }
            if runs.len() > 100 {
                return Err(RawError::new(
                    self.span_since(start),
                    "a list of shapes turns from `-` to `+` at most 100 times",
                ));
            } else if self.next.text == ")" {
                break;
            }
        }
        let mut so_far = self.since(start, Kind::Any(Vec::new()));
        let ends =
            Vec::from_iter(runs.iter().skip(1).map(|&(_, from)| from).chain([taken_away.len()]));
        for ((mut added, from), end) in runs.into_iter().zip(ends) {
            added.push(so_far);
            let unwanted = self.since(start, Kind::Any(taken_away[from..end].to_vec()));
            let parts =
                [Kind::Any(added), Kind::Not(unwanted.into())].map(|kind| self.since(start, kind));
            so_far = self.since(start, Kind::All(parts.into()));
        }
        Ok(so_far.kind)
    }

    /// `54xx` or `any 54xx`, as patterns of which a hand must have one.
    fn shape(&mut self) -> Result<Vec<Expr>> {
        let (start, is_any_apart) = (self.next.span().start, self.eat("any"));
        let after_any = self.next.text.strip_prefix("any");
        let lengths = <[u8; 4]>::try_from(after_any.unwrap_or(self.next.text).as_bytes()).ok();
        let lengths = lengths.filter(|lengths| {
            lengths.iter().all(|length| matches!(length, b'0'..=b'9' | b'x' | b'X'))
        });
        let lengths =
            lengths.ok_or_else(|| self.unexpected("a shape, such as `4333` or `any 54xx`", &[]))?;
        let mut lengths = lengths.map(|length| char::from(length).to_digit(10));
        self.advance();

        let (cards, is_whole) =
            (lengths.iter().flatten().sum::<u32>() as usize, lengths.iter().all(Option::is_some));
        if cards > Hand::LEN || is_whole && cards < Hand::LEN {
            return Err(RawError::new(
                self.span_since(start),
                format!("this shape has {cards} cards, not 13"),
            ));
        }
        let pattern = |terms: &mut dyn Iterator<Item = Term>, lengths: &[Option<u32>]| {
            let tests = terms
                .zip(lengths)
                .filter_map(|(term, &length)| Some((term, Bounds::exactly(length?))));
            self.since(start, Kind::Pattern(tests.collect()))
        };
        if !is_any_apart && after_any.is_none() {
            return Ok(vec![pattern(&mut Suit::ALL.map(Term::length).into_iter(), &lengths)]);
        }
        // The given lengths, longest first, may match any subset of the hand's four sorted lengths.
        lengths.sort_by(|one, other| other.cmp(one));
        let given = lengths.iter().flatten().count() as u32;
        let sets = (0..16u64).filter(|subset| subset.count_ones() == given);
        Ok(sets
            .map(|subset| {
                pattern(&mut bits(subset).map(|nth| Term::NthLongest(nth as u8)), &lengths)
            })
            .collect())
    }
}
