//! Turns our types into those of `pons-dds`, and its answers back.

use contract_bridge::{Builder, FullDeal};
use pons_dds::{CurrentTrick, Objective, Play, Target, TrickCount, TrickCountRow, TrickCountTable};

use super::problem::{Goal, Known, Problem, TRICKS};
use crate::bridge::{
    Bid, Card, Contract, Deal, Doubling, Hand, Par, ParContract, Seat, Strain, Suit, TrickTable,
    Vulnerability,
};

/// One thread's solver, with its table of the positions that it has seen.
pub(super) struct Searcher(pons_dds::Solver);

impl Searcher {
    /// The most bytes that one searcher uses. Its table has up to 256 MiB; a smaller one makes slow
    /// deals slower.
    pub(super) const MEMORY: u64 = 300_000_000;
    /// The stack size that `pons-dds` gives its own threads.
    pub(super) const STACK: usize = 16 << 20;

    pub(super) fn new() -> Self {
        Self(pons_dds::Solver::default())
    }

    /// Searches `problem`, and adds the result to `known`.
    pub(super) fn search(&mut self, problem: Problem, known: &mut Known) {
        match problem.goal {
            Goal::AtLeast(declarer, tricks) => {
                let to_beat = TrickCount::new(TRICKS + 1 - tricks);
                match self.leads(problem, declarer, Target::Any(Some(to_beat))).is_empty() {
                    true => known.add_tricks(declarer, tricks, TRICKS),
                    false => known.add_tricks(declarer, 0, tricks - 1),
                }
            }
            Goal::ExactTricks(declarer) => {
                let best = self.leads(problem, declarer, Target::Any(None));
                let tricks = TRICKS - best.first().map_or(0, |lead| lead.score.get());
                known.add_tricks(declarer, tricks, tricks);
            }
            Goal::EachDeclarer => {
                let first = first_declarer(problem.deal, problem.strain);
                self.0.set_strain(their_strain(problem.strain));
                let row = self.0.solve(their_deal(problem.deal, first));
                for (declarer, dds_seat) in
                    first.clockwise().into_iter().zip(contract_bridge::Seat::ALL)
                {
                    known.add_tricks(declarer, row.get(dds_seat).get(), row.get(dds_seat).get());
                }
            }
            Goal::EachLead(declarer) => {
                let leads = self.leads(problem, declarer, Target::Legal);
                let mut tricks = [0; Hand::LEN];
                for (tricks, card) in tricks.iter_mut().zip(problem.deal[declarer.left()].cards()) {
                    let lead = leads.iter().find(|lead| stands_for(lead, card));
                    *tricks = lead.expect("every card can be led").score.get();
                }
                known.add_leads(declarer, tricks);
            }
        }
    }

    fn leads(&mut self, problem: Problem, declarer: Seat, target: Target) -> Vec<Play> {
        let trick = CurrentTrick::new(their_strain(problem.strain), their_seat(declarer.left()));
        let board = pons_dds::Board::try_new(their_deal(problem.deal, Seat::North).into(), trick);
        let objective = Objective { board: board.expect("all hands have 13 cards"), target };
        self.0.solve_board(&objective).plays.to_vec()
    }
}

/// The solver starts from a guess of six tricks for its North, and guesses the other declarers'
/// from that result. Of the four, the better hand of the weaker side is the quickest to start with.
fn first_declarer(deal: Deal, strain: Strain) -> Seat {
    let worth = |seat: Seat| match strain {
        Strain::Suit(trumps) => 2 * deal[seat].hcp() + 5 * deal[seat].holding(trumps).len(),
        Strain::NoTrump => deal[seat].hcp(),
    };
    let partner = |seat: Seat| seat.clockwise()[2];
    let side = |seat: Seat| worth(seat) + worth(partner(seat));
    let weaker = if side(Seat::North) <= side(Seat::East) { Seat::North } else { Seat::East };
    std::cmp::max_by_key(weaker, partner(weaker), |&seat| worth(seat))
}

/// Cards that touch are searched once, as the highest of them.
fn stands_for(lead: &Play, card: Card) -> bool {
    let rank = contract_bridge::Rank::new(card.rank as u8 + 2);
    lead.card.suit == their_suit(card.suit)
        && (lead.card.rank == rank || lead.equals.contains(rank))
}

impl TrickTable {
    /// Par for a board with these results.
    pub fn par(&self, dealer: Seat, vulnerable: Vulnerability) -> Par {
        let rows = Strain::ALL.map(|strain| {
            let [north, east, south, west] = Seat::ALL.map(|seat| self[(seat, strain)].min(TRICKS));
            TrickCountRow::new(north, east, south, west)
        });
        let sides = match vulnerable {
            Vulnerability::None => pons_dds::Vulnerability::NONE,
            Vulnerability::NorthSouth => pons_dds::Vulnerability::NS,
            Vulnerability::EastWest => pons_dds::Vulnerability::EW,
            Vulnerability::All => pons_dds::Vulnerability::ALL,
        };
        let par = pons_dds::calculate_par(TrickCountTable(rows), sides, their_seat(dealer));

        // The crate takes a sacrifice by one seat for a contract that makes, so the table decides.
        let contracts = par.contracts.iter().filter_map(|par| {
            let (declarer, bid) = (Seat::ALL[par.declarer as usize], par.contract.bid);
            let strain = Strain::ALL[bid.strain as usize];
            let (bid, tricks) = (Bid::new(bid.level.get(), strain)?, self[(declarer, strain)]);
            let made =
                Contract::new(bid, Doubling::Undoubled).filter(|made| made.tricks() <= tricks);
            Some(ParContract {
                contract: made.or(Contract::new(bid, Doubling::Doubled))?,
                declarer,
                tricks,
            })
        });
        Par { score: par.score, contracts: contracts.collect() }
    }
}

/// The deal, turned so that the hand of `north` sits North.
fn their_deal(deal: Deal, north: Seat) -> FullDeal {
    let mut hands = Builder::new();
    for (dds_seat, seat) in contract_bridge::Seat::ALL.into_iter().zip(north.clockwise()) {
        for suit in Suit::ALL {
            // Their twos are bit 2.
            let ranks = deal[seat].holding(suit).0 << 2;
            hands[dds_seat][their_suit(suit)] = contract_bridge::Holding::from_bits_truncate(ranks);
        }
    }
    hands.build_full().expect("a deal is the whole pack")
}

fn their_seat(seat: Seat) -> contract_bridge::Seat {
    contract_bridge::Seat::ALL[seat as usize]
}

fn their_suit(suit: Suit) -> contract_bridge::Suit {
    contract_bridge::Suit::ASC[Strain::Suit(suit).index()]
}

fn their_strain(strain: Strain) -> contract_bridge::Strain {
    contract_bridge::Strain::ASC[strain.index()]
}
