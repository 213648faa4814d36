//! Looking for resources of one organisation in a chain that has been read.

use futures::future::OptionFuture;
use ori_copy::{Store, StoreError};
use ori_feed::Millis;

use super::Location;
use super::files::{Files, Given, is_gone};
use super::memory::Memory;
use super::path::{HopCopy, Ledgers, ResourcePaths, RetractionPath};
use super::places::Search;
use super::recorder::RequestRecorder;
use super::timeline;
use super::to_check::{PlacesToCheck, places_to_check};
use super::walk::Chain;
use crate::basics::{Fault, LeftOut, LeftOutReason, UpstreamError};
use crate::feed_copy::Notes;
use crate::feed_copy::given_files::{GivenFile, LONGEST_KEPT};
use crate::identity::FoundFeed;
use crate::jobs::library::Library;
use crate::net::FileJudge;
use crate::propagation::{Hop, PlaceReason, PlaceResult, State, Trace, TraceBasis};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What the copies hold of the wanted resources.
pub(super) struct Survey {
    pub resources: Vec<ResourcePaths>,
    /// For each path of each resource, one for each feed.
    to_check: Vec<Vec<Option<PlacesToCheck>>>,
}

impl Survey {
    fn paths(&self) -> impl Iterator<Item = &RetractionPath> {
        self.resources.iter().flat_map(|resource| &resource.paths)
    }
}

pub(super) async fn survey<S: Store, E: From<StoreError>>(
    chain: &Chain<S>,
    choose: impl FnOnce(&Ledgers<S>) -> Result<Vec<ResourcePaths>, E>,
) -> Result<Survey, E> {
    let mut guards = Vec::new();
    for chain_feed in &chain.feeds {
        guards.push(OptionFuture::from(chain_feed.copy.as_ref().map(|copy| copy.lock())).await);
    }
    let mut copies = Vec::new();
    for guard in &mut guards {
        copies.push(OptionFuture::from(guard.as_deref_mut().map(HopCopy::load)).await.transpose()?);
    }
    let resources = choose(&Ledgers::new(chain, &copies))?;
    let paths = Vec::from_iter(resources.iter().flat_map(|resource| &resource.paths));
    let mut to_check: Vec<Vec<Option<PlacesToCheck>>> = paths.iter().map(|_| Vec::new()).collect();
    for (hop, copy) in copies.iter().enumerate() {
        let mut found = match copy {
            Some(copy) => places_to_check(copy.copy, &paths, hop).await?.into_iter(),
            None => Vec::new().into_iter(),
        };
        to_check.iter_mut().for_each(|of_path| of_path.push(found.next()));
    }
    Ok(Survey { resources, to_check })
}

pub(super) struct Tracer<'a, L: Library> {
    pub library: &'a L,
    pub chain: &'a Chain<L::Store>,
    pub memory: &'a Memory,
    /// What the user gave for this run.
    pub given: &'a [Given],
    pub basis: TraceBasis,
    pub full: bool,
}

impl<'a, L: Library> Tracer<'a, L> {
    /// Gives a trace for each resource, and stores them in the copy that the user began at, and wherever one was
    /// open. `on_trace` hears of each retraction that is done.
    pub async fn run(&self, survey: Survey, mut on_trace: impl FnMut()) -> Result<Vec<Trace>, StoreError> {
        // First, so that a trace that is cut short leaves no retracted content behind.
        let mut notes = self.blank_notes().await;
        for (hop, hop_state) in survey.paths().flat_map(|path| path.hops.iter().enumerate()) {
            if hop_state.hears && hop_state.retraction.is_none() {
                notes[hop].retracted_upstream.extend(&hop_state.covered);
            }
        }
        self.leave(notes).await?;

        let (mut recorder, mut notes) = (self.recorder(&survey).await?, self.blank_notes().await);
        let mut to_check = survey.to_check.iter();
        for ResourcePaths { paths, untraced } in &survey.resources {
            let key = &paths[0].key;
            let is_new =
                |earlier: &Given| self.given.iter().all(|given| given.entered.address != earlier.entered.address);
            let given = Vec::from_iter(self.given.iter().cloned().chain(self.memory.files_of(key).filter(is_new)));
            let mut basis =
                TraceBasis { untraced: *untraced, left_out: self.left_out(&paths[0]), ..self.basis.clone() };
            basis
                .also
                .extend(self.memory.added_for(key).iter().filter(|feed| !self.basis.also.contains(feed)).cloned());

            let (mut traces, mut still_needed) = (Vec::new(), Vec::new());
            for (path, to_check) in paths.iter().zip(to_check.by_ref()) {
                let files = Files::check(&mut recorder, self.chain, path, to_check, &given).await;
                note_gone_files(&files, to_check, &mut notes);
                // The history that gave a file's address may be redacted before the file goes.
                let found = files.served().filter(|url| given.iter().all(|given| given.entered.address != **url));
                let found = found.map(|url| GivenFile {
                    key: key.clone(),
                    url: url.clone(),
                    expires_at: None,
                    was_found: true,
                });
                for file in given.iter().filter_map(|given| to_keep(given, &files, path, recorder.now())).chain(found) {
                    still_needed.retain(|kept: &GivenFile| kept.url != file.url);
                    still_needed.push(file);
                }
                let Some(retraction) = path.retraction else { continue };
                let given_files = still_needed.iter().filter(|file| !file.was_found).count() as u32;
                traces.push(Trace {
                    key: key.clone(),
                    organisation_name: self.organisation_name(),
                    hops: self.hops(&mut recorder, path, to_check, &files).await,
                    at: recorder.now(),
                    version: VERSION.to_owned(),
                    retraction,
                    requests: recorder.take_log(),
                    basis: TraceBasis { given_files, ..basis.clone() },
                    others: Vec::new(),
                });
                on_trace();
            }
            if let Some(earlier) = self.memory.open_from(key) {
                Trace::carry_over(&mut traces, earlier);
            }
            let gravest = Trace::gravest(traces);
            for hop in self.memory.hops_with_open_trace(key).chain([self.chain.start]) {
                notes[hop].traces.extend(gravest.clone());
                notes[hop].given_files.extend(still_needed.clone());
            }
        }
        let traces = notes[self.chain.start].traces.clone();
        self.leave(notes).await.map(|()| traces)
    }

    /// For a survey of one resource's whereabouts. Nothing of it is stored.
    pub async fn locate(&self, survey: Survey) -> Result<Location, StoreError> {
        let (path, to_check) = (&survey.resources[0].paths[0], &survey.to_check[0]);
        let mut recorder = self.recorder(&survey).await?;
        let files = Files::check(&mut recorder, self.chain, path, to_check, self.given).await;
        Ok(Location {
            key: path.key.clone(),
            organisation_name: self.organisation_name(),
            hops: self.hops(&mut recorder, path, to_check, &files).await,
            at: recorder.now(),
            requests: recorder.take_log(),
            basis: TraceBasis { left_out: self.left_out(path), ..self.basis.clone() },
        })
    }

    async fn recorder(&self, survey: &Survey) -> Result<RequestRecorder<'a, L>, StoreError> {
        let mut judge = FileJudge::default();
        let readable =
            self.chain.feeds.iter().filter(|chain_feed| chain_feed.error.is_none() && !survey.resources.is_empty());
        for copy in readable.filter_map(|chain_feed| chain_feed.copy.as_ref()) {
            judge.add_controls(copy.lock().await.load().await?).await?;
        }
        Ok(RequestRecorder::new(self.library, judge))
    }

    /// A feed that has the supplier's ids may know the resource by another one than a feed of the contract does.
    fn left_out(&self, path: &RetractionPath) -> Vec<LeftOut> {
        let mut imports = self.chain.feeds.iter().filter_map(|chain_feed| chain_feed.organisation()?.import.as_ref());
        let ids_may_differ = imports.any(|import| !import.is_from_feed);
        let began = &self.chain.feeds[path.retraction.map_or(self.chain.start, |retraction| retraction.hop)];
        let hops = self.chain.feeds.iter().zip(&path.hops);
        let has_type = |feed: &FoundFeed| feed.service.resource_types.contains(&path.key.resource_type);
        let unmatched = hops.filter(|(feed, hop)| {
            ids_may_differ && feed.code != began.code && hop.is_unknown && feed.feed.as_ref().is_some_and(has_type)
        });
        let unmatched = unmatched.map(|(feed, _)| LeftOut { feed: feed.feed_url(), reason: LeftOutReason::OtherIds });
        self.chain.left_out.iter().cloned().chain(unmatched).collect()
    }

    fn organisation_name(&self) -> Option<String> {
        self.chain.feeds.iter().find_map(|chain_feed| chain_feed.organisation()?.name.clone())
    }

    /// Downstream first.
    async fn hops(
        &self,
        recorder: &mut RequestRecorder<'_, L>,
        path: &RetractionPath,
        to_check: &[Option<PlacesToCheck>],
        files: &Files,
    ) -> Vec<Hop> {
        let mut hops = Vec::new();
        for index in (0..to_check.len()).rev() {
            let mut hop =
                self.hop(recorder, path, to_check[index].as_ref(), index, files.in_hop(path, to_check, index)).await;
            let readers =
                (index..to_check.len()).filter(|reader| self.chain.ancestors(*reader).any(|above| above == index));
            if let Some(at) = readers.filter_map(|reader| to_check[reader].as_ref()?.first_seen).min() {
                timeline::no_later_than(&mut hop.events, at);
            }
            let retracted = to_check[index].as_ref().and_then(|to_check| to_check.retracted);
            hop.public = timeline::public_period(&hop.events, &hop.outcome, retracted);
            hops.insert(0, hop);
        }
        hops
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
        let (mut only, mut read, mut copy_id) = (None, None, None);
        if let Some(copy) = &chain_feed.copy {
            let copy = copy.lock().await;
            let progress = copy.progress();
            (only, read) = (copy.organisation().map(str::to_owned), progress.checked_at.zip(progress.position()));
            copy_id = Some(copy.id().clone());
        }
        let unread = || PlaceResult::unchecked(PlaceReason::FeedUnread);
        let keeps_copies =
            chain_feed.feed.as_ref().is_some_and(|feed| !feed.service.copy_urls(&hop_state.key).is_empty());
        let mut copies = keeps_copies.then(unread);
        let results = match (&chain_feed.feed, to_check, &chain_feed.error) {
            (Some(feed), Some(to_check), None) => {
                let search = Search {
                    feed,
                    only: only.as_deref(),
                    hop_state,
                    to_check,
                    retraction: path.retraction,
                    full: self.full,
                };
                let (history, snapshot) = (search.history(recorder).await, search.snapshot(recorder).await);
                if keeps_copies {
                    copies = Some(search.copies(recorder).await);
                }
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
            updated_at: chain_feed.organisation().and_then(|entry| entry.updated_at),
            read,
            outcome: hop_state.outcome.clone(),
            delay: hop_state.delay,
            events: to_check.map(|to_check| to_check.events.clone()).unwrap_or_default(),
            public: None,
            results,
            copies,
            copy_id,
            given_earlier_at: None,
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

fn note_gone_files(files: &Files, to_check: &[Option<PlacesToCheck>], notes: &mut [Notes]) {
    for (to_check, notes) in to_check.iter().zip(notes) {
        let Some(to_check) = to_check else { continue };
        let gone = to_check.files.iter().filter(|file| files.result_of(file, to_check.salt).is_some_and(is_gone));
        notes.gone_files.extend(gone.map(|file| file.row));
    }
}

/// None for an address that the next trace will not need.
fn to_keep(given: &Given, files: &Files, path: &RetractionPath, now: Millis) -> Option<GivenFile> {
    let url = given.entered.address.clone();
    let result = files.result_at(&url).filter(|result| !is_gone(result))?;
    let expires_at = (result.state != State::Present).then(|| given.expires_at.unwrap_or(now + LONGEST_KEPT));
    Some(GivenFile { key: path.key.clone(), url, expires_at, was_found: given.was_found })
}
