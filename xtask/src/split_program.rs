//! Builds the page and the engine's worker, each in two files: what showing a feed takes, and what is loaded on demand.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::project::{self, WASM_TARGET};
use crate::setup::tools;
use crate::site;

/// What Rust may use by default. The split-off file does not say so itself.
const FEATURES: [&str; 6] = [
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

/// Always both, or the engine would be compiled once for each.
pub const PACKAGES: [&str; 4] = ["--package", "ori-page", "--package", "ori-worker"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Program {
    Page,
    Worker,
}

/// Each into the folder of its name in `site`. Only a release is optimised.
pub fn build(sh: &Shell, site: &Path, is_release: bool) -> Result<()> {
    let profile = site::profile(is_release);
    cmd!(sh, "cargo build {PACKAGES...} --bins --profile {profile} --target {WASM_TARGET}").run()?;
    [Program::Page, Program::Worker].into_iter().try_for_each(|program| split(sh, program, site, is_release))
}

fn split(sh: &Shell, program: Program, site: &Path, is_release: bool) -> Result<()> {
    let (name, optimisation): (_, &[_]) = match program {
        Program::Page => ("page", &["-Oz"]),
        Program::Worker => ("worker", &["-O2", "--one-caller-inline-max-function-size=50"]),
    };
    let (package, folder) = (format!("ori-{name}"), sh.create_dir(site.join(name))?);
    let whole = project::target()?.join(WASM_TARGET).join(site::profile(is_release)).join(format!("{package}.wasm"));

    let (splitter, bindgen) = (tools::wasm_split().ensure(sh)?, tools::wasm_bindgen(sh)?.ensure(sh)?);
    cmd!(sh, "{splitter} {whole} {folder} --out-name {package}").run()?;
    let main = folder.join(format!("{package}.wasm"));
    cmd!(sh, "{bindgen} {main} --out-dir {folder} --target web --no-typescript --keep-lld-exports").run()?;
    sh.remove_path(main)?;
    if program == Program::Worker {
        let loader = format!(r#"import "./{package}-in-firefox.js"; import start from "./{package}.js"; start();"#);
        sh.write_file(folder.join(format!("{package}_loader.js")), loader)?;
    }

    if is_release {
        let wasm_opt = tools::wasm_opt().ensure(sh)?;
        for file in sh.read_dir(folder)?.iter().filter(|file| file.extension().is_some_and(|end| end == "wasm")) {
            cmd!(sh, "{wasm_opt} {file} --output {file} {optimisation...} {FEATURES...}")
                // Functions that are alike then stand together, and compress better.
                .arg("--reorder-functions-by-name")
                .run()?;
        }
    }
    Ok(())
}
