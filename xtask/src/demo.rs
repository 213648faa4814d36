//! Builds the demo server for the browser tests and benchmarks.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn build(sh: &Shell, profile: &str) -> Result<()> {
    Ok(cmd!(sh, "cargo build --profile {profile} --package ori-demo --features server --bin ori-demo").run()?)
}
