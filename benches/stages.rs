//! Each stage of the pipeline, on one thread, through the library.

#[path = "common/late_walls.rs"]
mod late_walls;

use std::{hint::black_box, io, time::Duration};

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use handmill::{
    SimdLevel,
    bridge::{self, DealFormat, HandFormat, System},
    bulk::{Cases, Error, Input, RowFormat, Summary},
    mahjong::{self, TileFormat},
    random::Run,
};

const FORMATS: [RowFormat; 3] = [RowFormat::Text, RowFormat::Csv, RowFormat::Jsonl];

struct Group<'c>(BenchmarkGroup<'c, WallTime>);

impl<'c> Group<'c> {
    fn new(criterion: &'c mut Criterion, name: &str, cases: u64) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(cases)).sample_size(10);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
        Self(group)
    }

    fn time<R>(&mut self, name: impl Into<String>, work: impl Fn() -> R) {
        self.0.bench_function(name.into(), |bencher| bencher.iter(&work));
    }
}

fn collect<C: Clone + Send>(cases: Cases<'_, C>) -> Vec<C> {
    cases.fold(Vec::new, Vec::extend_from_slice, |all, more| [all, more].concat()).unwrap().0
}

fn drain<C>(cases: Cases<'_, C>) -> Summary {
    cases.fold(|| (), |(), cases| _ = black_box(cases), |(), ()| ()).unwrap().1
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<Summary, Error>) -> Vec<u8> {
    let mut text = Vec::new();
    write(&mut text).unwrap();
    text
}

fn bridge(criterion: &mut Criterion) {
    let run = || Run::new(1, 200_000);
    let system = System::contest();
    let hands = collect(bridge::random_hands(run()));
    let cards = text(|out| bridge::write_hands(Cases::from_slice(&hands), HandFormat::Cards, out));
    let read = || bridge::read_hands([Input::bytes("cards", &cards)]);

    let mut group = Group::new(criterion, "bridge", run().len());
    for level in SimdLevel::supported() {
        group.time(format!("parse/{level}"), || drain(read().simd(level)));
    }
    group.time("analyse", || hands.iter().map(|&hand| system.bid(hand)).max());
    for format in FORMATS {
        group.time(format!("format/{format:?}"), || {
            bridge::write_bids(Cases::from_slice(&hands), &system, format, io::sink()).unwrap()
        });
    }
    group.time("end to end/bid", || {
        bridge::write_bids(read(), &system, RowFormat::Text, io::sink()).unwrap()
    });
    group.time("end to end/stats", || bridge::stats(read(), &system).unwrap());
    group.time("random/stats", || bridge::stats(bridge::random_hands(run()), &system).unwrap());
    for format in [DealFormat::Dotted, DealFormat::Pbn, DealFormat::Lin] {
        group.time(format!("random/{format:?}"), || {
            bridge::write_deals(bridge::random_deals(run()), format, io::sink()).unwrap()
        });
    }
    drop(group);
    Group::new(criterion, "bridge", 1).time("odds", || bridge::odds(&System::contest()));
}

fn mahjong(criterion: &mut Criterion) {
    let run = || Run::new(1, 20_000);
    let walls = collect(mahjong::random_walls(run()));
    let late: Vec<_> = late_walls::late_walls().take(walls.len()).collect();

    let mut group = Group::new(criterion, "mahjong", run().len());
    for notation in [TileFormat::Contest, TileFormat::Mpsz] {
        let text = text(|out| mahjong::write_walls(Cases::from_slice(&walls), notation, out));
        let read = || mahjong::read_walls([Input::bytes("walls", &text)]);
        for level in SimdLevel::supported() {
            group.time(format!("parse/{notation:?}/{level}"), || drain(read().simd(level)));
        }
        group.time(format!("end to end/{notation:?}"), || {
            mahjong::write_plays(read(), Default::default(), RowFormat::Text, io::sink()).unwrap()
        });
    }
    group.time("analyse/one at a time", || walls.iter().filter_map(|wall| wall.play()).count());
    for (name, walls) in [("random", &walls), ("late", &late)] {
        group.time(format!("analyse/{name}"), || {
            mahjong::wall_stats(Cases::from_slice(walls), Default::default()).unwrap()
        });
    }
    for format in FORMATS {
        group.time(format!("format/{format:?}"), || {
            mahjong::write_plays(Cases::from_slice(&walls), Default::default(), format, io::sink())
                .unwrap()
        });
    }
    group.time("random/shuffle", || drain(mahjong::random_walls(run())));
    group.time("random/stats", || {
        mahjong::wall_stats(mahjong::random_walls(run()), Default::default()).unwrap()
    });
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default().configure_from_args();
    bridge(&mut criterion);
    mahjong(&mut criterion);
}
