//! Files of distinct cases, made when needed.
//!
//! A name is a kind of cases, and then any [ways to respell](super::respell) them or to store
//! them, joined by `+`: `hands+commas+gzip`.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use handmill::{
    bridge::{self, DealFormat, HandFormat, System},
    bulk::{Cases, Error, Input, RowFormat, Summary},
    mahjong::{self, HandSize, TileFormat},
    random::Run,
};

use super::{late_walls::late_walls, respell::respell};

pub const GIGABYTE: u64 = 1_000_000_000;

/// How much a file holds.
#[derive(Clone, Copy)]
pub enum Size {
    /// About this much, before it is respelt.
    Bytes(u64),
    Cases(u64),
}

/// The folder of the files. It is removed at the end, unless `KEEP_INPUTS` is set for profiling.
pub struct Inputs(PathBuf);

impl Inputs {
    pub fn new() -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("inputs");
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Makes the file, and gives what a shell calls it. Older files go, to save room.
    pub fn file(&self, name: &str, size: Size) -> String {
        let (Size::Bytes(amount) | Size::Cases(amount)) = size;
        let file_name = format!("{name}.{amount}");
        let path = self.0.join(&file_name);
        self.remove_stale_files();
        if !path.exists() {
            store(name, &text(name, size), &path);
        }
        if path.is_dir() { file_name + "/*" } else { file_name }
    }

    /// A file with this text.
    pub fn holding(&self, name: &str, text: &[u8]) -> String {
        store(name, text, &self.0.join(name));
        name.to_owned()
    }

    /// A file of 10 GB, which holds the same gigabyte ten times.
    pub fn tenfold(&self, name: &str) -> &'static str {
        let text = text(name, Size::Bytes(GIGABYTE));
        let mut file = File::create(self.0.join("tenfold")).unwrap();
        (0..10).try_for_each(|_| file.write_all(&text)).and_then(|()| file.sync_all()).unwrap();
        "tenfold"
    }

    /// Some machines drop idle files from the page cache, and they come back in smaller pages.
    fn remove_stale_files(&self) {
        for entry in fs::read_dir(&self.0).unwrap().map(Result::unwrap) {
            let age = entry.metadata().unwrap().modified().unwrap().elapsed().unwrap_or_default();
            if age.as_secs() > 15 && !is_kept() {
                fs::remove_file(entry.path())
                    .or_else(|_| fs::remove_dir_all(entry.path()))
                    .unwrap();
            }
        }
    }
}

impl Drop for Inputs {
    fn drop(&mut self) {
        if !is_kept() {
            fs::remove_dir_all(&self.0).unwrap();
        }
    }
}

fn is_kept() -> bool {
    std::env::var_os("KEEP_INPUTS").is_some()
}

fn text(name: &str, size: Size) -> Vec<u8> {
    let mut parts = name.split('+');
    let repeated = |game: &[u8]| match size {
        Size::Bytes(bytes) => game.repeat(bytes as usize / game.len()),
        // A game has about ten rounds.
        Size::Cases(rounds) => game.repeat(rounds as usize / 10),
    };
    let mut text = Vec::new();
    match parts.next().unwrap() {
        "mjlog" => text = repeated(include_bytes!("../../data/logs/one.mjlog")),
        "mjai-log" => text = repeated(include_bytes!("../../data/logs/two.jsonl")),
        kind => _ = write(kind, size, &mut text).unwrap(),
    }
    parts.filter(|&way| way != "small-pages" && way != "10000-files").fold(text, respell)
}

fn store(name: &str, text: &[u8], path: &Path) {
    if name.ends_with("+10000-files") {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let lines: Vec<_> = lines.filter(|line| line.len() > 12).collect();
        fs::create_dir(path).unwrap();
        for (number, lines) in lines.chunks(lines.len().div_ceil(10_000)).enumerate() {
            fs::write(path.join(number.to_string()), lines.concat()).unwrap();
        }
    } else {
        // The size of the writes sets the size of the file's pages in the cache.
        let piece = if name.ends_with("+small-pages") { 4096 } else { text.len() };
        let mut file = File::create(path).unwrap();
        text.chunks(piece).try_for_each(|piece| file.write_all(piece)).unwrap();
        file.sync_all().unwrap();
    }
}

fn write(kind: &str, size: Size, out: &mut Vec<u8>) -> Result<Summary, Error> {
    let run = |bytes_a_case| match size {
        Size::Bytes(bytes) => Run::new(2027, bytes / bytes_a_case),
        Size::Cases(cases) => Run::new(2027, cases),
    };
    let hands = |bytes| bridge::random_hands(run(bytes));
    let deals = |bytes| bridge::random_deals(run(bytes));
    let walls = |bytes| mahjong::random_walls(run(bytes));
    let tiles = |bytes| mahjong::random_hands(run(bytes), HandSize::Fourteen);
    match kind {
        "hands" => bridge::write_hands(hands(39), HandFormat::Cards, out),
        "freak-hands" => {
            let freaks = System::contest().only_where("longest + second >= 11").unwrap();
            let freaks = freaks.selection().unwrap();
            bridge::write_hands(freaks.random_hands(run(39)), HandFormat::Cards, out)
        }
        "dotted-hands" => bridge::write_hands(hands(17), HandFormat::Dotted, out),
        "dotted-deals" => bridge::write_deals(deals(68), DealFormat::Dotted, out),
        "pbn" => bridge::write_deals(deals(280), DealFormat::Pbn, out),
        "lin" => bridge::write_deals(deals(145), DealFormat::Lin, out),
        "csv-hands" => bridge::write_bids(hands(48), &System::contest(), RowFormat::Csv, out),
        "parquet-hands" => {
            bridge::write_bids(hands(10), &System::contest(), RowFormat::Parquet, out)
        }
        "csv-deals" => {
            let deals = text("pbn", Size::Cases(run(240).len()));
            let hands = bridge::read_hands([Input::bytes("deals", &deals)]);
            bridge::write_bids(hands, &System::contest(), RowFormat::Csv, out)
        }
        "walls" => mahjong::write_walls(walls(408), TileFormat::Contest, out),
        "mpsz-walls" => mahjong::write_walls(walls(273), TileFormat::Mpsz, out),
        "late-walls" => {
            let walls: Vec<_> = late_walls().take(run(408).len() as usize).collect();
            mahjong::write_walls(Cases::from_slice(&walls), TileFormat::Contest, out)
        }
        "tiles" => mahjong::write_hands(tiles(42), TileFormat::Contest, out),
        "mpsz-tiles" => mahjong::write_hands(tiles(19), TileFormat::Mpsz, out),
        "csv-tiles" => mahjong::write_shanten(tiles(36), Default::default(), RowFormat::Csv, out),
        _ => panic!("no input is called {kind}"),
    }
}
