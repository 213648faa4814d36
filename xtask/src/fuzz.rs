//! Runs the targets in `fuzz/` with cargo-fuzz.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{system, tools};

#[derive(clap::Args)]
pub struct Options {
    /// All of them, if none is named
    targets: Vec<String>,
    /// For each target
    #[arg(long, default_value_t = 300)]
    seconds: u32,
}

/// Stops at the first input that breaks something, which is then in `fuzz/artifacts/`.
pub fn run(sh: &Shell, Options { mut targets, seconds }: Options) -> Result<()> {
    system::ensure(sh, &[system::CPP_COMPILER])?;
    let (fuzz, seconds) = (tools::cargo_fuzz().ensure(sh)?, seconds.to_string());
    cmd!(sh, "cargo run --package ori-fuzz --example seeds").run()?;
    if targets.is_empty() {
        targets = cmd!(sh, "{fuzz} list").read()?.lines().map(str::to_owned).collect();
    }
    for target in targets {
        // A sanitiser needs nightly Rust, and our code has no `unsafe`.
        cmd!(sh, "{fuzz} run --sanitizer none --codegen-units 16 {target} -- -max_total_time={seconds} -timeout=10")
            .run()?;
    }
    Ok(())
}
