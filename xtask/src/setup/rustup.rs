//! Parts of the Rust toolchain. Each is looked for first, so a toolchain without rustup works if it has them.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn target(sh: &Shell, target: &str) -> Result<()> {
    if sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {target}").read()?) {
        return Ok(());
    }
    cmd!(sh, "rustup target add {target}").run().with_context(|| format!("Rust's {target} target is needed"))
}

pub fn component(sh: &Shell, component: &str, cargo_command: &str) -> Result<()> {
    if cmd!(sh, "cargo {cargo_command} --version").ignore_stderr().read().is_ok() {
        return Ok(());
    }
    cmd!(sh, "rustup component add {component}").run().with_context(|| format!("{component} is needed"))
}
