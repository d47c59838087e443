//! Times the real binary beside `wc -l` and other peers, and prints the figures from which
//! `docs/performance.md` is taken. Words after `--` pick the rows whose names contain them.

#[path = "../common/mod.rs"]
mod common;
mod scoring;
mod shanten;
mod solving;

use common::{
    inputs::{GIGABYTE, Inputs, Size},
    timing::Bench,
};
use handmill::{
    bridge::{self, System},
    bulk::RowFormat,
    random::Run,
};

const COLUMNS: [&str; 2] = ["Measured", "Target"];

fn main() {
    let inputs = Inputs::new();
    let bench = Bench::new(inputs.folder());
    let file = |name| inputs.file(name, Size::Bytes(GIGABYTE));

    bench.heading("1 GB, as a multiple of `wc -l`", &COLUMNS);
    for (command, input, widest, avx2) in [
        ("bridge stats", "hands", "0.45", "0.6"),
        ("bridge bid", "hands", "0.6", "0.8"),
        ("mahjong play", "walls", "0.8", "0.9"),
        ("mahjong stats", "walls", "2.0", "2.0"),
    ] {
        for (cap, level, target) in
            [("", "", widest), ("HANDMILL_SIMD=avx2 ", ", capped at AVX2", avx2)]
        {
            for (pages, target) in [("", target), ("+small-pages", "")] {
                bench.ratio(&format!("`{command}`{level}, {input}{pages}"), target, || {
                    let file = inputs.file(&format!("{input}{pages}"), Size::Bytes(GIGABYTE));
                    [format!("{cap}handmill {command} {file}"), format!("wc -l {file}")]
                });
            }
        }
    }
    let main_jobs =
        [("bridge bid", "hands", "hands+crlf"), ("mahjong play", "walls", "walls+crlf")];
    for (command, input, _) in main_jobs {
        bench.ratio(&format!("`{command}`, both from a pipe"), "", || {
            [
                format!("cat {} | handmill {command}", file(input)),
                format!("cat {} | wc -l", file(input)),
            ]
        });
    }

    bench.heading("Rows with columns, on 1 GB of hands", &COLUMNS);
    let bid = |format| format!("handmill bridge bid {} --format {format}", file("hands"));
    for (level, name) in [("", ""), ("HANDMILL_SIMD=avx2 ", ", capped at AVX2")] {
        bench.ratio(&format!("`bid` as CSV against `wc -l`{name}"), "at most 1.8", || {
            [format!("{level}{}", bid("csv")), format!("wc -l {}", file("hands"))]
        });
        bench.ratio(&format!("`bid` as Parquet against CSV{name}"), "at most 3", || {
            ["parquet", "csv"].map(|format| format!("{level}{}", bid(format)))
        });
    }
    bench.row("`bid` as Parquet against CSV, in bytes", None, || {
        let [parquet, csv] = [RowFormat::Parquet, RowFormat::Csv].map(|format| {
            let (hands, mut rows) = (bridge::random_hands(Run::new(1, 1_000_000)), Vec::new());
            bridge::write_bids(hands, &System::contest(), format, &mut rows).unwrap();
            rows.len() as f64 / 1e6
        });
        format!("{:.2} ({parquet:.1} / {csv:.1} a row) | at most 0.33", parquet / csv)
    });

    bench.heading("One run against another", &COLUMNS);
    for (command, input, crlf) in main_jobs {
        let on = |input, flags| format!("handmill {command} {} {flags}", file(input));
        bench.ratio(&format!("`{command}`: CRLF against LF"), "at most 1.15", || {
            [on(crlf, ""), on(input, "")]
        });
        bench.ratio(&format!("`{command}`: one thread against two"), "at least 1.7", || {
            [on(input, "--threads 1"), on(input, "--threads 2")]
        });
    }
    bench.ratio("`mahjong stats`: `--random` against a file", "at most 2", || {
        [
            format!("handmill mahjong stats --random {} --seed 1", GIGABYTE / 408),
            format!("handmill mahjong stats {}", file("walls")),
        ]
    });

    bench.ratio("`mahjong play`: `--seats` against none", "at most 3", || {
        ["--seats", ""].map(|flag| format!("handmill mahjong play {} {flag}", file("walls")))
    });
    for command in ["bid", "stats"] {
        for system in ["sayc", "acol", "precision"] {
            let with =
                |system| format!("handmill bridge {command} {} --system {system}", file("hands"));
            bench.ratio(
                &format!("`bridge {command}`: `{system}` against `contest`"),
                "at most 2",
                || [system, "contest"].map(with),
            );
        }
    }

    let every_term =
        concat!("--system '", env!("CARGO_MANIFEST_DIR"), "/tests/cases/every-term.toml'");
    let many_terms = "--where 'losers <= 7 and controls >= 3'";
    for (name, flags) in [
        ("a condition on losers and controls", many_terms),
        ("40 rules with every term", every_term),
    ] {
        bench.ratio(&format!("`bridge bid`: {name} against `contest`"), "", || {
            [flags, ""].map(|flags| format!("handmill bridge bid {} {flags}", file("hands")))
        });
    }

    bench.heading("Cases a second on one thread, as a multiple of `dealer`", &COLUMNS);
    let deals = "bridge gen --deals --format dotted";
    let three_suiter = "shortest == 1 and third == 4 and spades == 4 and hcp in 11-15";
    bench.against_dealer(
        "`bridge stats --random`",
        "bridge stats --random",
        "opening-frequency.dl",
        1_000_000,
        "50",
    );
    bench.against_dealer(
        &format!("`{deals}`"),
        &format!("{deals} -n"),
        "plain-deals.dl",
        300_000,
        "15",
    );
    bench.against_dealer(
        &format!("`{deals} --where`, three-suiters"),
        &format!("{deals} --where '{three_suiter}' -n"),
        "three-suiter.dl",
        10_000,
        "400",
    );

    bench.heading(
        "Script",
        &["One deal in", "Deals a second, as a multiple of `dealer`", "500 boards"],
    );
    let scripts =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/scripts")).unwrap();
    let mut scripts = Vec::from_iter(scripts.map(|entry| entry.unwrap().path()));
    // `dealer` would deal to another condition: it gives `altcount 0` to `hcp`.
    scripts.retain(|script| !script.ends_with("own-count.dlr"));
    scripts.sort();
    let logs =
        Vec::from_iter(scripts.iter().filter_map(|script| bench.script(script)).map(f64::ln));
    if !logs.is_empty() {
        println!(
            "| Geometric mean | | {:.0} | |",
            (logs.iter().sum::<f64>() / logs.len() as f64).exp()
        );
    }

    bench.heading("The library on one thread, as a multiple of `xiangting`'s speed", &COLUMNS);
    shanten::compare(&bench);

    scoring::compare(&bench, &inputs);
    solving::compare(&bench);

    bench.heading("Whole process", &COLUMNS);
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
    bench.time("`bridge odds`", "50 ms", "handmill bridge odds");
    let mut questions =
        csv::Reader::from_reader(&include_bytes!("../../tests/cases/deal-exact.csv")[..]);
    let question = |row: csv::StringRecord| [0, 1, 2].map(|at| row[at].to_owned());
    let mut questions = Vec::from_iter(questions.records().map(Result::unwrap).map(question));
    questions.dedup();
    for (number, [predeal, condition, table]) in (1..).zip(questions) {
        let flags = [("predeal", predeal), ("where", condition), ("table", table)];
        let flags = flags
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(flag, value)| format!(" --{flag} '{value}'"));
        let name = format!("`bridge odds`, question {number} of `deal-exact.csv`");
        bench.time(&name, "300 ms", &format!("handmill bridge odds{}", flags.collect::<String>()));
    }
    bench.time("`bridge odds --system acol`", "300 ms", "handmill bridge odds --system acol");
    bench.time(
        "`bridge bid`, three cases, 40 rules with every term",
        "300 ms",
        &format!("handmill bridge bid '{data}/hands.txt' {every_term}"),
    );
    bench.time(
        "`bridge odds`, 40 rules with every term",
        "10,000 ms",
        &format!("handmill bridge odds {every_term}"),
    );
    bench.time("`mahjong odds`", "2,000 ms", "handmill mahjong odds");
}
