//! Looks inside a document for personal data and failed redactions: bytes in, a [`Screening`] out.
//!
//! This crate knows no disk, network or clock, and logs nothing. No text of a document leaves it.
//!
//! A file is untrusted. The [`limits`] bound what the readers hold, but the PDF library may still panic, hang or run
//! out of memory. So a host calls `screen` where it can stop it: in a process or a worker of its own.

mod declared;
#[cfg(feature = "readers")]
mod layout;
pub mod limits;
#[cfg(feature = "readers")]
mod read;
mod screening;
#[cfg(feature = "readers")]
mod signals;

pub use declared::{Declared, sha256};
#[cfg(feature = "readers")]
pub use read::{Ocr, screen};
pub use screening::{Kind, Reason, Screening, Signal, State, Unread};

/// Raise it whenever a document could get another result, so that stored results are made anew.
pub const VERSION: u32 = 3;
