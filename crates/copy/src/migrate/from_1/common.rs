//! Format 1's types that several of its parts hold.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) enum Failure {
    Offline,
    MixedContent,
    Cors,
    Unreachable,
    Dns,
    Tls,
    TooManyRedirects,
    PrivateAddress,
    HostNotAllowed,
    RelayDown,
    Stalled,
    TooLarge,
    CutOff,
    Status { status: u16, detail: Option<String> },
    Html,
    NotJson,
    OtherJson,
    NoCursor,
    NoFeed,
    EventsApi,
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoreError {
    Full,
    ReadOnly,
    Locked,
    NewerFormat,
    Damaged(String),
    Unavailable(String),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Fault {
    Feed(Failure),
    Store(StoreError),
    CursorLoops,
    CursorsRefused,
    AnswerOutdated,
    Restarted,
    #[serde(serialize_with = "to_an_unknown_address")]
    Moved,
    VeryLarge {
        records: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) enum Obstacle {
    Fault(Fault),
    NoAddress,
    NotListed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Bronhouder,
    Aggregator,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Transport {
    pub has_json_type: bool,
    pub max_age: u32,
    pub is_deprecated: Option<bool>,
    pub is_open_to_pages: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Span {
    pub first: u64,
    pub last: u64,
}

fn to_an_unknown_address<S: serde::Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_none()
}
