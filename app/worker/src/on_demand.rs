//! The code that showing a feed does not take. The build moves all that only this reaches into a file of its own.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use ori_engine::{Check, Fault, Syncer};
use ori_messages::{Answer, Call, FatalError, encode};

use crate::IndexedDb;
use crate::browser::{BrowserClock, end_worker, is_withdrawn};
use crate::calls::Answering;
use crate::http::FeedHttp;

/// Gives None if the file cannot be loaded.
pub type Load = fn() -> LocalBoxFuture<'static, Option<OnDemand>>;

type OwnSyncer<'a> = Syncer<'a, FeedHttp, IndexedDb, BrowserClock>;

pub struct OnDemand {
    reply: for<'a> fn(Call, &'a Answering) -> LocalBoxFuture<'a, Vec<u8>>,
    check: for<'a> fn(&'a OwnSyncer<'a>, Check, u32) -> LocalBoxFuture<'a, Result<(), Fault>>,
}

impl OnDemand {
    /// Only the split point in `main.rs` may name this, or its code is loaded with the rest.
    pub const CODE: Self = Self {
        reply: |call, answering| call.reply_from(answering).boxed_local(),
        check: |syncer, check, retries| syncer.check(check, retries).boxed_local(),
    };

    /// Ends the worker if the code cannot be had.
    async fn loaded(load: Load) -> Self {
        if let Some(code) = load().await {
            return code;
        }
        end_worker(if is_withdrawn().await { FatalError::NewRelease } else { FatalError::WorkerCrashed });
        std::future::pending().await
    }
}

/// The encoded reply. The calls named here are those of the start page and of a feed's overview.
pub async fn reply(load: Load, call: Call, answering: &Answering) -> Vec<u8> {
    match call {
        Call::Open(request) => encode(&answering.answer(request).await),
        Call::Remove(request) => encode(&answering.answer(request).await),
        Call::PollHeads(request) => encode(&answering.answer(request).await),
        Call::AttentionQuery(query) => encode(&answering.answer(query).await),
        Call::ChangesQuery(query) => encode(&answering.answer(query).await),
        Call::MissingQuery(query) => encode(&answering.answer(query).await),
        Call::NearestMeetingsQuery(query) => encode(&answering.answer(query).await),
        Call::OrganisationsQuery(query) => encode(&answering.answer(query).await),
        Call::LiveByTypeQuery(query) => encode(&answering.answer(query).await),
        Call::RetractionsQuery(query) => encode(&answering.answer(query).await),
        other => (OnDemand::loaded(load).await.reply)(other, answering).await,
    }
}

pub async fn check(load: Load, syncer: &OwnSyncer<'_>, check: Check, retries: u32) -> Result<(), Fault> {
    (OnDemand::loaded(load).await.check)(syncer, check, retries).await
}
