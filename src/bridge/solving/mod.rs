//! Double-dummy results. The crate `pons-dds` searches; our part is to ask it as little as
//! possible, on every core.

mod dds;
mod pool;
mod problem;
mod settle;

use std::{fmt, io};

use pool::SearchPool;
use problem::{Goal, Problem};

use super::{Deal, Hand, Seat, Strain, TrickTable};

/// Solves deals double dummy, on threads of its own, and remembers its answers.
///
/// It starts those threads as it needs them: at most as many as the [`rayon`] pool has in which it
/// was made, and as fit in memory. Each takes up to 300 MB until the solver is dropped.
///
/// ```
/// use handmill::bridge::{Deal, Seat, Solver, Strain, Vulnerability};
///
/// let deal: Deal = "N:QJ6.K652.J85.T98 873.J97.AT764.Q4 K5.T83.KQ9.A7652 AT942.AQ4.32.KJ3".parse()?;
/// let tricks = Solver::default().tables(&[deal])?[0];
/// assert_eq!(tricks[(Seat::North, Strain::NoTrump)], 6);
///
/// let par = tricks.par(Seat::North, Vulnerability::None);
/// assert_eq!((par.score, par.to_string()), (-110, "EW 2S".to_owned()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver(SearchPool);

impl Solver {
    /// All twenty results of each deal.
    ///
    /// # Errors
    /// If no thread can be started, or the job is asked to [stop](crate::Stop).
    pub fn tables(&self, deals: &[Deal]) -> io::Result<Vec<TrickTable>> {
        // No trumps has the slowest searches, which should not be the last to start.
        let problems = deals.iter().flat_map(|&deal| {
            Strain::highest_first().map(move |strain| Problem {
                deal,
                strain,
                goal: Goal::EachDeclarer,
            })
        });
        let answers = self.0.solve_all(problems)?;
        let table = |by_strain: &[problem::Known]| {
            let mut table = TrickTable::default();
            for (strain, known) in Strain::highest_first().zip(by_strain) {
                Seat::ALL
                    .into_iter()
                    .for_each(|seat| table[(seat, strain)] = known.min_tricks(seat));
            }
            table
        };
        Ok(answers.chunks(Strain::ALL.len()).map(table).collect())
    }

    /// The tricks that the defence takes on each deal, after each [card](Hand::cards) that the
    /// declarer's left-hand opponent can lead.
    ///
    /// # Errors
    /// As for [`tables`](Self::tables).
    pub fn leads(
        &self,
        deals: &[Deal],
        declarer: Seat,
        strain: Strain,
    ) -> io::Result<Vec<[u8; Hand::LEN]>> {
        let problems =
            deals.iter().map(|&deal| Problem { deal, strain, goal: Goal::EachLead(declarer) });
        Ok(self
            .0
            .solve_all(problems)?
            .into_iter()
            .filter_map(|known| known.leads(declarer))
            .collect())
    }

    /// How many searches it has made so far. An answer that it remembers takes none.
    pub fn searches(&self) -> u64 {
        self.0.searches()
    }

    pub(super) fn threads(&self) -> usize {
        self.0.max_threads
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
