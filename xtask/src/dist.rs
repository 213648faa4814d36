//! Builds what is released.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::system;
use crate::{npm, project, site};

pub fn build(sh: &Shell) -> Result<()> {
    site::build(sh, site::Options::RELEASE)?;
    system::ensure(sh, &[system::NODE, system::DESKTOP_BUILD])?;
    npm::install(sh)?;
    let tauri = project::tests().join("node_modules/@tauri-apps/cli/tauri.js");
    // Linux's other formats download their tools.
    let bundles = if cfg!(target_os = "linux") { &["--bundles", "deb"][..] } else { &[] };
    cmd!(sh, "node {tauri} build --ci {bundles...}").run()?;
    println!("{}\n{}", project::dist().display(), project::target()?.join("release/bundle").display());
    Ok(())
}
