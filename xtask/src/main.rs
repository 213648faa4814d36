//! The project's chores: `cargo xtask --help`.

mod bench;
mod checks;
mod demo;
mod finish_site;
mod npm;
mod project;
mod serve;
mod setup;
mod site;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Builds, serves, tests and measures ORI Inspector. Each command installs what it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Build the site and serve it on loopback
    Run {
        #[command(flatten)]
        build: site::Options,
        #[command(flatten)]
        address: serve::Address,
    },
    /// Build the site into dist/
    Site(site::Options),
    /// Serve dist/ on loopback without building it
    Serve(serve::Address),
    /// Run every check and test
    Test,
    /// Build the site and run only the browser tests
    BrowserTest {
        #[command(flatten)]
        build: site::Options,
        /// Passed to `playwright test`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build what is released: the static site in dist/
    Dist,
    /// Run each benchmark beside its baselines
    Bench(bench::Options),
    /// Trunk's post-build hook
    #[command(hide = true)]
    FinishSite {
        #[arg(env = "TRUNK_STAGING_DIR")]
        folder: PathBuf,
    },
}

fn main() -> Result<()> {
    let sh = project::shell()?;
    match Command::parse() {
        Command::Run { build, address } => {
            site::build(&sh, build)?;
            serve::serve(project::dist(), address)
        }
        Command::Site(build) => site::build(&sh, build),
        Command::Serve(address) => serve::serve(project::dist(), address),
        Command::Test => checks::run_all(&sh),
        Command::BrowserTest { build, arguments } => {
            setup::browser_tests(&sh)?;
            site::build(&sh, build)?;
            checks::browser_tests(&sh, &arguments)
        }
        Command::Dist => site::build(&sh, site::Options::RELEASE),
        Command::Bench(options) => bench::run(&sh, options),
        Command::FinishSite { folder } => finish_site::finish(&sh, &folder),
    }
}
