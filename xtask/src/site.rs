//! Builds the site with Trunk.

use std::env;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::finish_site::precompress;
use crate::project::{self, WASM_TARGET};
use crate::setup::{rustup, tools};

#[derive(clap::Args, Clone, Copy)]
#[group(id = "site")]
pub struct Options {
    /// Optimise little and skip wasm-opt: a quicker build of a larger and slower site
    #[arg(long)]
    pub quick: bool,
}

impl Options {
    pub const RELEASE: Self = Self { quick: false };
    pub const QUICK: Self = Self { quick: true };
}

/// Cargo's.
pub fn profile(is_release: bool) -> &'static str {
    if is_release { "site" } else { "quick-site" }
}

/// Also compresses a release's files, which the tests can do without.
pub fn build_to_serve(sh: &Shell, options: Options) -> Result<()> {
    build(sh, options)?;
    if options.quick { Ok(()) } else { precompress(sh, &project::dist()) }
}

pub fn build(sh: &Shell, options: Options) -> Result<()> {
    rustup::target(sh, WASM_TARGET)?;
    let trunk = tools::trunk().ensure(sh)?;
    let mut programs = vec![tools::wasm_bindgen(sh)?.ensure(sh)?];
    if !options.quick {
        programs.push(tools::wasm_opt().ensure(sh)?);
    }
    let mut path = Vec::from_iter(programs.iter().filter_map(|program| Some(program.parent()?.to_owned())));
    path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));

    // Beside a cargo profile, `--release` only turns on wasm-opt.
    let (profile, release) = (profile(!options.quick), (!options.quick).then_some("--release"));
    cmd!(sh, "{trunk} build --skip-version-check --cargo-profile {profile} {release...}")
        .env("PATH", env::join_paths(path)?)
        // Trunk accepts only `true` or `false` here, and stops at the customary `1`.
        .env("NO_COLOR", env::var_os("NO_COLOR").is_some().to_string())
        .run()?;
    Ok(())
}
