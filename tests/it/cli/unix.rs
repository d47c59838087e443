//! Devices, named pipes and links.

use std::{
    fs::{self, File},
    io::{Seek, SeekFrom},
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
    process::Command,
};

use super::{Outcome, Scratch};
use crate::case;

#[test]
fn devices_and_named_pipes_are_used_in_place() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.pipe(case("bridge-sample.txt"), "bridge bid /dev/stdin -o /dev/null").ok(),
        ""
    );

    assert!(
        Command::new("mkfifo")
            .args([scratch.path("in"), scratch.path("out")])
            .status()
            .unwrap()
            .success()
    );
    let child = scratch.spawn("bridge bid in -o out");
    let out = File::open(scratch.path("out")).unwrap();
    scratch.write("in", case("bridge-sample.txt"));
    assert_eq!(std::io::read_to_string(out).unwrap(), case("bridge-sample.expected"));
    Outcome::from(child.wait_with_output().unwrap()).ok();
    assert!(fs::metadata(scratch.path("out")).unwrap().file_type().is_fifo());
}

#[test]
fn output_goes_through_a_link() {
    let scratch = Scratch::new();
    scratch.write("real", "old");
    symlink("real", scratch.path("link")).unwrap();
    scratch.pipe(case("bridge-sample.txt"), "bridge bid -o link").ok();
    assert_eq!(scratch.read("real"), case("bridge-sample.expected"));
    scratch.run("bridge bid real -o link").ends(2, "is also an input");
}

#[test]
fn a_dangling_link_gets_its_target_with_the_usual_mode() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("folder")).unwrap();
    symlink("folder/second", scratch.path("first")).unwrap();
    symlink("real", scratch.path("folder/second")).unwrap();
    scratch.pipe(case("bridge-sample.txt"), "bridge bid -o first").ok();
    assert_eq!(scratch.read("folder/real"), case("bridge-sample.expected"));
    let mode = |name| fs::metadata(scratch.path(name)).unwrap().permissions().mode();
    scratch.write("plain", "");
    assert!(scratch.path("first").is_symlink() && mode("folder/real") == mode("plain"));

    symlink("loop", scratch.path("loop")).unwrap();
    scratch.run("bridge odds -o loop").ends(1, "symbolic links");
}

#[test]
fn a_control_character_in_a_name_does_not_reach_the_page() {
    let scratch = Scratch::new();
    scratch.write("a\x1b[2J\x07", case("bridge-sample.txt"));
    let page = scratch.run("bridge stats 'a\x1b[2J\x07' --format html").ok();
    assert!(page.contains(r"a\u{1b}[2J\u{7}") && !page.contains(['\x1b', '\x07']));
}

#[test]
fn output_to_dev_stdout_keeps_what_the_shell_appends_to() {
    let scratch = Scratch::new();
    scratch.write("log", "before\n").write("hands", case("bridge-sample.txt"));
    let log = File::options().append(true).open(scratch.path("log")).unwrap();
    assert!(
        scratch.command("bridge bid hands -o /dev/stdout").stdout(log).status().unwrap().success()
    );
    assert_eq!(scratch.read("log"), format!("before\n{}", case("bridge-sample.expected")));
}

#[test]
fn redirected_input_starts_where_it_was_left() {
    let scratch = Scratch::new();
    let hands = case("bridge-every-rule.txt").repeat(10);
    let mut file =
        File::open(scratch.write("hands", format!("SA SA SA\n{hands}")).path("hands")).unwrap();
    file.seek(SeekFrom::Start(9)).unwrap();
    let out = Outcome::from(scratch.command("bridge bid").stdin(file).output().unwrap()).ok();
    assert_eq!(out.lines().count(), hands.lines().count());
}
