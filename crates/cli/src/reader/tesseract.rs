//! The system's Tesseract. A picture reaches it through a pipe, and so stays off the disk.

use std::io::Write;
use std::process::{Command, Stdio};

const PROGRAM: &str = "tesseract";
const DUTCH: &str = "nld";

pub fn is_installed() -> bool {
    let languages = Command::new(PROGRAM).arg("--list-langs").stdin(Stdio::null()).output();
    languages.is_ok_and(|languages| String::from_utf8_lossy(&languages.stdout).lines().any(|line| line.trim() == DUTCH))
}

pub fn read(picture: &[u8]) -> Option<String> {
    let mut command = Command::new(PROGRAM);
    command.args(["stdin", "stdout", "-l", DUTCH, "--dpi", "300", "-c", "tessedit_create_tsv=1"]);
    // Each core has a document of its own already.
    command.env("OMP_THREAD_LIMIT", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let written = child.stdin.take()?.write_all(picture);
    let output = child.wait_with_output().ok().filter(|output| written.is_ok() && output.status.success())?;
    String::from_utf8(output.stdout).ok()
}
