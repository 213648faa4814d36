//! Ctrl-C, or a service manager's request to stop. The first asks for a clean stop; the second does not wait for it.

use std::io;
use std::sync::LazyLock;

use futures::{Stream, StreamExt, stream};
use tokio::sync::watch;

use crate::error::Error;

static ASKED: LazyLock<watch::Sender<bool>> = LazyLock::new(|| watch::Sender::new(false));

/// Takes effect before it returns. If the system refuses, a signal ends the program at once, which a copy survives.
pub fn listen() {
    let Ok(mut signals) = signals() else { return };
    tokio::spawn(async move {
        signals.next().await;
        ASKED.send_replace(true);
        signals.next().await;
        std::process::exit(crate::FAILED.into())
    });
}

#[cfg(unix)]
fn signals() -> io::Result<impl Stream<Item = ()> + Unpin> {
    use tokio::signal::unix::{SignalKind, signal};
    let of = |kind| signal(kind).map(|mut signal| stream::poll_fn(move |task| signal.poll_recv(task)));
    Ok(stream::select(of(SignalKind::interrupt())?, of(SignalKind::terminate())?))
}

#[cfg(windows)]
fn signals() -> io::Result<impl Stream<Item = ()> + Unpin> {
    tokio::signal::windows::ctrl_c().map(|mut signal| stream::poll_fn(move |task| signal.poll_recv(task)))
}

/// Drops the work when a stop is asked, and does not begin it after that.
pub async fn unless_stopped<T>(work: impl Future<Output = T>) -> Result<T, Error> {
    let mut asked = ASKED.subscribe();
    tokio::select! {
        biased;
        _ = asked.wait_for(|asked| *asked) => Err(Error::Interrupted),
        outcome = work => Ok(outcome),
    }
}
