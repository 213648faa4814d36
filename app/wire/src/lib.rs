//! How messages become bytes, and those for the extra workers. It is apart so that they need not compile the engine.

use ori_feed::Millis;
use serde::{Deserialize, Serialize};
use url::Url;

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
