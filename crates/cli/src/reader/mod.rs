//! Reading each document in a process of its own, so that one which hangs or crashes the reader costs only itself.
//!
//! The child is this program. It gets an [`Order`] on one line and then the file, and answers with a `Screening` as JSON.

mod child;
mod tesseract;

use std::io::{self, Read, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use ori_engine::screen::{Reader, Reason, Screening};
use serde::{Deserialize, Serialize};

pub use self::child::{is_child, run_child};
use crate::arguments::{MEMORY_LIMIT_MB, ScreenOptions};
use crate::error::Error;

const TIME_LIMIT: Duration = Duration::from_secs(60);
const TIME_LIMIT_WITH_OCR: Duration = Duration::from_secs(30 * 60);
/// What Rust writes before it aborts for lack of memory.
const NO_MEMORY: &str = "memory allocation of";

#[derive(Clone, Serialize, Deserialize)]
struct Order {
    /// Not an argument, since other users can see those.
    name: String,
    has_ocr: bool,
    time_limit: Duration,
    memory_bytes: u64,
}

pub struct Processes {
    program: PathBuf,
    order: Order,
}

/// Ends the process when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Processes {
    pub fn new(options: &ScreenOptions) -> Result<Self, Error> {
        Self::with(options.ocr, options.time_limit, options.memory_limit)
    }

    pub fn usual() -> Result<Self, Error> {
        Self::with(false, None, MEMORY_LIMIT_MB)
    }

    fn with(has_ocr: bool, time_limit: Option<Duration>, memory_mb: u32) -> Result<Self, Error> {
        if has_ocr && !tesseract::is_installed() {
            return Err(Error::NoTesseract);
        }
        let order = Order {
            name: String::new(),
            has_ocr,
            time_limit: time_limit.unwrap_or(if has_ocr { TIME_LIMIT_WITH_OCR } else { TIME_LIMIT }),
            memory_bytes: u64::from(memory_mb) << 20,
        };
        let program = std::env::current_exe().map_err(|error| Error::Input("ori-inspector".into(), error))?;
        Ok(Self { program, order })
    }

    fn start(&self) -> io::Result<Running> {
        let mut command = Command::new(&self.program);
        command.arg(child::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // What the allocator reserves counts against the limit, and it would take a gigabyte at a time.
        command.env("MIMALLOC_ARENA_RESERVE", "32M");
        // Clearing huge pages takes longer than reading a short document.
        command.env("MIMALLOC_ALLOW_THP", "0");
        // Ctrl-C must not reach it, or its end would be stored as a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        command.spawn().map(Running)
    }
}

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

impl Reader for Processes {
    fn capacity(&self) -> usize {
        std::thread::available_parallelism().map_or(1, NonZero::get)
    }

    fn has_ocr(&self) -> bool {
        self.order.has_ocr
    }

    async fn read(&self, name: &str, bytes: Vec<u8>) -> Screening {
        let Ok(mut child) = self.start() else { return Screening::not_read(Reason::CannotOpen) };
        let order = serde_json::to_string(&Order { name: name.to_owned(), ..self.order.clone() });
        let order = order.expect("an order is plain data") + "\n";
        let pipes = child.0.stdin.take().zip(child.0.stdout.take()).zip(child.0.stderr.take());
        let ((mut input, mut output), errors) = pipes.expect("all three are piped");
        let answer = tokio::task::spawn_blocking(move || {
            // If it ends early, what it leaves says why.
            let _ = input.write_all(order.as_bytes()).and_then(|()| input.write_all(&bytes));
            drop((input, bytes));
            let mut answer = Vec::new();
            let _ = output.read_to_end(&mut answer);
            serde_json::from_slice(&answer).map_err(|_| match io::read_to_string(errors) {
                Ok(last_words) if last_words.contains(NO_MEMORY) => Reason::OutOfMemory,
                _ => Reason::Crashed,
            })
        });
        match tokio::time::timeout(self.order.time_limit, answer).await {
            Ok(answer) => answer.unwrap_or(Err(Reason::Crashed)).unwrap_or_else(Screening::not_read),
            Err(_) => Screening::not_read(Reason::TimedOut),
        }
    }
}
