use anyhow::{Result, anyhow};

use super::question::{DealArgs, QuestionArgs, TableArgs};
use crate::{
    Printable,
    bridge::{Query, QuestionError},
    cli::{
        exit::UsageError,
        host::{CommandOutput, Host},
        output::OutputArgs,
    },
    report::{self, ReportFormat},
};

/// Exact counts over all 635,013,559,600 hands, or over all deals
///
/// Hands are counted by bid, rule, points and shape, or by your own tables. As soon as an option names
/// a seat, whole deals are counted. Anything about the lengths, shapes and points of one or two seats
/// is answered, and anything about two hands when the other two are predealt. Other questions are
/// answered or refused within seconds.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  handmill bridge odds --where 'south(opens(1NT))' --table 'ns(hcp) >= 25'"
)]
pub struct Args {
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
        self.deal.check_position(&question)?;
        self.output.report(host, &self.question.system.input_paths(), || {
            question.odds().map_err(|error| match error {
                QuestionError::TooHard => {
                    anyhow!("{error}; this estimates it:\n  {}", self.estimate("1M"))
                }
                QuestionError::NeedsSolver => {
                    anyhow!("{error}; this estimates it:\n  {}", self.estimate("1000"))
                }
                QuestionError::VariesByBoard => UsageError(error.to_string()).into(),
                error => error.into(),
            })
        })
    }

    /// The `stats` command that asks the same question of `count` random cases.
    fn estimate(&self, count: &str) -> String {
        let Self { question, tables, deal, .. } = self;
        let one = |value: Option<String>| Vec::from_iter(value);
        let options = [
            ("system", one(question.system.system.as_ref().map(|path| path.display().to_string()))),
            ("predeal", deal.predeal.clone()),
            ("dealer", one(deal.dealer.map(|dealer| dealer.to_string().to_lowercase()))),
            ("position", one(deal.situation.position.map(|position| position.to_string()))),
            (
                "vulnerable",
                one(deal.situation.vulnerable.map(|side| side.to_string().to_lowercase())),
            ),
            ("where", one(question.condition.clone())),
            ("opens", one(question.opens.map(|bid| bid.to_string()))),
            ("table", tables.table.clone()),
        ];
        let flags = options.iter().flat_map(|(name, values)| {
            values.iter().map(|value| report::flag(name, &value.replace('\n', " ")))
        });
        format!(
            "handmill bridge stats --random {count} {}",
            Printable(&Vec::from_iter(flags).join(" "))
        )
    }
}
