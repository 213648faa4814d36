//! Builds the programs that the browser tests drive.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::project::{self, BROWSER_PACKAGES, WASM_TARGET};
use crate::setup::tools;
use crate::site;
use crate::split_program::PACKAGES;

/// Selects every package that is not for the browser. Always the same selection, or their dependencies would be
/// compiled again with other features.
pub fn native_packages() -> Vec<&'static str> {
    BROWSER_PACKAGES.into_iter().flat_map(|name| ["--exclude", name]).chain(["--workspace", "--all-features"]).collect()
}

/// The desktop app embeds `dist/`, so the site is built first.
pub fn build_native(sh: &Shell) -> Result<()> {
    let packages = native_packages();
    Ok(cmd!(sh, "cargo build {packages...} --all-targets").run()?)
}

/// The worker that runs the engine's store suite on IndexedDB, in `<target>/store-suite/`.
pub fn build_store_suite(sh: &Shell, build: site::Options) -> Result<()> {
    let (target, bindgen) = (project::target()?, tools::wasm_bindgen(sh)?.ensure(sh)?);
    let profile = site::profile(!build.quick);
    cmd!(sh, "cargo build {PACKAGES...} --example store_suite --profile {profile} --target {WASM_TARGET}").run()?;
    let wasm = target.join(WASM_TARGET).join(profile).join("examples/store_suite.wasm");
    let folder = target.join("store-suite");
    cmd!(sh, "{bindgen} {wasm} --target no-modules --no-typescript --out-dir {folder}").run()?;
    sh.copy_file("public/ori-worker-blob-reader.js", &folder)?;
    sh.write_file(folder.join("index.html"), "<!doctype html><title>Store suite</title>")?;
    Ok(sh.write_file(
        folder.join("loader.js"),
        r#"importScripts("store_suite.js"); wasm_bindgen({ module_or_path: "store_suite_bg.wasm" });"#,
    )?)
}
