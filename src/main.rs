//! The `handmill` command.

fn main() -> std::process::ExitCode {
    handmill::cli::main(std::env::args_os()).into()
}
