//! Why an address gave nothing usable.

use serde::{Deserialize, Serialize};

/// The cause, told apart as far as the host can.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// This device has no network.
    Offline,
    /// An HTTPS page may not read plain HTTP.
    MixedContent,
    /// The server answers, but the browser hides the answer.
    Cors,
    Unreachable,
    /// The name does not resolve. Like the next three, only native HTTP can tell.
    Dns,
    Tls,
    TooManyRedirects,
    /// It resolves to a private address, and the user did not type it.
    PrivateAddress,
    /// The relay's list of hosts lacks this one.
    HostNotAllowed,
    /// The relay itself does not answer.
    RelayDown,
    Stalled,
    TooLarge,
    TooManyRecords,
    /// The answer ends halfway.
    CutOff,
    Status {
        status: u16,
        detail: Option<String>,
    },
    /// A web page came where JSON belongs.
    Html,
    NotJson,
    /// JSON, but not the message that was asked for.
    OtherJson,
    /// A page says that there is more, but not how to get it.
    NoCursor,
    /// Every place answered, and none with a service document.
    NoFeed,
    /// The `/events` API of concept 0.0.1, which cannot be synchronised.
    EventsApi,
}

impl Failure {
    /// Whether the same request may well succeed in a moment.
    pub fn is_passing(&self) -> bool {
        match self {
            Self::Offline | Self::Unreachable | Self::RelayDown | Self::Stalled | Self::CutOff => true,
            Self::Status { status, .. } => matches!(status, 408 | 425 | 429 | 500..),
            _ => false,
        }
    }

    pub fn without_detail(self) -> Self {
        if let Self::Status { status, .. } = self { Self::Status { status, detail: None } } else { self }
    }

    pub(crate) fn of_json(text: &str, error: &serde_json::Error) -> Self {
        match text.trim_start().chars().next() {
            Some('<') => Self::Html,
            None => Self::NotJson,
            Some(_) if error.is_eof() => Self::CutOff,
            Some(_) if error.is_data() => Self::OtherJson,
            Some(_) => Self::NotJson,
        }
    }
}
