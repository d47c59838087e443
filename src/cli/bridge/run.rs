use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use anyhow::{Context, Result, anyhow};
use clap::{ArgAction, ValueEnum};

use crate::{
    Printable,
    bridge::{self, Board, DealFormat, ListBoards, Reader, Script, ScriptError, ScriptOptions},
    bulk::{Cases, RowFormat, Summary},
    cli::{
        conclude::conclude,
        count,
        exit::UsageError,
        host::{CommandOutput, Host},
        input::{InputArgs, InputPath},
        output::OutputArgs,
        random, rows,
    },
    report::ReportFormat,
};

/// A script written for the program `dealer`
///
/// Prints what `dealer` prints, in its layout. A seed gives other deals than `dealer`'s, from the same
/// distribution, and "Generated" is the number of plain deals that the tries stand for. With FILEs, the
/// script runs over their deals instead of dealing.
#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("Files of deals to run the script over, instead of dealing")))]
#[command(after_help = "Example:\n  handmill bridge run stayman.dlr -p 16 -o boards.html")]
pub struct Args {
    /// The script; `-` is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    script: PathBuf,
    #[command(flatten)]
    input: InputArgs<bridge::InputFormat>,

    /// Stop when this many deals have met the condition
    #[arg(short, long, value_name = "N", value_parser = count::parse)]
    produce: Option<u64>,

    /// Stop after this many plain deals, or as many tries as stand for them
    #[arg(short, long, value_name = "N", value_parser = count::parse)]
    generate: Option<u64>,

    /// Fix the deals [default: a random seed]
    #[arg(short, long, value_name = "S")]
    seed: Option<u64>,

    /// Leave out what `printpbn` prints
    #[arg(short, long)]
    quiet: bool,

    /// Leave out the closing lines; a second time brings them back
    #[arg(short = 'v', long, action = ArgAction::Count)]
    brief: u8,
    #[command(flatten)]
    output: OutputArgs<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// What `dealer` prints
    Text,
    /// The averages and frequencies, as a report
    Json,
    /// Hand records; or the report, for a script that has figures and prints no deals
    Html,
    /// The deals as rows; or the report, for such a script
    Csv,
    /// The deals in Portable Bridge Notation
    Pbn,
    /// The deals in Bridge Base Online's notation
    Lin,
    /// The deals, one on each line
    Dotted,
    /// The deals as rows
    Tsv,
    /// The deals as rows
    Jsonl,
    /// The deals as rows
    Parquet,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let (script, format, output) =
            (self.load(host)?, self.output.format()?, &self.output.destination);
        let is_reading = self.input.is_given(host);
        let mut inputs = if is_reading { self.input.paths(host) } else { Vec::new() };
        if self.script.as_os_str() != "-" {
            inputs.push(InputPath::File(&self.script));
        } else if !host.is_embedded()
            && inputs.iter().any(|input| matches!(input, InputPath::Stdin))
        {
            return Err(UsageError(
                "standard input can't be both the script and the deals".to_owned(),
            )
            .into());
        }
        let read = |format, inputs| Reader { format, ..Reader::default() }.whole_boards(inputs);
        let boards = is_reading.then(|| self.input.cases(host, read)).transpose()?;

        let is_text =
            matches!(format, Some(Format::Text)) || format.is_none() && !output.is_memory(host);
        let shows_progress =
            !is_reading && (output.is_file() || !is_text || !script.prints_deals());
        let options = ScriptOptions {
            seed: random::seed(host, self.seed, !is_text && !is_reading)?,
            // As in `dealer`, 0 is no limit of its own.
            produce: self.produce.filter(|&limit| limit > 0),
            generate: self.generate.filter(|&limit| limit > 0),
            quiet: self.quiet,
            brief: self.brief % 2 == 1,
            on_progress: shows_progress.then(|| host.progress()).flatten(),
            ..ScriptOptions::default()
        };
        if is_text {
            return output.with_writer(host, &inputs, |out| {
                ended(host, script.print(boards, &options, out).map(|totals| ((), totals.summary)))
            });
        }
        self.own_output(host, (&script, &options), format, (&inputs, boards))
    }

    fn own_output(
        &self,
        host: &Host<'_>,
        (script, options): (&Script, &ScriptOptions),
        format: Option<Format>,
        (inputs, boards): (&[InputPath<'_>], Option<Cases<'_, Board>>),
    ) -> Result<CommandOutput> {
        let outcome =
            script.outcome(boards, options).map(|outcome| (outcome.totals().summary, outcome));
        let outcome = ended(host, outcome.map(|(summary, outcome)| (outcome, summary)))?;
        let (output, is_for_figures) =
            (&self.output.destination, script.has_figures() && !script.prints_deals());
        let report = |format| output.report(host, inputs, format, || Ok(outcome.report()?));
        let rows = |format| {
            rows::write_or_collect(
                host,
                output,
                format,
                inputs,
                || Ok(outcome.boards()),
                &ListBoards,
            )
        };
        let notation = |format| {
            output.with_writer(host, inputs, |out| {
                conclude(
                    host,
                    bridge::write_boards(outcome.boards(), format, out)
                        .map(|summary| ((), summary)),
                )
            })
        };
        match format {
            Some(Format::Json) => report(Some(ReportFormat::Json)),
            Some(Format::Html) if is_for_figures => report(Some(ReportFormat::Html)),
            Some(Format::Csv) if is_for_figures => report(Some(ReportFormat::Csv)),
            Some(Format::Html) => notation(DealFormat::Html),
            Some(Format::Pbn) => notation(DealFormat::Pbn),
            Some(Format::Lin) => notation(DealFormat::Lin),
            Some(Format::Dotted) => notation(DealFormat::Dotted),
            Some(Format::Csv) => rows(Some(RowFormat::Csv)),
            Some(Format::Tsv) => rows(Some(RowFormat::Tsv)),
            Some(Format::Jsonl) => rows(Some(RowFormat::Jsonl)),
            Some(Format::Parquet) => rows(Some(RowFormat::Parquet)),
            Some(Format::Text) | None => {
                /// More would fill the memory of a caller who only asked for figures.
                const MAX_UNASKED: u64 = 1_000_000;
                let has_deals = !is_for_figures || outcome.totals().produced <= MAX_UNASKED;
                Ok(CommandOutput::Several(vec![
                    if has_deals { rows(None)? } else { CommandOutput::Written },
                    report(None)?,
                ]))
            }
        }
    }

    fn load(&self, host: &Host<'_>) -> Result<Script> {
        let (is_piped, mut bytes) = (self.script.as_os_str() == "-", Vec::new());
        let name = if is_piped { "<script>".into() } else { self.script.to_string_lossy() };
        let mut read =
            |from: &mut dyn Read| from.take(Script::LIMIT as u64 + 1).read_to_end(&mut bytes);
        match host.embedder(|embedder| embedder.script.take()).flatten() {
            Some(text) => read(&mut text.as_bytes()),
            None if is_piped => read(&mut io::stdin()),
            None => File::open(&self.script).and_then(|mut file| read(&mut file)),
        }
        .with_context(|| Printable(&name).to_string())?;
        Ok(Script::parse(&name, bytes)?)
    }
}

fn ended<T>(host: &Host<'_>, run: Result<(T, Summary), ScriptError>) -> Result<T> {
    match run {
        Ok(done) => conclude(host, Ok(done)),
        Err(ScriptError::Run(error)) => conclude(host, Err(error)),
        Err(error) => Err(anyhow!(error)),
    }
}
