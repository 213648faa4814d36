//! Makes Trunk's output fit for a strict Content-Security-Policy, for HTTP caches, and for use without its host.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::Shell;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

const WORKER_PREFIX: &str = "ori-worker";
const SERVICE_WORKER: &str = "service-worker.js";
/// The desktop app has its files with it. Without a secure origin there is no service worker, and the site works online.
const REGISTRATION: &str = r#"
if (!("__TAURI_INTERNALS__" in window)) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
"#;

pub fn finish(sh: &Shell, site: &Path) -> Result<()> {
    let index = site.join("index.html");
    let html = sh.read_file(&index)?;
    let html = move_boot_script(sh, site, &html)?;
    let html = move_worker(sh, site, &html)?;
    sh.write_file(index, html)?;
    list_files_to_keep(sh, site)
}

/// A browser installs the service worker anew when its text changes, so that names every file and their hash.
fn list_files_to_keep(sh: &Shell, site: &Path) -> Result<()> {
    let mut files = Vec::new();
    for entry in sh.read_dir(site)? {
        files.extend(if entry.is_dir() { sh.read_dir(entry)? } else { vec![entry] });
    }
    let version = format!("{:016x}", hash_files(sh, &files)?);
    let names = files.iter().filter_map(|file| Some(file.strip_prefix(site).ok()?.to_str()?.replace('\\', "/")));
    let wanted = names.filter(|name| !["index.html", "_headers", SERVICE_WORKER].contains(&name.as_str()));
    // Trunk leaves out a hash's leading zeros.
    let has_hash = Regex::new("-[0-9a-f]{12,16}[./_]")?;
    let (hashed, plain): (Vec<String>, Vec<String>) = wanted.partition(|name| has_hash.is_match(name));

    let (script, blank) = (sh.read_file(site.join(SERVICE_WORKER))?, r#"{ version: "", hashed: [], plain: [] }"#);
    ensure!(script.contains(blank), "{SERVICE_WORKER} has no place for its files");
    let release = format!("{{ version: {version:?}, hashed: {hashed:?}, plain: {plain:?} }}");
    Ok(sh.write_file(site.join(SERVICE_WORKER), script.replacen(blank, &release, 1))?)
}

/// The policy forbids inline scripts, and Trunk starts the page with one.
fn move_boot_script(sh: &Shell, site: &Path, html: &str) -> Result<String> {
    let inline_module = Regex::new(r#"(?s)<script type="module"[^>]*>([^<].*?)</script>"#)?;
    let (element, [code]) = inline_module.captures(html).context("index.html has no inline boot script")?.extract();
    let code = code.to_owned() + REGISTRATION;
    let name = format!("boot-{:016x}.js", xxh3_64(code.as_bytes()));
    sh.write_file(site.join(&name), code)?;
    Ok(html.replacen(element, &format!(r#"<script type="module" src="./{name}"></script>"#), 1))
}

/// Trunk gives the worker's files fixed names, so a cached worker could meet a newer page. They refer to each
/// other by those names, hence the hash goes on a folder around them.
fn move_worker(sh: &Shell, site: &Path, html: &str) -> Result<String> {
    let meta = Regex::new(r#"<meta name="ori-worker" content="([^"]+)""#)?;
    let (tag, [loader]) = meta.captures(html).context(r#"index.html has no <meta name="ori-worker">"#)?.extract();

    let mut files = sh.read_dir(site)?;
    files.retain(|file| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(WORKER_PREFIX)));
    ensure!(files.iter().any(|file| file.ends_with(loader)), "index.html names {loader}, which was not built");

    // Or a worker whose wasm fails to load would leave the page waiting.
    for file in files.iter().filter(|file| file.to_string_lossy().ends_with("_loader.js")) {
        let start = sh.read_file(file)?;
        sh.write_file(file, format!("{}.catch(reportError);", start.trim_end().trim_end_matches(';')))?;
    }

    let folder = format!("worker-{:016x}", hash_files(sh, &files)?);
    let destination = sh.create_dir(site.join(&folder))?;
    for file in &files {
        fs::rename(file, destination.join(file.strip_prefix(site)?))?;
    }
    Ok(html.replacen(tag, &format!(r#"<meta name="ori-worker" content="{folder}/{loader}""#), 1))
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

    const INDEX: &str = r#"<meta name="ori-worker" content="ori-worker_loader.js">
<script type="module" src="other.js"></script><script type="module">
start();
</script>"#;

    /// Finishes a small site, and gives its index and the paths of the files that the index names.
    fn finished(index: &str, blob_reader: &str) -> Result<(String, Vec<String>)> {
        let sh = Shell::new()?;
        let site = sh.create_temp_dir()?;
        sh.change_dir(site.path());
        sh.write_file("index.html", index)?;
        sh.write_file("ori-worker_loader.js", "load();")?;
        sh.write_file("ori-worker-blob-reader.js", blob_reader)?;
        sh.write_file(SERVICE_WORKER, include_str!("../../public/service-worker.js"))?;
        finish(&sh, site.path())?;

        let html = sh.read_file("index.html")?;
        let hashed = Regex::new(r"(worker|boot)-[0-9a-f]{16}[^\x22]*")?;
        let names: Vec<String> = hashed.find_iter(&html).map(|name| name.as_str().to_owned()).collect();
        assert_eq!(sh.read_file(&names[0])?, "load().catch(reportError);");
        assert_eq!(sh.read_file(names[0].replace("_loader", "-blob-reader"))?, blob_reader);
        assert!(sh.read_file(&names[1])?.trim().starts_with("start();"));
        assert!(names.iter().all(|name| sh.read_file(SERVICE_WORKER).is_ok_and(|script| script.contains(name))));
        assert!(!sh.path_exists("ori-worker_loader.js"));
        Ok((html, names))
    }

    #[test]
    fn only_the_inline_script_leaves_the_page() {
        let (html, _) = finished(INDEX, "read();").unwrap();
        assert!(!html.contains("start();"));
        assert!(html.contains(r#"<script type="module" src="other.js"></script>"#));
    }

    #[test]
    fn the_workers_address_follows_each_of_its_files() {
        let address = |blob_reader: &str| finished(INDEX, blob_reader).unwrap().1.remove(0);
        assert_eq!(address("one"), address("one"));
        assert_ne!(address("one"), address("two"));
    }

    #[test]
    fn a_worker_that_was_not_built_fails_the_build() {
        let error = finished(&INDEX.replace("_loader", "_typo"), "").unwrap_err();
        assert!(error.to_string().contains("ori-worker_typo.js"));
    }
}
