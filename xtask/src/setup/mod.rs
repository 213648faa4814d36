//! Installs what a command needs and the machine lacks. Only Rust is assumed.

pub mod rustup;
mod system;
pub mod tools;

use anyhow::Result;
use xshell::Shell;

use crate::npm;

pub fn browser_tests(sh: &Shell) -> Result<()> {
    system::node_and_chromium(sh)?;
    npm::install(sh)
}
