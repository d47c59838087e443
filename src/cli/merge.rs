use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{
    host::{Answer, Host},
    output::OutputArgs,
};
use crate::{
    Printable,
    bulk::Input,
    report::{Report, ReportFormat},
};

/// Add up saved JSON reports
///
/// The merged shards of a run give exactly the tables of the whole run. Reports must agree on the
/// game, the system and the options, and may not count the same random cases or the same file
/// twice. With one report, this converts it to another format.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill merge part-1.json part-2.json -o report.html")]
pub struct Args {
    /// Reports from `stats` or `merge`; `-` is standard input
    #[arg(value_name = "REPORT.json", required = true, value_hint = clap::ValueHint::FilePath)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        self.output.report(host, &[], || {
            let name = |path: &Path| Printable(&path.to_string_lossy()).to_string();
            let held = host.embedder(|embedder| std::mem::take(&mut embedder.reports));
            let mut held = held.into_iter().flatten();
            let mut open = |path: &Path| match (path == "-").then(|| held.next()).flatten() {
                Some(report) => Ok(report),
                None => read(path).with_context(|| name(path)),
            };
            let mut merged = open(&self.reports[0])?;
            for (path, number) in self.reports[1..].iter().zip(2..) {
                let report = open(path)?;
                let name = if path == "-" { format!("report {number}") } else { name(path) };
                merged
                    .merge(&report)
                    .with_context(|| format!("cannot add {name} to the reports before it"))?;
            }
            Ok(merged)
        })
    }
}

fn read(path: &Path) -> Result<Report> {
    const LIMIT: usize = 64 << 20;
    let input = if path == "-" { Input::stdin() } else { Input::path(path) };
    let json = input.read_up_to(LIMIT + 1)?;
    ensure!(json.len() <= LIMIT, "it is larger than the limit of 64 MiB for a report");
    Ok(Report::from_json(&json)?)
}
