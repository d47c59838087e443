use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{
    host::{CommandOutput, Host},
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
    /// Reports from `stats` or `merge`, or folders of them; `-` is standard input
    #[arg(value_name = "REPORT.json", required = true, value_hint = clap::ValueHint::FilePath)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        self.output.report(host, &[], || {
            let held = host.embedder(|embedder| std::mem::take(&mut embedder.reports));
            let mut held = held.into_iter().flatten();
            let mut merged: Option<Report> = None;
            let mut add = |name: &str, report| match &mut merged {
                Some(merged) => merged
                    .merge(&report)
                    .with_context(|| format!("cannot add {name} to the reports before it")),
                None => {
                    merged = Some(report);
                    Ok(())
                }
            };
            for (path, number) in self.reports.iter().zip(1..) {
                if path == "-" {
                    let report =
                        held.next().map_or_else(|| read(Input::stdin()).context("-"), Ok)?;
                    add(&format!("report {number}"), report)?;
                    continue;
                }
                for file in Input::path(path).into_files() {
                    let name = Printable(file.name()).to_string();
                    add(&name, read(file).with_context(|| name.clone())?)?;
                }
            }
            merged.context("there is no report")
        })
    }
}

fn read(input: Input<'_>) -> Result<Report> {
    const LIMIT: usize = 64 << 20;
    let json = input.read_up_to(LIMIT + 1)?;
    ensure!(json.len() <= LIMIT, "it is larger than the limit of 64 MiB for a report");
    Ok(Report::from_json(&json)?)
}
