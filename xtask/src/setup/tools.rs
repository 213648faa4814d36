//! The pinned tools, each in `.tools/<name>-<version>`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use regex_lite::Regex;
use which::{which, which_in};
use xshell::{Shell, cmd};

use super::system;
use crate::project;

pub struct Tool {
    program: &'static str,
    package: &'static str,
    version: String,
    /// Installing from there takes seconds, but needs micromamba.
    is_on_conda_forge: bool,
    source: Source,
}

enum Source {
    Crate { features: Option<&'static str> },
    Npm,
}

pub fn trunk() -> Tool {
    // It downloads nothing here, so it can do without TLS.
    let source = Source::Crate { features: Some("--no-default-features") };
    Tool { is_on_conda_forge: true, source, ..Tool::from_crate("trunk", "trunk", "0.21.14") }
}

pub fn wasm_opt() -> Tool {
    Tool {
        program: "wasm-opt",
        package: "binaryen",
        version: "121".into(),
        is_on_conda_forge: true,
        source: Source::Npm,
    }
}

pub fn wasm_split() -> Tool {
    let source = Source::Crate { features: Some("--features=build-binary") };
    Tool { source, ..Tool::from_crate("wasm-split-cli", "wasm_split_cli_support", "0.2.4") }
}

pub fn cargo_fuzz() -> Tool {
    Tool::from_crate("cargo-fuzz", "cargo-fuzz", "0.13.2")
}

/// The program must have exactly the version of the library.
pub fn wasm_bindgen(sh: &Shell) -> Result<Tool> {
    let lock = sh.read_file("Cargo.lock")?;
    let entry = Regex::new(r#"name = "wasm-bindgen"\s+version = "([^"]+)""#)?;
    let (_, [version]) = entry.captures(&lock).context("Cargo.lock has no wasm-bindgen")?.extract();
    Ok(Tool::from_crate("wasm-bindgen", "wasm-bindgen-cli", version))
}

impl Tool {
    fn from_crate(program: &'static str, package: &'static str, version: &str) -> Self {
        let source = Source::Crate { features: None };
        Self { program, package, version: version.to_owned(), is_on_conda_forge: false, source }
    }

    /// Gives the program's path, after installing it if need be.
    pub fn ensure(&self, sh: &Shell) -> Result<PathBuf> {
        if let Some(program) = self.find() {
            return Ok(program);
        }
        self.install(sh).with_context(|| format!("cannot install {}", self.program))?;
        self.find().with_context(|| format!("{} has no {}", self.package, self.program))
    }

    fn root(&self) -> PathBuf {
        project::root().join(".tools").join(format!("{}-{}", self.package, self.version))
    }

    fn find(&self) -> Option<PathBuf> {
        let root = self.root();
        ["bin", "node_modules/.bin"]
            .iter()
            .find_map(|folder| which_in(self.program, Some(root.join(folder)), &root).ok())
    }

    fn install(&self, sh: &Shell) -> Result<()> {
        if self.is_on_conda_forge && cfg!(unix) && which("micromamba").is_ok() {
            match self.install_from_conda_forge(sh) {
                Ok(()) => return Ok(()),
                Err(error) => eprintln!("{error}"),
            }
        }
        match self.source {
            Source::Crate { features } => self.compile(sh, features),
            Source::Npm => self.install_from_npm(sh),
        }
    }

    fn install_from_conda_forge(&self, sh: &Shell) -> Result<()> {
        let (Self { package, version, .. }, root) = (self, self.root());
        // micromamba refuses a folder that an interrupted attempt left behind.
        sh.remove_path(&root)?;
        let create = cmd!(sh, "micromamba create --quiet --yes --prefix {root} {package}={version}");
        Ok(create.args(["--override-channels", "--channel", "conda-forge"]).run()?)
    }

    fn install_from_npm(&self, sh: &Shell) -> Result<()> {
        system::ensure(sh, &[system::NODE])?;
        let (Self { package, version, .. }, root) = (self, self.root());
        Ok(cmd!(sh, "npm install --no-audit --no-fund --prefix {root} {package}@{version}.0.0").run()?)
    }

    /// Unoptimised, since optimising would take longer than the tool ever runs.
    fn compile(&self, sh: &Shell, features: Option<&str>) -> Result<()> {
        let (Self { program, package, version, .. }, root) = (self, self.root());
        eprintln!("Compiling {program}. This takes some minutes, once.");
        let install = || {
            cmd!(sh, "cargo install {package} --version {version} --bin {program} --root {root} --force --debug")
                .args(features)
                .env("CARGO_PROFILE_DEV_DEBUG", "false")
        };
        // A registry mirror may lack a version that the tool's own lock file names.
        Ok(install().arg("--locked").run().or_else(|_| install().run())?)
    }
}
