//! A page of either protocol, from its bytes through the rules and the store to every view.

use std::cell::RefCell;
use std::sync::LazyLock;

use futures::executor::block_on;
use ori_demo::{Breach, Demo};
use ori_engine::query::{
    AttentionQuery, ExportQuery, Exported, FieldsQuery, Filter, FindingsQuery, LogQuery, LooseQuery, MeetingQuery,
    MeetingsQuery, Narrowing, OrganisationsQuery, OverviewQuery, ProfileQuery, Query, Range, RecordQuery, RecordRef,
    RetractionsQuery, Search, SearchQuery,
};
use ori_engine::{Activity, Entered, Fault, FeedCopy, NewCopy, SharedCopy, Syncer};
use ori_feed::{PageKind, Protocol, Response, Service};
use url::Url;

use crate::host::{JumpingClock, Memory, NOW, ORIGIN, Server, published};

const ALL: Range = Range { offset: 0, count: 100 };
const OPENBESLUITVORMING_PAGE: &str = r#"{"seq":0,"op":"upsert","time":"2026-05-01T10:00:00Z","entity_id":"m1","entity_type":"Meeting","source_key":"dorp","content_hash":"sha256:0","payload":{"name":"Raad","start_date":"2026-05-07T19:30:00","attachment":["d1"],"agenda":[{"id":"a1","title":"Opening","order":1,"documents":[{"id":"d1"}],"agenda_items":[]}]}}
{"seq":1,"op":"upsert","time":"2026-05-01T10:00:00Z","entity_id":"d1","entity_type":"Document","source_key":"dorp","payload":{"name":"Brief","original_url":"https://dorp.example/1.pdf","is_referenced_by":"m1"}}
{"seq":2,"op":"delete","time":"2026-05-02T10:00:00Z","entity_id":"d1","entity_type":"Document","source_key":"dorp"}
"#;

static SERVICE: LazyLock<Service> = LazyLock::new(|| {
    let url = Url::parse(&format!("{ORIGIN}/ori/v1/")).unwrap();
    Service::parse(&Response::new(url, 200, Vec::new(), &published(Breach::NONE, "/ori/v1/"))).unwrap()
});

pub fn run(input: &[u8]) {
    for protocol in [Protocol::Ori, Protocol::OpenBesluitvorming { source: None }] {
        let service = Service { protocol, ..SERVICE.clone() };
        let parses = |kind| service.parse_page(answer(&service.feed_url, input), kind).is_ok();
        if parses(PageKind::Feed) | parses(PageKind::Snapshot) {
            let store = Memory::default();
            ask_every_query(&mut synced(&store, service, input), &store);
        }
    }
}

/// In a copy of the example's feed.
pub(crate) fn search(search: Search) {
    static PAGE: LazyLock<Vec<u8>> = LazyLock::new(|| published(Breach::NONE, "/ori/v1/feed"));
    thread_local! {
        static COPY: RefCell<FeedCopy<&'static Memory>> = synced(Box::leak(Box::default()), SERVICE.clone(), &PAGE).into();
    }
    COPY.with_borrow_mut(|copy| {
        let filter = Filter { id: Some(search.text.clone()), ..Filter::default() };
        ask(copy, RetractionsQuery { filter, range: ALL });
        ask(copy, SearchQuery { search, range: ALL });
    });
}

fn answer(url: &Url, page: &[u8]) -> Response {
    let headers = [("x-has-more", "false"), ("x-next-cursor", "3")].map(|(name, value)| (name.into(), value.into()));
    Response::new(url.clone(), 200, headers.into(), page)
}

fn synced<'a>(store: &'a Memory, service: Service, page: &[u8]) -> FeedCopy<&'a Memory> {
    let server = Server(|url: &Url| url.query_pairs().all(|(name, _)| name != "cursor").then(|| answer(url, page)));
    let entered = Entered { address: service.url.clone(), by_hand: true };
    let new = NewCopy::of(service, NOW, entered);
    let copy = SharedCopy::new(block_on(FeedCopy::create(store, new, 7, NOW)).unwrap());
    let outcome = block_on(Syncer::new(&server, &JumpingClock, &copy, &drop).sync());
    assert!(!matches!(outcome, Err(Fault::Store(_))), "a feed cannot damage the store: {outcome:?}");
    copy.into_inner()
}

fn ask_every_query<'a>(copy: &mut FeedCopy<&'a Memory>, store: &'a Memory) {
    let mut reopened = block_on(FeedCopy::open(store, copy.id().clone())).unwrap().unwrap();
    let log = || LogQuery { filter: Filter::default(), range: ALL, as_of_records: None, at_number: None };
    assert_eq!(ask(copy, log()), ask(&mut reopened, log()), "the store gives back what was in memory");
    assert_eq!(ask(copy, FindingsQuery::default()), ask(&mut reopened, FindingsQuery::default()));

    let records = copy.status(Activity::Idle).counts.map_or(0, |counts| counts.records);
    (0..records.min(ALL.count)).for_each(|row| drop(ask(copy, RecordQuery(RecordRef::Row(row)))));
    for key in ask(copy, log()).rows.into_iter().filter_map(|row| row.key) {
        ask(copy, MeetingQuery(key));
    }
    for of in [Exported::Live, Exported::Retractions, Exported::Ledger] {
        let batch = ask(copy, ExportQuery { of, filter: Filter::default(), from: 0 });
        assert!(batch.bodies.iter().all(|body| !body.contains('\n')), "NDJSON has a record a line");
    }
    let all = Narrowing::default;
    ask(copy, MeetingsQuery { narrowing: all(), range: ALL, around: Some(NOW) });
    ask(copy, LooseQuery { narrowing: all(), range: ALL });
    ask(copy, ProfileQuery(all()));
    ask(copy, FieldsQuery { narrowing: all(), so_far: Default::default() });
    ask(copy, RetractionsQuery { filter: Filter::default(), range: ALL });
    ask(copy, OrganisationsQuery);
    ask(copy, OverviewQuery::default());
    ask(copy, AttentionQuery::default());
}

fn ask<Q: Query>(copy: &mut FeedCopy<&Memory>, query: Q) -> Q::Answer {
    block_on(query.run(copy)).unwrap()
}

pub fn seeds() -> Vec<Vec<u8>> {
    let breaches = [Breach::NONE].into_iter().chain(Breach::all());
    let mut pages: Vec<_> = breaches.map(|breach| published(breach, "/ori/v1/feed")).collect();
    pages.push(published(Breach::NONE, "/ori/v1/snapshot?limit=2"));
    let aggregated = Demo::example(NOW).respond("https://raadsinformatie.example/ori/v1/feed?limit=8", NOW);
    pages.extend(aggregated.map(|answer| answer.body));
    pages.push(OPENBESLUITVORMING_PAGE.into());
    pages
}
