//! Builds what is released.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::setup::system;
use crate::{licences, npm, project, site};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Everything ends up in `<target>/packages/`.
pub fn build(sh: &Shell) -> Result<()> {
    let packages = project::target()?.join("packages");
    sh.remove_path(&packages)?;
    sh.create_dir(&packages)?;
    sh.write_file(notices()?, licences::notices(sh)?)?;
    site::build(sh, site::Options::RELEASE)?;
    archive(sh, &packages, &format!("ori-inspector-{VERSION}-site"), None)?;

    cmd!(sh, "cargo build --release --package ori-inspector").run()?;
    let program = project::target()?.join(format!("release/ori-inspector{EXE_SUFFIX}"));
    archive(sh, &packages, &format!("ori-inspector-{VERSION}-{OS}-{ARCH}"), Some(&program))?;

    desktop_app(sh, &packages)?;
    sh.read_dir(packages)?.iter().for_each(|package| println!("{}", package.display()));
    Ok(())
}

/// One folder with the site and the manual. `serve` finds `site` beside the program.
fn archive(sh: &Shell, packages: &Path, name: &str, program: Option<&Path>) -> Result<()> {
    let staging = sh.create_temp_dir()?;
    let folder = staging.path().join(name);
    copy_folder(sh, &project::dist(), &folder.join("site"))?;
    // Here rather than in `dist/`, all of which the desktop app embeds.
    crate::finish_site::precompress(sh, &folder.join("site"))?;
    copy_folder(sh, Path::new("docs"), &folder.join("docs"))?;
    for file in ["README.md", "CHANGELOG.md", "LICENSE"].map(Path::new).into_iter().chain(program) {
        sh.copy_file(file, &folder)?;
    }
    sh.copy_file(notices()?, &folder)?;
    // Whoever hosts the site hands those crates on.
    sh.copy_file(notices()?, folder.join("site"))?;
    // Windows has a `tar` that writes zip files. Git's, which may come first on PATH, does not.
    let (tar, extension) = if cfg!(windows) { (r"C:\Windows\System32\tar.exe", "zip") } else { ("tar", "tar.gz") };
    let (file, parent) = (packages.join(format!("{name}.{extension}")), staging.path());
    Ok(cmd!(sh, "{tar} --create --auto-compress --file {file} --directory {parent} {name}").run()?)
}

fn notices() -> Result<PathBuf> {
    Ok(project::target()?.join(licences::NOTICES_FILE))
}

fn copy_folder(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    sh.create_dir(to)?;
    for entry in sh.read_dir(from)? {
        match entry.file_name().filter(|_| entry.is_dir()) {
            Some(name) => copy_folder(sh, &entry, &to.join(name))?,
            None => sh.copy_file(&entry, to)?,
        }
    }
    Ok(())
}

fn desktop_app(sh: &Shell, packages: &Path) -> Result<()> {
    system::ensure(sh, &[system::NODE, system::DESKTOP_BUILD])?;
    npm::install(sh)?;
    let tauri = project::tests().join("node_modules/@tauri-apps/cli/tauri.js");
    // Linux's other formats download their tools.
    let (bundle, extension) = match OS {
        "windows" => ("nsis", "exe"),
        "macos" => ("dmg", "dmg"),
        _ => ("deb", "deb"),
    };
    let folder = project::target()?.join("release/bundle").join(bundle);
    sh.remove_path(&folder)?;
    // Not in tauri.conf.json, where every build would need the file.
    let resources = format!(r#"{{"bundle": {{"resources": {{{:?}: {:?}}}}}}}"#, notices()?, licences::NOTICES_FILE);
    cmd!(sh, "node {tauri} build --ci --bundles {bundle} --config {resources}").run()?;
    let built = sh.read_dir(folder)?.into_iter().find(|file| file.extension().is_some_and(|end| end == extension));
    // Tauri's own name for it has a space.
    let package = packages.join(format!("ori-inspector-{VERSION}-desktop-{OS}-{ARCH}.{extension}"));
    Ok(sh.copy_file(built.context("Tauri made no package")?, package)?)
}
