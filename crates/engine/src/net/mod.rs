//! How the engine asks a server for something: its pace, its patience, and what an answer to a file means.
//!
//! Every request passes through [`exchange`], and all but a stream's through a [`Requester`].

mod exchange;
mod file;
mod pace;
mod pages;
mod requester;
mod series;

pub(crate) use self::exchange::exchange;
pub(crate) use self::file::{CONTROLS_PER_HOST, FileJudge, FileLink, FileState, file_address, live_files};
pub(crate) use self::pages::{EmptyPages, MAX_LIMIT, read_through};
pub(crate) use self::requester::{Requester, is_busy};
pub(crate) use self::series::{Patience, PatientHttp, Series, Unanswered};
