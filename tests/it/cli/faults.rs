//! What can go wrong around a run. Each fault must end it with a message, leave the old output as
//! it was, and leave nothing else behind.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Command, Stdio},
};

use super::{Outcome, Scratch, notations::gzip};
use crate::case;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("out", "precious");
    scratch
}

#[track_caller]
fn assert_untouched(scratch: &Scratch, inputs: usize) {
    assert_eq!((scratch.read("out").as_str(), scratch.files()), ("precious", inputs + 1));
}

fn limited(scratch: &Scratch, limit: &str, arguments: &str) -> Outcome {
    let script = format!("ulimit {limit} && exec \"$0\" {arguments}");
    Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_handmill")])
        .current_dir(scratch.path(""))
        .output()
        .unwrap()
        .into()
}

#[test]
fn the_disk_fills() {
    let scratch = scratch();
    limited(&scratch, "-f 100", "bridge gen -n 1M --seed 1 -o out")
        .ends(1, "cannot write the output");
    scratch.run("bridge odds -o /dev/full").ends(1, "No space left");
    scratch.run("bridge odds -o missing/out").ends(1, "cannot write missing/out");
    let full = File::options().write(true).open("/dev/full").unwrap();
    Outcome::from(scratch.command("mahjong gen -n 1 --seed 1").stdout(full).output().unwrap())
        .ends(1, "No space left");
    assert_untouched(&scratch, 0);
}

#[test]
fn a_mapped_input_is_truncated() {
    let scratch = scratch();
    scratch.write("big", case("bridge-every-rule.txt").repeat(1500));
    let mut child = scratch.spawn("bridge bid big --threads 2");
    // The run has begun, and can't get far while no one reads its rows.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 1]).unwrap();
    File::create(scratch.path("big")).unwrap();
    Outcome::from(child.wait_with_output().unwrap()).ends(1, "an input file was truncated");
    assert_untouched(&scratch, 1);
}

#[test]
fn a_signal_comes() {
    for (signal, number, message) in [("INT", 2, "interrupted"), ("TERM", 15, "terminated")] {
        let scratch = scratch();
        let mut child = scratch.spawn("bridge bid -o out");
        // More than a pipe holds, so the run has begun when this returns.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(case("bridge-every-rule.txt").repeat(200).as_bytes()).unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.signal(), Outcome::from(output).err),
            (Some(number), format!("error: {message}\n"))
        );
        assert_untouched(&scratch, 0);
    }
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let mut child = Command::new("sh")
        .args(["-c", "trap '' INT; exec \"$0\" bridge stats", env!("CARGO_BIN_EXE_handmill")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // More than a pipe holds, so the run has begun before the signal, and goes on after it.
    let (mut stdin, hands) =
        (child.stdin.take().unwrap(), case("bridge-every-rule.txt").repeat(200));
    stdin.write_all(hands.as_bytes()).unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    stdin.write_all(hands.as_bytes()).unwrap();
    drop(stdin);
    assert!(
        Outcome::from(child.wait_with_output().unwrap()).ok().starts_with("Bridge: 152,000 hands")
    );
}

#[test]
fn endless_cases_are_refused_in_little_memory() {
    let scratch = scratch();
    let endless = |start: &str, line: &str| {
        [gzip(start.as_bytes()), gzip(line.repeat(1 << 20).as_bytes()).repeat(1000)].concat()
    };
    for (bytes, place) in [
        (endless("SA", "S"), "1:1"),
        (endless("[Event \"x\"]\n\n{", "a\n"), "3:1"),
        (endless("md|", "S"), "1:1"),
    ] {
        scratch.write("bomb", bytes);
        limited(&scratch, "-v 262144", "bridge stats bomb --skip-invalid --threads 2 -o out")
            .ends(1, &format!("bomb:{place}: this is longer than the limit of 1 MiB"));
        assert_untouched(&scratch, 1);
    }
}
