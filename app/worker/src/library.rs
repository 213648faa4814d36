//! The feeds of this tab as the engine's library. Each copy keeps its one writer, which may be in another tab.

use std::pin::pin;

use futures::future::{Either, select};
use futures::{Stream, StreamExt};
use ori_engine::{
    Activity, Clock, Command, CopyId, Entered, Fault, FeedCopy, Library, NewCopy, Notes, Shared, Store, StoreError,
};
use ori_feed::{Failure, Millis, STALL_MILLIS};

use crate::IndexedDb;
use crate::browser::BrowserClock;
use crate::http::FeedHttp;
use crate::inspector::Inspector;

/// The writer's tab may be frozen.
const LONGEST_SILENCE: Millis = 3 * STALL_MILLIS as Millis;
const RETRIES: u32 = 2;
const LONGEST_WAIT: Millis = 90_000;

impl Library for &'static Inspector {
    type Store = IndexedDb;
    type Http = FeedHttp;
    type Clock = BrowserClock;

    fn clock(&self) -> &Self::Clock {
        &BrowserClock
    }

    fn http(&self, entered: &Entered) -> FeedHttp {
        self.http_for(entered)
    }

    async fn copies(&self) -> Vec<Shared<IndexedDb>> {
        self.sessions().iter().map(|session| session.copy.clone()).collect()
    }

    async fn unreadable_copies(&self) -> Vec<(CopyId, StoreError)> {
        let mut unreadable = Vec::new();
        for id in self.store.copies().await.unwrap_or_default().into_iter().filter(|id| self.session(id).is_none()) {
            unreadable.extend(FeedCopy::open(self.store, id.clone()).await.err().map(|error| (id, error)));
        }
        unreadable
    }

    async fn create(&self, new: NewCopy) -> Result<Shared<IndexedDb>, StoreError> {
        Ok(self.open_or_create(new).await?.copy.clone())
    }

    async fn update(&self, copy: &Shared<IndexedDb>) -> Result<(), Fault> {
        let (mut activities, mut failures) = (self.obeyed(copy, Command::Resume).await?, 0);
        loop {
            match next(&mut activities).await? {
                Activity::UpToDate | Activity::EndedEarly => return Ok(()),
                Activity::Paused => return Err(Failure::CutOff.into()),
                Activity::Reading { time_left: Some(_), .. } => failures = 0,
                Activity::Stopped { fault, retry_at } => {
                    failures += 1;
                    let is_soon = retry_at.is_some_and(|moment| moment - BrowserClock.now() < LONGEST_WAIT);
                    if !(fault.is_passing() && is_soon && failures <= RETRIES) {
                        return Err(fault);
                    }
                }
                _ => {}
            }
        }
    }

    async fn note(&self, copy: &Shared<IndexedDb>, notes: Notes) -> Result<(), StoreError> {
        let session = self.session(copy.lock().await.id());
        if let Some(session) = session.filter(|session| session.is_writer() && notes.has_screenings()) {
            notes.commit_screenings(&mut *copy.lock().await).await?;
            session.announce_again().await;
            return Ok(());
        }
        match self.obeyed(copy, Command::Note(notes)).await {
            Ok(_) => Ok(()),
            Err(Fault::Store(error)) => Err(error),
            Err(_) => Err(StoreError::Locked),
        }
    }
}

impl Inspector {
    /// Has a feed that is being followed asked now. It ends with the first answer or failure.
    pub async fn measure(&self, copy: &Shared<IndexedDb>) {
        let Ok(mut activities) = self.obeyed(copy, Command::Measure).await else { return };
        while next(&mut activities).await == Ok(Activity::Connecting) {}
    }

    /// Waits until the writer has carried out the command, after which it connects anew.
    async fn obeyed(
        &self,
        copy: &Shared<IndexedDb>,
        command: Command,
    ) -> Result<impl Stream<Item = Activity> + Unpin, Fault> {
        let id = copy.lock().await.id().clone();
        let mut activities = self.session(&id).ok_or_else(|| StoreError::Damaged(id.to_string()))?.command(command);
        loop {
            match next(&mut activities).await? {
                Activity::Connecting => return Ok(activities),
                Activity::Stopped { fault: fault @ Fault::Store(_), .. } => return Err(fault),
                _ => {}
            }
        }
    }
}

async fn next(activities: &mut (impl Stream<Item = Activity> + Unpin)) -> Result<Activity, Fault> {
    match select(activities.next(), pin!(BrowserClock.sleep(LONGEST_SILENCE))).await {
        Either::Left((activity, _)) => activity.ok_or(Failure::CutOff.into()),
        Either::Right(_) => Err(Failure::Stalled.into()),
    }
}
