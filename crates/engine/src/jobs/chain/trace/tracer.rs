//! Tracing resources of one organisation through a chain that has been read.

use futures::future::OptionFuture;
use ori_copy::{Store, StoreError};

use super::files::{Files, Given};
use super::path::{HopCopy, Ledgers, RetractionPath};
use super::places::Search;
use super::recorder::RequestRecorder;
use super::to_check::{PlacesToCheck, places_to_check};
use super::walk::Chain;
use crate::basics::{Fault, UpstreamError};
use crate::feed_copy::Notes;
use crate::jobs::library::Library;
use crate::propagation::{Hop, HopOutcome, PlaceReason, PlaceResult, Trace};

/// What the copies hold of the wanted resources.
pub(super) struct Survey {
    pub paths: Vec<RetractionPath>,
    /// For each path, one for each feed.
    to_check: Vec<Vec<Option<PlacesToCheck>>>,
}

pub(super) async fn survey<S: Store, E: From<StoreError>>(
    chain: &Chain<S>,
    choose: impl FnOnce(&Ledgers<S>) -> Result<Vec<RetractionPath>, E>,
) -> Result<Survey, E> {
    let mut guards = Vec::new();
    for chain_feed in &chain.feeds {
        guards.push(OptionFuture::from(chain_feed.copy.as_ref().map(|copy| copy.lock())).await);
    }
    let mut copies = Vec::new();
    for guard in &mut guards {
        copies.push(OptionFuture::from(guard.as_deref_mut().map(HopCopy::load)).await.transpose()?);
    }
    let ledgers = Ledgers::new(chain, &copies);
    let paths = choose(&ledgers)?;
    let mut to_check: Vec<Vec<Option<PlacesToCheck>>> = paths.iter().map(|_| Vec::new()).collect();
    for (hop, copy) in copies.iter().enumerate() {
        let mut found = match copy {
            Some(copy) => places_to_check(copy.copy, &paths, hop).await?.into_iter(),
            None => Vec::new().into_iter(),
        };
        to_check.iter_mut().for_each(|of_path| of_path.push(found.next()));
    }
    Ok(Survey { paths, to_check })
}

pub(super) struct Tracer<'a, L: Library> {
    pub library: &'a L,
    pub chain: &'a Chain<L::Store>,
    pub given: &'a [Given],
    pub full: bool,
}

impl<L: Library> Tracer<'_, L> {
    /// Stores the traces in the copy that the user began at. `on_trace` hears of each one that is done.
    pub async fn run(&self, survey: Survey, mut on_trace: impl FnMut()) -> Result<Vec<Trace>, StoreError> {
        // First, so that a trace that is cut short leaves no retracted content behind.
        let mut notes = self.blank_notes().await;
        for path in &survey.paths {
            let lacking = path.hops.iter().zip(&mut notes).skip(path.retraction.hop + 1);
            for (hop_state, notes) in
                lacking.filter(|(hop_state, _)| hop_state.retraction.is_none() && hop_state.outcome != HopOutcome::Live)
            {
                notes.retracted_upstream.extend(&hop_state.covered);
            }
        }
        self.leave(notes).await?;

        let (mut recorder, mut notes, mut traces) =
            (RequestRecorder::new(self.library), self.blank_notes().await, Vec::new());
        for (path, to_check) in survey.paths.iter().zip(&survey.to_check) {
            let files = Files::check(&mut recorder, self.chain, path, to_check, self.given).await;
            for (to_check, notes) in to_check.iter().zip(&mut notes) {
                let known = to_check.iter().flat_map(|to_check| &to_check.files);
                notes.gone_files.extend(known.filter(|(_, url)| files.is_gone(url)).map(|(row, _)| row));
            }
            let mut hops = Vec::new();
            for index in (0..to_check.len()).rev() {
                let file = files.in_hop(path, to_check, index);
                hops.insert(0, self.hop(&mut recorder, path, to_check[index].as_ref(), index, file).await);
            }
            let entry =
                self.chain.feeds.iter().find_map(|chain_feed| chain_feed.organisation(&path.key.organisatiecode));
            traces.push(Trace {
                key: path.key.clone(),
                organisation_name: entry.and_then(|entry| entry.name.clone()),
                at: recorder.now(),
                version: env!("CARGO_PKG_VERSION").to_owned(),
                retraction: path.retraction,
                hops,
                requests: recorder.take_log(),
            });
            on_trace();
        }
        notes[self.chain.start].traces.clone_from(&traces);
        self.leave(notes).await.map(|()| traces)
    }

    async fn hop(
        &self,
        recorder: &mut RequestRecorder<'_, L>,
        path: &RetractionPath,
        to_check: Option<&PlacesToCheck>,
        index: usize,
        file: PlaceResult,
    ) -> Hop {
        let (chain_feed, hop_state) = (&self.chain.feeds[index], &path.hops[index]);
        let (mut only, mut read) = (None, None);
        if let Some(copy) = &chain_feed.copy {
            let copy = copy.lock().await;
            let progress = copy.progress();
            (only, read) = (copy.organisation().map(str::to_owned), progress.checked_at.zip(progress.position()));
        }
        let unread = || PlaceResult::unchecked(PlaceReason::FeedUnread);
        let results = match (&chain_feed.feed, to_check, &chain_feed.error) {
            (Some(feed), Some(to_check), None) => {
                let search = Search {
                    feed,
                    only: only.as_deref(),
                    hop_state,
                    to_check,
                    op: path.retraction.op,
                    full: self.full,
                };
                let (history, snapshot) = (search.history(recorder).await, search.snapshot(recorder).await);
                [history, snapshot, search.resource(recorder).await, file, to_check.references.clone()]
            }
            _ if file.reason == PlaceReason::FileUnknown => std::array::from_fn(|_| unread()),
            _ => [unread(), unread(), unread(), file, unread()],
        };
        let service = chain_feed.feed.as_ref().map(|feed| &feed.service);
        Hop {
            feed_url: chain_feed.feed_url(),
            role: service.and_then(|service| service.role),
            contact: service.and_then(|service| service.contact.clone()),
            source: chain_feed.source.clone(),
            key: hop_state.key.clone(),
            is_renamed: chain_feed.upstream().is_some_and(|upstream| path.hops[upstream].key != hop_state.key),
            updated_at: chain_feed.organisation(&hop_state.key.organisatiecode).and_then(|entry| entry.updated_at),
            read,
            outcome: hop_state.outcome.clone(),
            delay: hop_state.delay,
            events: to_check.map(|to_check| to_check.events.clone()).unwrap_or_default(),
            public: to_check.and_then(|to_check| to_check.public),
            results,
        }
    }

    async fn blank_notes(&self) -> Vec<Notes> {
        let mut notes = Vec::new();
        for chain_feed in &self.chain.feeds {
            let salt = match &chain_feed.copy {
                Some(copy) => copy.lock().await.summary().salt,
                None => 0,
            };
            notes.push(Notes { salt, ..Notes::default() });
        }
        notes
    }

    async fn leave(&self, notes: Vec<Notes>) -> Result<(), StoreError> {
        for (chain_feed, notes) in self.chain.feeds.iter().zip(notes).filter(|(_, notes)| !notes.is_empty()) {
            let Some(copy) = &chain_feed.copy else { continue };
            match self.library.note(copy, notes).await {
                // The trace says already that this copy cannot be used.
                Err(_) if matches!(chain_feed.error, Some(UpstreamError::Fault(Fault::Store(_)))) => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }
}
