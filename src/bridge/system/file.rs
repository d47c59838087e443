//! Reads a system from TOML.

use serde::Deserialize;
use toml::{Spanned, de::DeTable};

use super::{
    Filter, Opening, System, SystemError, condition::Condition, error::Mistake, parser, rule::Rule,
};

#[derive(Deserialize)]
struct SystemFile {
    name: Option<Spanned<String>>,
    #[serde(default)]
    rule: Vec<RuleEntry>,
}

#[derive(Deserialize)]
struct RuleEntry {
    name: Spanned<String>,
    when: Option<Spanned<String>>,
    bid: Spanned<String>,
}

impl System {
    /// The most bytes in a system file: 1 MiB.
    pub const FILE_LIMIT: usize = 1 << 20;

    /// Compiles a system file. Messages call it `origin`, as does the system if it has no name.
    ///
    /// # Errors
    /// At its first mistake, or if it is longer than [the limit](Self::FILE_LIMIT).
    pub fn from_toml(origin: &str, source: &str) -> Result<Self, SystemError> {
        if source.len() > Self::FILE_LIMIT {
            return Err(Mistake::new(0..0, "a system file is at most 1 MiB").in_source(origin, ""));
        }
        compile(origin, source).map_err(|mistake| mistake.in_source(origin, source))
    }
}

fn compile(origin: &str, source: &str) -> Result<System, Mistake> {
    let mistake =
        |error: toml::de::Error| Mistake::new(error.span().unwrap_or(0..0), error.message());
    let document = DeTable::parse(source).map_err(mistake)?;
    check_keys(document.get_ref(), &["name", "rule"])?;
    let entries = document.get_ref().get("rule").and_then(|rules| rules.get_ref().as_array());
    for entry in entries.into_iter().flatten().filter_map(|entry| entry.get_ref().as_table()) {
        check_keys(entry, &["name", "when", "bid"])?;
    }

    let file = SystemFile::deserialize(toml::Deserializer::from(document)).map_err(mistake)?;
    if file.rule.is_empty() && file.name.is_none() {
        let mistake = Mistake::new(0..0, "this system file is empty");
        return Err(mistake.with_help(
            "each rule starts with `[[rule]]`; `handmill bridge systems sayc` prints an example",
        ));
    }
    if let Some(extra) = file.rule.get(Opening::MOST_RULES) {
        return Err(Mistake::new(
            extra.name.span(),
            format!("a system has at most {} rules", Opening::MOST_RULES),
        ));
    }
    let mut tests = 0;
    let rules = file.rule.into_iter().map(|entry| {
        let when = entry
            .when
            .as_ref()
            .map_or(Ok(Condition::ALWAYS), |when| embedded(source, when, parser::condition))?;
        tests += when.tests();
        parser::check_size(tests, entry.name.span())?;
        let call = embedded(source, &entry.bid, parser::call)?;
        Ok(Rule {
            name: name(entry.name)?,
            when,
            call,
            source: entry.when.map(Spanned::into_inner).unwrap_or_default(),
        })
    });
    let rules = rules.collect::<Result<_, _>>()?;
    Ok(System::new(file.name.map_or(Ok(origin.to_owned()), name)?, rules, Filter::default()))
}

fn check_keys(table: &DeTable<'_>, known: &[&str]) -> Result<(), Mistake> {
    let unknown = table.keys().find(|key| !known.contains(&key.get_ref().as_ref()));
    unknown.map_or(Ok(()), |key| Err(Mistake::unknown(key.span(), "key", key.get_ref(), known)))
}

fn name(name: Spanned<String>) -> Result<String, Mistake> {
    const MOST_CHARACTERS: usize = 200;
    if name.get_ref().chars().count() > MOST_CHARACTERS {
        return Err(Mistake::new(
            name.span(),
            format!("a name has at most {MOST_CHARACTERS} characters"),
        ));
    }
    Ok(name.into_inner())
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
        mistake.span = match source[literal.start + 1..literal.end].find(string.get_ref()) {
            Some(offset) => {
                literal.start + 1 + offset + mistake.span.start
                    ..literal.start + 1 + offset + mistake.span.end
            }
            None => literal,
        };
        mistake
    })
}
