//! The process that reads one document.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use ori_screen::{Ocr, screen};

use super::{Order, tesseract};

pub const ARGUMENT: &str = "--read-one-document";

pub fn is_child() -> bool {
    std::env::args_os().nth(1).is_some_and(|first| first == ARGUMENT)
}

pub fn run_child() -> ExitCode {
    // A panic's message may quote the document.
    std::panic::set_hook(Box::new(|_| {}));
    if answer().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn answer() -> io::Result<()> {
    let (mut input, mut line, mut bytes) = (io::stdin().lock(), String::new(), Vec::new());
    input.read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    input.read_to_end(&mut bytes)?;
    #[cfg(unix)]
    limit_resources(&order)?;
    let screening = screen(&order.name, bytes, order.has_ocr.then_some(&tesseract::read as Ocr));
    io::stdout().write_all(&serde_json::to_vec(&screening)?).and_then(|()| io::stdout().flush())
}

/// Tesseract inherits them.
#[cfg(unix)]
fn limit_resources(order: &Order) -> io::Result<()> {
    use rlimit::Resource;
    let lower = |resource: Resource, limit: u64| {
        resource.get().and_then(|(now, _)| resource.set(limit.min(now), limit.min(now)))
    };
    // A core dump would put the document on disk.
    lower(Resource::CORE, 0)?;
    // The parent keeps the time. This is for when it was killed.
    lower(Resource::CPU, order.time_limit.as_secs() + 5)?;
    if cfg!(target_os = "linux") { lower(Resource::DATA, order.memory_bytes) } else { Ok(()) }
}
