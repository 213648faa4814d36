//! The pinned tools, each in `.tools/<package>-<version>/bin`.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result};
use regex_lite::Regex;
use which::which;
use xshell::{Shell, cmd};

use crate::project;

pub struct Tool {
    program: &'static str,
    /// Takes seconds, but needs micromamba.
    prebuilt: Option<Package>,
    source: Package,
    features: Option<&'static str>,
    /// Optimising takes several times as long, and pays only for a tool that does heavy work.
    optimise: bool,
}

struct Package {
    name: &'static str,
    version: String,
}

pub fn trunk() -> Tool {
    let package = || Package::new("trunk", "0.21.14");
    Tool { program: "trunk", prebuilt: Some(package()), source: package(), features: None, optimise: false }
}

pub fn wasm_opt() -> Tool {
    Tool {
        program: "wasm-opt",
        prebuilt: Some(Package::new("binaryen", "121")),
        // Binaryen 116, the newest that there is as a crate.
        source: Package::new("wasm-opt", "0.116.1"),
        features: None,
        optimise: true,
    }
}

pub fn wasm_split() -> Tool {
    let source = Package::new("wasm_split_cli_support", "0.2.4");
    Tool {
        program: "wasm-split-cli",
        prebuilt: None,
        source,
        features: Some("--features=build-binary"),
        optimise: false,
    }
}

pub fn cargo_fuzz() -> Tool {
    Tool {
        program: "cargo-fuzz",
        prebuilt: None,
        source: Package::new("cargo-fuzz", "0.13.2"),
        features: None,
        optimise: false,
    }
}

/// The program must have exactly the version of the library.
pub fn wasm_bindgen(sh: &Shell) -> Result<Tool> {
    let lock = sh.read_file("Cargo.lock")?;
    let entry = Regex::new(r#"name = "wasm-bindgen"\s+version = "([^"]+)""#)?;
    let (_, [version]) = entry.captures(&lock).context("Cargo.lock has no wasm-bindgen")?.extract();
    Ok(Tool {
        program: "wasm-bindgen",
        prebuilt: None,
        source: Package::new("wasm-bindgen-cli", version),
        features: None,
        optimise: false,
    })
}

impl Tool {
    /// Gives the folder that holds the program, after installing it if need be.
    pub fn ensure(&self, sh: &Shell) -> Result<PathBuf> {
        let program = format!("{}{EXE_SUFFIX}", self.program);
        let mut folders = self.prebuilt.iter().chain([&self.source]).map(Package::bin);
        if let Some(folder) = folders.find(|folder| folder.join(&program).is_file()) {
            return Ok(folder);
        }
        if let Some(prebuilt) = &self.prebuilt
            && cfg!(unix)
            && which("micromamba").is_ok()
        {
            match prebuilt.install_from_conda_forge(sh) {
                Ok(()) => return Ok(prebuilt.bin()),
                Err(error) => eprintln!("{error}"),
            }
        }
        eprintln!("Compiling {program}. This takes some minutes, once.");
        self.compile(sh).with_context(|| format!("cannot install {program}"))?;
        Ok(self.source.bin())
    }

    fn compile(&self, sh: &Shell) -> Result<()> {
        let (Package { name, version }, root, program) = (&self.source, self.source.root(), self.program);
        let debug = (!self.optimise).then_some("--debug");
        let install = || {
            cmd!(sh, "cargo install {name} --version {version} --bin {program} --root {root} --force {debug...}")
                .args(self.features)
                .env("CARGO_PROFILE_DEV_DEBUG", "false")
        };
        // A registry mirror may lack a version that the tool's own lock file names.
        Ok(install().arg("--locked").run().or_else(|_| install().run())?)
    }
}

impl Package {
    fn new(name: &'static str, version: &str) -> Self {
        Self { name, version: version.to_owned() }
    }

    fn root(&self) -> PathBuf {
        project::root().join(".tools").join(format!("{}-{}", self.name, self.version))
    }

    fn bin(&self) -> PathBuf {
        self.root().join("bin")
    }

    fn install_from_conda_forge(&self, sh: &Shell) -> Result<()> {
        let (Self { name, version }, root) = (self, self.root());
        // micromamba refuses a folder that an interrupted attempt left behind.
        sh.remove_path(&root)?;
        let create = cmd!(sh, "micromamba create --quiet --yes --prefix {root} {name}={version}");
        Ok(create.args(["--override-channels", "--channel", "conda-forge"]).run()?)
    }
}
