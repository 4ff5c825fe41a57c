//! `proofcheck completions`.

use clap::CommandFactory;

use super::{Cli, Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Outcome {
    // Written straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(true)
}
