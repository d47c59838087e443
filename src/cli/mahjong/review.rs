use anyhow::Result;

use crate::{
    cli::{
        exit::UsageError,
        host::{CommandOutput, Host},
        input::InputArgs,
        rows::RowArgs,
    },
    mahjong::{self, Reviews},
};

/// Every discard of a game, beside the best one
///
/// Reads Tenhou's mjlog or mjai events. The best discard leaves the least shanten, and then the most live
/// useful tiles, given all that the player sees; it takes no account of value or safety. Discards that a
/// riichi forced are left out. Formats other than text have the columns case, game, round, seat,
/// player, turn, hand, discard, shanten, useful_count, best_discard, best_shanten, best_count and rank.
#[derive(clap::Args)]
#[command(mut_arg("input_format", |format| format.hide(true)), mut_arg("keep", |keep| keep.hide(true)))]
#[command(after_help = "Example:\n  handmill mahjong review logs/ -o discards.parquet")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,
    #[command(flatten)]
    rows: RowArgs,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        if self.rows.keeps_columns() {
            return Err(
                UsageError("--keep is for sheets; a game log has no columns".to_owned()).into()
            );
        }
        let rounds = self.input.cases(host, |_, inputs| mahjong::read_rounds(inputs))?;
        self.rows.write(host, &self.input.paths(host), rounds, &Reviews)
    }
}
