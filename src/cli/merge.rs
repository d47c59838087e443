use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use handmill::{
    Printable,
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
    const LIMIT: u64 = 64 << 20;
    let file: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut json = Vec::new();
    file.take(LIMIT + 1).read_to_end(&mut json)?;
    ensure!(json.len() as u64 <= LIMIT, "it is larger than the limit of 64 MiB for a report");
    Ok(Report::from_json(&json)?)
}
