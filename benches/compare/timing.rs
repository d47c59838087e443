//! Runs shell commands and prints rows of Markdown.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const ROUNDS: usize = 9;
const DEALER: &str = "/usr/games/dealer";
const GNU_TIME: &str = "/usr/bin/time";

pub struct Bench<'a> {
    folder: &'a Path,
    filters: Vec<String>,
}

impl<'a> Bench<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            filters: env::args().skip(1).filter(|word| !word.starts_with('-')).collect(),
        }
    }

    pub fn heading(&self, title: &str) {
        println!("\n| {title} | Measured | Target |\n|---|---|---|");
    }

    /// The time of the first command over that of the second.
    pub fn ratio(&self, name: &str, target: &str, commands: impl FnOnce() -> [String; 2]) {
        self.row(name, target, None, || {
            let [ours, theirs] = self.medians(commands());
            format!("{:.2} ({:.0} ms / {:.0} ms)", ours / theirs, 1e3 * ours, 1e3 * theirs)
        });
    }

    pub fn time(&self, name: &str, target: &str, command: &str) {
        self.row(name, target, None, || {
            format!("{:.1} ms", 1e3 * self.medians([command.to_owned()])[0])
        });
    }

    /// `command` ends with the flag that takes the count. It makes many times `dealer`'s `cases`.
    pub fn against_dealer(
        &self,
        name: &str,
        command: &str,
        script: &str,
        cases: u32,
        target: &str,
    ) {
        const OURS: u32 = 10_000_000;
        self.row(name, target, Some(DEALER), || {
            let script = format!("{}/benches/peers/{script}", env!("CARGO_MANIFEST_DIR"));
            let dealer = format!("{DEALER} -p {cases} -g 2000000000 '{script}'");
            let [ours, theirs] =
                self.medians([format!("handmill {command} {OURS} --seed 1 --threads 1"), dealer]);
            let (ours, theirs) = (f64::from(OURS) / ours, f64::from(cases) / theirs);
            format!("{:.0} ({:.1}M / {:.3}M)", ours / theirs, ours / 1e6, theirs / 1e6)
        });
    }

    /// `measure` stands before the command of interest.
    pub fn memory(&self, name: &str, command: impl FnOnce() -> String) {
        self.row(name, "128 MB", Some(GNU_TIME), || {
            let kibibytes = self.run(&command().replace("measure", &format!("{GNU_TIME} -f %M")));
            format!("{:.0} MB", kibibytes.trim().parse::<f64>().unwrap() * 1024.0 / 1e6)
        });
    }

    pub fn row(
        &self,
        name: &str,
        target: &str,
        needs: Option<&str>,
        measure: impl FnOnce() -> String,
    ) {
        if self.filters.iter().all(|filter| name.contains(filter)) {
            let missing = needs.filter(|program| !Path::new(program).exists());
            let figure = missing
                .map_or_else(measure, |program| format!("skipped: {program} is not installed"));
            println!("| {name} | {figure} | {target} |");
        }
    }

    /// In seconds.
    fn medians<const N: usize>(&self, commands: [String; N]) -> [f64; N] {
        medians(commands, |command| {
            let start = Instant::now();
            self.run(command);
            start.elapsed().as_secs_f64()
        })
    }

    /// Gives what the command wrote to standard error.
    fn run(&self, command: &str) -> String {
        let command =
            command.replacen("handmill ", concat!("'", env!("CARGO_BIN_EXE_handmill"), "' "), 1);
        let output = Command::new("sh")
            .args(["-c", &command])
            .current_dir(self.folder)
            .stdout(Stdio::null())
            .output()
            .unwrap();
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{command}: {messages}");
        messages
    }
}

/// The rivals take turns, so that noise hits them alike.
pub fn medians<T, const N: usize>(rivals: [T; N], time: impl Fn(&T) -> f64) -> [f64; N] {
    let _warm_up = rivals.each_ref().map(&time);
    let mut rounds = [(); ROUNDS].map(|()| rivals.each_ref().map(&time));
    std::array::from_fn(|index| {
        rounds.select_nth_unstable_by(ROUNDS / 2, |a, b| a[index].total_cmp(&b[index])).1[index]
    })
}
