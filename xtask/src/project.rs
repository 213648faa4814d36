//! Where things are in the checkout.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

pub fn dist() -> PathBuf {
    root().join("dist")
}

pub fn tests() -> PathBuf {
    root().join("tests")
}

/// A shell in the root, wherever the command was typed.
pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    Ok(sh)
}
