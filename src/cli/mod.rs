//! The commands. Only this folder touches files or the terminal.

mod ask;
mod check;
mod console;
mod crib;
mod explain;
mod folder;
mod input;
mod interrupt;
mod job;
mod lone_file;
mod new;
mod odds;
mod options;
mod readings;
mod record;
mod rules;
mod run;
mod schema;
mod solve;
mod source;
mod swap;
mod watch;
mod zine;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::problem::{Result, Severity};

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
    Run(run::Run),
    New(new::New),
    Check(check::Check),
    Rules(rules::Rules),
    Explain(explain::Explain),
    Ask(ask::Ask),
    Odds(odds::Odds),
    Solve(solve::Solve),
    Readings(readings::Readings),
    Crib(crib::Crib),
    Zine(zine::Zine),
    Schema(schema::Schema),
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  spellodds completions bash > spellodds.bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The exit status, gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Failed,
    BadInput,
    MissedGoal,
    Done,
}

impl Status {
    /// Tells the user of any error.
    fn of(result: Result<Self>) -> Self {
        result.unwrap_or_else(|problem| {
            console::tell(&problem);
            if problem.severity() == Severity::Failure { Self::Failed } else { Self::BadInput }
        })
    }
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
        Command::Odds(command) => done(command.run()),
        Command::Solve(command) => done(command.run()),
        Command::Readings(command) => done(command.run()),
        Command::Crib(command) => done(command.run()),
        Command::Zine(command) => command.run(),
        Command::Schema(command) => done(command.run()),
        Command::Completions { shell } => done(completions(shell)),
    });
    ExitCode::from(match status {
        Status::Done => 0,
        Status::Failed => 1,
        Status::BadInput => 2,
        Status::MissedGoal => 3,
    })
}
