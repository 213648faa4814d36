//! What the page and the worker say to each other. Both come from one build, so this format is free to change.

mod requests;

use ori_engine::chain::PeriodProgress;
use ori_engine::{Command, CopyId, Status, StoreError};
use ori_feed::Step;
pub use ori_wire::*;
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
