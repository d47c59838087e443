//! What follows `predeal`.

use super::{Parser, Result, words};
use crate::bridge::{
    Card, Hand, Rank, Seat, Suit,
    expr::{Kind, RawError},
    formula::{Bounds, Measure, Term},
};

impl Parser<'_> {
    /// `north SAK, H2 south CQ spades(west) == 5`
    pub(super) fn predeal(&mut self) -> Result<()> {
        if words::seat(self.next.text).is_none() && !self.is_at_length() {
            return Err(
                self.unexpected("a seat, or a length as in `spades(north) == 5`", &words::SEATS)
            );
        }
        loop {
            let start = self.next.span().start;
            let (seat, tests) = match words::seat(self.next.text) {
                Some(_) => self.holdings()?,
                None if self.is_at_length() => self.length()?,
                None => return Ok(()),
            };
            let pattern = self.since(start, Kind::Pattern(tests));
            self.statements.predeal.push(self.since(start, Kind::Seat(seat, pattern.into())));
            self.eat(",");
        }
    }

    fn holdings(&mut self) -> Result<(Seat, Vec<(Term, Bounds)>)> {
        let (seat, mut tests) = (self.seat()?, Vec::new());
        self.eat(",");
        let mut next =
            Some(self.holding().ok_or_else(|| {
                self.unexpected("a suit's letter and ranks, such as `SAQ5`", &[])
            })?);
        while let Some(cards) = next {
            let span = self.advance().span();
            for card in cards {
                let is_taken = self.predealt.iter().any(|cards| cards & card.bit() != 0);
                self.predealt[seat as usize] |= card.bit();
                if is_taken {
                    return Err(RawError::new(span, format!("{card} is predealt twice")));
                } else if self.predealt[seat as usize].count_ones() as usize > Hand::LEN {
                    return Err(RawError::new(
                        span,
                        format!("{card} is a fourteenth card for {seat}"),
                    ));
                }
                tests.push((Term::Suit(Measure::Has(card.rank), card.suit), Bounds::exactly(true)));
            }
            self.eat(",");
            next = self.holding();
        }
        Ok((seat, tests))
    }

    /// The cards of the next token, if it is one such as `SAQ5`.
    fn holding(&self) -> Option<Vec<Card>> {
        let is_variable = self.variables.contains_key(self.next.text) || self.peek().text == "=";
        let text = self.next.text.replace("10", "T");
        let (suit, ranks) = text.as_bytes().split_first().filter(|_| !is_variable)?;
        let suit = Suit::from_letter(*suit).filter(|_| suit.is_ascii_uppercase())?;
        ranks.iter().map(|&rank| Some(Card { suit, rank: Rank::from_letter(rank)? })).collect()
    }

    /// Whether `spades(north) == 5` comes next, and is not the start of a longer expression.
    fn is_at_length(&self) -> bool {
        let mut tokens = self.next.and_later(self.source);
        let [suit, open, _, close, sign, length, after] =
            std::array::from_fn(|_| tokens.next().unwrap_or(self.next));
        let goes_on =
            after.text.starts_with(['&', '|', '?', '+', '-', '*', '/', '%', '<', '>', '='])
                || matches!(after.text, "and" | "or" | "!=");
        words::suit(suit.text).is_some()
            && [open.text, close.text, sign.text] == ["(", ")", "=="]
            && length.is_number()
            && !goes_on
    }

    fn length(&mut self) -> Result<(Seat, Vec<(Term, Bounds)>)> {
        let (suit, seat) = (self.suit()?, self.brackets(Self::seat)?);
        self.expect("==")?;
        Ok((
            seat,
            vec![(Term::length(suit), Bounds::exactly(self.number_in(0, Hand::LEN as i64)?))],
        ))
    }
}
