//! Builds what the benchmarks in `tests/bench/` measure, and runs them.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::setup::system;
use crate::{npm, site};

#[derive(clap::Args)]
pub struct Options {
    /// All of them, if none is named
    benchmarks: Vec<Benchmark>,
    /// How often a short sync is measured; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

/// Each is the script of that name.
#[derive(ValueEnum, Clone, Copy)]
enum Benchmark {
    /// The site's first sync and size, beside a Dexie mirror
    Site,
    /// A million records in the browser
    Million,
    /// Search beside a Dexie mirror, and scrolling through a million rows
    Lists,
    /// The command line's first sync, beside Ajv
    CommandLine,
    /// Five million records on the command line
    Country,
    /// A comparison beside a first sync, and a trace's requests
    Chain,
    /// Screening PDFs beside x-ray, and its false alarms on Debian's documentation
    Screening,
    /// A quiet round of `watch` over 400 feeds
    Watch,
}

/// Goes on after a target is missed.
pub fn run(sh: &Shell, Options { benchmarks, runs }: Options) -> Result<()> {
    let benchmarks = if benchmarks.is_empty() { Benchmark::value_variants() } else { &benchmarks };
    system::ensure(sh, &[system::NODE, system::CHROMIUM])?;
    if benchmarks.iter().any(|benchmark| matches!(benchmark, Benchmark::Screening)) {
        system::ensure(sh, &[system::SCREENING_BENCHMARK])?;
    }
    npm::install(sh)?;
    cmd!(sh, "cargo build --release --package ori-inspector --package ori-demo --features ori-demo/server").run()?;
    if benchmarks.iter().any(|benchmark| matches!(benchmark, Benchmark::Site | Benchmark::Million | Benchmark::Lists)) {
        site::build_to_serve(sh, site::Options::RELEASE)?;
    }
    let names = benchmarks.iter().filter_map(Benchmark::to_possible_value).map(|value| value.get_name().to_owned());
    let fails = |name: &String| {
        println!("\n== {name}");
        npm::run_script(sh, "bench", &[format!("bench/{name}.ts"), format!("--runs={runs}")]).is_err()
    };
    let failed: Vec<String> = names.filter(fails).collect();
    ensure!(failed.is_empty(), "failed, or missed a target: {}", failed.join(", "));
    Ok(())
}
