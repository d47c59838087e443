use anyhow::Result;

use super::{
    question::{DealArgs, QuestionArgs, TableArgs},
    seat::SeatArgs,
};
use crate::{
    bridge::{self, Query, Question},
    bulk::{Error, Summary},
    cli::{
        conclude::conclude,
        exit::UsageError,
        host::{CommandOutput, Host},
        output::OutputArgs,
        random::SampleArgs,
    },
    report::{Report, ReportFormat},
};

/// How often each bid, rule, point count and shape occurs, beside the exact odds
///
/// Each share comes with a 95% interval, and a chi-square test says whether the hands look fairly
/// dealt. --table counts your own expressions instead. As soon as an option names a seat, a case is a
/// whole deal, and the usual tables are each seat's points.
#[derive(clap::Args)]
#[command(mut_arg("seat", |seat| seat.conflicts_with("count")))]
#[command(after_help = "Example:\n  handmill bridge stats --random 10M -o report.html")]
pub struct Args {
    #[command(flatten)]
    sample: SampleArgs<bridge::InputFormat>,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    tables: TableArgs,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let question = self
            .question
            .load(host, Query { quantities: self.tables.table.clone(), ..self.deal.query()? })?;
        if self.sample.is_random() {
            self.deal.check_position(&question)?;
        } else if self.deal.dealer.is_some() || !self.deal.predeal.is_empty() {
            return Err(UsageError(
                "--dealer and --predeal are for --random, as in `--random 1000`; boards from files keep their own"
                    .to_owned(),
            )
            .into());
        } else {
            self.deal.situation.refuse_cycle()?;
        }
        if question.is_about_deals() && self.seat.is_given() {
            return Err(UsageError(
                "--seat picks single hands, but the options that name a seat are about whole deals"
                    .to_owned(),
            )
            .into());
        }
        let inputs = [self.sample.paths(host), self.question.system.input_paths()].concat();
        self.output.report(host, &inputs, || conclude(host, self.make_report(host, &question)?))
    }

    fn make_report(
        &self,
        host: &Host<'_>,
        question: &Question,
    ) -> Result<Result<(Report, Summary), Error>> {
        let generator = self.sample.is_random().then(|| question.generator()).transpose()?;
        let (random, input) =
            (generator.as_ref().zip(self.sample.to_run(host)?), &self.sample.input);
        Ok(if question.is_about_deals() {
            question.stats(host.watch(match random {
                Some((generator, run)) => generator.boards(run),
                None => input.cases(host, |format, inputs| {
                    question.read_boards(self.seat.reader(format), inputs)
                })?,
            }))
        } else {
            question.stats_of_hands(host.watch(match random {
                Some((generator, run)) => generator.hands(run),
                None => {
                    input.cases(host, |format, inputs| self.seat.reader(format).hands(inputs))?
                }
            }))
        })
    }
}
