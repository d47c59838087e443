//! The wording that the formats for people share.

use super::{DealCounts, Report, Source, Table, Verdict, flags};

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
    facts.extend((!subject.options.is_empty()).then(|| ("Options", flags(&subject.options))));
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
    facts.extend(repeats(report).map(|repeats| {
        (
            "Repeats",
            format!("{} of the {}, left out of the verdict", grouped(repeats), subject.counted),
        )
    }));
    facts.extend(
        (report.skipped > 0).then(|| ("Skipped as invalid", grouped(report.skipped.into()))),
    );
    let tables = report.tables.iter().zip(report.strata.by_table(&report.tables));
    facts.extend(tables.filter_map(|(table, strata)| Some(("Mean", means(table, &strata)?))));
    facts
}

/// The cases that are in no stratum, if there are any.
fn repeats(report: &Report) -> Option<u128> {
    let strata = report.strata.by_table(&report.tables).next();
    // Where only a sample of the deals was tested, the rest are not all repeats.
    let is_exact = report.deals.counts.is_none_or(|counts| !counts.is_estimate);
    let strata = strata.filter(|strata| report.is_sample() && is_exact && !strata.is_empty())?;
    let tested: u128 = strata.into_iter().flat_map(|(_, counts)| counts).sum();
    report.cases.checked_sub(tested).filter(|&repeats| repeats > 0)
}

/// `hcp East 9.98, North 10.02`, for a table of numbers in a report with several strata.
fn means(table: &Table, strata: &[(&str, &[u128])]) -> Option<String> {
    let values: Vec<i32> =
        table.rows.iter().map(|row| row.value.parse().ok()).collect::<Option<_>>()?;
    let means = strata.iter().map(|&(stratum, counts)| {
        let sum: f64 =
            values.iter().zip(counts).map(|(&value, &count)| f64::from(value) * count as f64).sum();
        format!("{stratum} {:.2}", sum / counts.iter().map(|&count| count as f64).sum::<f64>())
    });
    let means: Vec<_> = means.collect();
    (means.len() > 1).then(|| format!("{} {}", table.name, means.join(", ")))
}

fn listed(items: Vec<String>) -> Option<String> {
    const MOST: usize = 4;
    match items.len() {
        0 => None,
        1..=MOST => Some(items.join("; ")),
        len => Some(format!("{}; and {} more", items[..MOST - 1].join("; "), len - (MOST - 1))),
    }
}

/// A verdict in words.
pub(super) struct Banner {
    /// Its class in a page.
    pub style: &'static str,
    pub headline: &'static str,
    pub reason: String,
}

pub(super) fn verdict(report: &Report) -> Option<Banner> {
    const SMALL: u128 = 1000;
    let distinct = distinct(report);
    let (style, headline, reason) = match (report.verdict(), &report.deals.repeated) {
        (_, Some([first, second])) => (
            "suspicious",
            "Looks suspicious",
            format!("A deal comes again as another board: {first} is also {second}{distinct}."),
        ),
        (None, _) => {
            let options = listed(report.dealt_to_order().to_vec())?;
            let others = report.deals.counts.filter(|counts| counts.to_order < counts.read);
            let others = others.map_or(String::new(), |DealCounts { read, to_order, .. }| {
                format!(
                    " They are {} of the {} deals; give the others by themselves to test those.",
                    grouped(to_order.into()),
                    grouped(read.into())
                )
            });
            let reason = format!(
                "Deals that handmill made with {options} are not meant to fit the odds of all deals{distinct}.{others}"
            );
            ("unsure", "Dealt to order", reason)
        }
        (Some(Verdict::TooFewCases), _) => (
            "unsure",
            "No verdict",
            format!(
                "There are too few cases to test against the exact odds: it takes 100, not counting \
                 repeats, and two values that are each expected 20 times{distinct}."
            ),
        ),
        (Some(Verdict::Fair { p }), _) => {
            let is_small = report.cases.saturating_sub(repeats(report).unwrap_or(0)) < SMALL;
            let caution = if is_small { " So few cases would show only a gross bias." } else { "" };
            (
                "fair",
                "Looks fair",
                format!(
                    "The counts fit the exact odds (chi-square, p = {p:.3}){distinct}.{caution}"
                ),
            )
        }
        (Some(Verdict::Suspicious { p, table }), _) => {
            let p = if p < 1e-12 { "< 1e-12".to_owned() } else { format!("= {p:.1e}") };
            let reason = format!(
                "Chance hardly explains the counts (chi-square, p {p}){distinct}. The worst fit is in {table}."
            );
            ("suspicious", "Looks suspicious", reason)
        }
    };
    Some(Banner { style, headline, reason })
}

/// The end of a verdict's sentence, if repeats were left out.
fn distinct(report: &Report) -> String {
    match report.deals.counts {
        Some(DealCounts { read, distinct, is_estimate, tested, .. }) if tested < read => {
            let [read, distinct, tested] =
                [read, distinct, tested].map(|count| grouped(count.into()));
            match is_estimate {
                true => format!(
                    "; about {distinct} of the {read} deals were distinct, and {tested} of those were tested"
                ),
                false => format!("; {distinct} of the {read} deals were distinct"),
            }
        }
        _ if report.contents.inflation() > 1.0 => {
            "; the test allows for an input that was read twice".to_owned()
        }
        _ => String::new(),
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
