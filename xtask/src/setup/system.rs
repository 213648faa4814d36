//! Programs that come from the system's package manager.

use std::env;

use anyhow::{Context, Result, bail, ensure};
use which::which;
use xshell::{Shell, cmd};

/// Debian 12's version; the packages in `tests/` are pinned to run on it.
const OLDEST_NODE: [u32; 2] = [18, 18];

/// The same list as in `tests/support/chromium.ts`.
const CHROMIUM_NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

pub fn node_and_chromium(sh: &Shell) -> Result<()> {
    let has_chromium = env::var_os("CHROMIUM").is_some() || CHROMIUM_NAMES.iter().any(|name| which(name).is_ok());
    let packages = [("nodejs", which("node").is_ok()), ("npm", which("npm").is_ok()), ("chromium", has_chromium)];
    let missing: Vec<&str> = packages.into_iter().filter_map(|(name, present)| (!present).then_some(name)).collect();
    if !missing.is_empty() {
        install(sh, &missing)?;
    }
    check_node_version(&cmd!(sh, "node --version").read()?)
}

fn install(sh: &Shell, packages: &[&str]) -> Result<()> {
    let names = packages.join(" ");
    ensure!(
        which("apt-get").is_ok(),
        "install these with your package manager: {names} (CHROMIUM may name a browser that is not on PATH)"
    );
    let as_root: &[&str] = if cmd!(sh, "id -u").read()? == "0" {
        &[]
    } else if cmd!(sh, "sudo -n true").ignore_stderr().read().is_ok() {
        &["sudo", "-n"]
    } else {
        bail!("system packages are missing. Run:\n\n    sudo apt-get update && sudo apt-get install {names}\n");
    };
    let apt = || cmd!(sh, "env {as_root...} env DEBIAN_FRONTEND=noninteractive apt-get");
    apt().arg("update").run()?;
    Ok(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages).run()?)
}

fn check_node_version(version: &str) -> Result<()> {
    let numbers: Result<Vec<u32>, _> = version.trim_start_matches('v').split('.').take(2).map(str::parse).collect();
    let numbers = numbers.with_context(|| format!("`node --version` printed {version:?}"))?;
    let [major, minor] = OLDEST_NODE;
    ensure!(numbers[..] >= OLDEST_NODE[..], "the tests need Node {major}.{minor} or later, and PATH has {version}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_node_is_refused() {
        for (version, accepted) in [("v9.99.0", false), ("v18.17.1", false), ("v18.19.0", true), ("v20.0.0", true)] {
            assert_eq!(check_node_version(version).is_ok(), accepted, "{version}");
        }
    }
}
