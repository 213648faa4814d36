//! What each command does.

mod caveats;
mod copies;
mod demo;
mod lists;
mod record_rows;
mod report;
mod status;
mod sync;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::{Arguments, Command};
use crate::context::Context;
use crate::error::Error;
use crate::output::Destination;

pub async fn run(command: Command, context: &Context) -> Result<(), Error> {
    match command {
        Command::Sync(options) => sync::run(context, &options).await,
        Command::Status(options) => status::run(context, &options).await,
        Command::Retractions(options) => lists::retractions(context, &options).await,
        Command::Export(options) => lists::export(context, &options).await,
        Command::Copies => copies::list(context).await,
        Command::Remove(options) => copies::remove(context, &options).await,
        Command::Serve(options) => crate::serve::run(context, options).await,
        Command::Demo(options) => demo::run(context, &options).await,
        Command::Completions { shell } => completions(context, shell),
    }
}

fn completions(context: &Context, shell: Shell) -> Result<(), Error> {
    // In memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ori-inspector", &mut script);
    Destination::open(context)?.finish_with(String::from_utf8_lossy(&script).trim_end())
}
