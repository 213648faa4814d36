//! Programs that come from the system's package manager.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use which::which;
use xshell::{Shell, cmd};

/// Debian 12's version; the packages in `tests/` are pinned to run on it.
const OLDEST_NODE: [u32; 2] = [18, 18];

/// A Debian package, and how to tell that what it brings is there.
type Need = (&'static str, fn(&Shell) -> bool);

pub const NODE: &[Need] = &[("nodejs", |_| which("node").is_ok()), ("npm", |_| which("npm").is_ok())];

pub const CHROMIUM: &[Need] = &[("chromium", |_| {
    has_browser("CHROMIUM", &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"])
})];

pub const FIREFOX: &[Need] = &[("firefox-esr", |_| has_browser("FIREFOX", &["firefox-esr", "firefox"]))];

/// Elsewhere it comes with the linker that Rust needs.
pub const CPP_COMPILER: &[Need] = on_linux(&[("g++", |_| which("c++").is_ok())]);

/// Windows and macOS come with a web view.
pub const DESKTOP_BUILD: &[Need] = on_linux(&[
    ("pkg-config", |_| which("pkg-config").is_ok()),
    ("libwebkit2gtk-4.1-dev", |sh| cmd!(sh, "pkg-config --exists webkit2gtk-4.1").quiet().run().is_ok()),
]);

pub const DESKTOP_TESTS: &[Need] = on_linux(&[
    ("webkit2gtk-driver", |_| which("WebKitWebDriver").is_ok()),
    ("xvfb", |_| which("Xvfb").is_ok()),
    ("xdotool", |_| which("xdotool").is_ok()),
    ("dbus", |_| which("dbus-daemon").is_ok()),
]);

const PYTHON_VENV: Need =
    ("python3-venv", |sh| cmd!(sh, "python3 -c 'import ensurepip'").quiet().ignore_stderr().run().is_ok());

pub const SCREENING_BENCHMARK: &[Need] = &[PYTHON_VENV, ("time", |_| which("time").is_ok())];

/// Other people's readers of what the product writes. None starts a service. Elsewhere their tests are ignored.
pub const OUTPUT_READERS: &[Need] = on_linux(&[
    PYTHON_VENV,
    ("sqlite3", |_| which("sqlite3").is_ok()),
    ("python3-feedparser", |sh| has_python_module(sh, "feedparser")),
    ("python3-aiosmtpd", |sh| has_python_module(sh, "aiosmtpd")),
]);

/// The first `python3` on `PATH` may be one that does not see the system's modules.
fn has_python_module(sh: &Shell, name: &str) -> bool {
    cmd!(sh, "/usr/bin/python3 -c").arg(format!("import {name}")).quiet().ignore_stderr().run().is_ok()
}

/// By the same names as in `tests/support/browsers.ts`.
fn has_browser(setting: &str, names: &[&str]) -> bool {
    env::var_os(setting).is_some() || names.iter().any(|name| which(name).is_ok())
}

const fn on_linux(needs: &'static [Need]) -> &'static [Need] {
    if cfg!(target_os = "linux") { needs } else { &[] }
}

pub fn ensure(sh: &Shell, needs: &[&[Need]]) -> Result<()> {
    let missing: Vec<&str> = needs.concat().iter().filter(|(_, is_there)| !is_there(sh)).map(|need| need.0).collect();
    if missing.is_empty() { Ok(()) } else { install(sh, &missing) }
}

/// Puts a package's files in a folder without installing it, so that none of its scripts runs.
pub fn unpack(sh: &Shell, package: &str, folder: &Path) -> Result<()> {
    let downloads = sh.create_temp_dir()?;
    let _inside = sh.push_dir(downloads.path());
    let download = || cmd!(sh, "apt-get download {package}").run();
    // The lists of packages may be absent or old.
    download().or_else(|_| install(sh, &[]).and_then(|()| Ok(download()?)))?;
    let archives = sh.read_dir(".")?;
    sh.create_dir(folder)?;
    Ok(cmd!(sh, "dpkg-deb --extract {archives...} {folder}").run()?)
}

fn install(sh: &Shell, packages: &[&str]) -> Result<()> {
    let names = packages.join(" ");
    ensure!(
        which("apt-get").is_ok(),
        "install these with your package manager: {names} (CHROMIUM and FIREFOX may name browsers not on PATH)"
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

pub fn check_node_version(version: &str) -> Result<()> {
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
