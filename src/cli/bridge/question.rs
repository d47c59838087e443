//! The arguments that say which hands or deals a command is about.

use anyhow::Result;

use super::system::SystemArgs;
use crate::{
    bridge::{Bid, Position, Query, Question, Schedule, Seat, System, Vulnerability},
    cli::{exit::UsageError, host::Host},
};

#[derive(clap::Args)]
pub struct QuestionArgs {
    #[command(flatten)]
    pub system: SystemArgs,

    /// Only the cases that meet this condition: on a hand, as in 'hcp in 15-17 and balanced', or on
    /// a deal, as in 'south(opens(1NT)) and ns(spades) >= 8'
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    pub condition: Option<String>,

    /// Only the hands that open this bid, such as 1NT
    #[arg(long, value_name = "BID")]
    pub opens: Option<Bid>,
}

impl QuestionArgs {
    /// Loads the system, adds `--where` and `--opens` to `query`, and compiles it.
    pub fn load(&self, host: &Host<'_>, query: Query) -> Result<Question> {
        self.compile(self.system.load(host)?, query)
    }

    pub fn compile(&self, system: System, query: Query) -> Result<Question> {
        let query = Query { condition: self.condition.clone(), opens: self.opens, ..query };
        Ok(Question::new(system, query).map_err(|error| UsageError(error.to_string()))?)
    }

    /// Tells the user if none of the boards that were read has `qualified`.
    pub fn note_if_none(&self, host: &Host<'_>, qualified: u64) {
        if qualified == 0 && self.condition.is_some() && !host.is_embedded() {
            host.note("no board meets the condition");
        }
    }
}

#[derive(clap::Args)]
pub struct SituationArgs {
    /// The position, from 1 to 4, of a hand whose board names no dealer [default: 1]
    #[arg(long, value_name = "N")]
    pub position: Option<Position>,

    /// Who is vulnerable where no board says: none, ns, ew or all. A lone hand is North's. Random
    /// boards also take cycle, the order of duplicate boards [default: none]
    #[arg(long, value_name = "SIDE")]
    pub vulnerable: Option<Schedule<Vulnerability>>,
}

impl SituationArgs {
    pub fn query(&self) -> Query {
        Query { position: self.position, vulnerable: self.vulnerable, ..Query::default() }
    }

    pub fn refuse_cycle(&self) -> Result<(), UsageError> {
        match self.vulnerable {
            Some(Schedule::Cycle) => {
                Err(UsageError("--vulnerable cycle is only for random boards".to_owned()))
            }
            _ => Ok(()),
        }
    }

    /// For a command that has no question.
    pub fn apply(&self, system: System) -> Result<System, UsageError> {
        self.refuse_cycle()?;
        let vulnerability = self.vulnerable.map(|vulnerable| vulnerable.vulnerability(1));
        Ok(system.assuming(self.position.unwrap_or_default(), vulnerability.unwrap_or_default()))
    }
}

/// For the commands that make up their own deals.
#[derive(clap::Args)]
pub struct DealArgs {
    /// Give a seat these cards: a dotted hand in which x is any card below the ten, as in
    /// south=AKxx.Q73.xxx.KTx, or a list, as in west=HQ,HJ. Once for each seat
    #[arg(long, value_name = "SEAT=CARDS")]
    pub predeal: Vec<String>,

    /// Who deals: north, east, south or west. Random boards also take cycle [default: north]
    #[arg(long, value_name = "SEAT", conflicts_with = "position")]
    pub dealer: Option<Schedule<Seat>>,
    #[command(flatten)]
    pub situation: SituationArgs,
}

impl DealArgs {
    pub fn query(&self) -> Result<Query, UsageError> {
        let predeal = self
            .predeal
            .join(" ")
            .parse()
            .map_err(|error| UsageError(format!("--predeal: {error}")))?;
        Ok(Query { predeal, dealer: self.dealer, ..self.situation.query() })
    }

    /// Refuses a position for deals that are made up, as those all have a dealer.
    pub fn check_position(&self, question: &Question) -> Result<(), UsageError> {
        match self.situation.position {
            Some(_) if question.is_about_deals() => Err(UsageError(
                "--position is for single hands; in a deal, say who deals with --dealer".to_owned(),
            )),
            _ => Ok(()),
        }
    }
}

#[derive(clap::Args)]
pub struct TableArgs {
    /// Count the values of this expression, and give their mean, instead of the usual tables: as in
    /// 'ns(hcp)' or 'fit=ns(spades) >= 8'. Repeatable
    #[arg(long, value_name = "[NAME=]EXPRESSION", allow_hyphen_values = true)]
    pub table: Vec<String>,
}
