//! Every check and test, cheapest first.

use std::time::Instant;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::programs::{self, native_packages};
use crate::project::{BROWSER_PACKAGES, WASM_TARGET};
use crate::setup::{readers, rustup, system};
use crate::{licences, npm, site};

type Step = (&'static str, fn(&Shell) -> Result<()>);

const STEPS: [Step; 10] = [
    ("set-up", set_up),
    ("rustfmt", |sh| Ok(cmd!(sh, "cargo fmt --all --check").run()?)),
    ("licences", licences::check),
    ("ESLint", |sh| npm::run_script(sh, "lint", &[])),
    ("tsc", |sh| npm::run_script(sh, "typecheck", &[])),
    ("clippy, wasm", |sh| clippy(sh, wasm_packages())),
    // Before the native steps, since the desktop app embeds it.
    ("site", |sh| site::build(sh, site::Options::RELEASE)),
    ("clippy, native", |sh| clippy(sh, native_packages())),
    ("cargo test", |sh| Ok(cmd!(sh, "cargo test").args(native_packages()).run()?)),
    ("browser tests", |sh| browser_tests(sh, site::Options::RELEASE, &[])),
];

/// Stops at the first step that fails.
pub fn run_all(sh: &Shell) -> Result<()> {
    let mut times = String::new();
    let outcome = STEPS.into_iter().try_for_each(|(name, step)| {
        eprintln!("\n== {name}");
        let start = Instant::now();
        let outcome = step(sh).with_context(|| format!("{name} failed"));
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        times += &format!("{name:<16}{:>7.1} s  {verdict}\n", start.elapsed().as_secs_f64());
        outcome
    });
    print!("\n{times}");
    outcome
}

/// Runs against the site that is in `dist/`.
pub fn browser_tests(sh: &Shell, build: site::Options, arguments: &[String]) -> Result<()> {
    programs::build_native(sh)?;
    programs::build_store_suite(sh, build)?;
    npm::run_script(sh, "test", arguments)
}

pub fn set_up(sh: &Shell) -> Result<()> {
    rustup::component(sh, "rustfmt", "fmt")?;
    rustup::component(sh, "clippy", "clippy")?;
    rustup::target(sh, WASM_TARGET)?;
    use system::{CHROMIUM, CPP_COMPILER, DESKTOP_BUILD, DESKTOP_TESTS, FIREFOX, NODE};
    system::ensure(sh, &[NODE, CHROMIUM, FIREFOX, CPP_COMPILER, DESKTOP_BUILD, DESKTOP_TESTS])?;
    readers::ensure(sh)?;
    npm::install(sh)
}

fn clippy(sh: &Shell, packages: Vec<&str>) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy {packages...} --all-targets -- --deny warnings").run()?)
}

/// Clippy also checks the workspace's crates that these use.
fn wasm_packages() -> Vec<&'static str> {
    BROWSER_PACKAGES.into_iter().flat_map(|name| ["--package", name]).chain(["--target", WASM_TARGET]).collect()
}
