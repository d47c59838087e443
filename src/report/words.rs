//! The wording that the formats for people share.

use super::{Report, Source, Verdict};

/// `1,234,567`
pub(crate) fn grouped(number: u128) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A percentage, or `1 in N` for a rare share.
pub(crate) fn share(share: f64) -> String {
    if share == 0.0 {
        "0".to_owned()
    } else if is_rare(share) {
        format!("1 in {}", one_in(share))
    } else {
        format!("{:.3}%", 100.0 * share)
    }
}

pub(super) fn interval([low, high]: [f64; 2]) -> String {
    if is_rare(high) && low > 0.0 {
        format!("1 in {} to {}", one_in(high), one_in(low))
    } else if is_rare(high) {
        format!("under {}", share(high))
    } else {
        format!("{:.3} to {:.3}%", 100.0 * low, 100.0 * high)
    }
}

fn is_rare(share: f64) -> bool {
    0.0 < share && share < 0.001
}

fn one_in(share: f64) -> String {
    grouped(share.recip().round() as u128)
}

/// `Bridge: 1,000 hands`
pub(super) fn title(report: &Report) -> String {
    let (game, counted) = (capitalised(&report.subject.game), &report.subject.counted);
    match (&report.source, report.cases) {
        (Source::Exact, 0) => format!("{game}: exact odds"),
        (Source::Exact, cases) => format!("{game}: exact odds over {} {counted}", grouped(cases)),
        (_, 1) => format!("{game}: 1 {}", counted.trim_end_matches('s')),
        (_, cases) => format!("{game}: {} {counted}", grouped(cases)),
    }
}

/// What else there is to know about the cases, each with a label.
pub(super) fn facts(report: &Report) -> Vec<(&'static str, String)> {
    let subject = &report.subject;
    let mut facts =
        Vec::from_iter(subject.system.iter().map(|system| ("System", system.name.clone())));
    if let Some(other) = &subject.compared_with {
        let is_namesake =
            subject.system.as_ref().is_some_and(|ours| ours.name == other.name && ours != other);
        let changed: f64 = report.tables.iter().flat_map(|table| table.shares()).flatten().sum();
        let changed = if changed > 0.0 {
            format!("{} of all {}", share(changed), subject.counted)
        } else {
            "none".to_owned()
        };
        facts.extend([
            (
                "Compared with",
                if is_namesake {
                    format!("another system called {}", other.name)
                } else {
                    other.name.clone()
                },
            ),
            ("Bids that change", changed),
        ]);
    }
    facts.extend((!subject.options.is_empty()).then(|| ("Options", subject.flags())));
    facts.extend(
        subject
            .qualifying_share
            .map(|part| ("Qualify", format!("{} of all {}", share(part), subject.counted))),
    );
    if let Source::Sample { files, random } = &report.source {
        let random = random.iter().map(|sample| {
            format!(
                "seed {}, cases {} to {}",
                sample.seed,
                grouped(sample.first.into()),
                grouped(sample.last.into())
            )
        });
        facts.extend(listed(files.clone()).map(|list| ("Read", list)));
        facts.extend(listed(random.collect()).map(|list| ("Random", list)));
    }
    facts
}

fn listed(items: Vec<String>) -> Option<String> {
    const MOST: usize = 4;
    match items.len() {
        0 => None,
        1..=MOST => Some(items.join("; ")),
        len => Some(format!("{}; and {} more", items[..MOST - 1].join("; "), len - (MOST - 1))),
    }
}

/// A headline, and a sentence that explains it.
pub(super) fn verdict(verdict: &Verdict) -> (&'static str, String) {
    match verdict {
        Verdict::TooFewCases => {
            ("No verdict", "There are too few cases to test against the exact odds: it takes 100, not counting repeats, and two values that are each expected 20 times.".to_owned())
        }
        Verdict::Fair { p } => {
            ("Looks fair", format!("The counts fit the exact odds (chi-square, p = {p:.3})."))
        }
        Verdict::Suspicious { p, table } => {
            let p = if *p < 1e-12 { "< 1e-12".to_owned() } else { format!("= {p:.1e}") };
            (
                "Looks suspicious",
                format!(
                    "Chance hardly explains the counts, least of all by {table} (chi-square, p {p})."
                ),
            )
        }
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
