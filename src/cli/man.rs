use anyhow::Result;
use clap::{Arg, Command};
use clap_mangen::Man;

use super::{
    destination::Destination,
    host::{CommandOutput, Host},
};

/// Print the manual page, which describes every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill man | man -l -")]
pub struct Args {}

impl Args {
    pub fn run(&self, host: &Host<'_>, root: Command) -> Result<CommandOutput> {
        let mut root = root.disable_help_subcommand(true);
        root.build();
        let man = Man::new(root.clone());
        let mut page = Vec::new();
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        page.extend(sections(&root)?.bytes());
        for command in leaves(&root) {
            let is_shared =
                |arg: &Arg| root.get_arguments().any(|shared| shared.get_id() == arg.get_id());
            let command =
                &command.clone().mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
            // Each command's own sections go one level down.
            let name = command.get_bin_name().unwrap_or_default().to_uppercase();
            page.extend(
                format!(".SH \"{name}\"{}", sections(command)?.replace("\n.SH ", "\n.SS ")).bytes(),
            );
        }
        Destination::default().text(host, &[], || Ok(String::from_utf8(page)?))
    }
}

fn sections(command: &Command) -> Result<String> {
    let man = Man::new(command.clone());
    let usage = command.clone().render_usage().to_string();
    let mut text =
        format!("\n.SH SYNOPSIS\n{}\n", usage.trim_start_matches("Usage: ").replace('-', "\\-"))
            .into_bytes();
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    man.render_extra_section(&mut text)?;
    Ok(String::from_utf8(text)?.replace(".SH EXTRA", ".SH NOTES"))
}

fn leaves(command: &Command) -> Vec<&Command> {
    if command.has_subcommands() {
        command.get_subcommands().flat_map(leaves).collect()
    } else {
        vec![command]
    }
}
