use anyhow::Result;
use clap::ValueEnum;

use super::system::{Dealer, FilterArgs};
use crate::{
    bridge::{self, DealFormat, HandFormat, ListDeals, ListHands},
    cli::{
        conclude::conclude,
        exit::Usage,
        host::{Answer, Host},
        output::OutputArgs,
        random::GenArgs,
        rows::{self, GenFormat},
    },
};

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
    output: OutputArgs<GenFormat<Notation>>,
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
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        let (output, inputs) = (&self.output.destination, &self.filter.system.file());
        let dealer = || Dealer::new(&self.filter.load()?);
        let run = || self.random.run(host);
        let unit = match self.output.format_or_usual(host)? {
            GenFormat::Notation(notation) => self.unit(notation)?,
            GenFormat::Rows(format) => {
                let (dealer, to) = (dealer()?, (output, format));
                return match self.deals {
                    true => rows::write(host, to, inputs, || Ok(dealer.deals(run()?)), &ListDeals),
                    false => rows::write(host, to, inputs, || Ok(dealer.hands(run()?)), &ListHands),
                };
            }
        };
        let dealer = dealer()?;
        output.write(host, inputs, |out| {
            let summary = match unit {
                Unit::Hands(format) => {
                    bridge::write_hands(output.watch(host, dealer.hands(run()?)), format, out)
                }
                Unit::Deals(format) => {
                    bridge::write_deals(output.watch(host, dealer.deals(run()?)), format, out)
                }
            };
            conclude(host, summary.map(|summary| ((), summary)))
        })
    }

    fn unit(&self, notation: Option<Notation>) -> Result<Unit, Usage> {
        match (self.deals, notation) {
            (false, None | Some(Notation::Cards)) => Ok(Unit::Hands(HandFormat::Cards)),
            (false, Some(Notation::Dotted)) => Ok(Unit::Hands(HandFormat::Dotted)),
            (false, _) => Err(Usage(
                "the notations for hands are cards, dotted; pbn and lin need --deals".to_owned(),
            )),
            (true, None | Some(Notation::Pbn)) => Ok(Unit::Deals(DealFormat::Pbn)),
            (true, Some(Notation::Lin)) => Ok(Unit::Deals(DealFormat::Lin)),
            (true, Some(Notation::Dotted)) => Ok(Unit::Deals(DealFormat::Dotted)),
            (true, _) => Err(Usage("the notations for deals are pbn, lin, dotted".to_owned())),
        }
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Hands(HandFormat),
    Deals(DealFormat),
}
