//! Files of about 1 GB of distinct cases, made when needed and removed at the end.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use handmill::{
    bridge::{self, DealFormat, HandFormat},
    bulk::{Cases, Error, Summary},
    mahjong::{self, HandSize, TileFormat},
    random::Run,
};
use tempfile::TempDir;

use crate::common;

const GIGABYTE: u64 = 1_000_000_000;
pub const WALLS: u64 = GIGABYTE / 408;

pub struct Inputs(TempDir);

impl Inputs {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Makes sure that the file exists, and gives back its name.
    pub fn file<'n>(&self, name: &'n str) -> &'n str {
        // Some machines drop idle files from the page cache, and they come back in smaller pages.
        let path = self.folder().join(name);
        if path
            .metadata()
            .and_then(|file| file.modified())
            .is_ok_and(|made| made.elapsed().is_ok_and(|age| age.as_secs() > 15))
        {
            fs::remove_file(&path).unwrap();
        }
        if let Ok(mut file) = File::create_new(path) {
            let mut text = Vec::new();
            write(name.trim_end_matches("-crlf").trim_end_matches("-small-pages"), &mut text)
                .unwrap();
            if name.ends_with("-crlf") {
                text = String::from_utf8(text).unwrap().replace('\n', "\r\n").into_bytes();
            }
            // The size of the writes sets the size of the file's pages in the cache.
            let piece = if name.ends_with("-small-pages") { 4096 } else { text.len() };
            text.chunks(piece)
                .try_for_each(|piece| file.write_all(piece))
                .and_then(|()| file.sync_all())
                .unwrap();
        }
        name
    }
}

fn write(name: &str, out: &mut Vec<u8>) -> Result<Summary, Error> {
    let run = |bytes_a_case| Run::new(2027, GIGABYTE / bytes_a_case);
    match name {
        "hands" => bridge::write_hands(bridge::random_hands(run(39)), HandFormat::Cards, out),
        "dotted-hands" => {
            bridge::write_hands(bridge::random_hands(run(17)), HandFormat::Dotted, out)
        }
        "dotted-deals" => {
            bridge::write_deals(bridge::random_deals(run(68)), DealFormat::Dotted, out)
        }
        "pbn" => bridge::write_deals(bridge::random_deals(run(280)), DealFormat::Pbn, out),
        "lin" => bridge::write_deals(bridge::random_deals(run(120)), DealFormat::Lin, out),
        "walls" => mahjong::write_walls(mahjong::random_walls(run(408)), TileFormat::Contest, out),
        "mpsz-walls" => {
            mahjong::write_walls(mahjong::random_walls(run(273)), TileFormat::Mpsz, out)
        }
        "mpsz-hands" => mahjong::write_hands(
            mahjong::random_hands(run(19), HandSize::Fourteen),
            TileFormat::Mpsz,
            out,
        ),
        "late-walls" => {
            let walls: Vec<_> = common::late_walls().take(WALLS as usize).collect();
            mahjong::write_walls(Cases::from_slice(&walls), TileFormat::Contest, out)
        }
        _ => panic!("no input is called {name}"),
    }
}
