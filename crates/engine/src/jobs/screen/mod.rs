//! Fetches a copy's documents, has the host's [`Reader`] look inside them, and stores what came of it. A file lives only
//! in memory. [`ScreeningQuery`](crate::query::ScreeningQuery) gives the results.

mod fetch;
mod marks;

use std::cell::{Cell, RefCell};

use futures::{StreamExt, TryStreamExt, stream};
use ori_copy::ledger::RowId;
use ori_copy::{Store, StoreError};
use ori_feed::Millis;
pub use ori_screen::limits::FILE_BYTES;
pub use ori_screen::{Kind, Reason, Screening, Signal, State, Unread};

use self::fetch::{Document, fetch};
pub use self::marks::{ScreenError, find_resource, mark_harmless};
use crate::basics::Clock;
use crate::feed_copy::screenings::{self, Stored};
use crate::feed_copy::{FeedCopy, Notes};
use crate::jobs::library::{Library, Shared};
use crate::net::{Patience, Requester, Series};
use crate::query::DocumentScope;

/// A run that is stopped loses no more than this.
const STORE_INTERVAL: Millis = 2_000;

/// Runs `ori_screen::screen` where a file that hangs or crashes it costs only itself.
pub trait Reader {
    /// How many files it can read at once.
    fn capacity(&self) -> usize;

    fn has_ocr(&self) -> bool;

    fn read(&self, name: &str, bytes: Vec<u8>) -> impl Future<Output = Screening>;
}

/// Screens the documents that have no result yet, or with `again` all, the newest first. One file is fetched at a time.
/// `on_progress` hears how many are done, and of how many. Drop the future to stop.
pub async fn screen<L: Library>(
    library: &L,
    copy: &Shared<L::Store>,
    reader: &impl Reader,
    scope: &DocumentScope,
    again: bool,
    on_progress: impl Fn(usize, usize),
) -> Result<(), StoreError> {
    let (due, service, http, salt) = {
        let mut copy = copy.lock().await;
        let due = due(&mut copy, scope, |stored| again || is_due(stored, reader.has_ocr())).await?;
        (due, copy.service().clone(), library.http(copy.entered()), copy.summary().salt)
    };
    let (clock, total) = (library.clock(), due.len());
    let series = Series::new(Requester::new(clock), Patience::DOWNLOADING);
    let (done, unstored, stored_at) = (Cell::new(0), RefCell::new(Vec::new()), Cell::new(clock.elapsed()));
    let store = async || {
        stored_at.set(clock.elapsed());
        let screenings = unstored.take();
        if screenings.is_empty() {
            Ok(())
        } else {
            library.note(copy, Notes { salt, screenings, ..Notes::default() }).await
        }
    };
    on_progress(0, total);

    let fetched = stream::iter(due).then(async |(row, earlier)| {
        // It may have been retracted since the run began.
        let Some(document) = Document::at(&mut *copy.lock().await, row).await? else { return Ok(None) };
        let file = fetch(&series, &http, &service, &document).await;
        Ok(Some((document, file, earlier)))
    });
    let screened = fetched.try_for_each_concurrent(reader.capacity(), async |fetched| {
        if let Some((document, file, earlier)) = fetched {
            let mut result = document.screen(file, reader, clock).await;
            result.is_harmless = earlier.as_ref().is_some_and(|earlier| was_cleared(earlier, &result));
            // A server that is down today says nothing against what was found before.
            let is_news = result.sha256.is_some() || earlier.is_none_or(|earlier| earlier.sha256.is_none());
            unstored.borrow_mut().extend(is_news.then_some(result));
        }
        done.set(done.get() + 1);
        on_progress(done.get(), total);
        if clock.elapsed() - stored_at.get() >= STORE_INTERVAL { store().await } else { Ok(()) }
    });
    Box::pin(screened).await?;
    store().await
}

/// Each with its earlier result.
async fn due(
    copy: &mut FeedCopy<impl Store>,
    scope: &DocumentScope,
    is_due: impl Fn(&Stored) -> bool,
) -> Result<Vec<(RowId, Option<Box<Stored>>)>, StoreError> {
    let copy = copy.load_indexed().await?;
    let documents = scope.documents(&copy);
    let mut stored = screenings::of(copy.copy, documents.iter().map(|(resource, _)| *resource)).await?;
    let with_earlier = documents.into_iter().map(|(_, row)| (row, stored.remove(&row).map(Box::new)));
    let mut due = Vec::from_iter(with_earlier.filter(|(_, earlier)| earlier.as_deref().is_none_or(&is_due)));
    // Files that keep failing must not make a run give up on their server before it has come to the others.
    due.sort_by_key(|(_, earlier)| earlier.is_some());
    Ok(due)
}

fn is_due(stored: &Stored, has_ocr: bool) -> bool {
    let gains_by_ocr =
        |reason| has_ocr && !stored.had_ocr && matches!(reason, Reason::Picture | Reason::UnknownLetters);
    stored.reader_version != ori_screen::VERSION
        || stored.screening.unread().iter().any(|unread| unread.reason.is_passing() || gains_by_ocr(unread.reason))
}

/// Whether the user has seen all that this result has to show.
fn was_cleared(earlier: &Stored, result: &Stored) -> bool {
    earlier.is_harmless && earlier.sha256 == result.sha256 && earlier.screening.signals() == result.screening.signals()
}
