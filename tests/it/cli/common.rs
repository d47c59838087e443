//! What all commands have in common.

use std::io::{BufRead, BufReader, Read, Write};

use super::{Outcome, Scratch};
use crate::case;

fn with_samples() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("hands.txt", case("bridge-sample.txt"))
        .write("walls.txt", case("mahjong-sample.txt"));
    scratch
}

#[test]
fn files_and_standard_input_are_one_sequence() {
    let out =
        with_samples().pipe(case("bridge-sample.txt"), "bridge bid hands.txt - hands.txt").ok();
    assert!(
        out.starts_with(&case("bridge-sample.expected")) && out.ends_with("Hand #9: 1 Clubs\n"),
        "{out}"
    );
    assert_eq!(
        Scratch::new().pipe(case("mahjong-rare.txt"), "mahjong play").ok(),
        case("mahjong-rare.expected")
    );
}

#[test]
fn a_large_file_has_the_same_rows_and_error_as_a_pipe_on_any_threads() {
    let good = case("bridge-every-rule.txt").repeat(400);
    let lines = good.lines().count();
    let text = format!("{good}SA SA\n{good}SA XX\n");
    let scratch = Scratch::new();
    let message = format!(":{}:4: repeated card: `SA`\n", lines + 1);
    let rows = scratch
        .write("big", &text)
        .run("bridge bid big --threads 1")
        .ends(1, &format!("big{message}"));
    assert_eq!(rows.lines().count(), lines);
    assert!(scratch.run("bridge bid big --threads 7").ends(1, &message) == rows);
    assert!(
        scratch.pipe(text, "--threads 3 bridge bid").ends(1, &format!("<stdin>{message}")) == rows
    );
}

#[test]
fn untidy_files_read_as_clean_ones() {
    let scratch = Scratch::new();
    for (command, name) in [("bridge bid", "bridge-every-rule"), ("mahjong play", "mahjong-rare")] {
        let clean = case(&format!("{name}.txt"));
        for untidy in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.trim_end().to_owned(),
            format!("\u{feff}\n{}", clean.replace('\n', " \n\n  ")),
            clean.replace(' ', "\t"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', ";").replace('\n', ";\n;;;\n"),
            clean.replace('\n', " # checked\n"),
        ] {
            assert_eq!(scratch.pipe(untidy, command).ok(), case(&format!("{name}.expected")));
        }
        assert_eq!(scratch.write("empty", "").run(&format!("{command} empty")).ok(), "");
    }
    assert_eq!(
        scratch.pipe(case("bridge-sample.txt").to_lowercase(), "bridge bid").ok(),
        case("bridge-sample.expected")
    );
}

#[test]
fn wrong_files_get_a_line_that_names_the_cause() {
    let scratch = with_samples();
    scratch.write("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x1b[2J");
    std::fs::create_dir(scratch.path("folder")).unwrap();
    for (arguments, message) in [
        ("bridge bid missing", "error: missing: "),
        ("mahjong play folder", "error: folder: this folder has no files"),
        ("bridge bid picture", r"picture:2:1: this is binary data, not text: `\u{1a}`"),
        ("bridge bid picture --skip-invalid", "binary data"),
        ("bridge bid walls.txt", "walls.txt:2:1: unknown card: `1N`; this is a mahjong file"),
        ("mahjong play hands.txt", "hands.txt:1:1: unknown tile: `SA`; this is a bridge file"),
    ] {
        let outcome = scratch.run(arguments);
        assert_eq!(outcome.err.lines().count(), 1, "{}", outcome.err);
        assert_eq!(outcome.ends(1, message), "");
    }
}

#[test]
fn skipped_cases_keep_their_numbers_and_are_counted() {
    let text = case("bridge-sample.txt").replacen("SK SQ", "SK SK", 1) + "SA\n";
    let out =
        Scratch::new().pipe(text, "bridge bid --skip-invalid").ends(0, "skipped 2 invalid cases");
    assert_eq!(out, "Hand #1: 1 Hearts\nHand #3: 1 Clubs\n");
}

#[test]
fn an_endless_line_is_refused_while_it_still_comes() {
    let mut child =
        Scratch::new().command("bridge bid --skip-invalid").current_dir(".").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let megabytes = (0..100).take_while(|_| stdin.write_all(&vec![b'S'; 1 << 20]).is_ok()).count();
    assert!(megabytes < 10);
    Outcome::from(child.wait_with_output().unwrap())
        .ends(1, "<stdin>:1:1: this is longer than the limit");
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let scratch = Scratch::new();
    let mut child = scratch.spawn("bridge bid");
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for (hand, bid) in case("bridge-sample.txt").lines().zip(case("bridge-sample.expected").lines())
    {
        writeln!(stdin, "{hand}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), bid);
    }
    // An error ends the run although standard input stays open.
    writeln!(stdin, "SA").unwrap();
    Outcome::from(child.wait_with_output().unwrap()).ends(1, "<stdin>:4:1: too few cards");
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let scratch = Scratch::new();
    let mut child =
        scratch.write("big", case("bridge-every-rule.txt").repeat(400)).spawn("bridge bid big");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(Outcome::from(child.wait_with_output().unwrap()).ok(), "");
}

#[test]
fn the_extension_picks_the_format_unless_one_is_named() {
    let scratch = with_samples();
    for (name, flag, start) in [
        ("a.csv", "", "case,"),
        ("b.JSONL", "", "{"),
        ("c.out", "", "For"),
        ("d.html", "--format csv", "case,"),
    ] {
        assert_eq!(scratch.run(&format!("mahjong play walls.txt -o {name} {flag}")).ok(), "");
        assert!(scratch.read(name).starts_with(start), "{name}");
    }
    scratch
        .run("bridge bid hands.txt -o bids.json")
        .ends(2, "its formats are text, csv, tsv, jsonl");
}

#[test]
fn the_output_is_replaced_only_on_success_and_never_an_input() {
    let scratch = with_samples();
    scratch.write("out", "precious");
    scratch.run("bridge bid hands.txt missing -o out").ends(1, "missing");
    scratch.run("bridge bid missing -o new").ends(1, "missing");
    assert_eq!((scratch.read("out").as_str(), scratch.files()), ("precious", 3));

    scratch.run("bridge bid hands.txt -o ./hands.txt").ends(2, "is also an input");
    let redirected = std::fs::File::open(scratch.path("hands.txt")).unwrap();
    Outcome::from(scratch.command("bridge bid -o hands.txt").stdin(redirected).output().unwrap())
        .ends(2, "is also an input");
    scratch.run("bridge bid hands.txt -o out").ok();
    assert_eq!(scratch.read("out"), case("bridge-sample.expected"));
}

#[test]
fn the_environment_caps_the_vector_level() {
    let scratch = Scratch::new();
    let version = |level| {
        Outcome::from(scratch.command("--version").env("HANDMILL_SIMD", level).output().unwrap())
    };
    for level in handmill::SimdLevel::supported() {
        assert_eq!(
            version(level.name()).ok(),
            format!("handmill {} ({level})\n", env!("CARGO_PKG_VERSION"))
        );
    }
    version("mmx").ends(2, "the levels are scalar, neon, avx2, avx512");
}

#[test]
fn usage_errors_exit_with_2() {
    for arguments in
        ["", "bridge", "bridge bid --threads 0", "bridge bid --format pbn", "completions cmd"]
    {
        Scratch::new().run(arguments).ends(2, "help");
    }
}

#[test]
fn a_built_in_system_is_no_input_file() {
    assert_eq!(Scratch::new().write("sayc", "").run("bridge odds --system sayc -o sayc").ok(), "");
}

#[test]
fn an_extension_that_promises_another_format_is_refused() {
    let scratch = with_samples();
    for (arguments, kind) in [
        ("bridge bid hands.txt -o x.pdf", "pdf"),
        ("bridge stats hands.txt --format csv -o x.XLSX", "xlsx"),
        ("bridge systems sayc -o x.zip", "zip"),
        ("mahjong gen -n 1 --seed 1 -o x.tar.gz", "tar"),
    ] {
        scratch.run(arguments).ends(2, &format!("does not write .{kind} files"));
    }
    assert_eq!(scratch.files(), 2);
}

#[test]
fn gz_and_zst_compress_the_format_before_them_alike_on_any_threads() {
    let scratch = Scratch::new();
    scratch.run("bridge gen -n 100k --seed 1 -o hands").ok();
    let csv = scratch.run("bridge bid hands --format csv").ok();
    let packed = |name: &str| {
        let [one, many] = [1, 16].map(|threads| {
            scratch.run(&format!("bridge bid hands -o {name} --threads {threads}")).ok();
            std::fs::read(scratch.path(name)).unwrap()
        });
        assert!(one == many, "{name}");
        one
    };
    let gzip = packed("bids.csv.gz");
    assert!(std::io::read_to_string(flate2::read::GzDecoder::new(&gzip[..])).unwrap() == csv);
    assert!(zstd::decode_all(&packed("bids.CSV.zst")[..]).unwrap() == csv.as_bytes());
}

#[test]
fn a_folder_that_is_not_there_does_not_become_a_file() {
    let scratch = with_samples();
    for output in ["new/", "new/."] {
        scratch.run(&format!("bridge bid hands.txt -o {output}")).ends(1, "is a directory");
    }
    assert_eq!(scratch.files(), 2);
}

#[test]
fn text_without_a_valid_case_fails_even_when_skipping() {
    let scratch = with_samples();
    for (text, message) in [
        ("# SA SK\n\n#2\n", "every line is a `#` comment"),
        ("SA SK SQ\nSA SK SJ\n", "no valid case"),
        ("case,hand\n", "no case was found"),
        ("[Event \"Results\"]\n", "no case was found"),
        ("[Deal \"N:A... K... Q... J...\"]\n", "no valid case"),
    ] {
        for command in ["bridge bid", "bridge stats"] {
            scratch.pipe(text, &format!("{command} --skip-invalid")).ends(1, message);
        }
        // Beside a file with cases, it is only a note.
        scratch.pipe(text, "bridge bid - hands.txt --skip-invalid").ends(0, "<stdin>");
    }
    scratch.write("empty", "").pipe("# 11m\n", "mahjong shanten - empty").ends(1, "no valid case");
    assert_eq!(scratch.pipe("0\n", "mahjong play").ok(), "");
}

#[test]
fn a_newcomers_slips_get_a_way_forward() {
    let scratch = Scratch::new();
    scratch.write("names.toml", "[define]\nquiet = \"hcp < 12\"\n");
    for (arguments, status, advice) in [
        ("bridge bid KJ85.A42.T93.J74", 1, "a hand goes to standard input"),
        ("mahjong shanten 123m4068p789s1127z", 1, "a hand goes to standard input"),
        ("bridge gen -n 2 --deals -o boards.pdf", 2, "print that from a browser"),
        ("bridge gen -n 2 --system names.toml --where south(opens(1NT))", 2, "has no rules"),
        ("mahjong review logs --keep player", 2, "--keep is for sheets"),
    ] {
        scratch.run(arguments).ends(status, advice);
    }
}
