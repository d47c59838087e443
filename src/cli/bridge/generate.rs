use anyhow::Result;
use clap::ValueEnum;
use handmill::bridge::{self, DealFormat, HandFormat};

use crate::cli::{exit::Usage, input::conclude, output::OutputArgs, random::GenArgs};

/// Random hands or deals
///
/// Every hand is exactly as likely as every other. A seed gives the same cases on any machine, and
/// a shorter run is the start of a longer one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge gen -n 32 --deals --seed 7 -o boards.pbn")]
pub struct Args {
    #[command(flatten)]
    random: GenArgs,

    /// Make whole deals, which North deals, instead of single hands
    #[arg(long)]
    deals: bool,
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
        let (format, output) = (self.output.format()?, &self.output);
        if self.deals {
            let format = match format {
                None | Some(Format::Pbn) => DealFormat::Pbn,
                Some(Format::Lin) => DealFormat::Lin,
                Some(Format::Dotted) => DealFormat::Dotted,
                Some(Format::Cards) => {
                    Err(Usage("the formats for deals are pbn, lin, dotted".to_owned()))?
                }
            };
            output.write(&[], |out| {
                conclude(bridge::write_deals(
                    output.watch(bridge::random_deals(self.random.run()?)),
                    format,
                    out,
                ))
            })
        } else {
            let format = match format {
                None | Some(Format::Cards) => HandFormat::Cards,
                Some(Format::Dotted) => HandFormat::Dotted,
                Some(Format::Pbn | Format::Lin) => Err(Usage(
                    "the formats for hands are cards, dotted; pbn and lin need --deals".to_owned(),
                ))?,
            };
            output.write(&[], |out| {
                conclude(bridge::write_hands(
                    output.watch(bridge::random_hands(self.random.run()?)),
                    format,
                    out,
                ))
            })
        }
    }
}
