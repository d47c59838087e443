//! Turns the expressions of a query into one formula.

use std::ops::Range;

use crate::bridge::{
    Bid, Seat, System, SystemError,
    expr::{Expr, Lowering, RawError, Value, one_line},
    formula::{Formula, Id},
};

/// The results of a question's program.
pub(super) const QUALIFIES: usize = 0;
pub(super) const FAULT: usize = 1;
pub(in crate::bridge) const QUANTITIES: usize = 2;

/// The nodes that say whether a condition holds, and whether evaluating it divides by zero.
#[derive(Clone)]
pub(in crate::bridge) struct Condition {
    pub holds: Id,
    pub fault: Id,
    /// The parts that must all hold, as they were written.
    pub clauses: Vec<(String, Id)>,
}

/// A table or a column.
#[derive(Clone)]
pub(in crate::bridge) struct Quantity {
    pub name: String,
    pub source: String,
    /// A condition is 1 or 0.
    pub number: Id,
    pub is_condition: bool,
    pub fault: Id,
}

pub(super) struct Compiler<'s> {
    system: &'s System,
    pub lowering: Lowering,
    pub names_seat: bool,
    /// The error to report for the first term without a seat, if terms turn out to need seats.
    pub seatless: Option<SystemError>,
}

impl Condition {
    /// Lowers `expr`, which was parsed from `source`.
    pub(in crate::bridge) fn of(
        expr: &Expr,
        source: &str,
        lowering: &mut Lowering,
    ) -> Result<Self, RawError> {
        let value = lowering.condition(expr)?;
        Ok(Self::lowered((expr, &value), source, lowering))
    }

    fn lowered((expr, value): (&Expr, &Value), source: &str, lowering: &mut Lowering) -> Self {
        let clause =
            |clause: &Expr| (one_line(&source[clause.span.clone()]), lowering.again(clause));
        Self {
            holds: value.id,
            fault: value.fault,
            clauses: expr.clauses().iter().map(clause).collect(),
        }
    }

    /// Both conditions. `later` is evaluated only where this one holds.
    pub(in crate::bridge) fn and(&self, later: &Self, formula: &mut Formula) -> Self {
        let later_fault = formula.all([self.holds, later.fault]);
        Self {
            holds: formula.all([self.holds, later.holds]),
            fault: formula.any([self.fault, later_fault]),
            clauses: [&self.clauses[..], &later.clauses].concat(),
        }
    }

    pub(super) fn plain(holds: Id, text: String) -> Self {
        Self {
            holds,
            fault: Id::NEVER,
            clauses: Vec::from_iter((holds != Id::ALWAYS).then_some((text, holds))),
        }
    }
}

impl<'s> Compiler<'s> {
    pub(super) fn new(system: &'s System) -> Self {
        Self { system, lowering: system.lowering.clone(), names_seat: false, seatless: None }
    }

    pub(super) fn condition(
        &mut self,
        origin: &str,
        source: &str,
    ) -> Result<Condition, SystemError> {
        let (expr, value) = self.compile((origin, source), 0, Lowering::condition)?;
        Ok(Condition::lowered((&expr, &value), source, &mut self.lowering))
    }

    pub(super) fn opens(&mut self, bid: Bid) -> Condition {
        let text = format!("opens({bid})");
        self.note_seatless(0..text.len(), ("opens", &text));
        Condition::plain(self.lowering.opens(Seat::North, bid), text)
    }

    /// `text` is `EXPRESSION` or `NAME=EXPRESSION`, and its name must differ from the `earlier` ones.
    pub(super) fn quantity(
        &mut self,
        text: &str,
        earlier: &[Quantity],
    ) -> Result<Quantity, SystemError> {
        const ORIGIN: &str = "expression";
        const MAX_CHARACTERS: usize = 200;
        let sign = naming_sign(text);
        let start = sign.map_or(0, |sign| sign + 1);
        let (_, value) = self.compile((ORIGIN, text), start, Lowering::value)?;
        let (name, source) =
            (one_line(&text[..sign.unwrap_or(text.len())]), one_line(&text[start..]));

        let at_name = |message: String| RawError::new(0..sign.unwrap_or(text.len()), message);
        let mistake = if sign.is_some() && !(1..=MAX_CHARACTERS).contains(&name.chars().count()) {
            at_name(format!("a name has from 1 to {MAX_CHARACTERS} characters"))
        } else if sign.is_some() && source.parse::<u64>().is_ok() {
            RawError::new(start - 1..start, "this gives a name to a plain number")
                .with_help("did you mean `==`?")
        } else if earlier.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&name)) {
            at_name("an earlier one has this name too".to_owned())
        } else {
            let formula = &mut self.lowering.formula;
            let (is_condition, fault) = (formula.is_condition(value.id), value.fault);
            return Ok(Quantity {
                name,
                source,
                number: formula.number(value.id),
                is_condition,
                fault,
            });
        };
        Err(mistake.in_source(ORIGIN, text))
    }

    /// Compiles `source` from byte `start` on.
    fn compile(
        &mut self,
        (origin, source): (&str, &str),
        start: usize,
        lower: fn(&mut Lowering, &Expr) -> Result<Value, RawError>,
    ) -> Result<(Expr, Value), SystemError> {
        let in_source = |mistake: RawError| mistake.in_source(origin, source);
        let expr = self.system.parse(source, start).map_err(in_source)?;
        let value = lower(&mut self.lowering, &expr).map_err(in_source)?;
        self.names_seat |= value.seated.is_some();
        value.seatless.iter().for_each(|span| self.note_seatless(span.clone(), (origin, source)));
        Ok((expr, value))
    }

    fn note_seatless(&mut self, span: Range<usize>, (origin, source): (&str, &str)) {
        self.seatless.get_or_insert_with(|| {
            let term = one_line(&source[span.clone()]);
            RawError::new(span, "the cases are whole deals, so this needs a seat")
                .with_help(format!("say in a condition whose hand it is, as in `north({term:.60})` or `south({term:.60})`"))
                .in_source(origin, source)
        });
    }
}

/// The offset of the first `=`, unless it is in brackets or part of a comparison.
fn naming_sign(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    text.match_indices('=').map(|(at, _)| at).take(1).find(|&at| {
        let is_in_brackets = text[..at].matches('(').count() > text[..at].matches(')').count();
        let is_comparison = matches!(bytes[..at], [.., b'<' | b'>' | b'!'])
            || matches!(bytes[at + 1..], [b'=' | b'<' | b'>', ..]);
        !is_in_brackets && !is_comparison
    })
}
