use askama::Template;

use super::{
    Report, Row, Table,
    statistics::Z_95,
    words::{self, Banner},
};
use crate::number_format;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml", whitespace = "minimize")]
struct Page {
    title: String,
    facts: Vec<(&'static str, String)>,
    verdict: Option<Banner>,
    is_sample: bool,
    has_odds: bool,
    charts: Vec<Chart>,
}

struct Chart {
    name: String,
    summary: Option<String>,
    /// Whether the values are a scale of numbers, which reads best as columns.
    is_scale: bool,
    has_long_values: bool,
    has_odds: bool,
    /// The share at the top of the axis, and halfway up.
    axis: [String; 2],
    bars: Vec<Bar>,
}

struct Bar {
    value: String,
    count: String,
    share: String,
    interval: String,
    exact: String,
    example: String,
    /// CSS variables that place the bar, its interval and the exact mark along the axis.
    places: String,
    runs_off: bool,
    /// Where the sample lies on a gauge whose middle is the exact share, and whether that is far.
    gauge: Option<(String, bool)>,
}

pub(super) fn render(report: &Report) -> String {
    let charts: Vec<_> =
        report.tables.iter().filter_map(|table| Chart::new(report, table)).collect();
    let has_odds = charts.iter().any(|chart| chart.has_odds);
    Page {
        title: words::title(report),
        facts: words::facts(report),
        verdict: words::verdict(report),
        is_sample: report.is_sample(),
        has_odds,
        charts,
    }
    .to_string()
}

mod filters {
    use std::fmt::Display;

    /// Spells out control characters, which escaping for HTML leaves as they are.
    #[askama::filter_fn]
    pub fn printable(text: impl Display, _: &dyn askama::Values) -> askama::Result<String> {
        Ok(crate::Printable(&text.to_string()).to_string())
    }
}

impl Chart {
    fn new(report: &Report, table: &Table) -> Option<Self> {
        let rows = table.notable_rows();
        let reach =
            |row: &Row| [row.share(), row.expected, report.interval(row).map(|[_, high]| high)];
        let mut reaches: Vec<_> = rows
            .clone()
            .filter_map(|row| reach(row).into_iter().flatten().reduce(f64::max))
            .collect();
        reaches.sort_by(f64::total_cmp);
        let is_scale = rows.clone().filter(|row| row.number.is_some()).count() > 5;
        let top = match reaches[..] {
            // One bar, such as that of passes, would flatten all others. It runs off the chart.
            [.., _, _, second, largest] if !is_scale && largest > 4.0 * second => 1.5 * second,
            [.., largest] => round_up(largest),
            [] => return None,
        };
        Some(Self {
            name: if table.expression.is_some() {
                table.name.clone()
            } else {
                table.name.replace('_', " ")
            },
            summary: words::summary(report, table),
            is_scale,
            has_long_values: rows.clone().any(|row| row.value.len() > 14),
            has_odds: report.is_sample() && rows.clone().any(|row| row.expected.is_some()),
            axis: [top, top / 2.0].map(|share| format!("{}%", (share * 1e4).round() / 100.0)),
            bars: rows.map(|row| Bar::new(report, row, top)).collect(),
        })
    }
}

/// The top of an axis: the next round share.
fn round_up(share: f64) -> f64 {
    let step = 10f64.powf(share.max(1e-12).log10().floor());
    ((share / step).ceil().max(1.0) * step).min(1.0)
}

impl Bar {
    /// The standard errors from the middle of a gauge to its ends.
    const GAUGE_REACH: f64 = 2.0 * Z_95;

    fn new(report: &Report, row: &Row, top: f64) -> Self {
        let share = row.share().unwrap_or(0.0);
        let interval = report.interval(row);
        let exact = row.expected.filter(|_| report.is_sample());
        let [low, high] = interval.unwrap_or([share; 2]);
        let places =
            [("share", share), ("low", low), ("high", high), ("exact", exact.unwrap_or(0.0))];
        let gauge = exact.map(|exact| {
            let error = (exact * (1.0 - exact) / row.out_of as f64).sqrt().max(f64::MIN_POSITIVE);
            let errors = ((share - exact) / error).clamp(-Self::GAUGE_REACH, Self::GAUGE_REACH);
            (format!("{:.1}%", 50.0 + 50.0 * errors / Self::GAUGE_REACH), errors.abs() > Z_95)
        });
        Self {
            value: row.value.replace(" -> ", " → "),
            count: number_format::with_commas(row.count),
            share: number_format::share(share),
            interval: interval.map(number_format::interval).unwrap_or_default(),
            exact: exact.map(number_format::share).unwrap_or_default(),
            example: row.example.clone().unwrap_or_default(),
            places: places
                .map(|(name, share)| format!("--{name}:{:.2}%", 100.0 * share / top))
                .join(";"),
            runs_off: share > top,
            gauge,
        }
    }
}
