//! What the page may ask of the worker. Each request names its reply, so the two cannot disagree on it.

use ori_engine::backup::{BackupError, Loss, Written};
use ori_engine::by_name::Matches;
use ori_engine::case::{Case, UserFacts};
use ori_engine::chain::{ChainMap, LedgerRows, Location, PeriodTrace, Scope, Trace, TraceError};
use ori_engine::check::Findings;
use ori_engine::compare::{CompareError, Comparison};
use ori_engine::query::{
    AttentionQuery, CasesQuery, Change, ChangesQuery, DocumentScope, FieldsQuery, Filter, FindingsQuery, IsGuessQuery,
    List, LiveByTypeQuery, LogQuery, LooseQuery, MeetingQuery, MeetingsQuery, MissingQuery, NearestMeetingsQuery,
    OrganisationsQuery, OverviewQuery, ProfileQuery, Query, RecordQuery, RetractionsQuery, RowsQuery, ScreeningQuery,
    SearchQuery, TracesQuery, WithheldQuery,
};
use ori_engine::screen::{ScreenError, Screening};
use ori_engine::{CopyId, CursorLag, FindError, Start, StoreError};
use ori_feed::{Failure, Key, Millis, Role, SavedError};
use ori_import::UserFile;
use ori_import::feed_list::{Entry, FeedList, ListError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::encode;

pub trait Request {
    type Reply: Serialize + DeserializeOwned;
}

/// The worker has one for each request.
pub trait Answer<R: Request> {
    fn answer(&self, request: R) -> impl Future<Output = R::Reply>;
}

/// Any query, on one copy.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ask<Q>(pub CopyId, pub Q);

impl<Q: Query> Request for Ask<Q> {
    type Reply = Result<Q::Answer, StoreError>;
}

macro_rules! calls {
    (queries: $($query:ident),*; $($request:ident => $reply:ty),* $(,)?) => {
        $(impl Request for $request {
            type Reply = $reply;
        })*
        calls!(@each $($query(Ask<$query>),)* $($request($request),)*);
    };
    (@each $($variant:ident($request:ty),)*) => {
        /// Any request.
        #[derive(Debug, Serialize, Deserialize)]
        pub enum Call {
            $($variant($request)),*
        }

        $(impl From<$request> for Call {
            fn from(request: $request) -> Self {
                Self::$variant(request)
            }
        })*

        impl Call {
            /// The encoded reply.
            pub async fn reply_from<W>(self, worker: &W) -> Vec<u8>
            where
                $(W: Answer<$request>,)*
            {
                match self {
                    $(Self::$variant(request) => encode(&worker.answer(request).await)),*
                }
            }
        }
    };
}

calls! {
    queries: LiveByTypeQuery,
        OverviewQuery, OrganisationsQuery, LogQuery, RecordQuery, RetractionsQuery, MissingQuery, FindingsQuery,
        MeetingsQuery, MeetingQuery, LooseQuery, SearchQuery, ChangesQuery, ProfileQuery, FieldsQuery, List, RowsQuery,
        WithheldQuery, TracesQuery, IsGuessQuery, AttentionQuery, NearestMeetingsQuery, ScreeningQuery,
        CasesQuery;
    Open => Result<Opened, OpenError>,
    Register => Result<Registered, OpenError>,
    Remove => Result<(), StoreError>,
    PollHeads => (),
    FindOrganisations => Matches,
    MeasureCursor => Result<CursorLag, Failure>,
    CheckFile => Result<Box<Findings>, SavedError>,
    ReadList => Result<FeedList, ListError>,
    DrawChain => Option<ChainMap>,
    TraceOne => Result<Trace, TraceError>,
    Locate => Result<Location, TraceError>,
    TracePeriod => Result<PeriodTrace, TraceError>,
    OpenCase => Result<Case, TraceError>,
    FollowCases => (),
    SetCaseFacts => Result<(), StoreError>,
    CloseCase => Result<(), StoreError>,
    GatherLedger => LedgerRows,
    Compare => Result<Comparison, CompareError>,
    CompareFields => Option<Vec<Change>>,
    Screen => Result<(), StoreError>,
    ScreenFile => Screening,
    MarkHarmless => Result<(), ScreenError>,
    MakeBackup => Result<Written, BackupError>,
    RestoreBackup => Result<Restored, BackupError>,
}

/// Each request of the search comes as a [`ToPage::Step`](crate::ToPage::Step).
#[derive(Debug, Serialize, Deserialize)]
pub struct Open {
    pub address: String,
    /// Typed by the user rather than taken from a link.
    pub by_hand: bool,
    pub organisation: Option<String>,
    pub start: Start,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opened {
    Copy(CopyId),
    /// The address leads to several feeds.
    Choice(Vec<Candidate>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub service_url: String,
    pub role: Option<Role>,
    pub organisations: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum OpenError {
    Find(FindError),
    Store(StoreError),
}

/// Lists every feed at an address, without reading it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Register {
    pub entry: Entry,
    pub by_hand: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Registered {
    Added,
    AlreadyListed,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Remove(pub CopyId);

/// Asks every feed now.
#[derive(Debug, Serialize, Deserialize)]
pub struct PollHeads;

/// By a name or a code, among the user's feeds.
#[derive(Debug, Serialize, Deserialize)]
pub struct FindOrganisations(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub struct MeasureCursor {
    pub copy: CopyId,
    pub pasted: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CheckFile {
    pub name: String,
    pub file: UserFile,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadList(pub UserFile);

#[derive(Debug, Serialize, Deserialize)]
pub struct DrawChain {
    pub copy: CopyId,
    /// Whether other feeds may be asked.
    pub asks: bool,
}

/// This and the jobs after it take more than one copy, and run one after the other.
#[derive(Debug, Serialize, Deserialize)]
pub struct TraceOne {
    pub copy: CopyId,
    /// A key, an id or a link.
    pub resource: String,
    pub scope: Scope,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Locate {
    pub copy: CopyId,
    pub resource: String,
    pub scope: Scope,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TracePeriod {
    pub copy: CopyId,
    pub filter: Filter,
    pub scope: Scope,
}

/// Also looks again at a case that is open.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenCase {
    pub copy: CopyId,
    pub key: Key,
    pub scope: Scope,
}

/// Looks again at those that are due.
#[derive(Debug, Serialize, Deserialize)]
pub struct FollowCases(pub CopyId);

#[derive(Debug, Serialize, Deserialize)]
pub struct SetCaseFacts(pub CopyId, pub Key, pub UserFacts);

#[derive(Debug, Serialize, Deserialize)]
pub struct CloseCase(pub CopyId, pub Key);

/// The rows that these traces rest on, for a dossier.
#[derive(Debug, Serialize, Deserialize)]
pub struct GatherLedger(pub Vec<Trace>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Compare {
    pub copy: CopyId,
    pub against: Against,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Against {
    /// As the user typed it.
    Address(String),
    Snapshot,
    File(String, UserFile),
}

/// Of a difference in the latest comparison.
#[derive(Debug, Serialize, Deserialize)]
pub struct CompareFields(pub Key);

/// Its progress comes as [`ToPage::ScreeningProgress`](crate::ToPage::ScreeningProgress).
#[derive(Debug, Serialize, Deserialize)]
pub struct Screen {
    pub copy: CopyId,
    pub scope: DocumentScope,
}

/// With the file's name. The file goes beside the request.
#[derive(Debug, Serialize, Deserialize)]
pub struct ScreenFile(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub struct MarkHarmless {
    pub copy: CopyId,
    pub key: Key,
    /// Of the file that the user has looked at.
    pub sha256: Option<String>,
    pub is_harmless: bool,
}

/// The file comes beside the reply.
#[derive(Debug, Serialize, Deserialize)]
pub struct MakeBackup(pub CopyId);

/// The file goes beside the request.
#[derive(Debug, Serialize, Deserialize)]
pub struct RestoreBackup {
    /// The user agrees to lose what the present copy knows besides.
    pub replace: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Restored {
    Done {
        id: CopyId,
        made_at: Millis,
    },
    /// Nothing has changed.
    NeedsConsent {
        id: CopyId,
        made_at: Millis,
        loss: Loss,
    },
}
