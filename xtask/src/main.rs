//! The project's chores: `cargo xtask --help`.

mod bench;
mod checks;
mod dist;
mod finish_site;
mod fuzz;
mod licences;
mod npm;
mod programs;
mod project;
mod run;
mod setup;
mod site;
mod split_program;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Builds, serves, tests and measures ORI Inspector. Each command installs what it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Build the site and serve it on loopback, with the relay
    Run {
        /// Build the site as it is shipped: smaller and faster, and much slower to build
        #[arg(long)]
        release: bool,
        /// Passed to `ori-inspector serve`, such as `--port 0`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the site into dist/
    Site(site::Options),
    /// Run every check and test
    Test,
    /// Build the site and run only the tests in tests/: the site in Chromium and Firefox, and the desktop app
    BrowserTest {
        #[command(flatten)]
        build: site::Options,
        /// Passed to `playwright test`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build what is released: the static site, the command line and the desktop app
    Dist,
    /// Run the benchmarks, each beside its baseline
    Bench(bench::Options),
    /// Fuzz the parsers
    Fuzz(fuzz::Options),
    /// Trunk's build hook
    #[command(hide = true)]
    SplitPrograms {
        #[arg(env = "TRUNK_STAGING_DIR")]
        folder: PathBuf,
        #[arg(env = "TRUNK_PROFILE")]
        profile: String,
    },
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
        Command::Run { release, arguments } => {
            run::build_and_serve(&sh, if release { site::Options::RELEASE } else { site::Options::QUICK }, &arguments)
        }
        Command::Site(build) => site::build_to_serve(&sh, build),
        Command::Test => checks::run_all(&sh),
        Command::BrowserTest { build, arguments } => {
            checks::set_up(&sh)?;
            site::build(&sh, build)?;
            checks::browser_tests(&sh, build, &arguments)
        }
        Command::Dist => dist::build(&sh),
        Command::Bench(options) => bench::run(&sh, options),
        Command::Fuzz(options) => fuzz::run(&sh, options),
        Command::SplitPrograms { folder, profile } => split_program::build(&sh, &folder, profile == "release"),
        Command::FinishSite { folder } => finish_site::finish(&sh, &folder),
    }
}
