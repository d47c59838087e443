//! Random cases that meet a question's condition.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{Condition, Question, QuestionError, in_situations, solver_filter::SolverFilter};
use crate::{
    bridge::{
        Board, Deal, Hand, Schedule, Seat, Selection,
        dealing::{SampleError, Sampler, uniform},
        exact::Budget,
        formula::{DIVIDES_BY_ZERO, Formula, Id, Program, Term},
    },
    bulk::{Batch, Cases, Error, TryCounter},
    random::{self, Block, Blocks, Dice, Run, Stream},
    stop,
};

const PERIOD: u64 = Schedule::<Seat>::PERIOD;

/// Deals the cases of a [`Question`]. Each is exactly uniform over all that qualify. A seed gives the
/// same cases for any threads, vector level and shard, and a shorter run is the start of a longer one.
///
/// If a condition is so rare that 50 million tries in a row miss it, or 5,000 deals in a row that go
/// to the solver, the run fails.
pub struct Generator<'q> {
    question: &'q Question,
    method: Method,
    /// For each part of the mix, if it needs the solver.
    filters: Vec<Option<SolverFilter<'q>>>,
}

enum Method {
    Plain,
    /// North's hand comes from the selection.
    AroundNorth(Selection),
    Sampled(Samplers),
}

struct Samplers {
    /// Each distinct sampler, with the index of its part of the mix.
    distinct: Vec<(Sampler, usize)>,
    /// For each part of the mix and each board of the dealer and vulnerability cycle, an index into
    /// `distinct`.
    by_part: Vec<[usize; PERIOD as usize]>,
}

impl Question {
    /// Works out how to deal to the condition.
    ///
    /// # Errors
    /// If ranges or counts show that nothing meets it.
    pub fn generator(&self) -> Result<Generator<'_>, QuestionError> {
        if self.has_condition() {
            self.sampling_generator()
        } else {
            Ok(Generator { question: self, method: Method::Plain, filters: Vec::new() })
        }
    }

    /// Like [`generator`](Self::generator), but uses a sampler even without a condition. That is
    /// quicker, but a seed gives other deals than it does with
    /// [`random_deals`](crate::bridge::random_deals).
    pub(in crate::bridge) fn sampling_generator(&self) -> Result<Generator<'_>, QuestionError> {
        let parts = self.parts();
        let mut programs: Vec<(Program, usize, u64)> = Vec::new();
        let by_part = parts.iter().enumerate().map(|(part, condition)| {
            let program = self.program_to_deal(condition);
            std::array::from_fn(|index| {
                let (number, left) =
                    (index as u64 + 1, in_situations(&program, self.situations(index as u64 + 1)));
                programs
                    .iter()
                    .position(|known| (&known.0, known.1) == (&left, part))
                    .unwrap_or_else(|| {
                        programs.push((left, part, number));
                        programs.len() - 1
                    })
            })
        });
        let by_part = by_part.collect();

        let is_as_without_board = || {
            in_situations(
                &self.program_to_deal(&parts[0]),
                [self.system.assumed.without_board(); 4],
            ) == programs[0].0
        };
        let method = if self.system.is_filtered()
            && self.mix.is_empty()
            && programs.len() == 1
            && is_as_without_board()
        {
            Method::AroundNorth(self.system.selection().map_err(|_| self.impossible(0, 1))?)
        } else {
            let samplers = programs.par_iter().map(|(program, part, number)| {
                Ok((Sampler::new(program).ok_or_else(|| self.impossible(*part, *number))?, *part))
            });
            let distinct = Vec::from_par_iter(samplers).into_iter().collect::<Result<_, _>>()?;
            Method::Sampled(Samplers { distinct, by_part })
        };
        let filters = parts.iter().map(|condition| SolverFilter::new(self, condition)).collect();
        Ok(Generator { question: self, method, filters })
    }

    /// The conditions to deal to: the parts of the mix, or else the one condition.
    fn parts(&self) -> &[Condition] {
        if self.mix.is_empty() { std::slice::from_ref(&self.condition) } else { &self.mix }
    }

    /// The program for a [`Sampler`]. If the condition needs the solver, its trick and die terms
    /// are left to a [`SolverFilter`].
    fn program_to_deal(&self, condition: &Condition) -> Program {
        let mut formula = self.formula.clone();
        let ends_search = formula.any([condition.holds, condition.divides_by_zero]);
        let results = [formula.all([self.predealt, ends_search]), condition.divides_by_zero];
        let clauses = condition.clauses.iter().map(|&(_, id)| id);
        let program = formula.program(&Vec::from_iter(results.into_iter().chain(clauses)));
        if !formula.program(&[condition.holds, condition.divides_by_zero]).needs_solver() {
            return program;
        }
        let mut formula = Formula::new();
        let mut results =
            program.widen(&mut formula, |_, term| !matches!(term, Term::Tricks(_) | Term::Die(_)));
        results[DIVIDES_BY_ZERO] = Id::NEVER;
        formula.program(&results)
    }

    /// The error for when nothing meets this part of the mix on the board with this number.
    fn impossible(&self, part: usize, number: u64) -> QuestionError {
        let mut circumstances =
            self.query.mix.get(part).map_or(String::new(), |mix| format!(" with the mix `{mix}`"));
        if self.is_about_deals && self.program_to_deal(&self.parts()[part]).depends_on_situation() {
            let (dealer, vulnerable) =
                (self.query.dealer().dealer(number), self.query.vulnerable().vulnerability(number));
            circumstances += &format!(" (dealer {dealer}, vulnerable {vulnerable})");
        }
        QuestionError::Impossible {
            case: if self.names_seat { "deal" } else { "hand" },
            circumstances,
        }
    }
}

impl Generator<'_> {
    /// Boards, each with its case number as its label.
    pub fn boards(&self, run: Run) -> Cases<'_, Board> {
        let query = &self.question.query;
        let mut boards = self.cases(
            run,
            #[inline(always)]
            |deal, number, _| query.shown(query.numbered(deal.into(), number), number),
        );
        boards.chosen_by = self.question.dealing_options();
        boards
    }

    /// Hands, for a question about hands. For one about deals they are North's.
    pub fn hands(&self, run: Run) -> Cases<'_, Hand> {
        match &self.method {
            Method::Plain => uniform::random_hands(run),
            Method::AroundNorth(selection) => selection.random_hands(run),
            Method::Sampled(_) => {
                let mut hands = self.cases(run, |deal, _, _| deal[Seat::North]);
                hands.chosen_by = self.question.dealing_options();
                hands
            }
        }
    }

    /// The share of all deals with the predealt cards that tries are drawn from. Assumes no mix.
    pub(in crate::bridge) fn share_tried(&self) -> Result<f64, QuestionError> {
        let Method::Sampled(samplers) = &self.method else { return Ok(1.0) };
        let all = self
            .question
            .count_predealt(&Budget::new(Budget::AMPLE))
            .ok_or(QuestionError::TooHard)?;
        Ok(samplers.distinct[0].0.proposed() as f64 / all as f64)
    }

    /// Lowers the limit on consecutive failed tries to `tries`.
    pub(in crate::bridge) fn giving_up_after(mut self, tries: u64) -> Self {
        if let Method::Sampled(samplers) = &mut self.method {
            samplers.distinct.iter_mut().for_each(|(sampler, _)| sampler.give_up_after(tries));
        }
        self.filters.iter_mut().flatten().for_each(|filter| filter.max_tries = tries);
        self
    }

    /// Generates deals and maps each through `case(deal, case_number, tries)`.
    pub(in crate::bridge) fn cases<'g, C: 'g>(
        &'g self,
        run: Run,
        case: impl Fn(Deal, u64, u64) -> C + Send + Sync + 'g,
    ) -> Cases<'g, C> {
        let samplers = match &self.method {
            Method::Plain => return uniform::deals(run, uniform::any_hand(), with_one_try(case)),
            Method::AroundNorth(north) => {
                return uniform::deals(run, |stream| north.roll(stream), with_one_try(case));
            }
            Method::Sampled(samplers) => samplers,
        };
        let all = self
            .question
            .count_unfiltered(&Budget::new(Budget::CHEAP))
            .filter(|_| self.question.is_about_deals);
        let among = |sampler: &Sampler| sampler.proposed() as f64 / all.unwrap_or(1) as f64;
        let tries = samplers
            .distinct
            .iter()
            .map(|(sampler, _)| TryCounter { among: among(sampler), count: AtomicU64::new(0) });
        let (tries, seed): (Arc<[TryCounter]>, _) = (tries.collect(), run.seed);
        let counters = Arc::clone(&tries);
        let needs_solver = self.filters.iter().any(Option::is_some);
        let blocks = if needs_solver {
            Blocks { len: 1, width: uniform::DEAL_WIDTH }
        } else {
            samplers.blocks()
        };
        let mut cases = random::generate_blocks(run, blocks, move |block, batch| {
            self.sample(samplers, seed, block, &counters, batch, &case)
        });
        cases.tries = all.map(|_| tries);
        cases.waiting(needs_solver)
    }

    fn sample<C>(
        &self,
        samplers: &Samplers,
        seed: u64,
        Block { mut stream, unwanted, wanted }: Block,
        counters: &[TryCounter],
        batch: &mut Batch<'_, C>,
        case: impl Fn(Deal, u64, u64) -> C,
    ) -> Result<(), Error> {
        let mut streams = Vec::from_iter(samplers.distinct.iter().map(|_| (None, 0)));
        let mut rounds = Rounds::new(seed, samplers.by_part.len());
        for case_index in unwanted.start..wanted.end {
            let index = samplers.by_part[rounds.part(case_index)][(case_index % PERIOD) as usize];
            let ((sampler, part), (deals, total_tries)) =
                (&samplers.distinct[index], &mut streams[index]);
            let deals = deals.get_or_insert_with(|| sampler.deal_stream(batch.simd(), &mut stream));
            let found = match &self.filters[*part] {
                None => deals.next(&mut stream),
                Some(filter) => filter.next_qualifying(batch.simd(), seed, case_index + 1, || {
                    deals.next(&mut stream)
                }),
            };
            let (deal, tries) = found.map_err(|error| self.error(error, *part, case_index + 1))?;
            if case_index >= wanted.start {
                batch.push(case(deal, case_index + 1, tries));
                *total_tries += tries;
            }
        }
        for (counter, (_, total_tries)) in counters.iter().zip(streams) {
            counter.count.fetch_add(total_tries, Relaxed);
        }
        Ok(())
    }

    #[cold]
    fn error(&self, error: SampleError, part: usize, number: u64) -> Error {
        let cause = match error {
            SampleError::Stopped => return Error::Stopped,
            SampleError::Failed(_) if stop::is_requested() => return Error::Stopped,
            SampleError::Failed(cause) => return Error::Case { number, cause },
            SampleError::DividesByZero(deal) => {
                QuestionError::division_by_zero(deal, self.question.is_about_deals)
            }
            SampleError::GaveUp { tries, clause } => {
                let clause = self.question.parts()[part].clauses[clause].0.clone();
                QuestionError::GaveUp { tries, clause }
            }
        };
        Error::Case { number, cause: cause.into() }
    }
}

/// Adapts `case` to the methods in which every deal takes one try.
fn with_one_try<C>(case: impl Fn(Deal, u64, u64) -> C) -> impl Fn(Deal, u64) -> C {
    #[inline(always)]
    move |deal, number| case(deal, number, 1)
}

impl Samplers {
    /// Slow deals get short blocks, so that threads and shards can share even a few.
    fn blocks(&self) -> Blocks {
        const TRIES_IN_A_BLOCK: u64 = 8192;
        let tries =
            self.distinct.iter().map(|(sampler, _)| sampler.tries_for_a_deal).max().unwrap_or(1);
        let len = (TRIES_IN_A_BLOCK / tries).clamp(1, Blocks::USUAL_LEN);
        Blocks { len, width: uniform::DEAL_WIDTH * tries.min(1 << 20) as usize }
    }
}

/// Shares the cases among the parts of a mix. Each round has every part once, in a random order.
struct Rounds {
    seed: u64,
    round: Option<u64>,
    order: Vec<usize>,
}

impl Rounds {
    fn new(seed: u64, parts: usize) -> Self {
        Self { seed, round: None, order: vec![0; parts] }
    }

    #[inline]
    fn part(&mut self, case_index: u64) -> usize {
        let parts = self.order.len() as u64;
        if parts == 1 {
            return 0;
        }
        if self.round.replace(case_index / parts) != self.round {
            // Blocks of cases count up from 0, so rounds count down to keep their streams apart.
            let mut stream = Stream::new(self.seed, !(case_index / parts));
            for part in 0..self.order.len() {
                self.order[part] = part;
                self.order.swap(part, stream.roll(&Dice::new([part as u64 + 1]))[0] as usize);
            }
        }
        self.order[(case_index % parts) as usize]
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Generator").field(self.question).finish()
    }
}
