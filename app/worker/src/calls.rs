//! The answer to each of the page's requests.

use std::cell::RefCell;

use ori_engine::StoreError;
use ori_engine::backup::BackupError;
use ori_engine::by_name::find_organisations;
use ori_engine::case::{close_case, due_cases, follow_case, open_case, set_facts};
use ori_engine::chain::{ledger_rows, locate, map, trace, trace_period};
use ori_engine::check::check_saved;
use ori_engine::compare::CompareError;
use ori_engine::query::{Query, STALE_AFTER};
use ori_engine::screen::{Reason, Screening, mark_harmless, screen};
use ori_engine::{Clock, cursor_lag};
use ori_feed::{Failure, Millis};
use ori_import::feed_list::FeedList;
use ori_messages::{
    Answer, Ask, CheckFile, CloseCase, Compare, CompareFields, DrawChain, FindOrganisations, FollowCases, GatherLedger,
    Locate, MakeBackup, MarkHarmless, MeasureCursor, Open, OpenCase, PollHeads, ReadList, Register, Remove, Request,
    RestoreBackup, Screen, ScreenFile, SetCaseFacts, Ticket, ToPage, TraceOne, TracePeriod,
};
use web_sys::Blob;

use crate::browser::{BrowserClock, tell_page};
use crate::inspector::Inspector;
use crate::screening::WorkerReader;

/// Between two looks at a case, unless its retraction comes in meanwhile.
const CASE_PAUSE: Millis = 10 * 60_000;

/// One call in progress.
pub struct Answering {
    pub inspector: &'static Inspector,
    pub ticket: Ticket,
    /// The one that came with the request, and afterwards the one that goes with the reply.
    pub file: RefCell<Option<Blob>>,
}

type Reply<R> = <R as Request>::Reply;

impl<Q: Query> Answer<Ask<Q>> for Answering {
    async fn answer(&self, Ask(id, query): Ask<Q>) -> Reply<Ask<Q>> {
        let answer = query.run(&mut *self.inspector.copy(&id)?.lock().await).await;
        if let (Err(StoreError::Damaged(_)), Some(session)) = (&answer, self.inspector.session(&id)) {
            session.repair();
        }
        answer
    }
}

impl Answer<Open> for Answering {
    async fn answer(&self, request: Open) -> Reply<Open> {
        self.inspector.open(request, |step| tell_page(&ToPage::Step(self.ticket, step))).await
    }
}

impl Answer<Register> for Answering {
    async fn answer(&self, Register { entry, by_hand }: Register) -> Reply<Register> {
        self.inspector.register(entry, by_hand).await
    }
}

impl Answer<Remove> for Answering {
    async fn answer(&self, Remove(id): Remove) -> Reply<Remove> {
        self.inspector.remove(&id).await
    }
}

impl Answer<PollHeads> for Answering {
    async fn answer(&self, _: PollHeads) {
        self.inspector.measure_all().await;
    }
}

impl Answer<FindOrganisations> for Answering {
    async fn answer(&self, FindOrganisations(text): FindOrganisations) -> Reply<FindOrganisations> {
        find_organisations(&self.inspector, &text).await
    }
}

impl Answer<MeasureCursor> for Answering {
    async fn answer(&self, MeasureCursor { copy, pasted }: MeasureCursor) -> Reply<MeasureCursor> {
        let session = self.inspector.session(&copy).ok_or(Failure::NoFeed)?;
        let service = session.copy.lock().await.service().clone();
        cursor_lag(&session.http, &BrowserClock, &service, &pasted).await
    }
}

impl Answer<CheckFile> for Answering {
    async fn answer(&self, CheckFile { name, file }: CheckFile) -> Reply<CheckFile> {
        Ok(check_saved(&file.saved()?, name, STALE_AFTER, BrowserClock.now()).into())
    }
}

impl Answer<ReadList> for Answering {
    async fn answer(&self, ReadList(file): ReadList) -> Reply<ReadList> {
        FeedList::read(&file)
    }
}

impl Answer<DrawChain> for Answering {
    /// It locks one copy at a time, so it need not wait for a job.
    async fn answer(&self, DrawChain { copy, asks }: DrawChain) -> Reply<DrawChain> {
        let start = self.inspector.copy(&copy).ok()?.lock().await.description();
        Some(map(&self.inspector, start, STALE_AFTER, asks).await)
    }
}

impl Answer<TraceOne> for Answering {
    async fn answer(&self, TraceOne { copy, resource, scope }: TraceOne) -> Reply<TraceOne> {
        let _turn = self.inspector.jobs.take_turn().await;
        trace(&self.inspector, &self.inspector.copy(&copy)?, &resource, &scope).await
    }
}

impl Answer<Locate> for Answering {
    async fn answer(&self, Locate { copy, resource, scope }: Locate) -> Reply<Locate> {
        let _turn = self.inspector.jobs.take_turn().await;
        locate(&self.inspector, &self.inspector.copy(&copy)?, &resource, &scope).await
    }
}

impl Answer<TracePeriod> for Answering {
    async fn answer(&self, TracePeriod { copy, filter, scope }: TracePeriod) -> Reply<TracePeriod> {
        let _turn = self.inspector.jobs.take_turn().await;
        let show = |progress| tell_page(&ToPage::PeriodProgress(progress));
        trace_period(&self.inspector, &self.inspector.copy(&copy)?, &filter, &scope, show).await
    }
}

impl Answer<OpenCase> for Answering {
    async fn answer(&self, OpenCase { copy, key, scope }: OpenCase) -> Reply<OpenCase> {
        let _turn = self.inspector.jobs.take_turn().await;
        open_case(&self.inspector, &self.inspector.copy(&copy)?, &key.to_string(), &scope).await
    }
}

impl Answer<FollowCases> for Answering {
    /// The user's own jobs get their turn between two cases.
    async fn answer(&self, FollowCases(id): FollowCases) {
        let Ok(copy) = self.inspector.copy(&id) else { return };
        let due = due_cases(&mut *copy.lock().await, BrowserClock.now(), CASE_PAUSE).await;
        for key in due.unwrap_or_default() {
            let _turn = self.inspector.jobs.take_turn().await;
            if follow_case(&self.inspector, &copy, &key).await.is_err() {
                log::warn!("copy {id}: a case could not be looked at");
            }
        }
    }
}

impl Answer<SetCaseFacts> for Answering {
    async fn answer(&self, SetCaseFacts(copy, key, facts): SetCaseFacts) -> Reply<SetCaseFacts> {
        set_facts(&self.inspector, &self.inspector.copy(&copy)?, &key, facts).await
    }
}

impl Answer<CloseCase> for Answering {
    async fn answer(&self, CloseCase(copy, key): CloseCase) -> Reply<CloseCase> {
        close_case(&self.inspector, &self.inspector.copy(&copy)?, &key).await
    }
}

impl Answer<GatherLedger> for Answering {
    async fn answer(&self, GatherLedger(traces): GatherLedger) -> Reply<GatherLedger> {
        ledger_rows(&self.inspector, &traces).await
    }
}

impl Answer<Compare> for Answering {
    async fn answer(&self, Compare { copy: id, against }: Compare) -> Reply<Compare> {
        let _turn = self.inspector.jobs.take_turn().await;
        let copy = self.inspector.copy(&id).map_err(|error| CompareError::Feed(id.to_string(), error.into()))?;
        self.inspector.compare(copy, against).await
    }
}

impl Answer<CompareFields> for Answering {
    async fn answer(&self, CompareFields(key): CompareFields) -> Reply<CompareFields> {
        self.inspector.jobs.fields(&key).await
    }
}

impl Answer<Screen> for Answering {
    /// It locks one copy, so it need not wait for a job, and keeps none waiting.
    async fn answer(&self, Screen { copy, scope }: Screen) -> Reply<Screen> {
        let show = |done, total| tell_page(&ToPage::ScreeningProgress(done, total));
        screen(&self.inspector, &self.inspector.copy(&copy)?, &WorkerReader::default(), &scope, false, show).await
    }
}

impl Answer<ScreenFile> for Answering {
    async fn answer(&self, ScreenFile(name): ScreenFile) -> Reply<ScreenFile> {
        let Some(file) = self.file.take() else { return Screening::not_read(Reason::CannotOpen) };
        WorkerReader::default().read_file(&name, &file).await
    }
}

impl Answer<MarkHarmless> for Answering {
    async fn answer(&self, MarkHarmless { copy, key, sha256, is_harmless }: MarkHarmless) -> Reply<MarkHarmless> {
        mark_harmless(&self.inspector, &self.inspector.copy(&copy)?, &key, sha256.as_deref(), is_harmless).await
    }
}

impl Answer<MakeBackup> for Answering {
    async fn answer(&self, MakeBackup(id): MakeBackup) -> Reply<MakeBackup> {
        let (written, file) = self.inspector.back_up(&id).await?;
        self.file.replace(Some(file));
        Ok(written)
    }
}

impl Answer<RestoreBackup> for Answering {
    async fn answer(&self, RestoreBackup { replace }: RestoreBackup) -> Reply<RestoreBackup> {
        let file = self.file.take().ok_or(BackupError::Foreign)?;
        let _turn = self.inspector.jobs.take_turn().await;
        self.inspector.restore(file, replace).await
    }
}
