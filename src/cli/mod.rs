//! A thin shell around `app`: arguments in, terminal and files out. Only this folder touches either.

mod choices;
mod commands;
mod console;
mod input;
mod options;
mod saving;
mod session;
mod show;
mod status;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::commands::{
    advise, ask, check, crib, explain, new, odds, readings, rules, run, schema, solve, tune, worth, zine,
};
use self::status::Status;
use crate::problem::Result;

/// Odds for tabletop magic rules: simulated, exact, and ready to print.
#[derive(Parser)]
#[command(name = "spellodds", bin_name = "spellodds", version, max_term_width = 110, arg_required_else_help = true)]
#[command(after_help = "Example:\n  spellodds new chant crypt.toml\n  spellodds run crypt.toml\n\n\
    Exit status: 0 done, 1 the run failed, 2 bad input, 3 an [[expect]] was missed.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunArgs),
    New(new::NewArgs),
    Check(check::CheckArgs),
    Rules(rules::RulesArgs),
    Explain(explain::ExplainArgs),
    Ask(ask::AskArgs),
    Advise(advise::AdviseArgs),
    Odds(odds::OddsArgs),
    Solve(solve::SolveArgs),
    Readings(readings::ReadingsArgs),
    Worth(worth::WorthArgs),
    Tune(tune::TuneArgs),
    Crib(crib::CribArgs),
    Zine(zine::ZineArgs),
    Schema(schema::SchemaArgs),
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  spellodds completions bash > spellodds.bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "spellodds", &mut script);
    console::print(script)
}

pub fn main() -> ExitCode {
    let done = |result: Result<()>| result.map(|()| Status::Done);
    let status = Status::of(match Arguments::parse().command {
        Command::Run(command) => command.run(),
        Command::Check(command) => Ok(command.run()),
        Command::New(command) => done(command.run()),
        Command::Rules(command) => done(command.run()),
        Command::Explain(command) => done(command.run()),
        Command::Ask(command) => done(command.run()),
        Command::Advise(command) => done(command.run()),
        Command::Tune(command) => command.run(),
        Command::Odds(command) => done(command.run()),
        Command::Solve(command) => done(command.run()),
        Command::Readings(command) => done(command.run()),
        Command::Worth(command) => done(command.run()),
        Command::Crib(command) => done(command.run()),
        Command::Zine(command) => command.run(),
        Command::Schema(command) => done(command.run()),
        Command::Completions { shell } => done(completions(shell)),
    });
    status.exit_code()
}
