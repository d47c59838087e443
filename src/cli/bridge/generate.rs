use anyhow::Result;
use clap::ValueEnum;
use handmill::bridge::{self, DealFormat, HandFormat};

use super::system::{Dealer, FilterArgs};
use crate::cli::{conclude::conclude, exit::Usage, output::OutputArgs, random::GenArgs};

/// Random hands or deals
///
/// Every hand is exactly as likely as every other. A seed gives the same cases on any machine, and
/// a shorter run is the start of a longer one. With --where or --opens, rare hands come as fast as
/// common ones; in a deal, the condition is on North.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge gen -n 32 --deals --seed 7 -o boards.pbn")]
pub struct Args {
    #[command(flatten)]
    random: GenArgs,

    /// Make whole deals, which North deals, instead of single hands
    #[arg(long)]
    deals: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    output: OutputArgs<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// `SA S2 HK ...`; the default for hands
    Cards,
    /// `A2.KJT92.3.KQ743`; a deal is North, East, South and West on one line
    Dotted,
    /// Portable Bridge Notation; the default for deals
    Pbn,
    /// Bridge Base Online's notation, for deals
    Lin,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let format = self.format()?;
        let dealer = Dealer::new(&self.filter.load()?)?;
        let output = &self.output.destination;
        output.write(&self.filter.system.file(), |out| {
            let run = self.random.run()?;
            conclude(match format {
                Unit::Hands(format) => {
                    bridge::write_hands(output.watch(dealer.hands(run)), format, out)
                }
                Unit::Deals(format) => {
                    bridge::write_deals(output.watch(dealer.deals(run)), format, out)
                }
            })
        })
    }

    fn format(&self) -> Result<Unit, Usage> {
        match (self.deals, self.output.format()?) {
            (false, None | Some(Format::Cards)) => Ok(Unit::Hands(HandFormat::Cards)),
            (false, Some(Format::Dotted)) => Ok(Unit::Hands(HandFormat::Dotted)),
            (false, _) => Err(Usage(
                "the formats for hands are cards, dotted; pbn and lin need --deals".to_owned(),
            )),
            (true, None | Some(Format::Pbn)) => Ok(Unit::Deals(DealFormat::Pbn)),
            (true, Some(Format::Lin)) => Ok(Unit::Deals(DealFormat::Lin)),
            (true, Some(Format::Dotted)) => Ok(Unit::Deals(DealFormat::Dotted)),
            (true, _) => Err(Usage("the formats for deals are pbn, lin, dotted".to_owned())),
        }
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Hands(HandFormat),
    Deals(DealFormat),
}
