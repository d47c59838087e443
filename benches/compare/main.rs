//! Times the real binary beside `wc -l` and other peers, and prints the tables of
//! `docs/performance.md`. Words after `--` pick the rows whose names contain them.

#[path = "../common/mod.rs"]
mod common;
mod inputs;
mod timing;

use inputs::Inputs;
use timing::Bench;

fn main() {
    let inputs = Inputs::new();
    let bench = Bench::new(inputs.folder());
    let file = |name| inputs.file(name);

    bench.heading("1 GB, as a multiple of `wc -l`");
    for (command, input, target) in [
        ("bridge bid", "hands", "1.5"),
        ("bridge bid --format csv", "hands", ""),
        ("bridge bid --format jsonl", "hands", ""),
        ("bridge stats", "hands", "0.8"),
        ("mahjong play", "walls", "2.0"),
        ("mahjong play --format jsonl", "walls", ""),
        ("mahjong play", "late-walls", ""),
        ("mahjong play", "mpsz-walls", ""),
        ("mahjong stats", "walls", "2.0"),
    ] {
        bench.ratio(&format!("`{command}`, {input}"), target, || {
            [format!("handmill {command} {}", file(input)), format!("wc -l {input}")]
        });
    }
    let main_jobs =
        [("bridge bid", "hands", "hands-crlf"), ("mahjong play", "walls", "walls-crlf")];
    for (command, input, _) in main_jobs {
        bench.ratio(&format!("`{command}`, capped at AVX2"), "", || {
            [
                format!("HANDMILL_SIMD=avx2 handmill {command} {}", file(input)),
                format!("wc -l {input}"),
            ]
        });
        bench.ratio(&format!("`{command}`, both from a pipe"), "", || {
            [format!("cat {} | handmill {command}", file(input)), format!("cat {input} | wc -l")]
        });
    }

    bench.heading("One run against another");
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
            format!("handmill mahjong stats --random {} --seed 1", inputs::WALLS),
            format!("handmill mahjong stats {}", file("walls")),
        ]
    });

    bench.heading("Cases a second on one thread, as a multiple of `dealer`");
    bench.against_dealer("bridge stats --random", "opening-frequency.dl", 1_000_000, "50");
    bench.against_dealer("bridge gen --deals --format dotted -n", "plain-deals.dl", 300_000, "15");

    bench.heading("Whole process");
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
    bench.time(
        "`bridge bid`, the sample",
        "10 ms",
        &format!("handmill bridge bid '{data}/hands.txt'"),
    );
    bench.time(
        "`mahjong play`, the sample",
        "10 ms",
        &format!("handmill mahjong play '{data}/walls.txt'"),
    );
    bench.time("`bridge odds`", "50 ms", "handmill bridge odds");

    bench.heading("Peak resident memory");
    for (command, input, _) in main_jobs {
        bench.memory(&format!("`{command}`, memory for a file"), || {
            format!("measure handmill {command} {}", file(input))
        });
        bench.memory(&format!("`{command}`, memory for a pipe"), || {
            format!("cat {} | measure handmill {command}", file(input))
        });
    }
}
