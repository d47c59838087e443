//! Looks for slow corners: every notation, through every command, format and interface, and every
//! command at every size. Words after `--` pick the rows whose names contain them.

mod common;

use std::{io, time::Instant};

use common::{
    inputs::{self, Inputs, Size},
    timing::{Bench, GNU_TIME, medians},
};
use handmill::{
    bridge::{self, DealFormat, System},
    bulk::{Input, RowFormat},
    mahjong,
};

struct Grid {
    title: &'static str,
    /// The first also runs on a pipe, and `in_process` does the same job.
    commands: &'static [&'static str],
    in_process: fn(Vec<Input<'_>>),
    inputs: &'static str,
    size: Size,
}

const GRIDS: [Grid; 5] = [
    Grid {
        title: "Bridge",
        commands: &[
            "bridge bid",
            "bridge bid --format csv",
            "bridge bid --format jsonl",
            "bridge bid --format parquet",
            "bridge stats",
        ],
        in_process: |inputs| {
            let hands = bridge::read_hands(inputs).skip_invalid(true);
            bridge::write_bids(hands, &System::contest(), RowFormat::Text, io::sink()).unwrap();
        },
        inputs: "hands hands+shuffled hands+sorted freak-hands hands+tenth-invalid hands+10000-files \
            hands+blank-lines hands+trailing-space hands+cr hands+commas hands+lower-case hands+rank-first \
            hands+tens hands+symbols hands+list hands+utf16 hands+gzip hands+zstd \
            dotted-hands dotted-hands+tens dotted-hands+tenth-invalid dotted-hands+by-suit dotted-hands+by-suit+symbols \
            dotted-deals dotted-deals+seat-columns dotted-deals+printcompact \
            pbn pbn+two-tags lin lin+links csv-hands csv-deals parquet-hands",
        size: Size::Bytes(200_000_000),
    },
    Grid {
        title: "Boards",
        commands: &[
            "bridge deals --format pbn",
            "bridge deals --format csv",
            "bridge deals --where 'ns(hcp) >= 30' --column 'ew(aces)'",
            "bridge stats --table 'ns(spades)'",
        ],
        in_process: |inputs| {
            bridge::write_boards(bridge::read_boards(inputs), DealFormat::Pbn, io::sink()).unwrap();
        },
        inputs: "dotted-deals pbn lin csv-deals",
        size: Size::Bytes(200_000_000),
    },
    Grid {
        title: "Game logs",
        commands: &["mahjong score", "mahjong review --format csv", "mahjong stats"],
        in_process: |inputs| {
            let rounds = mahjong::read_rounds(inputs);
            rounds.write(&mahjong::LoggedValues, RowFormat::Text, io::sink()).unwrap();
        },
        inputs: "mjlog mjai-log",
        size: Size::Bytes(100_000_000),
    },
    Grid {
        title: "Walls",
        commands: &[
            "mahjong play",
            "mahjong play --format csv",
            "mahjong play --seats --format jsonl",
            "mahjong stats",
        ],
        in_process: |inputs| {
            let walls = mahjong::read_walls(inputs).skip_invalid(true);
            mahjong::write_plays(walls, Default::default(), RowFormat::Text, io::sink()).unwrap();
        },
        inputs: "walls late-walls walls+tenth-invalid walls+10000-files walls+blank-lines \
            walls+trailing-space walls+commas walls+list walls+mjai mpsz-walls mpsz-walls+tenth-invalid",
        size: Size::Bytes(200_000_000),
    },
    Grid {
        title: "Mahjong hands",
        commands: &[
            "mahjong shanten",
            "mahjong shanten --format csv",
            "mahjong shanten --useful --format jsonl",
            "mahjong discards --format csv",
            "mahjong stats",
        ],
        in_process: |inputs| {
            let hands = mahjong::read_hands(inputs).skip_invalid(true);
            mahjong::write_shanten(hands, Default::default(), RowFormat::Text, io::sink()).unwrap();
        },
        inputs: "mpsz-tiles mpsz-tiles+tenth-invalid tiles tiles+mjai csv-tiles",
        size: Size::Bytes(100_000_000),
    },
];

impl Grid {
    fn print(&self, bench: &Bench<'_>, inputs: &Inputs) {
        let names =
            self.commands.iter().map(|command| format!("`{}`", command.split_once(' ').unwrap().1));
        let columns: Vec<_> = names.chain(["Pipe", "Library"].map(String::from)).collect();
        bench.heading(self.title, &columns);
        for name in self.inputs.split(' ') {
            bench.row(name, None, || self.row(bench, inputs, name));
        }
    }

    fn row(&self, bench: &Bench<'_>, inputs: &Inputs, name: &str) -> String {
        let file = inputs.file(name, self.size);
        let on_file =
            self.commands.iter().map(|command| format!("handmill {command} --skip-invalid {file}"));
        let on_pipe = format!("cat {file} | handmill {} --skip-invalid", self.commands[0]);
        let mut commands: Vec<_> = [format!("wc -l {file}")].into_iter().chain(on_file).collect();
        commands.push(on_pipe);
        let mut times = bench.medians(&commands);

        let path = inputs.folder().join(file.trim_end_matches("/*"));
        let paths = path
            .read_dir()
            .map_or(vec![path], |files| files.map(|file| file.unwrap().path()).collect());
        times.extend(medians(&[self.in_process], |job| {
            let start = Instant::now();
            job(paths.iter().map(Input::path).collect());
            start.elapsed().as_secs_f64()
        }));
        let ratios: Vec<_> =
            times[1..].iter().map(|time| format!("{:.1}", time / times[0])).collect();
        ratios.join(" | ")
    }
}

/// Time and memory for ten cases, a million, and ten times the usual gigabyte.
fn sizes(bench: &Bench<'_>, inputs: &Inputs) {
    bench.heading("Time and memory", &["10 cases", "1M cases", "1 GB", "10 GB", "10 GB, pipe"]);
    for (command, name) in [
        ("bridge bid", "hands"),
        ("bridge bid --format csv", "hands"),
        ("bridge bid --format parquet", "hands"),
        ("bridge stats", "hands"),
        ("bridge stats", "pbn"),
        ("mahjong play", "mpsz-walls"),
        ("mahjong stats --seats", "mpsz-walls"),
        ("mahjong shanten", "mpsz-tiles"),
    ] {
        bench.row(&format!("`{command}`, {name}"), Some(GNU_TIME), || {
            let on = |size| {
                bench.cost(&format!("measure handmill {command} {}", inputs.file(name, size)))
            };
            let small =
                [Size::Cases(10), Size::Cases(1_000_000), Size::Bytes(inputs::GIGABYTE)].map(on);
            let file = inputs.tenfold(name);
            let large = [
                format!("measure handmill {command} {file}"),
                format!("cat {file} | measure handmill {command}"),
            ];
            [&small[..], &large.map(|command| bench.cost(&command))].concat().join(" | ")
        });
    }
    for (command, usual) in [
        ("bridge gen -n", 25_000_000_u64),
        ("bridge gen --deals -n", 4_000_000),
        ("bridge stats --random", 25_000_000),
        ("mahjong gen -n", 2_500_000),
        ("mahjong gen --tiles 14 -n", 50_000_000),
        ("mahjong stats --random", 2_500_000),
    ] {
        bench.row(&format!("`{command}`"), Some(GNU_TIME), || {
            let with = |count| bench.cost(&format!("measure handmill {command} {count} --seed 1"));
            [10, 1_000_000, usual, 10 * usual].map(with).join(" | ") + " |"
        });
    }
}

fn main() {
    let inputs = Inputs::new();
    let bench = Bench::new(inputs.folder());
    GRIDS.iter().for_each(|grid| grid.print(&bench, &inputs));
    sizes(&bench, &inputs);
}
