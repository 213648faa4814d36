//! What an answer to a request for a file means. Syncs, checks and traces all judge by this, and download nothing.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use ori_copy::ledger::RowId;
use ori_copy::{LoadedCopy, Store, StoreError, Tombstone};
use ori_feed::{Listing, RequestKind, Response, has_binary_extension, web_link};
use url::{Origin, Url};

/// More text than this is no notice, but a file under a wrong media type.
const LONGEST_NOTICE: u64 = 16_384;
/// Live files to choose a control from.
const CANDIDATES: usize = 12;
/// A control may be broken itself.
pub(crate) const CONTROLS_PER_HOST: usize = 3;

#[derive(Clone, PartialEq)]
pub(crate) struct FileLink {
    pub url: Url,
    /// A ledger has the hash of this.
    pub as_published: String,
    expected: Expected,
}

#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Binary,
    WebPage,
    Any,
}

impl Expected {
    fn of(is_binary: bool) -> Self {
        if is_binary { Self::Binary } else { Self::Any }
    }
}

impl FileLink {
    pub fn at(url: Url) -> Self {
        Self { as_published: url.to_string(), expected: Expected::of(has_binary_extension(url.as_str())), url }
    }

    pub fn of_live(listing: &Listing) -> Option<Self> {
        let link = Self::of_retracted(listing)?;
        let is_web_page = listing.file_format.as_ref().is_some_and(|format| format.to_lowercase().contains("html"));
        Some(if is_web_page { Self { expected: Expected::WebPage, ..link } } else { link })
    }

    /// A web page in its place may always be a notice.
    pub fn of_retracted(listing: &Listing) -> Option<Self> {
        Self::new(listing.file_url.as_deref()?, listing.file_is_binary())
    }

    pub fn of_tombstone(tombstone: &Tombstone) -> Option<Self> {
        Self::new(tombstone.file_url.as_deref()?, tombstone.file_is_binary)
    }

    fn new(address: &str, is_binary: bool) -> Option<Self> {
        Some(Self { url: file_address(address)?, as_published: address.to_owned(), expected: Expected::of(is_binary) })
    }

    fn is_given_by(&self, answer: &Response) -> bool {
        match answer.media_type().as_str() {
            "text/html" | "application/xhtml+xml" => self.expected == Expected::WebPage,
            media_type if self.expected == Expected::Binary => {
                let is_text =
                    media_type.starts_with("text/") || media_type.ends_with("json") || media_type.ends_with("/xml");
                !is_text || answer.content_length() > Some(LONGEST_NOTICE)
            }
            _ => true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FileState {
    Served,
    Gone(u16),
    Refused(u16),
    /// A login page or a notice.
    NotTheFile,
    /// The server answers so for files that should be there, too.
    HostFails(u16),
    Unclear(u16),
}

impl FileState {
    fn of(file: &FileLink, answer: &Response) -> Self {
        match answer.status {
            200 | 206 if file.is_given_by(answer) => Self::Served,
            200..300 => Self::NotTheFile,
            // That may be a maintenance page, which is as easily undone as a refusal.
            status @ (404 | 410) if answer.url.path() != file.url.path() => Self::Refused(status),
            status @ (404 | 410) => Self::Gone(status),
            // These are about the request, or about the moment.
            status @ (405 | 407 | 408 | 416 | 425 | 429) => Self::Unclear(status),
            status @ 400..500 => Self::Refused(status),
            status => Self::Unclear(status),
        }
    }
}

/// Asks for files during one job. A refusal says something about a file only if its server gives another.
#[derive(Default)]
pub(crate) struct FileJudge {
    controls: Vec<FileLink>,
    asked: RefCell<HashSet<Url>>,
    gives_files: RefCell<HashMap<Origin, bool>>,
}

impl FileJudge {
    /// Takes live files of this copy as controls: the newest, and some from all over it.
    pub async fn add_controls(&mut self, copy: LoadedCopy<'_, impl Store>) -> Result<(), StoreError> {
        let files = live_files(copy);
        let spread = files.iter().step_by((files.len() / (CANDIDATES / 2)).max(1)).take(CANDIDATES / 2);
        let rows = Vec::from_iter(files.iter().rev().zip(spread).flat_map(|(newest, other)| [*newest, *other]));
        let bodies = match copy.bodies_of(rows.iter().copied()).await {
            Err(StoreError::Damaged(_)) => HashMap::new(),
            bodies => bodies?,
        };
        self.controls.extend(rows.iter().filter_map(|row| FileLink::of_live(&copy.listing_in(bodies.get(row)?))));
        Ok(())
    }

    /// The answer alone, without a control.
    pub async fn ask<E>(
        &self,
        file: &FileLink,
        request: &mut impl AsyncFnMut(Url, RequestKind) -> Result<Response, E>,
    ) -> Result<FileState, E> {
        self.asked.borrow_mut().insert(file.url.clone());
        let answer = match request(file.url.clone(), RequestKind::Head).await? {
            answer if answer.is_success() => answer,
            // Some servers refuse `HEAD`, and not all of them say so.
            _ => request(file.url.clone(), RequestKind::WithoutBody).await?,
        };
        let state = FileState::of(file, &answer);
        if state == FileState::Served {
            self.gives_files.borrow_mut().insert(file.url.origin(), true);
        }
        Ok(state)
    }

    /// For a file that should be gone. A 404 stands if there is no control to ask.
    pub async fn ask_retracted<E>(
        &self,
        file: &FileLink,
        request: &mut impl AsyncFnMut(Url, RequestKind) -> Result<Response, E>,
    ) -> Result<FileState, E> {
        let state = self.ask(file, request).await?;
        let (FileState::Gone(status) | FileState::Refused(status)) = state else { return Ok(state) };
        Ok(match (state, self.gives_other_files(&file.url, request).await?) {
            (_, Some(true)) | (FileState::Gone(_), None) => state,
            (_, Some(false)) => FileState::HostFails(status),
            (_, None) => FileState::Unclear(status),
        })
    }

    /// None if no other file is known on that server.
    pub async fn gives_other_files<E>(
        &self,
        url: &Url,
        request: &mut impl AsyncFnMut(Url, RequestKind) -> Result<Response, E>,
    ) -> Result<Option<bool>, E> {
        let known = || self.gives_files.borrow().get(&url.origin()).copied();
        if known().is_some() {
            return Ok(known());
        }
        let is_new = |control: &&FileLink| !self.asked.borrow().contains(&control.url);
        let on_host = self.controls.iter().filter(|control| control.url.origin() == url.origin());
        let mut outcome = None;
        for control in on_host.filter(is_new).take(CONTROLS_PER_HOST) {
            outcome = Some(self.ask(control, request).await? == FileState::Served);
            if outcome == Some(true) {
                break;
            }
        }
        self.gives_files.borrow_mut().extend(outcome.map(|gives| (url.origin(), gives)));
        Ok(outcome)
    }
}

/// The state of each live resource that has a file, the oldest resource first.
pub(crate) fn live_files<S>(copy: LoadedCopy<S>) -> Vec<RowId> {
    let ledger = copy.ledger();
    ledger.live_rows().filter(|id| ledger.row(*id).file.is_some() && !ledger.row(*id).withheld).collect()
}

pub(crate) fn file_address(text: &str) -> Option<Url> {
    web_link(text).filter(Url::has_host)
}
