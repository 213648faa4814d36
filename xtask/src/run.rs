//! Builds the site and serves it.

use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{project, site};

/// The server is not optimised: that would take minutes more, and the relay only passes bytes on.
pub fn build_and_serve(sh: &Shell, options: site::Options, arguments: &[String]) -> Result<()> {
    // Beside the site, whose build often leaves a core idle.
    let mut server_build = Command::from(cmd!(sh, "cargo build --quiet --package ori-inspector")).spawn()?;
    let built = site::build_to_serve(sh, options);
    if built.is_err() {
        server_build.kill()?;
    }
    server_build.wait()?;
    built?;
    let site = project::dist();
    Ok(cmd!(sh, "cargo run --package ori-inspector -- serve --site {site} {arguments...}").run()?)
}
