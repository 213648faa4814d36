//! `ori-inspector`: the engine on the command line.

mod arguments;
mod clock;
mod commands;
mod context;
mod error;
mod feed;
mod input;
mod interrupt;
mod logging;
mod output;
mod reader;
mod serve;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use serde_json::json;

use crate::arguments::{Arguments, Command, Format, General};
use crate::commands::Ending;
use crate::context::Context;
use crate::output::{print_json, tell};

/// A sync frees on one thread what it made on another, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The job could not be done.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    if reader::is_child() {
        return reader::run_child();
    }
    let Arguments { command, mut general } = Arguments::try_parse().unwrap_or_else(|error| refuse_usage(&error));
    // A backup has one form, whatever its name.
    if matches!(command, Command::Backup { .. }) {
        general.format.get_or_insert(Format::Text);
    }
    if let Some(message) = misplaced_organisation(&command, &general) {
        refuse_usage(&Arguments::command().error(ErrorKind::ArgumentConflict, message));
    }
    if matches!(&command, Command::Watch(options) if !options.once) && general.output.is_some() {
        refuse_usage(
            &Arguments::command().error(ErrorKind::ArgumentConflict, "`watch` takes --output only with --once"),
        );
    }
    if let Some(extension) = general.unknown_extension() {
        let message = format!("'.{extension}' after --output is no known format; choose one with --format");
        refuse_usage(&Arguments::command().error(ErrorKind::InvalidValue, message));
    }
    if general.verbose {
        logging::start();
    }
    output::hush_workbook_panics();
    let usual_format = if matches!(command, Command::Export(_)) { Format::Json } else { Format::Text };
    let context = Context::new(general, usual_format);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.expect("the system lets the program start a thread");
    let outcome = runtime.block_on(async {
        interrupt::listen();
        commands::run(command, &context).await
    });
    match outcome {
        Ok(Ending::Well) => ExitCode::SUCCESS,
        Ok(Ending::Faulty) => ExitCode::FAILURE,
        // Whoever reads the result has seen enough.
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            if context.errors_as_json {
                print_json(&error.to_json(&context));
            }
            if !(context.errors_as_json && io::stdout().is_terminal()) {
                error.lines(&context).iter().for_each(|line| tell(line));
            }
            ExitCode::from(FAILED)
        }
    }
}

fn misplaced_organisation(command: &Command, general: &General) -> Option<&'static str> {
    let names_one = |word: &str| ["--organisation", "--organization"].contains(&word.split('=').next().unwrap_or(word));
    // Of a general option on both sides of the command, clap keeps only what comes after it.
    let given = std::env::args_os().filter(|word| word.to_str().is_some_and(names_one)).count();
    match given {
        0 | 1 => None,
        _ if !command.takes_several_organisations() => {
            Some("only `retractions` and `trace` take --organisation more than once")
        }
        _ => (given > general.organisation.len()).then_some("put every --organisation after the command"),
    }
}

/// A script that asked for JSON gets JSON, also for a mistake in its arguments.
fn refuse_usage(error: &clap::Error) -> ! {
    let words: Vec<_> = std::env::args_os().collect();
    let wants_json =
        words.iter().any(|word| word == "--format=json") || words.windows(2).any(|pair| pair == ["--format", "json"]);
    if wants_json && error.use_stderr() {
        let text = error.to_string();
        let first_paragraph = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
        let message = first_paragraph.map(str::trim).collect::<Vec<_>>().join(" ");
        print_json(&json!({ "error": { "code": "usage", "message": message } }));
    }
    error.exit()
}
