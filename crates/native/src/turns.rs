//! Whose turn it is at the relay. No server can take all turns, and together they bound the memory in use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use ori_feed::RequestKind;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};
use url::{Origin, Url};

const REQUESTS: usize = 128;
const REQUESTS_PER_SERVER: usize = 4;
/// These are small and mostly silent, so they must not take the others' turns.
const STREAMS: usize = 256;
/// Above a usual page of 1,000 records.
const SMALL_ANSWER_BYTES: usize = 2 << 20;
/// Each may be of 64 MiB. It is more than one server can have.
const LARGE_ANSWERS: usize = REQUESTS_PER_SERVER + 1;

pub(crate) struct Turns {
    requests: Arc<Semaphore>,
    streams: Arc<Semaphore>,
    large_answers: Arc<Semaphore>,
    by_server: Mutex<HashMap<Origin, Weak<Semaphore>>>,
}

/// To be kept for as long as the answer is in memory.
pub struct Turn {
    _permits: Vec<OwnedSemaphorePermit>,
    pub(crate) large_answer: Arc<LargeAnswerTurn>,
}

/// Taken only once an answer proves to be large.
pub(crate) struct LargeAnswerTurn {
    queue: Arc<Semaphore>,
    permit: OnceCell<OwnedSemaphorePermit>,
}

impl Default for Turns {
    fn default() -> Self {
        let [requests, streams, large_answers] =
            [REQUESTS, STREAMS, LARGE_ANSWERS].map(|turns| Semaphore::new(turns).into());
        Self { requests, streams, large_answers, by_server: Mutex::default() }
    }
}

impl Turns {
    pub async fn take(&self, url: &Url, kind: RequestKind) -> Turn {
        let permits = match kind {
            RequestKind::Signal => vec![wait_in(&self.streams).await],
            _ => vec![wait_in(&self.queue_of(url.origin())).await, wait_in(&self.requests).await],
        };
        let large_answer = LargeAnswerTurn { queue: Arc::clone(&self.large_answers), permit: OnceCell::new() };
        Turn { _permits: permits, large_answer: large_answer.into() }
    }

    fn queue_of(&self, server: Origin) -> Arc<Semaphore> {
        let mut queues = self.by_server.lock().unwrap_or_else(PoisonError::into_inner);
        queues.retain(|_, queue| queue.strong_count() > 0);
        let queue =
            queues.get(&server).and_then(Weak::upgrade).unwrap_or_else(|| Semaphore::new(REQUESTS_PER_SERVER).into());
        queues.insert(server, Arc::downgrade(&queue));
        queue
    }
}

impl LargeAnswerTurn {
    pub async fn wait_if_needed_for(&self, bytes: usize) {
        if bytes > SMALL_ANSWER_BYTES {
            self.permit.get_or_init(|| wait_in(&self.queue)).await;
        }
    }
}

async fn wait_in(queue: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    Arc::clone(queue).acquire_owned().await.expect("no queue is ever closed")
}
