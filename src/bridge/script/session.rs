//! One run of a script. Threads work out the values of deals side by side, and then take turns to
//! count and print them, until a limit is reached.

use std::{
    fmt,
    io::{self, Write},
    ops::ControlFlow,
};

use super::{
    Script, ScriptOptions,
    action::{Action, Layout},
    figures::Figure,
    print::Printer,
};
use crate::{
    bits::bits,
    bridge::{
        Board, Deal, Hand, QuestionError, Seat,
        formula::{Program, QUANTITIES},
        question::{Case, Runner},
        situation::Assumed,
    },
    bulk::{Cases, Error, Failure, Parents, Summary},
    report::Table,
};

/// A random deal, its case number, and the tries that it took.
#[derive(Clone, Copy)]
pub(super) struct Dealt {
    pub deal: Deal,
    pub number: u64,
    pub tries: u64,
}

/// A deal that a script can run on.
pub(super) trait Candidate: Case + Clone + Send {
    fn tries(&self) -> u64;

    /// The board to store, or `None` if it can be dealt again from the seed.
    fn to_keep(&self) -> Option<Board>;
}

pub(super) struct Session<'s> {
    script: &'s Script,
    options: &'s ScriptOptions,
    pub produced: u64,
    pub tries: u64,
    figures: Vec<Figure<'s>>,
    /// `None` if nothing is printed.
    printer: Option<Printer<'s>>,
    out: &'s mut (dyn Write + Send),
    /// The deals for the pages at the end, and the boards for an outcome.
    paged: Option<Vec<Deal>>,
    kept: Vec<Board>,
}

/// The deals of one chunk that meet the condition.
struct Found<C> {
    /// Each deal, with the chunk's tries up to it.
    deals: Vec<(C, u64)>,
    /// A column for each value.
    columns: Vec<Vec<i32>>,
    tries: u64,
    has_failed: bool,
}

impl<'s> Session<'s> {
    pub(super) fn counting(
        script: &'s Script,
        options: &'s ScriptOptions,
        out: &'s mut (dyn Write + Send),
    ) -> Self {
        let figures =
            script.actions.iter().filter_map(|action| Figure::new(action, true)).collect();
        Self {
            script,
            options,
            produced: 0,
            tries: 0,
            figures,
            printer: None,
            out,
            paged: None,
            kept: Vec::new(),
        }
    }

    pub(super) fn printing(
        script: &'s Script,
        options: &'s ScriptOptions,
        layouts: Vec<&'s Layout>,
        out: &'s mut (dyn Write + Send),
    ) -> Self {
        Self {
            figures: script
                .actions
                .iter()
                .filter_map(|action| Figure::new(action, false))
                .collect(),
            printer: Some(Printer::new(
                layouts,
                script.question.query(),
                &script.origin,
                options.seed,
            )),
            paged: script
                .actions
                .iter()
                .any(|action| matches!(action, Action::Pages(_)))
                .then(Vec::new),
            ..Self::counting(script, options, out)
        }
    }

    /// Processes `cases` until the limit on deals produced or tried is reached.
    pub(super) fn run<C: Candidate>(
        &mut self,
        cases: Cases<'_, C>,
        program: &Program,
        produce: u64,
        max_tries: u64,
    ) -> Result<Summary, Error> {
        let (simd, seed, mut written) = (cases.simd_level(), self.options.seed, Ok(()));
        let new = || Found {
            deals: Vec::new(),
            columns: vec![Vec::new(); program.result_count() - QUANTITIES],
            tries: 0,
            has_failed: false,
        };
        let solver = self.script.question.solver_for(program);
        let prepare = |found: &mut Found<C>, cases: &[C]| {
            let runner =
                Runner::new(program, solver, simd, Assumed::default()).for_whole_deals(seed);
            found.add(runner, cases)
        };
        let summary = cases.waiting(solver.is_some()).in_turns(new, prepare, |found| {
            let len = found.deals.partition_point(|&(_, tries)| tries <= max_tries - self.tries);
            let len = len.min(usize::try_from(produce - self.produced).unwrap_or(len));
            written = self.take(found, len);
            let is_at_last = len > 0 && self.produced == produce;
            let tries = if is_at_last { found.deals[len - 1].1 } else { found.tries };
            self.tries = self.tries.saturating_add(tries).min(max_tries);
            found.clear();

            let done =
                (self.produced as f64 / produce as f64).max(self.tries as f64 / max_tries as f64);
            self.options.on_progress.iter().for_each(|on_progress| on_progress(done));
            let goes_on = self.produced < produce && self.tries < max_tries && written.is_ok();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written.map_err(Error::Write).and(summary)
    }

    /// Counts and prints the first `len` deals.
    fn take<C: Candidate>(&mut self, found: &Found<C>, len: usize) -> io::Result<()> {
        self.figures.iter_mut().for_each(|figure| figure.add(|value| &found.columns[value][..len]));
        let (cases, first) = (found.deals[..len].iter().map(|(case, _)| case), self.produced + 1);
        let deals =
            cases.clone().map(|case| Deal(Seat::ALL.map(|seat| Hand::from_bits(case.cards(seat)))));
        self.produced += len as u64;
        self.paged.iter_mut().for_each(|paged| paged.extend(deals.clone()));
        match &mut self.printer {
            None => self.kept.extend(cases.filter_map(C::to_keep)),
            Some(printer) if printer.is_idle() => {}
            Some(printer) => {
                for (row, deal) in deals.enumerate() {
                    printer.print(
                        first + row as u64,
                        &deal,
                        |value| found.columns[value][row],
                        self.out,
                    )?;
                }
                printer.flush(self.out)?;
            }
        }
        self.out.flush()
    }

    /// Prints the averages, frequencies and pages in the order of the actions, and then `closing`.
    pub(super) fn print_figures(self, closing: &str) -> io::Result<()> {
        let (mut figures, mut printer) = (self.figures.iter(), self.printer);
        for action in &self.script.actions {
            match (action, &mut printer) {
                (Action::Print(_), _) | (_, None) => {}
                (Action::Pages(seats), Some(printer)) => {
                    for seat in Seat::ALL.into_iter().filter(|&seat| seats[seat as usize]) {
                        let hands =
                            Vec::from_iter(self.paged.iter().flatten().map(|deal| deal[seat]));
                        printer.page(seat, &hands, self.out)?;
                    }
                }
                _ => self.out.write_all(
                    figures
                        .next()
                        .map(|figure| figure.text(self.produced))
                        .unwrap_or_default()
                        .as_bytes(),
                )?,
            }
        }
        self.out.write_all(closing.as_bytes())?;
        self.out.flush()
    }

    pub(super) fn into_results(self) -> (Result<Vec<Table>, QuestionError>, Vec<Board>) {
        let tables =
            self.figures.into_iter().map(|figure| figure.table(self.script.question.quantities()));
        (tables.collect(), self.kept)
    }
}

impl<C: Candidate> Found<C> {
    /// Adds the cases before the first that can't be evaluated, and returns that failure.
    fn add(&mut self, mut runner: Runner<'_>, cases: &[C]) -> Option<Failure> {
        if self.has_failed {
            return None;
        }
        let before = self.tries;
        let failure = runner.run(cases, &Parents::default(), |cases, lanes, machine| {
            for (result, column) in (QUANTITIES..).zip(&mut self.columns) {
                match lanes {
                    u64::MAX => column.extend(machine.values(result)),
                    _ => column.extend(bits(lanes).map(|lane| machine.values(result)[lane])),
                }
            }
            for (lane, case) in cases.iter().enumerate() {
                self.tries += case.tries();
                if lanes >> lane & 1 == 1 {
                    self.deals.push((case.clone(), self.tries));
                }
            }
        });
        if let Some(Failure { index, .. }) = failure {
            self.tries = before + cases[..index].iter().map(C::tries).sum::<u64>();
            self.deals.retain(|&(_, tries)| tries <= self.tries);
            self.has_failed = true;
        }
        failure
    }

    fn clear(&mut self) {
        self.deals.clear();
        self.columns.iter_mut().for_each(Vec::clear);
        self.tries = 0;
    }
}

impl Candidate for Board {
    fn tries(&self) -> u64 {
        1
    }

    fn to_keep(&self) -> Option<Board> {
        Some(self.clone())
    }
}

impl Candidate for Dealt {
    fn tries(&self) -> u64 {
        self.tries
    }

    fn to_keep(&self) -> Option<Board> {
        None
    }
}

impl Case for Dealt {
    #[inline]
    fn cards(&self, seat: Seat) -> u64 {
        self.deal[seat].bits()
    }

    fn number(&self) -> u64 {
        self.number
    }
}

impl fmt::Display for Dealt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deal.fmt(f)
    }
}
