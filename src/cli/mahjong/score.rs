use anyhow::Result;

use super::options::WinArgs;
use crate::{
    cli::{
        exit::UsageError,
        host::{CommandOutput, Host},
        input::InputArgs,
        rows::RowArgs,
    },
    mahjong::{self, HandValues, LoggedValues, WinReader},
};

/// Yaku, han, fu and points of every win
///
/// Reads complete hands with the winning tile after `+`, or a sheet with the column hand and any of
/// win, seat, round, flags, dora_indicators and ura_indicators, or game logs. The options below
/// give the value where a row has none. The rules are Tenhou's. Formats other than text have the
/// columns case, hand, yaku, han, dora, fu and points, and for logs also game, round, seat and
/// player.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  echo '234m067p23478s55s+6s' | handmill mahjong score --win ron --flags riichi"
)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,
    #[command(flatten)]
    how: WinArgs,
    #[command(flatten)]
    rows: RowArgs,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let paths = &self.input.paths(host);
        let (format, mut inputs) = self.input.inputs(host)?;
        if self.rows.keeps_columns() || !WinReader::is_log_input(&mut inputs) {
            let wins = self.input.configure(host, self.how.reader(format).wins(inputs));
            self.rows.write(host, paths, wins, &HandValues)
        } else if self.how.is_given() {
            Err(UsageError(
                "a game log records how each hand was won; leave out --win, --seat, --round, --flags and the indicators".to_owned(),
            )
            .into())
        } else {
            let rounds = self.input.configure(host, mahjong::read_rounds(inputs));
            self.rows.write(host, paths, rounds, &LoggedValues)
        }
    }
}
