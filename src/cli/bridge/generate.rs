use anyhow::Result;
use clap::ValueEnum;

use super::{
    boards::ShowArgs,
    question::{DealArgs, QuestionArgs},
};
use crate::{
    bridge::{self, DealFormat, HandFormat, ListBoards, ListHands, Query, Schedule, Unit},
    cli::{
        case_format::CaseFormat,
        conclude::conclude,
        exit::UsageError,
        host::{CommandOutput, Host},
        output::OutputArgs,
        random::GenArgs,
        rows,
    },
};

/// Random hands or deals
///
/// Every case that qualifies is exactly as likely as every other. A seed gives the same cases on any
/// machine, and a shorter run is the start of a longer one. A term without a seat is about each hand,
/// or in a deal about North. Any option that names a seat, or is about boards, implies --deals.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge gen -n 32 --deals --seed 7 -o boards.pbn")]
pub struct Args {
    #[command(flatten)]
    random: GenArgs,

    /// Make whole deals instead of single hands
    #[arg(long)]
    deals: bool,
    #[command(flatten)]
    question: QuestionArgs,

    /// A condition that gets an equal share of the cases, in a random order. Repeatable
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    mix: Vec<String>,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    output: OutputArgs<CaseFormat<Notation>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Notation {
    /// `SA S2 HK ...`; the default for hands
    Cards,
    /// `A2.KJT92.3.KQ743`; a deal is North, East, South and West on one line
    Dotted,
    /// Portable Bridge Notation; the default for deals
    Pbn,
    /// Bridge Base Online's notation, for deals
    Lin,
    /// Hand records to print, for deals
    Html,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let has_boards = self.deals
            || self.show.is_given()
            || self.deal.dealer.is_some()
            || self.deal.situation.vulnerable == Some(Schedule::Cycle);
        let unit = if has_boards { Unit::DealAboutNorth } else { Unit::Hand };
        let question = self.question.load(
            host,
            Query { unit, mix: self.mix.clone(), ..self.show.query(self.deal.query()?) },
        )?;
        self.deal.check_position(&question)?;

        let (output, inputs) = (&self.output.destination, &self.question.system.input_paths());
        let run = || self.random.to_run(host);
        let format = match self.output.format_or_usual(host)? {
            CaseFormat::Notation(notation) => Format::new(notation, question.is_about_deals())?,
            CaseFormat::Rows(format) => {
                let generator = question.generator()?;
                return match question.is_about_deals() {
                    true => rows::write_or_collect(
                        host,
                        output,
                        format,
                        inputs,
                        || Ok(generator.boards(run()?)),
                        &ListBoards,
                    ),
                    false => rows::write_or_collect(
                        host,
                        output,
                        format,
                        inputs,
                        || Ok(generator.hands(run()?)),
                        &ListHands,
                    ),
                };
            }
        };
        let generator = question.generator()?;
        output.with_writer(host, inputs, |out| {
            let summary = match format {
                Format::Hands(format) => {
                    bridge::write_hands(output.watch(host, generator.hands(run()?)), format, out)
                }
                Format::Deals(format) => {
                    bridge::write_boards(output.watch(host, generator.boards(run()?)), format, out)
                }
            };
            conclude(host, summary.map(|summary| ((), summary)))
        })
    }
}

#[derive(Clone, Copy)]
enum Format {
    Hands(HandFormat),
    Deals(DealFormat),
}

impl Format {
    fn new(notation: Option<Notation>, is_for_deals: bool) -> Result<Self, UsageError> {
        match (is_for_deals, notation) {
            (false, None | Some(Notation::Cards)) => Ok(Self::Hands(HandFormat::Cards)),
            (false, Some(Notation::Dotted)) => Ok(Self::Hands(HandFormat::Dotted)),
            (false, _) => Err(UsageError(
                "the notations for hands are cards, dotted; pbn, lin and html need --deals"
                    .to_owned(),
            )),
            (true, None | Some(Notation::Pbn)) => Ok(Self::Deals(DealFormat::Pbn)),
            (true, Some(Notation::Lin)) => Ok(Self::Deals(DealFormat::Lin)),
            (true, Some(Notation::Dotted)) => Ok(Self::Deals(DealFormat::Dotted)),
            (true, Some(Notation::Html)) => Ok(Self::Deals(DealFormat::Html)),
            (true, _) => {
                Err(UsageError("the notations for deals are pbn, lin, dotted, html".to_owned()))
            }
        }
    }
}
