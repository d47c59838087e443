//! Reads a system from TOML.

use serde::Deserialize;
use toml::Spanned;

use super::{
    Opening, System, SystemError, condition::Condition, error::Mistake, parser, rule::Rule,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SystemFile {
    name: String,
    rule: Vec<RuleEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleEntry {
    name: Spanned<String>,
    when: Option<Spanned<String>>,
    bid: Spanned<String>,
}

/// Compiles `source`; messages call it `origin`.
pub(super) fn parse(origin: &str, source: &str) -> Result<System, SystemError> {
    compile(source).map_err(|mistake| mistake.in_source(origin, source))
}

fn compile(source: &str) -> Result<System, Mistake> {
    let file: SystemFile = toml::from_str(source)
        .map_err(|error| Mistake::new(error.span().unwrap_or(0..0), error.message()))?;
    if let Some(extra) = file.rule.get(Opening::MOST_RULES) {
        return Err(Mistake::new(
            extra.name.span(),
            format!("a system has at most {} rules", Opening::MOST_RULES),
        ));
    }
    let rules = file.rule.into_iter().map(|entry| {
        Ok(Rule {
            when: entry
                .when
                .as_ref()
                .map_or(Ok(Condition::ALWAYS), |when| embedded(source, when, parser::condition))?,
            source: entry.when.map(Spanned::into_inner).unwrap_or_default(),
            call: embedded(source, &entry.bid, parser::call)?,
            name: entry.name.into_inner(),
        })
    });
    Ok(System::new(file.name, rules.collect::<Result<_, _>>()?))
}

/// Parses a TOML string's contents, and moves a mistake to its place in the file.
fn embedded<T>(
    source: &str,
    string: &Spanned<String>,
    parse: fn(&str) -> Result<T, Mistake>,
) -> Result<T, Mistake> {
    parse(string.get_ref()).map_err(|mut mistake| {
        let literal = string.span();
        // With escapes the contents differ from the file, and the caret goes under all of it.
        mistake.span = match source[literal.clone()].find(string.get_ref()) {
            Some(offset) => {
                literal.start + offset + mistake.span.start
                    ..literal.start + offset + mistake.span.end
            }
            None => literal,
        };
        mistake
    })
}
