//! The stored form of a report.

use std::num::NonZeroU64;

use serde::Serialize;
use serde_with::{DisplayFromStr, serde_as};

use super::{
    Contents, DealChecks, Mean, Report, Row, Selectivity, Source, Subject, Verdict, strata,
};

pub(super) const VERSION: u64 = 1;

#[serde_as]
#[derive(Serialize)]
struct Written<'a> {
    format_version: u64,
    #[serde(flatten)]
    subject: &'a Subject,
    source: &'a Source,
    #[serde(skip_serializing_if = "Contents::is_empty")]
    contents: &'a Contents,
    #[serde_as(as = "DisplayFromStr")]
    cases: u128,
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<NonZeroU64>,
    #[serde(flatten)]
    deals: &'a DealChecks,
    #[serde(flatten)]
    selectivity: &'a Selectivity,
    verdict: Option<WrittenVerdict>,
    tables: Vec<WrittenTable<'a>>,
    #[serde(skip_serializing_if = "strata::Stored::is_empty")]
    strata: strata::Stored,
}

#[derive(Serialize)]
#[serde(tag = "result", rename_all = "snake_case")]
enum WrittenVerdict {
    DealtToOrder,
    #[serde(untagged)]
    Tested(Verdict),
}

#[serde_as]
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct WrittenTable<'a> {
    name: &'a str,
    expression: Option<&'a str>,
    counted: Option<&'a str>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    cases: Option<u128>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rows_overlap: bool,
    mean: Option<Mean>,
    rows: Vec<WrittenRow<'a>>,
}

#[derive(Serialize)]
struct WrittenRow<'a> {
    #[serde(flatten)]
    row: &'a Row,
    share: Option<f64>,
    interval: Option<[f64; 2]>,
}

pub(super) fn render(report: &Report) -> String {
    let row = |row| WrittenRow { row, share: row.share(), interval: report.interval(row) };
    let tables = report.tables.iter().map(|table| WrittenTable {
        name: &table.name,
        expression: table.expression.as_deref(),
        counted: table.counted.as_deref(),
        cases: table.cases,
        rows_overlap: table.rows_overlap,
        mean: report.mean(table),
        rows: table.rows.iter().map(row).collect(),
    });
    let to_order = report.dealt_to_order().first().map(|_| WrittenVerdict::DealtToOrder);
    let written = Written {
        format_version: VERSION,
        subject: &report.subject,
        source: &report.source,
        contents: &report.contents,
        cases: report.cases,
        skipped: NonZeroU64::new(report.skipped),
        deals: &report.deals,
        selectivity: &report.selectivity,
        verdict: report.verdict().map(WrittenVerdict::Tested).or(to_order),
        tables: tables.collect(),
        strata: strata::Stored::of(&report.tables),
    };
    serde_json::to_string_pretty(&written).expect("every key is a string") + "\n"
}
