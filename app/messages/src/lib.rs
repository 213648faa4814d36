//! What the page and the worker say to each other. Both come from one build, so this format is free to change.

mod requests;

use ori_engine::chain::PeriodProgress;
use ori_engine::{Command, CopyId, Status, StoreError};
use ori_feed::{Millis, Step};
use serde::{Deserialize, Serialize};
use url::Url;

pub use self::requests::*;

/// Ties a reply to its request.
pub type Ticket = u32;

#[derive(Debug, Serialize, Deserialize)]
pub enum ToWorker {
    /// The first message, once the worker is ready.
    Start(Option<Relay>),
    Call(Ticket, Call),
    /// That call is dropped, and gets no reply.
    Stop(Ticket),
    Command(CopyId, Command),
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
    /// So many documents are done, of so many.
    ScreeningProgress(usize, usize),
    /// The encoded [`Request::Reply`].
    Reply(Ticket, Vec<u8>),
    /// A line for the diagnostic log.
    Log(String),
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
pub struct Feed {
    pub status: Status,
    /// One of the built-in fictional feeds.
    pub is_example: bool,
    pub via_relay: bool,
    /// Another tab does the reading, and this one follows.
    pub read_elsewhere: bool,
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

/// To the worker that looks inside documents. Answered with a `Screening`.
#[derive(Serialize, Deserialize)]
pub struct DocumentToRead<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages are plain data")
}

/// None for a message of another release, as an old tab may send to its neighbours.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
