//! The npm package in `tests/`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::project;
use crate::setup::system;

/// Installs the locked packages, unless they were installed from this very lock file.
pub fn install(sh: &Shell) -> Result<()> {
    system::check_node_version(&cmd!(sh, "node --version").read()?)?;
    let _tests = sh.push_dir(project::tests());
    let stamp = "node_modules/.installed-from.json";
    let lock = sh.read_file("package-lock.json")?;
    if !sh.read_file(stamp).is_ok_and(|installed| installed == lock) {
        cmd!(sh, "npm ci --no-audit --no-fund").run()?;
        sh.write_file(stamp, lock)?;
    }
    Ok(())
}

pub fn run_script(sh: &Shell, script: &str, arguments: &[String]) -> Result<()> {
    let _tests = sh.push_dir(project::tests());
    Ok(cmd!(sh, "npm run --silent {script} -- {arguments...}").env("CARGO_TARGET_DIR", project::target()?).run()?)
}
