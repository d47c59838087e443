//! The files that players have.

use std::io::Write;

use super::Scratch;
use crate::case;

/// The columns `case,board,seat,hand`.
fn hands(csv: &str) -> Vec<String> {
    csv.lines().skip(1).map(|row| row.split(',').take(4).collect::<Vec<_>>().join(",")).collect()
}

fn read(text: impl AsRef<[u8]> + Send, flags: &str) -> Vec<String> {
    hands(&Scratch::new().pipe(text, &format!("bridge bid --format csv {flags}")).ok())
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn pbn_in_its_import_form() {
    let first = [
        "North,A8643.97642.Q.Q8",
        "East,KT9.K3.K75.AK652",
        "South,QJ752.T.AJT432.4",
        "West,.AQJ85.986.JT973",
    ];
    let twice = first.iter().cycle().zip(1..=8).map(|(hand, case)| format!("{case},1,{hand}"));
    let others = [
        "9,,North,QT964.A76.AK2.A6",
        "10,,East,J2.JT83.J76.KJ85",
        "11,,South,A87.KQ4.T984.972",
        "12,,West,K53.952.Q53.QT43",
        "15,Final A,South,765.752.654.T932",
        "17,12,North,K43.QJ3.AK32.Q85",
    ];
    assert_eq!(
        read(case("import.pbn"), ""),
        twice.chain(others.map(String::from)).collect::<Vec<_>>()
    );
    let dealers = read(case("import.pbn"), "--seat dealer");
    assert_eq!(
        dealers.iter().map(|row| row.split(',').next().unwrap()).collect::<Vec<_>>(),
        ["2", "6", "10", "15"]
    );
}

#[test]
fn lin_files_and_urls() {
    let rows = read(case("match.lin"), "");
    assert_eq!(rows[..2], ["1,46,North,8765.T98.QJT.AKQ", "2,46,East,432.7654.9876.JT"]);
    assert_eq!(
        rows[7..],
        [
            "8,46,West,QJT9.AK3.AK.9432",
            "12,17,West,5432.432.432.432",
            "15,Practice,South,AKQJT98765432...",
            "19,5,South,AK.QJ2.5432.8765",
            "22,6,East,AKQJ.AKQ.AKQ.AKQ"
        ]
    );
    assert_eq!(
        read(case("match.lin"), "--seat dealer"),
        [
            "1,46,North,8765.T98.QJT.AKQ",
            "5,46,North,8765.T98.QJT.AKQ",
            "22,6,East,AKQJ.AKQ.AKQ.AKQ"
        ]
    );
}

#[test]
fn labels_stay_text() {
    let pbn = b"[North \"J\xf6rg\"] [Board \"=\xe9\\\"\x1b\"] [Deal \"N:AKQJT98765432... - - -\"]";
    assert_eq!(read(pbn, ""), [r#"1,"'=é""\u{1b}",North,AKQJT98765432..."#]);
    assert!(
        Scratch::new()
            .pipe(pbn, "bridge bid --format jsonl")
            .ok()
            .starts_with(r#"{"case":1,"board":"=é\"\u001b","seat":"North""#)
    );
}

#[test]
fn every_spelling_of_a_hand() {
    for line in [
        "2S AS 10H KH JH 9H 2H KC QC 7C 4C 3C 5c",
        "♠A ♠2 ♥K ♥J ♥10 ♥9 ♥2 ♣K ♣Q ♣7 ♣5 ♣4 ♣3",
        "A2.KJT92..KQ7543",
        "\"a2.kj1092.-.kq7543\",,",
        "SA2HKJT92DCKQ7543",
        "♠A2 ♥KJ1092 ♦- ♣KQ7543",
        "♠\u{fe0f} A 2  ♡ K J 10 9 2  ♢ —  ♧ K Q 7 5 4 3",
        "S: A2, H: KJT92, C: KQ7543",
        "['SA', 'S2', 'HK', 'HJ', 'HT', 'H9', 'H2', 'CK', 'CQ', 'C7', 'C5', 'C4', 'C3']",
    ] {
        assert_eq!(
            read(format!("{line}\n{line}"), ""),
            ["1,,,A2.KJT92..KQ7543", "2,,,A2.KJT92..KQ7543"],
            "{line}"
        );
    }
}

#[test]
fn mjai_with_red_fives() {
    let scratch = Scratch::new();
    let rows = scratch
        .pipe(
            "1m 5mr 5pr E S W N P F C 9s 9s 5sr\nN\n[\"P\",\"p\"]",
            "mahjong shanten --format csv",
        )
        .ok();
    assert_eq!(
        rows.lines().map(|row| row.split(',').nth(1).unwrap()).collect::<Vec<_>>(),
        ["hand", "10m0p099s1234567z", "4z", "55z"]
    );
    let names = [
        ("EH", "E"),
        ("SH", "s"),
        ("WH", "W"),
        ("NH", "n"),
        ("wH", "P"),
        ("gH", "F"),
        ("rH", "C"),
        ("N", "m"),
        ("B", "p"),
        ("5S", "5sr"),
    ];
    let walls = names
        .iter()
        .fold(case("mahjong-rare.txt"), |walls, (contest, mjai)| walls.replace(contest, mjai));
    assert_eq!(scratch.pipe(&walls, "mahjong play").ok(), case("mahjong-rare.expected"));
    scratch.pipe(&walls, "mahjong play --input-format contest").ends(1, "unknown tile");
}

#[test]
fn what_we_write_reads_back() {
    let scratch = Scratch::new();
    let deals = |format| {
        read(scratch.run(&format!("bridge gen -n 700 --seed 1 --deals --format {format}")).ok(), "")
    };
    let (pbn, dotted) = (deals("pbn"), deals("dotted"));
    assert!(pbn.len() == 2800 && pbn[2799].starts_with("2800,700,West,") && pbn == deals("lin"));
    assert!(
        pbn.iter()
            .zip(&dotted)
            .all(|(pbn, dotted)| pbn.split(',').skip(2).eq(dotted.split(',').skip(2)))
    );

    for (command, text) in [
        ("bridge bid", case("import.pbn").replace("Final A", "a,b")),
        ("mahjong shanten --useful", "11m\n1112345678999m".to_owned()),
    ] {
        let csv = scratch.pipe(&text, &format!("{command} --format csv")).ok();
        let answers = |text: &str| {
            scratch
                .pipe(text, command)
                .ok()
                .lines()
                .map(|row| row.split_once(':').unwrap().1.to_owned())
                .collect::<Vec<_>>()
        };
        assert_eq!(answers(&csv), answers(&text));
        assert_eq!(answers(&csv.replace(',', ";")), answers(&text));
    }
}

#[test]
fn a_spreadsheet_error_is_no_comment() {
    assert_eq!(
        read("case,hand\n#N/A,AKQJT98765432...\n# a remark\n", ""),
        ["1,,,AKQJT98765432..."]
    );
    Scratch::new()
        .pipe("AKQJT98765432...\n#REF!\n", "bridge bid")
        .ends(1, "2:1: unknown card: `#REF!`");
    Scratch::new()
        .pipe("case,hand\n1,\n", "bridge bid")
        .ends(1, "2:1: this row has nothing in the column of the hand");
}

#[test]
fn no_case_is_dropped_in_silence() {
    let spades = "AKQJT98765432...";
    for header in ["id,hand", "#,hand"] {
        assert_eq!(
            read(format!("{header}\n#1,{spades}\n# 2,{spades}\n#3,{spades}\n# a, remark\n"), "")
                .len(),
            3
        );
    }
    let (pbn, lin) = (format!("[Deal \"N:{spades} - - -\"]\n"), "md|1SAKQJT98765432HDC,,,|mb|p|\n");
    assert_eq!(read(lin.replace("p|", "p").repeat(3), "").len(), 3);
    for text in [
        format!("{pbn}{lin}"),
        format!("{lin}{pbn}"),
        format!("{pbn}{}", &pbn[1..]),
        format!("{pbn}{spades}\n"),
        format!("{lin}{spades}\n"),
    ] {
        Scratch::new().pipe(text, "bridge bid").ends(1, "2:1: these cards are not part of a deal");
    }
    for nearly in ["A2.KBT92.3.KD743", "SAKxx HKxx DQxx Cxxx", "A2 KJT92 3 KQ74", "5432 5432 432 3"]
    {
        assert_eq!(
            Scratch::new()
                .pipe(format!("{nearly}\n{spades}\n"), "bridge bid")
                .ends(1, "<stdin>:1:"),
            ""
        );
    }
    Scratch::new()
        .pipe("1n 2n 3n wh wh", "mahjong shanten")
        .ends(1, "1:10: West (WH) and white (wH) can't be told apart");
}

#[test]
fn compressed_and_utf16_files_and_pipes() {
    let scratch = Scratch::new();
    let text = scratch.run("bridge gen -n 30000 --seed 1").ok();
    let expected = scratch.pipe(&text, "bridge bid").ok();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let (front, back) = text.as_bytes().split_at(1000);
    let zstd = |bytes| zstd::encode_all(bytes, 1).unwrap();
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(30).and_then(|()| long.write_all(text.as_bytes())).unwrap();
    let long_window = long.finish().unwrap();
    for bytes in [
        [gzip(front), gzip(back)].concat(),
        [gzip(front), vec![0; 700], gzip(back), vec![0; 40_000]].concat(),
        [zstd(front), zstd(back)].concat(),
        long_window,
        utf16(u16::to_le_bytes),
        gzip(&utf16(u16::to_be_bytes)),
    ] {
        assert!(scratch.write("hands", &bytes).run("bridge bid hands").ok() == expected);
        assert!(scratch.pipe(&bytes, "bridge bid").ok() == expected);
    }
    for (bytes, name) in [(gzip(text.as_bytes()), "gzip"), (zstd(text.as_bytes()), "zstd")] {
        for len in [5, bytes.len() / 2, bytes.len() - 1] {
            scratch
                .write("cut", &bytes[..len])
                .run("bridge stats cut --skip-invalid")
                .ends(1, &format!("cut: the {name} data is cut off"));
        }
    }
    assert!(scratch.pipe(gzip(b"11m\n"), "mahjong stats").ok().starts_with("Mahjong: 1 hand\n"));
}

#[test]
fn bad_boards_say_what_and_where() {
    let spades = "AKQJT98765432...";
    for (text, flags, message) in [
        (format!("[Event \"x\"]\n[Deal \"N:{spades} - {spades} -\"]"), "", "2:29: repeated card"),
        (format!("[Deal \"N:{spades} - -\"]"), "", "1:8: a deal has four hands"),
        (format!("[Deal \"{spades} - - -\"]"), "", "1:8: a deal starts with the seat"),
        (
            format!("[Deal \"N:AK... .{} - -\"]", &spades[..15]),
            "",
            "1:10: too few cards (2, not 13)",
        ),
        ("[Deal \"#\"]".to_owned(), "", "1:8: `#` repeats the deal before it"),
        ("[Deal \"N:AK".to_owned(), "", "1:1: this tag is cut off"),
        ("[Event \"x\"]\n {\n[Deal \"?\"]".to_owned(), "", "2:2: this comment never closes"),
        ("[Event \"x\"]\n[Deal \"?\"]\n".to_owned(), "", "no case was found"),
        (format!("[Deal \"N:{spades} - - -\"]"), "--seat dealer", "does not say who deals"),
        ("pn|é|md|1SAX,,,|".to_owned(), "", "1:10: unknown card: `SAX`"),
        ("https://example.org/?x=1\n".to_owned(), "", "this URL holds no deal"),
        (format!("{spades}\n"), "--seat north", "one hand, not a deal"),
        (format!("{spades}\n"), "--input-format cards", "not in the notation that was named"),
        (format!("{spades}\n"), "--input-format pbn", "not part of a deal"),
    ] {
        Scratch::new().pipe(text, &format!("bridge bid {flags}")).ends(1, message);
    }
    let rows = Scratch::new()
        .pipe(format!("[Deal \"N:x\"]\n[Deal \"N:- {spades} - -\"]"), "bridge bid --skip-invalid")
        .ends(0, "skipped 1 invalid case");
    assert_eq!(rows, "Hand #6: 4 Spades\n");
}

#[test]
fn the_limit_is_on_a_board_not_on_a_line_of_lin() {
    let scratch = Scratch::new();
    let line =
        scratch.run("bridge gen -n 30000 --seed 1 --deals --format lin").ok().replace('\n', "");
    assert!(
        scratch
            .write("long", &line)
            .run("bridge stats long")
            .ok()
            .starts_with("Bridge: 120,000 hands")
    );
    scratch
        .pipe(format!("{line}md|1SX|"), "bridge stats")
        .ends(1, &format!("<stdin>:1:{}: unknown card", line.len() + 5));
}
