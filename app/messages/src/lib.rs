//! What the page and the worker say to each other. Both come from one build, so this format is free to change.

use ori_engine::chain::{PeriodProgress, Scope};
use ori_engine::query::{
    ChangesQuery, FieldsQuery, Filter, FindingsQuery, List, LogQuery, LooseQuery, MeetingQuery, MeetingsQuery,
    MissingQuery, OrganisationsQuery, OverviewQuery, ProfileQuery, RecordQuery, RetractionsQuery, RowsQuery,
    SearchQuery, TracesQuery, WithheldQuery,
};
use ori_engine::register::Entry;
use ori_engine::{Command, CopyId, Start, Status, StoreError, UserFile};
use ori_feed::{AddressError, Failure, Key, Millis, Organisation, Role, Step};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;

/// Ties a reply to its request.
pub type Ticket = u32;

#[derive(Debug, Serialize, Deserialize)]
pub enum ToWorker {
    /// The first message, once the worker is ready.
    Start(Option<Relay>),
    /// Replied to with `Result<Opened, OpenError>`, after a `Step` for each request.
    Open(Ticket, OpenRequest),
    /// Replied to with `Result<Answer, StoreError>`.
    Ask(Ticket, CopyId, Question),
    /// Replied to with `Result<CursorLag, Failure>`.
    MeasureCursor(Ticket, CopyId, String),
    /// Replied to with `Result<(), StoreError>`.
    Remove(Ticket, CopyId),
    /// Replied to with `Vec<Listed>`.
    ListOrganisations(Ticket),
    /// With its name. Replied to with `Result<Findings, SavedError>`.
    CheckFile(Ticket, String, UserFile),
    /// Replied to with `Result<FeedList, ListError>`.
    ReadList(Ticket, UserFile),
    /// With whether it came from the user. Replied to with `Result<bool, OpenError>`: whether the list has grown.
    Register(Ticket, Entry, bool),
    /// Looks now at every feed that is not being read. Replied to with `()`.
    PollHeads(Ticket),
    Command(CopyId, Command),
    /// Replied to with the job's outcome; never, if it is stopped.
    Job(Ticket, CopyId, Job),
    StopJob(Ticket),
    /// With whether other feeds may be asked. Replied to with `ChainMap`.
    Map(Ticket, CopyId, bool),
    /// Of a difference in the latest comparison. Replied to with `Option<Vec<Change>>`.
    Fields(Ticket, Key),
}

/// What takes more than one copy. Jobs run one after the other.
#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    /// Gives `Result<Trace, TraceError>`.
    Trace(String, Scope),
    /// Gives `Result<PeriodTrace, TraceError>`.
    PeriodTrace(Filter, Scope),
    /// Gives `Result<Comparison, CompareError>`.
    Compare(Against),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Against {
    /// As the user typed it.
    Address(String),
    Snapshot,
    File(String, UserFile),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToPage {
    Ready,
    /// Every stored copy has been announced.
    Listed,
    Changed(Box<Feed>),
    Unreadable(CopyId, StoreError),
    Removed(CopyId),
    Step(Ticket, Step),
    PeriodProgress(PeriodProgress),
    Reply(Ticket, Vec<u8>),
    /// The worker's last message.
    Ended(FatalError),
}

/// Why a tab can do nothing more until it is reloaded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum FatalError {
    NoStore(StoreError),
    /// By the user or by the browser.
    StorageCleared,
    /// A later release has taken over the storage, or has replaced this one's files on the server.
    NewRelease,
    WorkerCrashed,
}

/// Native HTTP on loan.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Relay {
    pub url: Url,
    /// In the desktop app. The site uses its relay only for what the browser blocks.
    pub always: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenRequest {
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
    Address(AddressError),
    Feed(Failure),
    Store(StoreError),
    /// The feed does not list the organisation that was asked for.
    UnknownOrganisation(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feed {
    pub status: Status,
    /// One of the built-in fictional feeds.
    pub is_example: bool,
    pub via_relay: bool,
    /// Another tab does the reading, and this one follows.
    pub read_elsewhere: bool,
}

/// An organisation of one of the user's feeds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub service_url: String,
    pub organisation: Organisation,
    /// The feed has no others, so there is nothing to narrow.
    pub is_sole: bool,
}

/// To the worker of the fictional publishers. Answered with `Option<ExampleAnswer>`: None if there is no such host.
#[derive(Serialize, Deserialize)]
pub struct ExampleRequest {
    pub url: Url,
    /// When they began to publish.
    pub epoch: Millis,
    pub now: Millis,
}

#[derive(Serialize, Deserialize)]
pub struct ExampleAnswer {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

macro_rules! questions {
    ($($variant:ident($query:ty)),*) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub enum Question {
            $($variant($query)),*
        }

        $(impl From<$query> for Question {
            fn from(query: $query) -> Self {
                Self::$variant(query)
            }
        })*

        impl Question {
            /// The encoded reply.
            pub async fn answer<S: ori_engine::Store>(self, copy: &mut ori_engine::FeedCopy<S>) -> Vec<u8> {
                match self {
                    $(Self::$variant(query) => encode(&ori_engine::query::Query::run(&query, copy).await)),*
                }
            }
        }
    };
}

questions!(
    Overview(OverviewQuery),
    Organisations(OrganisationsQuery),
    Log(LogQuery),
    Record(RecordQuery),
    Retractions(RetractionsQuery),
    Missing(MissingQuery),
    Findings(FindingsQuery),
    Meetings(MeetingsQuery),
    Meeting(MeetingQuery),
    Loose(LooseQuery),
    Search(SearchQuery),
    Changes(ChangesQuery),
    Profile(ProfileQuery),
    Fields(FieldsQuery),
    List(List),
    Rows(RowsQuery),
    Withheld(WithheldQuery),
    Traces(TracesQuery)
);

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages are plain data")
}

/// None for a message of another release, as an old tab may send to its neighbours.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
