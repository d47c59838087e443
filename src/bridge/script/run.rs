//! Runs a script on random deals, or on those of files.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    time::Instant,
};

use super::{
    Script, ScriptOptions,
    action::{Action, Layout},
    session::{Dealt, Session},
};
use crate::{
    bridge::{Board, Generator, QuestionError},
    bulk::{Cases, Error, Origin, Summary},
    random::Run,
    report::{Report, Selectivity, Subject, Table},
};

/// How far a run of a script went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The deals that were read, or the plain deals that the tries stand for.
    pub generated: u128,
    /// The deals that met the condition.
    pub produced: u64,
    /// What was read or dealt, which may be more than was needed.
    pub summary: Summary,
}

/// What a script has produced, for our own formats.
#[derive(Debug)]
pub struct Outcome<'s> {
    script: &'s Script,
    totals: Totals,
    report: Result<Report, QuestionError>,
    produced: Produced<'s>,
}

#[derive(Debug)]
enum Produced<'s> {
    Read(Vec<Board>),
    /// The generator and its seed. Dealing the boards again takes no memory, unlike storing them.
    Dealt(Generator<'s>, u64),
}

/// Why a script could not be run to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// Its condition can't be met.
    #[error(transparent)]
    Question(#[from] QuestionError),
    /// A deal could not be read, made or worked out, or the output could not be written.
    #[error(transparent)]
    Run(#[from] Error),
}

impl Script {
    /// Runs it on `boards`, or else on random deals, and prints what `dealer` would.
    ///
    /// # Errors
    /// If no `generate` limits the search for a deal and none can be found, if an expression divides
    /// by zero, if `out` fails, and at the first board that can't be read.
    pub fn print(
        &self,
        boards: Option<Cases<'_, Board>>,
        options: &ScriptOptions,
        mut out: impl Write + Send,
    ) -> Result<Totals, ScriptError> {
        let start = Instant::now();
        let layouts = self.actions.iter().filter_map(|action| match action {
            Action::Print(Layout::Pbn) if options.quiet => None,
            Action::Print(layout) => Some(layout),
            _ => None,
        });
        let mut session = Session::printing(self, options, layouts.collect(), &mut out);
        let (totals @ Totals { generated, produced, .. }, _) =
            self.run(boards, options, &mut session)?;
        let closing = format!(
            "Generated {generated} hands\nProduced {produced} hands\nInitial random seed {}\nTime needed {:8.3} sec\n",
            options.seed,
            start.elapsed().as_secs_f64(),
        );
        session.print_figures(if options.brief { "" } else { &closing }).map_err(Error::Write)?;
        Ok(totals)
    }

    /// Like [`print`](Self::print), but returns the results instead of printing them.
    ///
    /// # Errors
    /// As for [`print`](Self::print).
    pub fn outcome(
        &self,
        boards: Option<Cases<'_, Board>>,
        options: &ScriptOptions,
    ) -> Result<Outcome<'_>, ScriptError> {
        let (origin, mut nowhere) =
            (boards.as_ref().map(|boards| boards.origin().clone()), io::sink());
        let mut session = Session::counting(self, options, &mut nowhere);
        let (totals, generator) = self.run(boards, options, &mut session)?;
        let (tables, read) = session.into_results();
        let origin =
            origin.unwrap_or(Origin::Random { seed: options.seed, cases: 0..totals.produced });
        let report = tables.map(|tables| self.report(tables, origin, totals));
        let produced = generator
            .map_or(Produced::Read(read), |generator| Produced::Dealt(generator, options.seed));
        Ok(Outcome { script: self, totals, report, produced })
    }

    fn run(
        &self,
        boards: Option<Cases<'_, Board>>,
        options: &ScriptOptions,
        session: &mut Session<'_>,
    ) -> Result<(Totals, Option<Generator<'_>>), ScriptError> {
        const PRINTED: u64 = 40;
        const COUNTED: u64 = 100_000;
        let generate = options.generate.or(self.generate);
        let usual = self
            .has_printed
            .then_some(PRINTED)
            .or((generate.is_none() && boards.is_none()).then_some(COUNTED));
        let produce = options.produce.or(self.produce).or(usual).unwrap_or(u64::MAX);
        if let Some(boards) = boards {
            let summary = session.run(
                boards,
                &self.question.program(),
                produce,
                generate.unwrap_or(u64::MAX),
            )?;
            return Ok((
                Totals { generated: session.tries.into(), produced: session.produced, summary },
                None,
            ));
        }

        let generator = match (self.question.sampling_generator(), generate) {
            (Err(QuestionError::Impossible { .. }), Some(generate)) => {
                return Ok((
                    Totals { generated: generate.into(), produced: 0, summary: Summary::default() },
                    None,
                ));
            }
            (generator, _) => generator?,
        };
        // A try stands for several plain deals. Rounding at random keeps even a short run unbiased.
        let among = generator.share_tried()?;
        let fraction = crate::random::scramble(options.seed) as f64 / u64::MAX as f64;
        let max_tries = generate.map_or(u64::MAX, |generate| {
            (generate as f64 * among + fraction).min(generate as f64) as u64
        });
        let generator = generator.giving_up_after(max_tries);
        let deals =
            generator
                .cases(Run::new(options.seed, produce.min(max_tries)), |deal, number, tries| {
                    Dealt { deal, number, tries }
                });
        let summary = match session.run(
            deals,
            &self.question.program_without_condition(),
            produce,
            max_tries,
        ) {
            Err(Error::Case { cause, .. }) if matches!(cause.downcast_ref(), Some(&QuestionError::GaveUp { tries, .. }) if tries >= max_tries - session.tries) => {
                Summary::default()
            }
            summary => summary?,
        };
        let stood_for = ((session.tries as f64 / among).round() as u128).max(session.tries.into());
        let generated = match generate.map(u128::from) {
            Some(generate) if session.produced < produce => generate,
            generate => stood_for.min(generate.unwrap_or(u128::MAX)),
        };
        Ok((Totals { generated, produced: session.produced, summary }, Some(generator)))
    }

    fn report(&self, mut tables: Vec<Table>, origin: Origin, totals: Totals) -> Report {
        if tables.is_empty() {
            tables.push(Table::new("deals", "deals", [("produced", totals.produced)]));
        }
        // Tables merge by name, so names must be unique.
        let mut uses = BTreeMap::<_, usize>::new();
        for table in &mut tables {
            while let times @ 2.. =
                *uses.entry(table.name.clone()).and_modify(|times| *times += 1).or_insert(1)
            {
                table.name = format!("{} ({times})", table.name);
            }
        }
        let mut selectivity = Selectivity::default();
        let generated = u64::try_from(totals.generated).unwrap_or(u64::MAX);
        match origin {
            Origin::Inputs(_) => selectivity.read = Some(generated),
            Origin::Random { .. } => {
                selectivity.add_tries(generated as f64 / totals.generated.max(1) as f64, generated)
            }
        }
        let options = [("script".to_owned(), format!("{:016x}", self.fingerprint))].into();
        let subject = Subject { options, ..Subject::new("bridge", "deals") };
        Report::new(subject, origin.into(), totals.produced.into(), tables)
            .with_selectivity(selectivity)
    }
}

impl Outcome<'_> {
    /// How far the run went.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// A table for each `average` and `frequency`, named by its label or else by its expression.
    ///
    /// # Errors
    /// If an average is of too many different values for a table.
    pub fn report(&self) -> Result<Report, QuestionError> {
        self.report.clone()
    }

    /// The deals that were produced. Those that were read keep their labels and details.
    pub fn boards(&self) -> Cases<'_, Board> {
        match &self.produced {
            Produced::Read(boards) => Cases::from_slice(boards),
            Produced::Dealt(generator, seed) => {
                let mut boards = generator.boards(Run::new(*seed, self.totals.produced));
                let is_chosen = self.script.question.has_condition();
                boards.chosen_by = BTreeMap::from_iter(
                    is_chosen.then(|| ("script".to_owned(), self.script.origin.clone())),
                );
                boards
            }
        }
    }
}
