//! Random cases that meet a question's condition.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{Condition, Question, QuestionError, compile::FAULT, in_situations, judge::Judge};
use crate::{
    bridge::{
        Board, Deal, Hand, Schedule, Seat, Selection, dealer,
        dealing::{Miss, Sampler},
        exact::Budget,
        formula::{Formula, Id, Program, Term},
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
    judges: Vec<Option<Judge<'q>>>,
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
            self.generator_by_tries()
        } else {
            Ok(Generator { question: self, method: Method::Plain, judges: Vec::new() })
        }
    }

    /// Like [`generator`](Self::generator), but uses a sampler even without a condition. That is
    /// quicker, but a seed gives other deals than it does with
    /// [`random_deals`](crate::bridge::random_deals).
    pub(in crate::bridge) fn generator_by_tries(&self) -> Result<Generator<'_>, QuestionError> {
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

        let is_as_alone = || {
            in_situations(&self.program_to_deal(&parts[0]), [self.system.assumed.alone(); 4])
                == programs[0].0
        };
        let method = if self.system.is_filtered()
            && self.mix.is_empty()
            && programs.len() == 1
            && is_as_alone()
        {
            Method::AroundNorth(self.system.selection().map_err(|_| self.impossible(0, 1))?)
        } else {
            let samplers = programs.par_iter().map(|(program, part, number)| {
                Ok((Sampler::new(program).ok_or_else(|| self.impossible(*part, *number))?, *part))
            });
            let distinct = Vec::from_par_iter(samplers).into_iter().collect::<Result<_, _>>()?;
            Method::Sampled(Samplers { distinct, by_part })
        };
        let judges = parts.iter().map(|condition| Judge::new(self, condition)).collect();
        Ok(Generator { question: self, method, judges })
    }

    /// The options to record with generated boards; empty if the deals are unconstrained.
    pub(super) fn dealing_options(&self) -> BTreeMap<String, String> {
        if self.choosing_options().is_empty() {
            return BTreeMap::new();
        }
        let mut options = self.options();
        let asks_system = self.query.opens.is_some()
            || options.values().any(|value| self.system.is_used_by(value));
        options.extend(asks_system.then(|| ("system".to_owned(), self.system.name().to_owned())));
        options.extend(self.query.rotate.then(|| ("rotate".to_owned(), true.to_string())));
        options
    }

    /// The conditions to deal to: the parts of the mix, or else the one condition.
    fn parts(&self) -> &[Condition] {
        if self.mix.is_empty() { std::slice::from_ref(&self.condition) } else { &self.mix }
    }

    /// The program for a [`Sampler`]. If the condition needs the solver, its trick and die terms
    /// are left to a [`Judge`].
    fn program_to_deal(&self, condition: &Condition) -> Program {
        let mut formula = self.formula.clone();
        let stops = formula.any([condition.holds, condition.fault]);
        let results = [formula.all([self.predealt, stops]), condition.fault];
        let clauses = condition.clauses.iter().map(|&(_, id)| id);
        let program = formula.program(&Vec::from_iter(results.into_iter().chain(clauses)));
        if !formula.program(&[condition.holds, condition.fault]).needs_solver() {
            return program;
        }
        let mut formula = Formula::new();
        let mut results =
            program.widen(&mut formula, |_, term| !matches!(term, Term::Tricks(_) | Term::Die(_)));
        results[FAULT] = Id::NEVER;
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
            Method::Plain => dealer::random_hands(run),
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
        self.judges.iter_mut().flatten().for_each(|judge| judge.max_tries = tries);
        self
    }

    /// Generates deals and maps each through `case(deal, case_number, tries)`.
    pub(in crate::bridge) fn cases<'g, C: 'g>(
        &'g self,
        run: Run,
        case: impl Fn(Deal, u64, u64) -> C + Send + Sync + 'g,
    ) -> Cases<'g, C> {
        let samplers = match &self.method {
            Method::Plain => return dealer::deals(run, dealer::any_hand(), at_once(case)),
            Method::AroundNorth(north) => {
                return dealer::deals(run, |stream| north.roll(stream), at_once(case));
            }
            Method::Sampled(samplers) => samplers,
        };
        let all = self
            .question
            .all_cases(&Budget::new(Budget::CHEAP))
            .filter(|_| self.question.is_about_deals);
        let among = |sampler: &Sampler| sampler.proposed() as f64 / all.unwrap_or(1) as f64;
        let tries = samplers
            .distinct
            .iter()
            .map(|(sampler, _)| TryCounter { among: among(sampler), count: AtomicU64::new(0) });
        let (tries, seed): (Arc<[TryCounter]>, _) = (tries.collect(), run.seed);
        let counted = Arc::clone(&tries);
        let is_judged = self.judges.iter().any(Option::is_some);
        let blocks = if is_judged {
            Blocks { len: 1, width: dealer::DEAL_WIDTH }
        } else {
            samplers.blocks()
        };
        let mut cases = random::generate_blocks(run, blocks, move |block, batch| {
            self.sample((samplers, seed), block, &counted, batch, &case)
        });
        cases.tries = all.map(|_| tries);
        cases.waiting(is_judged)
    }

    fn sample<C>(
        &self,
        (samplers, seed): (&Samplers, u64),
        Block { mut stream, unwanted, wanted }: Block,
        counted: &[TryCounter],
        batch: &mut Batch<'_, C>,
        case: impl Fn(Deal, u64, u64) -> C,
    ) -> Result<(), Error> {
        let mut all_tries = Vec::from_iter(samplers.distinct.iter().map(|_| (None, 0)));
        let mut rounds = Rounds::new(seed, samplers.by_part.len());
        for place in unwanted.start..wanted.end {
            let index = samplers.by_part[rounds.part(place)][(place % PERIOD) as usize];
            let ((sampler, part), (tries, count)) =
                (&samplers.distinct[index], &mut all_tries[index]);
            let tries = tries.get_or_insert_with(|| sampler.tries(batch.simd(), &mut stream));
            let found = match &self.judges[*part] {
                None => tries.next(&mut stream),
                Some(judge) => {
                    judge.first(batch.simd(), (seed, place + 1), || tries.next(&mut stream))
                }
            };
            let (deal, made) = found.map_err(|miss| self.error(miss, *part, place + 1))?;
            if place >= wanted.start {
                batch.push(case(deal, place + 1, made));
                *count += made;
            }
        }
        counted
            .iter()
            .zip(all_tries)
            .for_each(|(tries, (_, count))| _ = tries.count.fetch_add(count, Relaxed));
        Ok(())
    }

    #[cold]
    fn error(&self, miss: Miss, part: usize, number: u64) -> Error {
        let cause = match miss {
            Miss::Stopped => return Error::Stopped,
            Miss::Failed(_) if stop::is_requested() => return Error::Stopped,
            Miss::Failed(cause) => return Error::Case { number, cause },
            Miss::DividesByZero(deal) => {
                QuestionError::dividing(deal, self.question.is_about_deals)
            }
            Miss::GaveUp { tries, clause } => {
                let clause = self.question.parts()[part].clauses[clause].0.clone();
                QuestionError::GaveUp { tries, clause }
            }
        };
        Error::Case { number, cause: cause.into() }
    }
}

/// Adapts `case` to the methods in which every deal takes one try.
fn at_once<C>(case: impl Fn(Deal, u64, u64) -> C) -> impl Fn(Deal, u64) -> C {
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
        Blocks { len, width: dealer::DEAL_WIDTH * tries.min(1 << 20) as usize }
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
    fn part(&mut self, place: u64) -> usize {
        let parts = self.order.len() as u64;
        if parts == 1 {
            return 0;
        }
        if self.round.replace(place / parts) != self.round {
            // Blocks of cases count up from 0, so rounds count down to keep their streams apart.
            let mut stream = Stream::new(self.seed, !(place / parts));
            for part in 0..self.order.len() {
                self.order[part] = part;
                self.order.swap(part, stream.roll(&Dice::new([part as u64 + 1]))[0] as usize);
            }
        }
        self.order[(place % parts) as usize]
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Generator").field(self.question).finish()
    }
}
