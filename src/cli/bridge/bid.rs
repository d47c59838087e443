use anyhow::Result;

use super::{
    question::{QuestionArgs, SituationArgs},
    seat::SeatArgs,
};
use crate::{
    bridge::{self, Bids},
    cli::{
        cache::Cache,
        exit::UsageError,
        host::{CommandOutput, Host},
        input::InputArgs,
        rows::RowArgs,
    },
};

/// The opening bid of every hand
///
/// Reads a hand on each line (`SA S2 HK ...`, `A2.KJT92.3.KQ743` or `SA2HKJT92D3CKQ743`), PBN, LIN,
/// sheets with a header, Parquet, the printouts of other generators, and the files of dealing
/// machines. Formats other than text have the columns case, board, seat, hand, hcp, shape, rule and bid.
#[derive(clap::Args)]
#[command(mut_arg("condition", |it| it.help("Only the hands that meet this condition, such as 'hcp in 15-17 and balanced'")))]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt -o bids.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<bridge::InputFormat>,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    situation: SituationArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[arg(skip)]
    bids: Cache<Bids>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let bids =
            self.bids.get(self.question.system.read_source()?, |source| self.compile(source))?;
        let inputs = [self.input.paths(host), self.question.system.input_paths()].concat();
        let hands =
            self.input.cases(host, |format, inputs| self.seat.reader(format).hands(inputs))?;
        self.rows.write(host, &inputs, hands, &*bids)
    }

    /// Builds the analysis. `source` is the system file's text, or `None` for a built-in system.
    fn compile(&self, source: Option<&str>) -> Result<Bids> {
        self.situation.refuse_cycle()?;
        let question =
            self.question.compile(self.question.system.compile(source)?, self.situation.query())?;
        if question.is_about_deals() {
            let remedy = "handmill bridge deals FILE --where CONDITION | handmill bridge bid";
            return Err(UsageError(format!("bid takes one hand at a time, so its condition names no seat; pick deals first:\n  {remedy}")).into());
        }
        Ok(Bids(question.into_system()))
    }
}
