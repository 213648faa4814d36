//! The licences of the crates that are shipped: whether we may, and their notices.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};
use spdx::{Expression, ParseMode};
use xshell::{Shell, cmd};

use crate::project::{BROWSER_PACKAGES, WASM_TARGET};

pub const NOTICES_FILE: &str = "THIRD-PARTY-NOTICES.txt";
const NATIVE_PACKAGES: [&str; 2] = ["ori-inspector", "ori-inspector-desktop"];
/// Each can be combined with the EUPL, and asks no more than a notice and, for the MPL, that we say where its source is.
const ALLOWED: [&str; 14] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "MIT-0",
    "MPL-2.0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

pub fn check(sh: &Shell) -> Result<()> {
    let metadata = metadata(sh)?;
    let refused = shipped(&metadata)?.into_iter().filter(|package| !package.license.as_deref().is_some_and(is_allowed));
    let refused = Vec::from_iter(refused.map(heading));
    ensure!(refused.is_empty(), "these licences are not on the list in xtask/src/licences.rs:\n{}", refused.join("\n"));
    Ok(())
}

/// Each text once, under the crates that carry it.
pub fn notices(sh: &Shell) -> Result<String> {
    let metadata = metadata(sh)?;
    let mut by_text = BTreeMap::<String, Vec<String>>::new();
    for package in shipped(&metadata)? {
        let mut texts = licence_texts(sh, package)?;
        if texts.is_empty() {
            texts.push(format!("It comes without a licence file. Its authors: {}", package.authors.join(", ")));
        }
        texts.into_iter().for_each(|text| by_text.entry(text).or_default().push(heading(package)));
    }
    let mut notices = "ORI Inspector holds these crates, unchanged. The source of each is on crates.io.\n".to_owned();
    for (text, packages) in by_text {
        writeln!(notices, "\n{}\n{}\n\n{text}", "=".repeat(80), packages.join("\n"))?;
    }
    Ok(notices)
}

fn is_allowed(licence: &str) -> bool {
    let is_listed = |wanted: &spdx::LicenseReq| wanted.license.id().is_some_and(|id| ALLOWED.contains(&id.name));
    Expression::parse_mode(licence, ParseMode::LAX).is_ok_and(|expression| expression.evaluate(is_listed))
}

fn heading(package: &Package) -> String {
    format!("{} {} ({})", package.name, package.version, package.license.as_deref().unwrap_or("no licence"))
}

/// Also those of the fonts, tables and C code in its folders.
fn licence_texts(sh: &Shell, package: &Package) -> Result<Vec<String>> {
    let (mut texts, mut paths) = (BTreeSet::new(), sh.read_dir(package.manifest_path.with_file_name(""))?);
    while let Some(path) = paths.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() {
            paths.extend(sh.read_dir(path)?);
        } else if ["licen", "copying", "copyright", "notice"].iter().any(|start| name.starts_with(start))
            && !name.ends_with(".rs")
        {
            texts.insert(String::from_utf8_lossy(&sh.read_binary_file(path)?).replace('\r', "").trim().to_owned());
        }
    }
    Ok(Vec::from_iter(texts))
}

/// For this system and for the browser.
fn metadata(sh: &Shell) -> Result<Metadata> {
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let options = ["--locked", "--filter-platform", &host, "--filter-platform", WASM_TARGET].map(String::from);
    Ok(MetadataCommand::new().current_dir(sh.current_dir()).other_options(options).exec()?)
}

/// The crates of others that the programs are made of.
fn shipped(metadata: &Metadata) -> Result<Vec<&Package>> {
    let graph = metadata.resolve.as_ref().context("cargo gave no dependencies")?;
    let is_program =
        |package: &&Package| BROWSER_PACKAGES.iter().chain(&NATIVE_PACKAGES).any(|name| package.name.as_str() == *name);
    let mut next = Vec::from_iter(metadata.packages.iter().filter(is_program).map(|package| &package.id));
    let mut reached = BTreeSet::new();
    while let Some(id) = next.pop() {
        if reached.insert(id) {
            let linked =
                graph[id].deps.iter().filter(|dep| dep.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal));
            next.extend(linked.map(|dep| &dep.pkg));
        }
    }
    Ok(reached.into_iter().map(|id| &metadata[id]).filter(|package| package.source.is_some()).collect())
}

#[cfg(test)]
mod tests {
    use super::is_allowed;

    #[test]
    fn one_alternative_will_do_and_every_condition_must() {
        let licences =
            ["MIT/Apache-2.0", "Apache-2.0 OR GPL-2.0-only", "MIT AND GPL-3.0-only", "AGPL-3.0-only", "free"];
        assert_eq!(licences.map(is_allowed), [true, true, false, false, false]);
    }
}
