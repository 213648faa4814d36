//! Where things are in the checkout.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// These run only in a browser.
pub const BROWSER_PACKAGES: [&str; 4] = ["ori-page", "ori-worker", "ori-worker-line", "ori-extra-workers"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

pub fn dist() -> PathBuf {
    root().join("dist")
}

/// Cargo's folder, which a user may have moved.
pub fn target() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).expect("xtask runs from <target>/<profile>/").to_owned())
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
