//! What the engine needs outside a browser: HTTP, the relay's core and, with the feature `sqlite`, a store.

mod allowed_hosts;
mod http;
mod relay;
#[cfg(feature = "sqlite")]
mod sqlite;
mod turns;

pub use allowed_hosts::{AllowedHost, InvalidHost};
pub use http::{Client, Limits, post_json};
pub use relay::Relay;
#[cfg(feature = "sqlite")]
pub use sqlite::SqliteStore;
pub use turns::Turn;
