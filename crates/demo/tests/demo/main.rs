//! One test binary, since linking is most of the time that these tests take.

mod endpoints;
mod faults;
mod live;
mod promises;
mod reader;
mod scale;
mod scripted;
#[cfg(feature = "server")]
mod server;
mod world;
