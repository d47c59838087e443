//! Help, completions and the man page.

use super::Scratch;

/// `command` and all the commands below it, each with its help.
fn helps(command: &str) -> Vec<(String, String)> {
    let help = Scratch::new().run(&format!("{command} --help")).ok();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let below: Vec<_> = names.flat_map(|name| helps(&format!("{command} {name}"))).collect();
    [vec![(command.to_owned(), help)], below].concat()
}

#[test]
fn every_command_has_an_example_and_is_in_the_man_page() {
    let (helps, page) = (helps(""), Scratch::new().run("man").ok());
    assert!(helps.len() >= 20 && page.contains(".TH handmill 1"));
    for (command, help) in helps {
        let (_, example) = help.split_once("\nExample:\n").expect(&command);
        assert!(
            example.contains(&format!("handmill{command} "))
                || example.contains(&format!("handmill{command}\n")),
            "{help}"
        );
        assert!(example.lines().all(|line| line.starts_with("  ")), "{help}");
        let heading = format!(".SH \"HANDMILL{}\"", command.to_uppercase());
        assert_eq!(page.contains(&heading), !help.contains("\nCommands:\n"), "{command}");
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(Scratch::new().run("completions bash").ok().contains("--skip-invalid"));
}
