//! What each command does.

mod backup;
mod case;
mod caveats;
mod chain;
mod check;
mod compare;
mod copies;
mod database;
mod demo;
mod lists;
mod organisations;
mod record_rows;
mod report;
mod rules;
mod screen;
mod status;
mod sync;
mod trace;
mod verify;
mod watch;

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

pub use self::case::CaseError;
pub use self::watch::WatchError;
use crate::arguments::{Arguments, Command, Format};
use crate::context::Context;
use crate::error::Error;
use crate::feed::Cache;
use crate::output::Destination;

/// How a job that was done has ended.
pub enum Ending {
    Well,
    Faulty,
}

impl Ending {
    /// A verdict stands, however little of it was read.
    fn after(written: Result<(), Error>, is_faulty: bool) -> Result<Self, Error> {
        match written {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(if is_faulty { Self::Faulty } else { Self::Well }),
        }
    }
}

pub async fn run(command: Command, context: &Context) -> Result<Ending, Error> {
    if !context.format.suits(&command) {
        let suitable = Format::value_variants().iter().filter(|format| format.suits(&command));
        let names = suitable.filter_map(|format| Some(format.to_possible_value()?.get_name().to_owned()));
        return Err(Error::WrongFormat(names.collect()));
    }
    if !matches!(
        command,
        Command::Serve(_) | Command::Demo(_) | Command::Completions { .. } | Command::Verify(_) | Command::Rules { .. }
    ) {
        Cache::erase_leftovers(context).await;
    }
    let done = match command {
        Command::Check(options) => return check::run(context, &options).await,
        Command::Trace(options) => return trace::run(context, &options).await,
        Command::Verify(options) => return verify::run(context, &options),
        Command::Compare(options) => return compare::run(context, &options).await,
        Command::Screen(options) => return screen::run(context, &options).await,
        Command::Case(options) => return case::run(context, &options).await,
        Command::Watch(options) => return Box::pin(watch::run(context, &options)).await,
        Command::Locate(options) => trace::locate(context, &options).await,
        Command::Chain { address } => chain::run(context, &address).await,
        Command::Sync(options) => sync::run(context, &options).await,
        Command::Status(options) => status::run(context, &options).await,
        Command::Retractions(options) => lists::retractions(context, &options).await,
        Command::Export(options) if context.format == Format::Sqlite => database::export(context, &options.list).await,
        Command::Export(options) => lists::export(context, &options).await,
        Command::Rules { id } => rules::run(context, id.as_deref()),
        Command::Copies => copies::list(context).await,
        Command::Backup { copy } => backup::write(context, &copy).await,
        Command::Restore(options) => backup::restore(context, &options).await,
        Command::Remove(options) => copies::remove(context, &options).await,
        Command::Serve(options) => crate::serve::run(context, options).await,
        Command::Demo(options) => demo::run(context, &options).await,
        Command::Completions { shell } => completions(context, shell),
    };
    done.map(|()| Ending::Well)
}

fn completions(context: &Context, shell: Shell) -> Result<(), Error> {
    // In memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ori-inspector", &mut script);
    Destination::open(context)?.finish_with(String::from_utf8_lossy(&script).trim_end())
}
