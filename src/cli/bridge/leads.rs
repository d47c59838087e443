use anyhow::Result;

use super::question::{DealArgs, QuestionArgs};
use crate::{
    bridge::{Contract, Leads, LeadsError, ListLeads, Query, Question, Seat, Unit},
    bulk::RowFormat,
    cli::{
        conclude::conclude,
        exit::UsageError,
        host::{CommandOutput, Host},
        output::OutputArgs,
        random::GenArgs,
    },
};

/// Which opening lead does best
///
/// Deals the other three hands at random, and ranks every card of the leader by how often it beats the
/// contract, double dummy. Rows have the columns card, beats, share, low, high and mean_tricks: the
/// share has a 95% interval, and the tricks are the defence's. A deal takes about 0.05 s of one core.
#[derive(clap::Args)]
#[command(mut_arg("opens", |opens| opens.hide(true)), mut_arg("position", |position| position.hide(true)))]
#[command(mut_arg("count", |count| count.short(None).long("random").help("How many deals to try the leads on")))]
#[command(after_help = "Example:\n  handmill bridge leads --contract 3NT --declarer south \
    --predeal west=Q953.J8642.K7.T4 --where 'south(opens(1NT)) and north(hcp in 10-15)' --random 500")]
pub struct Args {
    /// The contract, such as 3NT or 4Hx
    #[arg(long)]
    contract: Contract,

    /// Who plays it. The next seat clockwise leads, and needs all its cards in --predeal
    #[arg(long, value_name = "SEAT", default_value = "south")]
    declarer: Seat,
    #[command(flatten)]
    random: GenArgs,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let question =
            self.question.load(host, Query { unit: Unit::Deal, ..self.deal.query()? })?;
        self.deal.check_position(&question)?;
        question.leader(self.declarer).map_err(|error| {
            let leader = self.declarer.left().to_string().to_lowercase();
            UsageError(format!("{error}, as in --predeal {leader}=Q953.J8642.K7.T4"))
        })?;

        let (output, format) = (&self.output.destination, self.output.format()?);
        if format.is_none() && output.is_memory(host) {
            return Ok(CommandOutput::Table(
                self.rank(host, &question)?.rows().table(&ListLeads)?.0,
            ));
        }
        let format = format.unwrap_or_default();
        output.with_row_writer(host, format, &self.question.system.input_paths(), |out| {
            Ok(self.rank(host, &question)?.write(format, out)?)
        })
    }

    fn rank(&self, host: &Host<'_>, question: &Question) -> Result<Leads> {
        let generator = question.generator()?;
        let boards = host.watch(generator.boards(self.random.to_run(host)?));
        match question.leads(self.contract, self.declarer, boards) {
            Ok(ranked) => conclude(host, Ok(ranked)),
            Err(LeadsError::Run(error)) => conclude(host, Err(error)),
            Err(error) => Err(error.into()),
        }
    }
}
