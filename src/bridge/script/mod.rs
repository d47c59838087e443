//! Scripts for the program `dealer`: a second front end to our expression trees, and its layouts.

mod action;
mod counts;
mod figures;
mod lexer;
mod options;
mod parser;
mod print;
mod run;
mod session;

use std::fmt;

use action::{Action, Layout};
pub use options::ScriptOptions;
use parser::{Definition, Statements};
pub use run::{Outcome, ScriptError, Totals};

use super::{
    Query, Question, Schedule, SystemError, Unit,
    expr::{Expr, Kind, Lowering, RawError, one_line},
    question::{Condition, Quantity},
};
use crate::bulk::source::text::decoded;

/// A script for `dealer`, compiled.
///
/// ```
/// use handmill::bridge::{Script, ScriptOptions};
///
/// let script = Script::parse("slam.dlr", br#"
///     hcp(north) + hcp(south) == 40
///     produce 1000
///     action average "aces" aces(north) + aces(south)
/// "#)?;
/// let mut text = Vec::new();
/// let outcome = script.print(None, &ScriptOptions::default(), &mut text)?;
/// assert!(text.starts_with(b"aces: 4\nGenerated "));
/// assert!(outcome.generated > 1_000_000_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Script {
    origin: String,
    /// A hash of its text.
    fingerprint: u64,
    /// Its quantities are the values of the actions.
    question: Question,
    actions: Vec<Action>,
    generate: Option<u64>,
    produce: Option<u64>,
    has_printed: bool,
}

impl Script {
    /// The most bytes in a script: 1 MiB.
    pub const LIMIT: usize = 1 << 20;

    /// Compiles a script in UTF-8 or Latin-1, which messages call `origin`.
    ///
    /// # Errors
    /// At its first mistake, or if it is longer than [the limit](Self::LIMIT).
    pub fn parse(origin: &str, script: impl AsRef<[u8]>) -> Result<Self, SystemError> {
        if script.as_ref().len() > Self::LIMIT {
            return Err(RawError::new(0..0, "a script is at most 1 MiB").render(origin, ""));
        }
        let source =
            decoded(script.as_ref().strip_prefix("\u{feff}".as_bytes()).unwrap_or(script.as_ref()));
        let in_source = |mistake: RawError| mistake.render(origin, &source);
        let statements = parser::parse(&source).map_err(in_source)?;
        let question = question(&statements, &source).map_err(in_source)?;
        let Statements { generate, produce, has_printed, actions, .. } = statements;
        Ok(Self {
            origin: origin.to_owned(),
            fingerprint: xxhash_rust::xxh64::xxh64(one_line(&source).as_bytes(), 0),
            question,
            has_printed: has_printed || actions.is_none(),
            actions: actions.unwrap_or(vec![Action::Print(Layout::All)]),
            generate,
            produce,
        })
    }

    /// Whether it prints the deals that it produces, or anything for each.
    pub fn prints_deals(&self) -> bool {
        self.actions.iter().any(Action::prints_deals)
    }

    /// Whether it has an `average` or a `frequency`.
    pub fn has_figures(&self) -> bool {
        !self.actions.iter().all(Action::prints_deals)
    }
}

fn question(statements: &Statements, source: &str) -> Result<Question, RawError> {
    let mut lowering = Lowering::new(statements.definitions.len());
    for index in used_definitions(statements) {
        match &statements.definitions[index] {
            Definition::Variable(expr) => lowering.define(index, expr)?,
            Definition::Count(count) => {
                let tree = count.tree(&statements.scales);
                lowering
                    .define(index, &tree)
                    .map_err(|mistake| RawError { span: 0..0, ..mistake })?;
            }
        }
    }

    let predeal = Expr { span: 0..0, kind: Kind::All(statements.predeal.clone()) };
    let mut condition = Condition::of(&predeal, source, &mut lowering)?;
    let predealt = condition.holds;
    if let Some(stated) = &statements.condition {
        condition =
            condition.and(&Condition::of(stated, source, &mut lowering)?, &mut lowering.formula);
    }
    let quantities = statements.values.iter().map(|expr| {
        let (value, source) = (lowering.value(expr)?, one_line(&source[expr.span.clone()]));
        Ok(Quantity {
            name: source.clone(),
            source,
            number: value.id,
            is_condition: false,
            divides_by_zero: value.divides_by_zero,
        })
    });
    let quantities = quantities.collect::<Result<_, _>>()?;

    // Unless a script names them, `dealer` gives its boards the order of duplicate boards.
    let query = Query {
        unit: Unit::Deal,
        dealer: Some(statements.dealer.map_or(Schedule::Cycle, Schedule::Always)),
        vulnerable: Some(statements.vulnerable.map_or(Schedule::Cycle, Schedule::Always)),
        ..Query::default()
    };
    Ok(Question::from_compiled(query, lowering.formula, predealt, condition, quantities))
}

/// The indices of the definitions that the condition and the actions need, in order. Unused ones
/// are not compiled.
fn used_definitions(statements: &Statements) -> impl Iterator<Item = usize> {
    let mut is_used = vec![false; statements.definitions.len()];
    let mark = |expr: &Expr, is_used: &mut [bool]| {
        expr.visit(&mut |part| {
            if let Kind::Defined(index) = part.kind {
                is_used[index] = true;
            }
        });
    };
    statements.condition.iter().chain(&statements.values).for_each(|expr| mark(expr, &mut is_used));
    for (index, definition) in statements.definitions.iter().enumerate().rev() {
        if let (true, Definition::Variable(expr)) = (is_used[index], definition) {
            mark(expr, &mut is_used);
        }
    }
    (0..is_used.len()).filter(move |&index| is_used[index])
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("origin", &self.origin).finish_non_exhaustive()
    }
}
