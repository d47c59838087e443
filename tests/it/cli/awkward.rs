//! Small files that are easy to misread. In `tests/cases/awkward`, `NAME.expected` has the right
//! values of some columns, and `NAME.error` says in other words why the file must be refused.

use std::{collections::BTreeMap, fs};

use super::Scratch;

const ERRORS: [(&str, &str); 6] = [
    ("bridge-german-ranks.txt", ":1:1: ranks are AKQJT"),
    ("bridge-lost-bar.lin", ":2:1: this holds a deal that can't be read as LIN"),
    ("bridge-only-comments.txt", "every line is a `#` comment"),
    ("bridge-other-notation-after.pbn", ":4:1: this is not PBN"),
    ("bridge-sheet-unknown-seat.csv", ":2:3: this is no seat"),
    ("bridge-unclosed-comment.pbn", ":3:1: this comment never closes"),
];

fn rows(csv: &[u8]) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv).into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_file_gives_its_rows_or_its_error() {
    let (scratch, mut checked) = (Scratch::new(), 0);
    for entry in fs::read_dir("tests/cases/awkward").unwrap() {
        let answer = entry.unwrap().path();
        let (file, kind) = (answer.with_extension(""), answer.extension().unwrap());
        if kind != "expected" && kind != "error" {
            continue;
        }
        let name = file.file_name().unwrap().to_str().unwrap();
        let command = if name.starts_with("bridge") { "bridge bid" } else { "mahjong shanten" };
        let bytes = fs::read(&file).unwrap();
        let from_file = scratch.write(name, &bytes).run(&format!("{command} {name} --format csv"));
        assert_eq!(scratch.pipe(&bytes, &format!("{command} --format csv")).out, from_file.out);
        if kind == "error" {
            from_file.ends(1, ERRORS.iter().find(|(file, _)| *file == name).unwrap().1);
        } else {
            let out = if name.contains("end-position") {
                from_file.ends(0, "end position")
            } else {
                from_file.ok()
            };
            let (mut found, expected) = (rows(out.as_bytes()), rows(&fs::read(answer).unwrap()));
            found
                .iter_mut()
                .for_each(|row| row.retain(|column, _| expected[0].contains_key(column)));
            assert_eq!(found, expected, "{name}");
        }
        checked += 1;
    }
    assert_eq!(checked, 40);
}

#[test]
fn what_we_do_not_read_is_named() {
    let scratch = Scratch::new();
    for (bytes, name) in [
        (&b"PK\x03\x04\x14\0\x06\0[Content_Types].xml"[..], "a zip archive or an xlsx workbook"),
        (b"\xfd7zXZ\0\0\x04", "compressed with xz"),
        (b"%PDF-1.7\n", "a PDF document"),
    ] {
        scratch.write("file", bytes).run("bridge bid file --skip-invalid").ends(1, name);
        scratch.pipe(bytes, "mahjong stats").ends(1, name);
    }
    for hand in [
        "ARD2.V932.D3.R74",
        "AKD2.B932.D3.K74",
        "AH52.V932.H3.H74",
        "D965.K42.K83.743",
        "SAD965 HK42 DK83 C74",
        "♠AHV2 ♥B932 ♦A3 ♣H74",
        "SA SD S9 S6 S5 HK H4 H2 DK D8 D3 C7 C4",
        "[Deal \"N:AKD2.B932.D3.K74 - - -\"]",
    ] {
        scratch
            .pipe(format!("{hand}\nAKQJT98765432...\n"), "bridge bid")
            .ends(1, "French, German or Dutch");
    }
}
