//! Builds what the benchmarks in `tests/bench/` measure, and runs them.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::system;
use crate::{npm, site};

#[derive(clap::Args)]
pub struct Options {
    /// The size of the feed
    #[arg(long, default_value_t = 100_000)]
    records: u32,
    /// How often each is measured; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

fn build_site_and_demo(sh: &Shell) -> Result<()> {
    system::ensure(sh, &[system::NODE, system::CHROMIUM])?;
    npm::install(sh)?;
    cmd!(sh, "cargo build --release --package ori-demo --features server").run()?;
    site::build(sh, site::Options::RELEASE)
}

pub fn run(sh: &Shell, Options { records, runs }: Options) -> Result<()> {
    build_site_and_demo(sh)?;
    npm::run_script(sh, "bench", &[format!("--records={records}"), format!("--runs={runs}")])
}

pub fn run_lists(sh: &Shell) -> Result<()> {
    build_site_and_demo(sh)?;
    npm::run_script(sh, "bench-lists", &[])
}

pub fn run_chain(sh: &Shell, records: u32) -> Result<()> {
    system::ensure(sh, &[system::NODE])?;
    npm::install(sh)?;
    cmd!(sh, "cargo build --release --package ori-inspector --package ori-demo --features ori-demo/server").run()?;
    npm::run_script(sh, "bench-chain", &[format!("--records={records}")])
}
