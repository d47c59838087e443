//! The argument of `shape`.

use super::{Parser, Result};
use crate::bridge::{
    Hand, Suit,
    expr::{Kind, RawError},
    formula::{Bounds, Term},
    shape::{Lengths, Shape},
};

impl Parser<'_> {
    /// `5-4-x-x` or `4=4=x=1`
    pub(super) fn shape(&mut self) -> Result<Kind> {
        let start = self.next.span().start;
        let text = self.source[start..].split(')').next().unwrap_or_default();
        if let Some(ours) = respelt(text) {
            return Err(RawError::new(
                start..start + text.len(),
                "a shape has signs between its lengths",
            )
            .with_help(format!("write `{ours}`")));
        }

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
            return Err(RawError::new(start..self.taken, "no hand has this shape").with_help(help));
        }
        let term = |index: usize| {
            if by_suit { Term::length(Suit::ALL[index]) } else { Term::NthLongest(index as u8) }
        };
        let tests = wanted.into_iter().enumerate();
        let tests =
            tests.filter_map(|(index, length)| Some((term(index), Bounds::exactly(length?))));
        Ok(Kind::Pattern(tests.collect()))
    }

    fn length(&mut self) -> Result<Option<i64>> {
        match self.eat("x") {
            true => Ok(None),
            false if self.next.is_number() => self.number().map(Some),
            false => Err(self.unexpected("a length or `x`")),
        }
    }
}

/// Translates another program's shapes, such as `any 4333 + 5422`, into our syntax.
pub(super) fn respelt(shapes: &str) -> Option<String> {
    let ours = shapes.split('+').map(|shape| {
        let shape = shape.trim().to_lowercase();
        let any_order = shape.strip_prefix("any");
        let mut lengths = Vec::from_iter(any_order.unwrap_or(&shape).trim().matches(|_| true));
        let is_length = |length: &&str| matches!(length.as_bytes(), [b'0'..=b'9' | b'x']);
        if any_order.is_some() {
            lengths.sort_by_key(|&length| (length == "x", std::cmp::Reverse(length)));
        }
        (lengths.len() == 4 && lengths.iter().all(is_length)).then(|| {
            format!("shape({})", lengths.join(if any_order.is_some() { "-" } else { "=" }))
        })
    });
    Some(ours.collect::<Option<Vec<_>>>()?.join(" or "))
}
