//! Reads a system from TOML.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, de::DeTable};

use super::{Opening, System};
use crate::bridge::{
    SystemError,
    expr::{self, Definition, Kind, Lowering, RawError, Rule},
    formula::{Id, Node},
};

#[derive(Deserialize)]
struct SystemFile {
    name: Option<Spanned<String>>,
    #[serde(default)]
    define: BTreeMap<Spanned<String>, Spanned<String>>,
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
            return Err(RawError::new(0..0, "a system file is at most 1 MiB").render(origin, ""));
        }
        compile(origin, source).map_err(|mistake| mistake.render(origin, source))
    }
}

fn compile(origin: &str, source: &str) -> Result<System, RawError> {
    let mistake =
        |error: toml::de::Error| RawError::new(error.span().unwrap_or(0..0), error.message());
    let document = DeTable::parse(source).map_err(mistake)?;
    check_keys(document.get_ref(), &["name", "define", "rule"])?;
    let entries = document.get_ref().get("rule").and_then(|rules| rules.get_ref().as_array());
    for entry in entries.into_iter().flatten().filter_map(|entry| entry.get_ref().as_table()) {
        check_keys(entry, &["name", "when", "bid"])?;
    }

    let file = SystemFile::deserialize(toml::Deserializer::from(document)).map_err(mistake)?;
    if file.rule.is_empty() && file.define.is_empty() && file.name.is_none() {
        let mistake = RawError::new(0..0, "this system file is empty");
        return Err(mistake.with_help(
            "each rule starts with `[[rule]]`; `handmill bridge systems sayc` prints an example",
        ));
    }
    if let Some(extra) = file.rule.get(Opening::MAX_RULES) {
        return Err(RawError::new(
            extra.name.span(),
            format!("a system has at most {} rules", Opening::MAX_RULES),
        ));
    }
    let names = defined_names(&file)?;
    let definitions = file.define.iter().map(|(name, text)| {
        let expr = embedded(source, text, |text| expr::parse(text, 0, &names))?;
        Ok(Definition { name: name.get_ref().clone(), expr, source: text.get_ref().clone() })
    });
    let definitions = definitions.collect::<Result<Vec<_>, _>>()?;
    let texts = Vec::from_iter(file.define.values());
    let [for_rules, for_options] = order(&definitions).map_err(|index| {
        RawError::new(texts[index].span(), format!("`{}` is defined in a circle", names[index]))
    })?;
    let define = |lowering: &mut Lowering, indices: Vec<usize>| {
        indices.into_iter().try_for_each(|index| {
            embedded(source, texts[index], |_| lowering.define(index, &definitions[index].expr))
        })
    };

    let mut lowering = Lowering::new(definitions.len());
    define(&mut lowering, for_rules)?;
    let (mut rules, mut lowered) = (Vec::new(), Vec::new());
    for entry in &file.rule {
        let when = entry.when.as_ref();
        let rule = Rule {
            name: name(&entry.name)?,
            when: when
                .map(|when| embedded(source, when, |text| expr::parse(text, 0, &names)))
                .transpose()?,
            call: embedded(source, &entry.bid, expr::parse_call)?,
            source: when.map(|when| when.get_ref().clone()).unwrap_or_default(),
        };
        lowered.push(embedded(source, when.unwrap_or(&entry.bid), |_| lowering.rule(&rule))?);
        rules.push(rule);
    }
    lowering.set_rules(lowered);
    define(&mut lowering, for_options)?;

    let name = file.name.as_ref().map_or(Ok(origin.to_owned()), name)?;
    let mut system = System::new(name, definitions, rules, lowering);
    system.check_spot_cards(Id::ALWAYS).map_err(|message| RawError::new(0..0, message))?;
    let rule_dividing_by_zero = rule_dividing_by_zero(&mut system.lowering);
    match system.find_division_by_zero(rule_dividing_by_zero) {
        Some((number, message)) => {
            let entry = &file.rule[number as usize - 1];
            Err(RawError::division_by_zero(
                entry.when.as_ref().unwrap_or(&entry.name).span(),
                message,
            ))
        }
        None => Ok(system),
    }
}

/// The number, from 1, of the rule at which bidding a hand divides by zero, or else 0.
fn rule_dividing_by_zero(lowering: &mut Lowering) -> Id {
    let (rules, formula) = (lowering.rules(), &mut lowering.formula);
    let none = formula.constant(0);
    let branches = (1..).zip(rules).flat_map(|(number, rule)| {
        [(rule.divides_by_zero, formula.constant(number)), (rule.when, none)]
    });
    let branches = branches.collect();
    formula.add(Node::First(branches, none))
}

fn defined_names(file: &SystemFile) -> Result<Vec<&str>, RawError> {
    const MAX: usize = 1000;
    let mut names: Vec<&str> = Vec::new();
    for key in file.define.keys() {
        let name = key.get_ref();
        expr::check_name(name, key.span())?;
        if names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return Err(RawError::new(
                key.span(),
                format!("`{name}` is defined twice, as letter case doesn't count"),
            ));
        } else if names.len() == MAX {
            return Err(RawError::new(
                key.span(),
                format!("a system has at most {MAX} definitions"),
            ));
        }
        names.push(name);
    }
    Ok(names)
}

/// Sorts the indices of `definitions` so that each comes after those that it uses. The second list
/// has those that ask what a hand opens. Fails with the index of a definition that is in a cycle.
fn order(definitions: &[Definition]) -> Result<[Vec<usize>; 2], usize> {
    let mut uses = vec![(Vec::new(), false); definitions.len()];
    for (definition, (used, opens)) in definitions.iter().zip(&mut uses) {
        definition.expr.visit(&mut |part| match part.kind {
            Kind::Defined(index) if !used.contains(&index) => used.push(index),
            Kind::Opens(_) => *opens = true,
            _ => {}
        });
    }
    let (mut order, mut is_done) = ([Vec::new(), Vec::new()], vec![false; definitions.len()]);
    for start in 0..definitions.len() {
        let mut path = vec![start];
        while let Some(&index) = path.last().filter(|&&index| !is_done[index]) {
            let (used, opens) = &uses[index];
            match used.iter().find(|&&used| !is_done[used]) {
                Some(next) if path.contains(next) => return Err(*next),
                Some(&next) => path.push(next),
                None => {
                    uses[index].1 = *opens || used.iter().any(|&used| uses[used].1);
                    order[usize::from(uses[index].1)].push(index);
                    is_done[index] = true;
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}

fn check_keys(table: &DeTable<'_>, known: &[&str]) -> Result<(), RawError> {
    let unknown = table.keys().find(|key| !known.contains(&key.get_ref().as_ref()));
    unknown.map_or(Ok(()), |key| Err(RawError::unknown(key.span(), "key", key.get_ref(), known)))
}

fn name(name: &Spanned<String>) -> Result<String, RawError> {
    const MAX_CHARACTERS: usize = 200;
    if name.get_ref().chars().count() > MAX_CHARACTERS {
        return Err(RawError::new(
            name.span(),
            format!("a name has at most {MAX_CHARACTERS} characters"),
        ));
    }
    Ok(name.get_ref().clone())
}

/// Parses a TOML string's contents, and shifts an error's span to its offset in the file.
fn embedded<T>(
    source: &str,
    string: &Spanned<String>,
    parse: impl FnOnce(&str) -> Result<T, RawError>,
) -> Result<T, RawError> {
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
