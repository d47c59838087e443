//! The ways in which users' files differ from handmill's own.

use std::io::Write;

use rand::{SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn respell(text: Vec<u8>, way: &str) -> Vec<u8> {
    let text = String::from_utf8(text).unwrap();
    match way {
        "gzip" => {
            let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            gzip.write_all(text.as_bytes()).and_then(|()| gzip.finish()).unwrap()
        }
        "zstd" => zstd::encode_all(text.as_bytes(), 1).unwrap(),
        "utf16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => rewritten(&text, way).into_bytes(),
    }
}

fn rewritten(text: &str, way: &str) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    match way {
        "crlf" => text.replace('\n', "\r\n"),
        "cr" => text.replace('\n', "\r"),
        "blank-lines" => text.replace('\n', "\n\n"),
        "trailing-space" => text.replace('\n', " \n"),
        "commas" => text.replace(' ', ","),
        "lower-case" => text.to_lowercase(),
        "tens" => text.replace('T', "10"),
        "symbols" => replaced(text, &[("S", "♠"), ("H", "♥"), ("D", "♦"), ("C", "♣")]),
        "mjai" => {
            let honors = [("EH", "E"), ("SH", "#"), ("WH", "W"), ("NH", "@"), ("wH", "P")];
            let suits = [("gH", "F"), ("rH", "C"), ("N", "m"), ("B", "p"), ("S", "s")];
            replaced(&replaced(&replaced(text, &honors), &suits), &[("#", "S"), ("@", "N")])
        }
        "list" => each_line(text, |line| format!("[\"{}\"]", line.replace(' ', "\", \""))),
        "rank-first" => each_line(text, |line| line.chars().rev().collect()),
        "by-suit" => each_line(text, |line| {
            "SHDC"
                .chars()
                .zip(line.split('.'))
                .map(|(suit, ranks)| format!("{suit}{ranks}"))
                .collect()
        }),
        "shuffled" => each_line(text, |line| {
            let mut cards: Vec<_> = line.split(' ').collect();
            cards.shuffle(&mut rng);
            cards.join(" ")
        }),
        "sorted" => {
            let mut lines: Vec<_> = text.split_inclusive('\n').collect();
            lines.sort_unstable();
            lines.concat()
        }
        "tenth-invalid" => {
            let mut number = 0;
            each_line(text, |line| {
                number += 1;
                if number % 10 == 0 {
                    format!("{}?", &line[..line.len() - 1])
                } else {
                    line.to_owned()
                }
            })
        }
        "seat-columns" => {
            format!("north,east,south,west\n{}", text.replace(' ', ","))
        }
        "printcompact" => each_line(text, |line| {
            let hands = "nesw".chars().zip(line.split(' '));
            hands.map(|(seat, hand)| format!("{seat} {hand}")).collect::<Vec<_>>().join("\n")
        }),
        "links" => each_line(text, |line| {
            format!(
                "https://www.bridgebase.com/tools/handviewer.html?lin={}",
                line.replace(' ', "%20")
            )
        }),
        "two-tags" => {
            let is_kept =
                |line: &&str| ["[Board ", "[Deal ", "\r\n"].iter().any(|tag| line.starts_with(tag));
            text.split_inclusive('\n').filter(is_kept).collect()
        }
        _ => panic!("no way to respell is called {way}"),
    }
}

fn replaced(text: &str, pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
}

/// A count line stays as it is.
fn each_line(text: &str, mut change: impl FnMut(&str) -> String) -> String {
    text.lines()
        .map(|line| if line.len() > 12 { change(line) } else { line.to_owned() } + "\n")
        .collect()
}
