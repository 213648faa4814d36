//! The engine's modules stand in layers, and the crates below it know nothing of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each module's layer, from the list in `lib.rs`.
fn layers() -> BTreeMap<String, u32> {
    let (mut layers, mut layer) = (BTreeMap::new(), 0);
    for line in fs::read_to_string(source().join("lib.rs")).unwrap().lines() {
        if let Some(number) = line.strip_prefix("// Layer ") {
            layer = number.parse().unwrap();
        } else if let Some(name) = line.trim_start_matches("pub ").strip_prefix("mod ") {
            layers.insert(name.trim_end_matches(';').to_owned(), layer);
        }
    }
    layers
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The paths in a file of `module` that lead anywhere but down. `depth` is 1 for the module's own `mod.rs`.
fn wrong_paths(layers: &BTreeMap<String, u32>, module: &str, depth: usize, code: &str) -> Vec<String> {
    let mut wrong = Vec::new();
    for (at, _) in code.match_indices("crate::") {
        let rest = &code[at + "crate::".len()..];
        let target = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
        // What the root re-exports is in no layer, and could come from any.
        if target != module && layers.get(target).is_none_or(|layer| *layer >= layers[module]) {
            wrong.push(format!("crate::{}", rest.lines().next().unwrap()));
        }
    }
    let to_root = format!("use {}", "super::".repeat(depth));
    wrong.extend(code.lines().filter(|line| line.starts_with(&to_root)).map(str::to_owned));
    wrong
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let (layers, mut wrong, mut files) = (layers(), Vec::new(), 0);
    for module in layers.keys() {
        for file in files_in(&source().join(module)) {
            let path = file.strip_prefix(source()).unwrap();
            let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
            let found = wrong_paths(&layers, module, depth, &fs::read_to_string(&file).unwrap());
            wrong.extend(found.into_iter().map(|import| format!("{}: {import}", path.display())));
            files += 1;
        }
    }
    assert_eq!(wrong, [""; 0]);
    assert_eq!(files + 1, files_in(&source()).len(), "all but `lib.rs` is in a layer");
}

#[test]
fn an_import_that_goes_up_or_sideways_is_noticed() {
    let is_wrong = |code| !wrong_paths(&layers(), "check", 2, code).is_empty();
    for code in ["use crate::sync::Syncer;", "use crate::{a, b};", "use crate::FeedCopy;"] {
        assert!(is_wrong(code), "{code}");
    }
    assert_eq!(wrong_paths(&layers(), "query", 2, "crate::sync::cursor_lag(a)").len(), 1);
    assert!(is_wrong("use super::super::query::Query;"));
    assert!(!is_wrong("use crate::net::Series;\nuse crate::check::Level;\nuse super::hit::Hit;"));
}
