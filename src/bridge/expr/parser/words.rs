//! The words of the language, and their arguments.

use std::ops::Range;

use super::{Parser, Result};
use crate::bridge::{
    Bid, Contract, Rank, Seat, Strain, Suit, UnknownBid, UnknownContract,
    expr::{Expr, Kind, RawError, lexer::Token},
    formula::{Bounds, Measure, Operator, Term},
};

const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];
const NTH_LONGEST: [&str; 4] = ["longest", "second", "third", "shortest"];
const HONOURS: [&str; 5] = ["aces", "kings", "queens", "jacks", "tens"];
const SEATS: [&str; 4] = ["north", "east", "south", "west"];
#[rustfmt::skip]
const OTHERS: [&str; 21] = [
    "hcp", "controls", "losers", "stoppers", "stopped", "top", "has", "balanced", "shape", "opens",
    "position", "vulnerable", "opponents_vulnerable", "ns", "ew", "min", "max", "count", "tricks",
    "score", "imps",
];
const KEYWORDS: [&str; 7] = ["and", "or", "not", "in", "if", "then", "else"];

fn terms() -> Vec<&'static str> {
    [&SUITS[..], &NTH_LONGEST, &HONOURS, &OTHERS, &SEATS].concat()
}

fn index_of(word: Token<'_>, names: &[&str]) -> Option<usize> {
    names.iter().position(|name| word.is(name))
}

/// Fails unless expressions could refer to a definition by this name.
pub(in crate::bridge) fn check_name(name: &str, span: Range<usize>) -> Result<()> {
    let word = Token::at(name, 0);
    if !word.is_word() || word.text != name {
        return Err(RawError::new(span, "this can't be a name")
            .with_help("a name starts with a letter, and has only letters, digits and `_`"));
    }
    match index_of(word, &terms()).or(index_of(word, &KEYWORDS)) {
        Some(_) => Err(RawError::new(span, format!("`{name}` is a word of the language already"))),
        None => Ok(()),
    }
}

impl Parser<'_> {
    pub(super) fn word(&mut self) -> Result<Kind> {
        use Seat::*;
        let word = self.advance();
        let inner = |parser: &mut Self| parser.arguments(|it| it.nested(Self::any)).map(Box::new);
        let list =
            |parser: &mut Self| parser.arguments(|it| it.nested(|it| it.list(",", Self::any)));
        let extreme = |parser: &mut Self, operator| {
            list(parser).map(|parts| Kind::Chain(parts.clone(), vec![operator; parts.len() - 1]))
        };
        if let Some(seat) = index_of(word, &SEATS) {
            return Ok(Kind::Seat(Seat::ALL[seat], inner(self)?));
        }
        match word.text.to_ascii_lowercase().as_str() {
            "ns" => Ok(Kind::Side([North, South], inner(self)?)),
            "ew" => Ok(Kind::Side([East, West], inner(self)?)),
            "min" => extreme(self, Operator::Min),
            "max" => extreme(self, Operator::Max),
            "count" => list(self).map(Kind::Count),
            "tricks" => self.arguments(|it| it.tricks(word)),
            "score" => self.arguments(|it| it.score(word)),
            "imps" => Ok(inner(self)?.imps().kind),
            _ => self.about_hand(word),
        }
    }

    fn about_hand(&mut self, word: Token<'_>) -> Result<Kind> {
        self.check_for_seat(word)?;
        let holds = |term| Kind::Pattern(vec![(term, Bounds::exactly(true))]);
        Ok(match word.text.to_ascii_lowercase().as_str() {
            "hcp" => self.of_suit_or_hand(Measure::Hcp)?,
            "controls" => self.of_suit_or_hand(Measure::Controls)?,
            "losers" => self.of_suit_or_hand(Measure::Losers)?,
            "stoppers" => Kind::Term(Term::Hand(Measure::Stopped)),
            "top" => Kind::Term(self.arguments(Self::top)?),
            "stopped" => holds(Term::Suit(Measure::Stopped, self.arguments(Self::suit)?)),
            "has" => holds(self.arguments(Self::card)?),
            "shape" => self.arguments(Self::shape)?,
            // A third-longest suit of 3 and a shortest of 2 or 3 means 4-3-3-3, 4-4-3-2 or 5-3-3-2.
            "balanced" => Kind::Pattern(vec![
                (Term::NthLongest(2), Bounds::exactly(3)),
                (Term::NthLongest(3), Bounds::new(2, 3)),
            ]),
            "opens" => Kind::Opens(self.arguments(Self::bid)?),
            "position" => Kind::Term(Term::Position),
            "vulnerable" => holds(Term::Vulnerable),
            "opponents_vulnerable" => holds(Term::OpponentsVulnerable),
            _ => self.listed(word)?,
        })
    }

    fn listed(&mut self, word: Token<'_>) -> Result<Kind> {
        if let Some(suit) = index_of(word, &SUITS) {
            Ok(Kind::Term(Term::length(Suit::ALL[suit])))
        } else if let Some(nth) = index_of(word, &NTH_LONGEST) {
            Ok(Kind::Term(Term::NthLongest(nth as u8)))
        } else if let Some(honour) = index_of(word, &HONOURS) {
            self.of_suit_or_hand(Measure::Has(Rank::HONOURS[honour]))
        } else if let Some(index) = index_of(word, self.names) {
            Ok(Kind::Defined(index))
        } else {
            Err(RawError::unknown(word.span(), "term", word.text, &[&terms(), self.names].concat()))
        }
    }

    /// Other programs put the seat inside a term, as in `hcp(south)`.
    fn check_for_seat(&self, word: Token<'_>) -> Result<()> {
        let seat = Token::at(self.source, self.next.span().end);
        let after = Token::at(self.source, seat.span().end);
        let Some(index) = index_of(seat, &SEATS).filter(|_| self.next.is("(")) else {
            return Ok(());
        };
        let rest = self.source[after.span().end..].split(')').next().unwrap_or_default().trim();
        let ours = match word.text.to_ascii_lowercase().as_str() {
            _ if !after.is(",") => word.text.to_owned(),
            "shape" => super::shape::respelt(rest).unwrap_or("shape(...)".to_owned()),
            "hascard" | "has" => format!("has({})", suit_first(rest)),
            top @ ("top2" | "top3" | "top4" | "top5") => format!("top({}, {rest})", &top[3..]),
            _ => format!("{}({rest})", word.text),
        };
        Err(RawError::new(word.span().start..seat.span().end, "the seat goes outside the term")
            .with_help(format!("write `{}({ours:.60})`", SEATS[index])))
    }

    fn of_suit_or_hand(&mut self, measure: Measure) -> Result<Kind> {
        Ok(Kind::Term(match self.next.is("(") {
            true => Term::Suit(measure, self.arguments(Self::suit)?),
            false => Term::Hand(measure),
        }))
    }

    pub(super) fn suit(&mut self) -> Result<Suit> {
        if !self.next.is_word() {
            return Err(self.unexpected("a suit"));
        }
        let word = self.advance();
        index_of(word, &SUITS)
            .map(|index| Suit::ALL[index])
            .ok_or_else(|| RawError::unknown(word.span(), "suit", word.text, &SUITS))
    }

    fn seat(&mut self) -> Result<Seat> {
        let seat = self.next.text.parse().map_err(|_| {
            self.unexpected("the declarer's seat")
                .with_help("write `tricks(south, NT)` or `score(3NT, south)`")
        })?;
        self.advance();
        Ok(seat)
    }

    /// `south, NT`
    fn tricks(&mut self, word: Token<'_>) -> Result<Kind> {
        let declarer = self.seat()?;
        self.expect(",")?;
        let (span, text) = self.argument();
        let strain: Strain = text.parse().map_err(|_| {
            RawError::new(span, "unknown strain")
                .with_help("a strain is `NT` or a suit, as in `tricks(south, hearts)`")
        })?;
        Ok(Expr::tricks(word.span(), declarer, strain).kind)
    }

    /// `3NT, south`
    fn score(&mut self, word: Token<'_>) -> Result<Kind> {
        let (span, text) = self.argument();
        let contract = text.parse().map_err(|_| {
            let help = match text.parse::<Seat>() {
                Ok(_) => "the contract comes first, as in `score(3NT, south)`".to_owned(),
                Err(_) => UnknownContract.to_string(),
            };
            RawError::new(span, "unknown contract").with_help(help)
        })?;
        self.expect(",")?;
        let (declarer, part) = (self.seat()?, |kind| Expr { span: word.span(), kind });
        let terms =
            [Term::Tricks(Contract::strain(contract)), Term::Vulnerable].map(Kind::Term).map(part);
        let score = part(Kind::Chain(terms.into(), vec![Operator::Score(contract)]));
        Ok(Kind::Seat(declarer, score.into()))
    }

    /// `3, spades`
    fn top(&mut self) -> Result<Term> {
        let span = self.next.span();
        let honours @ 1..=5 = self.number()? else {
            return Err(RawError::new(span, "`top` counts from 1 to 5 honours"));
        };
        self.expect(",")?;
        Ok(Term::Suit(Measure::Top(honours as u8), self.suit()?))
    }

    /// `SA`
    fn card(&mut self) -> Result<Term> {
        let (span, text) = self.argument();
        let card = |text: &str| match *text.replace("10", "T").as_bytes() {
            [suit, rank] => Suit::from_letter(suit).zip(Rank::from_letter(rank)),
            _ => None,
        };
        card(text).map(|(suit, rank)| Term::Suit(Measure::Has(rank), suit)).ok_or_else(|| {
            RawError::new(span, "`has` takes a card").with_help(match card(&suit_first(text)) {
                Some(_) => format!("the suit comes first: `has({})`", suit_first(text)),
                None => "write a suit (S, H, D, C) and a rank, as in `has(SA)`".to_owned(),
            })
        })
    }

    /// `1NT`
    fn bid(&mut self) -> Result<Bid> {
        let (span, text) = self.argument();
        text.parse()
            .map_err(|_| RawError::new(span, "unknown bid").with_help(UnknownBid.to_string()))
    }

    /// Consumes everything up to the next comma or closing bracket.
    fn argument(&mut self) -> (Range<usize>, &str) {
        let start = self.next.span().start;
        while !matches!(self.next.text, "," | ")" | "") {
            self.advance();
        }
        let span = start..self.taken.max(start);
        (span.clone(), &self.source[span])
    }
}

/// `SA` for `AS`.
fn suit_first(card: &str) -> String {
    match card.strip_suffix(['S', 'H', 'D', 'C', 's', 'h', 'd', 'c']) {
        Some(rank) => format!("{}{rank}", &card[rank.len()..]),
        None => card.to_owned(),
    }
}
