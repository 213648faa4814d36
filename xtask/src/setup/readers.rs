//! The programs of others with which tests read the product's output. A test whose program is absent shows as ignored.

use anyhow::Result;
use which::which;
use xshell::{Shell, cmd};

use super::system;
use crate::project;

/// `crates/cli/tests/cli/dossier.rs` names its folder.
const BAGIT_VERSION: &str = "1.9.0";

pub fn ensure(sh: &Shell) -> Result<()> {
    if !cfg!(target_os = "linux") || which("apt-get").is_err() {
        return Ok(());
    }
    system::ensure(sh, &[system::OUTPUT_READERS])?;
    bagit(sh)?;
    promtool(sh)
}

/// Debian 12 has no package of it.
fn bagit(sh: &Shell) -> Result<()> {
    let folder = project::root().join(format!(".tools/bagit-{BAGIT_VERSION}"));
    if !folder.join("bin/bagit.py").is_file() {
        cmd!(sh, "python3 -m venv --clear {folder}").run()?;
        cmd!(sh, "{folder}/bin/python -m pip install --quiet bagit=={BAGIT_VERSION}").run()?;
    }
    Ok(())
}

/// Debian 12 has it only in the package of the Prometheus server, which would be started if it were installed.
fn promtool(sh: &Shell) -> Result<()> {
    let folder = project::root().join(".tools/promtool");
    for package in ["prometheus", "promtool"] {
        if !folder.join("usr/bin/promtool").is_file() {
            system::unpack(sh, package, &folder)?;
        }
    }
    Ok(())
}
