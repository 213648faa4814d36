//! The npm package in `tests/`.

use std::env;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::project;

/// Installs the locked packages, unless they were installed from this very lock file.
pub fn install(sh: &Shell) -> Result<()> {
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
    // The scripts start programs from Cargo's target folder, which a user may have moved.
    let xtask = env::current_exe()?;
    let target = xtask.ancestors().nth(2).expect("xtask runs from <target>/<profile>/");
    Ok(cmd!(sh, "npm run --silent {script} -- {arguments...}").env("CARGO_TARGET_DIR", target).run()?)
}
