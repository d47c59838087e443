//! Which opening lead does best against a contract.

use std::{cmp::Reverse, fmt, io::Write};

use comfy_table::{CellAlignment, presets};

use super::picks::Picks;
use crate::{
    SimdLevel,
    bridge::{Board, Card, Contract, Hand, Question, Seat, Solver},
    bulk::{Analysis, Cases, Column, Error, Outcomes, RowFormat, Summary},
    number_format,
    report::statistics,
};

/// Every card of the leader's hand, best first. It prints as a table, and says whether the best lead is
/// known to be better than the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Leads {
    contract: Contract,
    declarer: Seat,
    deals: u64,
    ranking: Vec<Lead>,
    /// The next best lead that does not touch the best, and then the best of another suit.
    rivals: Vec<Rival>,
}

/// A lead that is compared with the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rival {
    card: Card,
    /// The number of deals on which only the best lead beats the contract, and on which only this
    /// one does.
    alone: [u64; 2],
}

/// How one opening lead has done, with perfect play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lead {
    /// The card led.
    pub card: Card,
    /// On how many deals it beats the contract.
    pub beats: u64,
    /// `beats` as a share of all the deals.
    pub share: f64,
    /// Where the true share lies, with 95% confidence.
    pub interval: [f64; 2],
    /// The mean number of tricks that the defence takes.
    pub mean_tricks: f64,
}

/// Why leads could not be ranked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LeadsError {
    /// The question does not predeal all the cards of the leader, who has this seat.
    #[error("{0} leads, so all 13 of {0}'s cards must be predealt, without any `x`")]
    UnknownHand(Seat),
    /// No deal qualified.
    #[error("there is no deal to rank the leads on")]
    NoDeal,
    /// A deal could not be read, made or solved.
    #[error(transparent)]
    Run(#[from] Error),
}

/// The defence's tricks after each card of the leader's hand.
type ByLead = [u8; Hand::LEN];

impl Question {
    /// The hand that leads against `declarer`.
    ///
    /// # Errors
    /// Unless all its cards are predealt.
    pub fn leader(&self, declarer: Seat) -> Result<Hand, LeadsError> {
        self.query.predeal.hand(declarer.left()).ok_or(LeadsError::UnknownHand(declarer.left()))
    }

    /// Ranks the leads by how often they beat `contract` on the boards that qualify, and then by the
    /// defence's tricks.
    ///
    /// ```
    /// use handmill::bridge::{Query, Question, Seat, System};
    /// use handmill::random::Run;
    ///
    /// let query = Query { predeal: "west=AKQJT.432.432.32".parse()?, ..Query::default() };
    /// let question = Question::new(System::contest(), query)?;
    /// let generator = question.generator()?;
    /// let (leads, _) = question.leads("3NT".parse()?, Seat::South, generator.boards(Run::new(1, 4)))?;
    /// assert_eq!(leads.ranking()[0].beats, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless the [leader's hand](Self::leader) is known and some board qualifies; and at the first
    /// that can't be read, made or solved.
    pub fn leads(
        &self,
        contract: Contract,
        declarer: Seat,
        boards: Cases<'_, Board>,
    ) -> Result<(Leads, Summary), LeadsError> {
        let (hand, mut unturned) = (self.leader(declarer)?, self.clone());
        (unturned.query.rotate, unturned.query.seat) = (false, None);
        let analysis =
            EachLead { picks: unturned.picks(), solver: self.solver(), contract, declarer };
        let mut tally = Tally::default();
        let summary = boards.for_each(&analysis, |_, _, tricks| tally.add(contract, tricks))?;
        if tally.deals == 0 {
            return Err(LeadsError::NoDeal);
        }
        let (ranking, rivals) = tally.ranking(hand);
        Ok((Leads { contract, declarer, deals: tally.deals, ranking, rivals }, summary))
    }
}

struct EachLead<'q> {
    picks: Picks<'q>,
    solver: &'q Solver,
    contract: Contract,
    declarer: Seat,
}

impl Analysis for EachLead<'_> {
    type Case = Board;
    type Outcome = ByLead;

    fn analyse(&self, simd: SimdLevel, boards: &[Board], outcomes: &mut Outcomes<ByLead>) {
        let solve = |deals: &[_]| self.solver.leads(deals, self.declarer, self.contract.strain());
        self.picks.solve_each(simd, boards, outcomes, solve, |_, tricks| tricks);
    }

    fn columns(&self) -> Vec<Column<Board, ByLead>> {
        Vec::new()
    }

    fn waits(&self) -> bool {
        true
    }
}

/// Indexed by the order of the cards in the leader's hand.
#[derive(Default)]
struct Tally {
    deals: u64,
    tricks: [u64; Hand::LEN],
    /// The deals on which both of two leads beat the contract.
    both_beat: [[u64; Hand::LEN]; Hand::LEN],
}

impl Tally {
    fn add(&mut self, contract: Contract, tricks: ByLead) {
        let beats = tricks.map(|tricks| usize::from(tricks + contract.tricks()) > Hand::LEN);
        self.deals += 1;
        for (lead, both_beat) in self.both_beat.iter_mut().enumerate() {
            self.tricks[lead] += u64::from(tricks[lead]);
            both_beat
                .iter_mut()
                .zip(beats)
                .for_each(|(both, other)| *both += u64::from(beats[lead] && other));
        }
    }

    fn beats(&self, lead: usize) -> u64 {
        self.both_beat[lead][lead]
    }

    fn ranking(&self, hand: Hand) -> (Vec<Lead>, Vec<Rival>) {
        let mut cards = Vec::from_iter(hand.cards().enumerate());
        cards.sort_by_key(|&(lead, _)| Reverse((self.beats(lead), self.tricks[lead])));
        let (best, best_card) = cards[0];
        let next = cards.iter().find(|&&(_, card)| !touch(hand, [best_card, card]));
        let other_suit = cards.iter().find(|(_, card)| card.suit != best_card.suit);
        let rivals = next.into_iter().chain(other_suit.filter(|&other| Some(other) != next));
        let rivals = Vec::from_iter(rivals.map(|&(rival, card)| Rival {
            card,
            alone: [best, rival].map(|lead| self.beats(lead) - self.both_beat[best][rival]),
        }));
        let ranking = cards.into_iter().map(|(lead, card)| Lead {
            card,
            beats: self.beats(lead),
            share: self.beats(lead) as f64 / self.deals as f64,
            interval: statistics::interval(self.beats(lead).into(), self.deals.into()),
            mean_tricks: self.tricks[lead] as f64 / self.deals as f64,
        });
        (ranking.collect(), rivals)
    }
}

/// Whether `hand` has every card from the one to the other, so that they are the same lead.
fn touch(hand: Hand, [one, other]: [Card; 2]) -> bool {
    let (low, high) = (one.bit().min(other.bit()), one.bit().max(other.bit()));
    (high - low) & !hand.bits() == 0
}

impl Rival {
    fn is_worse(&self) -> bool {
        statistics::sign_test(self.alone) < 0.05
    }
}

impl Leads {
    /// How many deals the leads were tried on.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// All thirteen, best first.
    pub fn ranking(&self) -> &[Lead] {
        &self.ranking
    }

    /// Whether the best lead beats the contract more often than the next that does not touch it, with
    /// 95% confidence. It is a sign test on the deals where just one of the two does.
    pub fn is_clear(&self) -> bool {
        self.rivals.first().is_none_or(Rival::is_worse)
    }

    /// Writes the text that it prints as, or rows with the columns
    /// `card,beats,share,low,high,mean_tricks`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, format: RowFormat, mut out: impl Write + Send) -> Result<(), Error> {
        match format {
            RowFormat::Text => {
                write!(out, "{self}").and_then(|()| out.flush()).map_err(Error::Write)
            }
            _ => self.rows().write(&ListLeads, format, out).map(drop),
        }
    }

    pub(crate) fn rows(&self) -> Cases<'_, Lead> {
        Cases::from_slice(&self.ranking).unnumbered()
    }
}

impl fmt::Display for Leads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { contract, declarer, deals, ranking, rivals } = self;
        let mut grid = comfy_table::Table::new();
        grid.load_style(presets::NOTHING).set_header([
            "card",
            "beats",
            "share",
            "95% interval",
            "defence's tricks",
        ]);
        for lead in ranking {
            let [share, low, high] =
                [lead.share, lead.interval[0], lead.interval[1]].map(|share| 100.0 * share);
            grid.add_row([
                lead.card.to_string(),
                number_format::with_commas(lead.beats.into()),
                format!("{share:.1}%"),
                format!("{low:.1} to {high:.1}%"),
                format!("{:.2}", lead.mean_tricks),
            ]);
        }
        for (index, column) in grid.column_iter_mut().enumerate() {
            column.set_padding((0, 2)).set_cell_alignment(if index == 0 {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        let (leader, deals) = (declarer.left(), number_format::counted((*deals).into(), "deals"));
        writeln!(
            f,
            "{leader} leads against {contract} by {declarer}: {deals}, double dummy\n\n{}\n",
            grid.trim_fmt()
        )?;

        let best = ranking[0].card;
        for rival @ Rival { card, alone } in rivals {
            match rival.is_worse() {
                true => write!(f, "{best} is better than {card}, with 95% confidence: ")?,
                false => write!(f, "{best} and {card} can't be told apart yet: ")?,
            }
            let [ours, theirs] = alone.map(|deals| number_format::counted(deals.into(), "deals"));
            match alone {
                [0, 0] => writeln!(f, "they beat it on the same deals.")?,
                _ => writeln!(f, "only {best} beats it on {ours}, and only {card} on {theirs}.")?,
            }
        }
        Ok(())
    }
}

/// A row for each lead.
pub(crate) struct ListLeads;

impl Analysis for ListLeads {
    type Case = Lead;
    type Outcome = ();

    fn analyse(&self, _: SimdLevel, leads: &[Lead], rows: &mut Outcomes<()>) {
        rows.extend(leads.iter().map(drop));
    }

    fn columns(&self) -> Vec<Column<Lead, ()>> {
        vec![
            Column::text("card", |lead: &Lead, ()| Some(lead.card)),
            Column::integer("beats", |lead: &Lead, ()| i64::try_from(lead.beats).ok()),
            Column::float("share", |lead: &Lead, ()| Some(lead.share)),
            Column::float("low", |lead: &Lead, ()| Some(lead.interval[0])),
            Column::float("high", |lead: &Lead, ()| Some(lead.interval[1])),
            Column::float("mean_tricks", |lead: &Lead, ()| Some(lead.mean_tricks)),
        ]
    }
}
