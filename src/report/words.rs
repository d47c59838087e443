//! The wording that the text and HTML formats share.

use super::{DealCounts, Report, Source, Table, Verdict, flags, strata};
use crate::number_format::{self, share, with_commas};

/// `Bridge: 1,000 hands`
pub(super) fn title(report: &Report) -> String {
    let (game, counted) = (capitalised(&report.subject.game), &report.subject.counted);
    match (&report.source, report.cases) {
        (Source::Exact, 0) if report.subject.qualifying_share.is_none() => {
            format!("{game}: exact odds")
        }
        (Source::Exact, cases) => {
            format!("{game}: exact odds over {} {counted}", with_commas(cases))
        }
        (_, cases) => format!("{game}: {}", number_format::counted(cases, counted)),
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
        let changed: f64 =
            report.tables.iter().take(1).flat_map(|table| table.shares()).flatten().sum();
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
    facts.extend(subject.qualifying_share.map(|part| {
        let about = if report.selectivity.estimate(report.cases).is_some() { "about " } else { "" };
        let all =
            if subject.options.contains_key("predeal") { " with the predealt cards" } else { "" };
        ("Qualify", format!("{about}{} of all {}{all}", share(part), subject.counted))
    }));
    facts.extend(report.selectivity.read.filter(|&read| read > 0).map(|read| {
        let part = share(report.cases as f64 / read as f64);
        (
            "Qualified",
            format!("{part} of the {} {} read", with_commas(read.into()), subject.counted),
        )
    }));
    if let Source::Sample { files, random } = &report.source {
        let random = random.iter().map(|sample| {
            format!(
                "seed {}, cases {} to {}",
                sample.seed,
                with_commas(sample.first.into()),
                with_commas(sample.last.into())
            )
        });
        facts.extend(listed(files.clone()).map(|list| ("Read", list)));
        facts.extend(listed(random.collect()).map(|list| ("Random", list)));
    }
    facts.extend(repeats(report).map(|repeats| {
        (
            "Repeats",
            format!("{} of the {}, left out of the verdict", with_commas(repeats), subject.counted),
        )
    }));
    facts.extend(
        (report.skipped > 0).then(|| ("Skipped as invalid", with_commas(report.skipped.into()))),
    );
    facts.extend(report.tables.iter().filter_map(|table| Some(("Mean", means(table)?))));
    facts
}

/// The cases that are in no stratum, if there are any.
fn repeats(report: &Report) -> Option<u128> {
    let first = report.tables.first().filter(|first| first.cases.is_none())?;
    // Where only a sample of the deals was tested, the rest are not all repeats.
    let is_exact = report.deals.counts.is_none_or(|counts| !counts.is_estimate);
    let tested: u128 = first.rows.iter().flat_map(|row| row.strata.values()).sum();
    let repeats = report.cases.checked_sub(tested);
    repeats.filter(|&repeats| is_exact && tested > 0 && repeats > 0)
}

/// A table's name and its mean in each stratum, if it has several.
fn means(table: &Table) -> Option<String> {
    let means = strata::names(std::slice::from_ref(table)).into_iter().filter_map(|stratum| {
        let mean = table.moments(|row| Some(row.count_in(stratum) as f64))?.mean;
        Some(format!("{stratum} {mean:.2}"))
    });
    let means: Vec<_> = means.collect();
    (means.len() > 1).then(|| format!("{} {}", table.name, means.join(", ")))
}

/// What a table counts, unless that is all the report's cases, and its mean.
pub(super) fn summary(report: &Report, table: &Table) -> Option<String> {
    let subject = &report.subject;
    let counted =
        table.counted.as_ref().filter(|counted| **counted != subject.counted && report.is_sample());
    // A case may be in several rows, as a win has several yaku.
    let out_of = table
        .rows
        .first()
        .map(|row| row.out_of)
        .filter(|&all| table.rows.iter().all(|row| row.out_of == all));
    let counted = counted
        .zip(out_of.or(table.total()))
        .map(|(what, total)| format!("Counts {} {what}.", with_commas(total)));
    let part = table
        .cases
        .map(|cases| format!("From only {} of the {}.", with_commas(cases), subject.counted));
    let mean = report.mean(table).map(|mean| {
        let others =
            table.notable_rows().filter(|row| row.number.is_none()).map(|row| row.value.clone());
        let without =
            listed(others.collect()).map_or(String::new(), |others| format!(" without {others}"));
        let interval =
            mean.interval.map(|[low, high]| format!(", 95% interval {low:.3} to {high:.3}"));
        let exact =
            mean.expected.filter(|_| report.is_sample()).map(|exact| format!(", exact {exact:.3}"));
        format!(
            "Mean{without} {:.3}{}{}.",
            mean.value,
            interval.unwrap_or_default(),
            exact.unwrap_or_default()
        )
    });
    [counted, part, mean].into_iter().flatten().reduce(|summary, more| summary + " " + &more)
}

fn listed(items: Vec<String>) -> Option<String> {
    const MAX: usize = 4;
    match items.len() {
        0 => None,
        1..=MAX => Some(items.join("; ")),
        len => Some(format!("{}; and {} more", items[..MAX - 1].join("; "), len - (MAX - 1))),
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
                    with_commas(to_order.into()),
                    with_commas(read.into())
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
                [read, distinct, tested].map(|count| with_commas(count.into()));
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
