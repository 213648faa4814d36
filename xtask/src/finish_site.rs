//! Makes Trunk's output fit for a strict Content-Security-Policy, for HTTP caches, and for use without its host.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};
use xxhash_rust::xxh3::Xxh3;

const WORKER_PREFIX: &str = "ori-worker";
const SERVICE_WORKER: &str = "service-worker.js";
/// Their files refer to each other by fixed names, so the hash goes on the folder.
const PROGRAM_FOLDERS: [&str; 2] = ["page", "worker"];

pub fn finish(sh: &Shell, site: &Path) -> Result<()> {
    gather_workers(sh, site)?;
    let index = site.join("index.html");
    let mut html = sh.read_file(&index)?;
    for folder in PROGRAM_FOLDERS {
        html = add_hash(sh, site, folder, &html)?;
    }
    sh.write_file(index, html)?;
    list_files_to_keep(sh, site)
}

/// Only the files with a hash: a host may edit the others, and would go on serving what they were.
pub fn precompress(sh: &Shell, site: &Path) -> Result<()> {
    let (hashed, _) = hashed_and_plain(sh, site)?;
    let files = hashed.iter().map(|name| site.join(name));
    Ok(cmd!(sh, "cargo run --release --package ori-precompress -- {files...}").quiet().run()?)
}

/// The names of the site's files, relative to it.
fn hashed_and_plain(sh: &Shell, site: &Path) -> Result<(Vec<String>, Vec<String>)> {
    let mut files = Vec::new();
    for entry in sh.read_dir(site)? {
        files.extend(if entry.is_dir() { sh.read_dir(entry)? } else { vec![entry] });
    }
    let names = files.iter().filter_map(|file| Some(file.strip_prefix(site).ok()?.to_str()?.replace('\\', "/")));
    // Trunk leaves out a hash's leading zeros.
    let has_hash = Regex::new("-[0-9a-f]{12,16}[./]")?;
    Ok(names.partition(|name| has_hash.is_match(name)))
}

/// A browser installs the service worker anew when its text changes, so that names every file and their hash.
fn list_files_to_keep(sh: &Shell, site: &Path) -> Result<()> {
    let (hashed, mut plain) = hashed_and_plain(sh, site)?;
    let files = Vec::from_iter(hashed.iter().chain(&plain).map(|name| site.join(name)));
    let version = format!("{:016x}", hash_files(sh, &files)?);
    plain.retain(|name| !["index.html", "_headers", SERVICE_WORKER].contains(&name.as_str()));

    let (script, blank) = (sh.read_file(site.join(SERVICE_WORKER))?, r#"{ version: "", hashed: [], plain: [] }"#);
    ensure!(script.contains(blank), "{SERVICE_WORKER} has no place for its files");
    let release = format!("{{ version: {version:?}, hashed: {hashed:?}, plain: {plain:?} }}");
    Ok(sh.write_file(site.join(SERVICE_WORKER), script.replacen(blank, &release, 1))?)
}

/// Trunk's own workers go beside the engine's.
fn gather_workers(sh: &Shell, site: &Path) -> Result<()> {
    let folder = site.join("worker");
    for file in sh.read_dir(site)? {
        if let Some(name) = file.file_name().filter(|name| name.to_string_lossy().starts_with(WORKER_PREFIX)) {
            fs::rename(&file, folder.join(name))?;
        }
    }
    // Or a worker whose wasm fails to load would leave the page waiting.
    for file in sh.read_dir(folder)?.iter().filter(|file| file.to_string_lossy().ends_with("_loader.js")) {
        let start = sh.read_file(file)?;
        sh.write_file(file, format!("{}.catch(reportError);", start.trim_end().trim_end_matches(';')))?;
    }
    Ok(())
}

/// So that the files can be cached for good, and a cached one never meets a newer one.
fn add_hash(sh: &Shell, site: &Path, folder: &str, html: &str) -> Result<String> {
    for (_, [file]) in Regex::new(&format!(r#""({folder}/[^"]+)""#))?.captures_iter(html).map(|found| found.extract()) {
        ensure!(sh.path_exists(site.join(file)), "index.html names {file}, which was not built");
    }
    let hashed = format!("{folder}-{:016x}", hash_files(sh, &sh.read_dir(site.join(folder))?)?);
    fs::rename(site.join(folder), site.join(&hashed))?;
    Ok(html.replace(&format!("\"{folder}/"), &format!("\"{hashed}/")))
}

fn hash_files(sh: &Shell, files: &[PathBuf]) -> Result<u64> {
    let mut hash = Xxh3::new();
    for file in files {
        hash.update(file.file_name().unwrap_or_default().as_encoded_bytes());
        hash.update(&sh.read_binary_file(file)?);
    }
    Ok(hash.digest())
}

#[cfg(test)]
mod tests {
    use super::*;

    const INDEX: &str = r#"<meta name="ori-worker" content="worker/ori-worker_loader.js">
<script type="module" src="page/boot.js"></script>"#;

    /// Finishes a small site, and gives the paths of the files that its index names.
    fn finished(index: &str, blob_reader: &str) -> Result<Vec<String>> {
        let sh = Shell::new()?;
        let site = sh.create_temp_dir()?;
        sh.change_dir(site.path());
        sh.write_file("index.html", index)?;
        sh.write_file("page/boot.js", "start();")?;
        sh.write_file("worker/ori-worker_loader.js", "load();")?;
        sh.write_file("ori-worker-blob-reader.js", blob_reader)?;
        sh.write_file(SERVICE_WORKER, include_str!("../../public/service-worker.js"))?;
        finish(&sh, site.path())?;

        let html = sh.read_file("index.html")?;
        let hashed = Regex::new(r"(worker|page)-[0-9a-f]{16}[^\x22]*")?;
        let names: Vec<String> = hashed.find_iter(&html).map(|name| name.as_str().to_owned()).collect();
        assert_eq!(sh.read_file(&names[0])?, "load().catch(reportError);");
        assert_eq!(sh.read_file(names[0].replace("_loader", "-blob-reader"))?, blob_reader);
        assert_eq!(sh.read_file(&names[1])?, "start();");
        assert!(names.iter().all(|name| sh.read_file(SERVICE_WORKER).is_ok_and(|script| script.contains(name))));
        assert!(!sh.path_exists("ori-worker-blob-reader.js"));
        Ok(names)
    }

    #[test]
    fn the_workers_address_follows_each_of_its_files() {
        let address = |blob_reader: &str| finished(INDEX, blob_reader).unwrap().remove(0);
        assert_eq!(address("one"), address("one"));
        assert_ne!(address("one"), address("two"));
    }

    #[test]
    fn a_worker_that_was_not_built_fails_the_build() {
        let error = finished(&INDEX.replace("_loader", "_typo"), "").unwrap_err();
        assert!(error.to_string().contains("ori-worker_typo.js"));
    }
}
