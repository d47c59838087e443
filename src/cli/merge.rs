use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use handmill::{
    Printable,
    bulk::Input,
    report::{Report, ReportFormat},
};

use super::output::OutputArgs;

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
    pub fn run(self) -> Result<()> {
        self.output.report(&[], || {
            let name = |path: &Path| Printable(&path.to_string_lossy()).to_string();
            let open = |path: &Path| read(path).with_context(|| name(path));
            let mut merged = open(&self.reports[0])?;
            for path in &self.reports[1..] {
                let report = open(path)?;
                merged.merge(&report).with_context(|| {
                    format!("cannot add {} to the reports before it", name(path))
                })?;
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
