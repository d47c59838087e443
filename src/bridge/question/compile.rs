//! Turns the expressions of a query into one formula.

use std::ops::Range;

use crate::bridge::{
    Bid, Seat, System, SystemError,
    expr::{Expr, Lowering, RawError, Value, one_line},
    formula::{Formula, Id},
};

/// The nodes that say whether a condition holds, and whether evaluating it divides by zero.
#[derive(Clone)]
pub(in crate::bridge) struct Condition {
    pub holds: Id,
    pub divides_by_zero: Id,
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
    pub divides_by_zero: Id,
}

pub(super) struct Compiler<'s> {
    system: &'s System,
    pub lowering: Lowering,
    pub names_seat: bool,
    /// The error to report for the first term without a seat, if terms turn out to need seats.
    pub missing_seat_error: Option<SystemError>,
}

impl Condition {
    /// Lowers `expr`, which was parsed from `source`.
    pub(in crate::bridge) fn of(
        expr: &Expr,
        source: &str,
        lowering: &mut Lowering,
    ) -> Result<Self, RawError> {
        let value = lowering.condition(expr)?;
        Ok(Self::lowered(expr, &value, source, lowering))
    }

    fn lowered(expr: &Expr, value: &Value, source: &str, lowering: &mut Lowering) -> Self {
        let clause =
            |clause: &Expr| (one_line(&source[clause.span.clone()]), lowering.id_of(clause));
        Self {
            holds: value.id,
            divides_by_zero: value.divides_by_zero,
            clauses: expr.clauses().iter().map(clause).collect(),
        }
    }

    /// Both conditions. `later` is evaluated only where this one holds.
    pub(in crate::bridge) fn and(&self, later: &Self, formula: &mut Formula) -> Self {
        let later_divides = formula.all([self.holds, later.divides_by_zero]);
        Self {
            holds: formula.all([self.holds, later.holds]),
            divides_by_zero: formula.any([self.divides_by_zero, later_divides]),
            clauses: [&self.clauses[..], &later.clauses].concat(),
        }
    }

    pub(super) fn plain(holds: Id, text: String) -> Self {
        Self {
            holds,
            divides_by_zero: Id::NEVER,
            clauses: Vec::from_iter((holds != Id::ALWAYS).then_some((text, holds))),
        }
    }
}

impl<'s> Compiler<'s> {
    pub(super) fn new(system: &'s System) -> Self {
        Self {
            system,
            lowering: system.lowering.clone(),
            names_seat: false,
            missing_seat_error: None,
        }
    }

    pub(super) fn condition(
        &mut self,
        origin: &str,
        source: &str,
    ) -> Result<Condition, SystemError> {
        let (expr, value) = self.compile(origin, source, 0, Lowering::condition)?;
        Ok(Condition::lowered(&expr, &value, source, &mut self.lowering))
    }

    pub(super) fn opens(&mut self, bid: Bid) -> Condition {
        let text = format!("opens({bid})");
        self.note_seatless(0..text.len(), "opens", &text);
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
        let (_, value) = self.compile(ORIGIN, text, start, Lowering::value)?;
        let (name, source) =
            (one_line(&text[..sign.unwrap_or(text.len())]), one_line(&text[start..]));

        let at_name = |message: String| RawError::new(0..sign.unwrap_or(text.len()), message);
        let error = if sign.is_some() && !(1..=MAX_CHARACTERS).contains(&name.chars().count()) {
            at_name(format!("a name has from 1 to {MAX_CHARACTERS} characters"))
        } else if sign.is_some() && source.parse::<u64>().is_ok() {
            RawError::new(start - 1..start, "this gives a name to a plain number")
                .with_help("did you mean `==`?")
        } else if earlier.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&name)) {
            at_name("an earlier one has this name too".to_owned())
        } else {
            let formula = &mut self.lowering.formula;
            let (is_condition, divides_by_zero) =
                (formula.is_condition(value.id), value.divides_by_zero);
            return Ok(Quantity {
                name,
                source,
                number: formula.number(value.id),
                is_condition,
                divides_by_zero,
            });
        };
        Err(error.render(ORIGIN, text))
    }

    /// Compiles `source` from byte `start` on.
    fn compile(
        &mut self,
        origin: &str,
        source: &str,
        start: usize,
        lower: fn(&mut Lowering, &Expr) -> Result<Value, RawError>,
    ) -> Result<(Expr, Value), SystemError> {
        let render = |error: RawError| error.render(origin, source);
        let expr = self.system.parse(source, start).map_err(render)?;
        let value = lower(&mut self.lowering, &expr).map_err(render)?;
        self.names_seat |= value.seated.is_some();
        if let Some(span) = &value.seatless {
            self.note_seatless(span.clone(), origin, source);
        }
        Ok((expr, value))
    }

    fn note_seatless(&mut self, span: Range<usize>, origin: &str, source: &str) {
        self.missing_seat_error.get_or_insert_with(|| {
            let term = one_line(&source[span.clone()]);
            RawError::new(span, "the cases are whole deals, so this needs a seat")
                .with_help(format!("say in a condition whose hand it is, as in `north({term:.60})` or `south({term:.60})`"))
                .render(origin, source)
        });
    }
}

/// The offset of the first `=`, unless it is in brackets or part of a comparison.
fn naming_sign(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    text.find('=').filter(|&at| {
        let is_in_brackets = text[..at].matches('(').count() > text[..at].matches(')').count();
        let is_comparison = matches!(bytes[..at], [.., b'<' | b'>' | b'!'])
            || matches!(bytes[at + 1..], [b'=' | b'<' | b'>', ..]);
        !is_in_brackets && !is_comparison
    })
}
