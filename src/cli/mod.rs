//! The command line: one file to a command.

mod certify;
mod check;
mod claims;
mod completions;
mod explain;
mod graph;
mod impact;
mod init;
mod lean;
mod output;
mod prove;
mod renumber;
mod site;
mod verify;
mod why;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Whether the command found nothing wrong (exit 0) or something (exit 1). An error is exit 2.
type Outcome = anyhow::Result<bool>;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check a library, some of its files, or a loose file
    Check(check::Args),
    /// List every arithmetic claim with its verdict
    Claims(claims::Args),
    /// Decide formulas
    Prove(prove::Args),
    /// Write a certificate for every claim that is proved or follows
    Certify(certify::Args),
    /// Replay a certificate with the kernel alone
    Verify(verify::Args),
    /// Draw a flowchart
    Graph(graph::Args),
    /// Write the library as a static site
    Site(site::Args),
    /// List what rests on an item
    Impact(impact::Args),
    /// Show how one item depends on another
    Why(why::Args),
    /// Give steps their right labels and rewrite every reference
    Renumber(renumber::Args),
    /// Describe a rule
    Explain(explain::Args),
    /// Tie items to Lean declarations, or export the arithmetic to Lean
    Lean(lean::Args),
    /// Start a small library
    Init(init::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse_from(prove::with_formulas_marked(std::env::args_os())).command {
        Command::Check(args) => check::run(args),
        Command::Claims(args) => claims::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Certify(args) => certify::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Graph(args) => graph::run(args),
        Command::Site(args) => site::run(args),
        Command::Impact(args) => impact::run(args),
        Command::Why(args) => why::run(args),
        Command::Renumber(args) => renumber::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Lean(args) => lean::run(args),
        Command::Init(args) => init::run(args),
        Command::Completions(args) => completions::run(args),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
