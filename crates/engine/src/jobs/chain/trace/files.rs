//! Whether a retracted document's file is gone. Every feed points to the same files, so what one copy has seen helps
//! the others.

use ori_copy::{Entered, Store, file_hash};
use ori_feed::{AGENDA_ITEM, MEETING, Millis, PageKind};
use url::Url;

use super::path::RetractionPath;
use super::recorder::{RequestRecorder, mark};
use super::to_check::{PlacesToCheck, VersionFile};
use super::walk::Chain;
use crate::identity::FoundFeed;
use crate::jobs::library::Library;
use crate::net::{FileLink, FileState};
use crate::propagation::{HopOutcome, Place, PlaceReason, PlaceResult, State};

/// Of one document, the newest first.
const MOST_FILES: usize = 10;

/// A file's address that the user gave.
#[derive(Clone)]
pub(super) struct Given {
    pub entered: Entered,
    /// A pasted link may as well be the document's page, so it counts only if it gives a file.
    pub is_certain: bool,
    /// If it was given earlier, and its server has said nothing since.
    pub expires_at: Option<Millis>,
    /// An earlier trace found it served.
    pub was_found: bool,
}

/// One result for each address that is known.
pub(super) struct Files(Vec<(FileLink, PlaceResult)>);

impl Files {
    pub async fn check<L: Library>(
        recorder: &mut RequestRecorder<'_, L>,
        chain: &Chain<L::Store>,
        path: &RetractionPath,
        to_check: &[Option<PlacesToCheck>],
        given: &[Given],
    ) -> Self {
        let mut wanted: Vec<(FoundFeed, FileLink, bool)> = Vec::new();
        for (given, feed) in given.iter().zip(chain.feeds[chain.start].feed.iter().cycle()) {
            let feed = FoundFeed { entered: given.entered.clone(), ..feed.clone() };
            wanted.push((feed, FileLink::at(given.entered.address.clone()), given.is_certain));
        }
        for (index, to_check) in to_check.iter().enumerate() {
            let (Some(feed), Some(to_check)) = (&chain.feeds[index].feed, to_check) else { continue };
            for (place, file) in to_check.files.iter().rev().enumerate() {
                let known = wanted.iter().position(|(_, link, _)| file.is_at(link, to_check.salt));
                let link = match (&file.link, known) {
                    (Some(link), _) => Some(link.clone()),
                    (None, None) if place < MOST_FILES => link_in_history(recorder, chain, index, file).await,
                    (None, _) => None,
                };
                match (known, link) {
                    // The record says what kind of file it is.
                    (Some(known), link) => {
                        wanted[known].1 = link.unwrap_or_else(|| wanted[known].1.clone());
                        wanted[known].2 = true;
                    }
                    (None, link) => wanted.extend(link.map(|link| (feed.clone(), link, true))),
                }
            }
        }
        let mut results = Vec::new();
        for (feed, file, is_certain) in wanted {
            let url = &file.url;
            if results.len() >= MOST_FILES + given.len() {
                results.push((file, PlaceResult::unchecked(PlaceReason::Inconclusive)));
                continue;
            }
            let state = recorder.file(&feed, &file).await;
            let is_in_use =
                state == Ok(FileState::Served) && path.retraction.is_some() && is_in_use(chain, path, &file).await;
            let result = match state {
                Ok(FileState::Served) if !is_in_use => PlaceResult::present(PlaceReason::FileServed(mark(url))),
                _ if !is_certain => continue,
                Ok(FileState::Served) => PlaceResult::unchecked(PlaceReason::FileInUse(mark(url))),
                Ok(FileState::Gone(status)) => PlaceResult::gone(PlaceReason::FileGone(mark(url), status)),
                Ok(FileState::Refused(status)) => PlaceResult::gone(PlaceReason::FileRefused(mark(url), status)),
                Ok(FileState::NotTheFile) => PlaceResult::unchecked(PlaceReason::FileIsWebPage(mark(url))),
                Ok(FileState::HostFails(status)) => PlaceResult::unchecked(PlaceReason::HostFails(mark(url), status)),
                Ok(FileState::Unclear(status)) => PlaceResult::unchecked(PlaceReason::Status(status)),
                Err(failure) => PlaceResult::unchecked(PlaceReason::NoAnswer(failure)),
            };
            results.push((file, result));
        }
        Self(results)
    }

    pub fn result_at(&self, url: &Url) -> Option<&PlaceResult> {
        self.0.iter().find(|(known, _)| known.url == *url).map(|(_, result)| result)
    }

    pub fn served(&self) -> impl Iterator<Item = &Url> {
        self.0.iter().filter(|(_, result)| result.state == State::Present).map(|(link, _)| &link.url)
    }

    pub fn result_of(&self, file: &VersionFile, salt: u64) -> Option<&PlaceResult> {
        self.0.iter().find(|(link, _)| file.is_at(link, salt)).map(|(_, result)| result)
    }

    /// The gravest among the files that this feed pointed to, or among all if its copy saw none of them.
    pub fn in_hop(&self, path: &RetractionPath, to_check: &[Option<PlacesToCheck>], hop: usize) -> PlaceResult {
        let is_below = path.retraction.is_none_or(|retraction| hop > retraction.hop);
        if path.hops[hop].outcome == HopOutcome::NeverCarried && is_below {
            return PlaceResult::gone(PlaceReason::NeverCarried);
        }
        let (all, own) = (|| to_check.iter().flatten(), to_check[hop].as_ref().filter(|own| !own.files.is_empty()));
        let of_version = |file: &VersionFile, salt| match (self.result_of(file, salt), file.gone_at) {
            (Some(result), _) => result.clone(),
            (None, Some(at)) => PlaceResult::gone(PlaceReason::FileSeenGone(at)),
            (None, None) => PlaceResult::unchecked(PlaceReason::FileUnknown),
        };
        let concerned = own.map_or_else(|| Vec::from_iter(all()), |own| vec![own]);
        let of_versions =
            concerned.into_iter().flat_map(|copy| copy.files.iter().map(|file| of_version(file, copy.salt)));
        let is_only_given =
            |link: &FileLink| !all().any(|copy| copy.files.iter().any(|file| file.is_at(link, copy.salt)));
        let of_given =
            Vec::from_iter(self.0.iter().filter(|(link, _)| is_only_given(link)).map(|(_, result)| result.clone()));
        // A version that no copy saw may have had another file, unless the user says which.
        let most_seen = all().map(|copy| copy.seen_versions).max().unwrap_or_default();
        let lacks_version = |copy: &PlacesToCheck| copy.seen_versions + copy.unseen_versions > most_seen;
        let is_unknown = of_given.is_empty() && all().any(lacks_version) && all().any(|copy| !copy.files.is_empty());
        let of_unseen = is_unknown.then(|| PlaceResult::unchecked(PlaceReason::FileUnknown));
        let has_no_file = all().any(|to_check| to_check.has_no_file)
            || [MEETING, AGENDA_ITEM].contains(&path.key.resource_type.as_str());
        let without_any =
            || PlaceResult::unchecked(if has_no_file { PlaceReason::NoFile } else { PlaceReason::FileUnknown });
        let gravity = |result: &PlaceResult| {
            (result.state, !result.is_unanswered(Place::File), !matches!(result.reason, PlaceReason::FileSeenGone(_)))
        };
        of_versions.chain(of_given).chain(of_unseen).min_by_key(gravity).unwrap_or_else(without_any)
    }
}

impl VersionFile {
    fn is_at(&self, link: &FileLink, salt: u64) -> bool {
        self.link.as_ref().is_some_and(|own| own.url == link.url)
            || file_hash(&link.as_published, salt) == Some(self.hash)
    }
}

/// Whether the file is gone for good, so that its address is of no more use. A refusal is easily undone.
pub(super) fn is_gone(result: &PlaceResult) -> bool {
    matches!(result.reason, PlaceReason::FileGone(..))
}

async fn link_in_history<L: Library>(
    recorder: &mut RequestRecorder<'_, L>,
    chain: &Chain<L::Store>,
    hop: usize,
    file: &VersionFile,
) -> Option<FileLink> {
    let (chain_feed, (number, request)) = (&chain.feeds[hop], file.in_history.as_ref()?);
    let feed = chain_feed.feed.as_ref().filter(|_| chain_feed.error.is_none())?;
    let (url, salt) = {
        let copy = chain_feed.copy.as_ref()?.lock().await;
        (request.url(&feed.service, copy.organisation()), copy.summary().salt)
    };
    let page = recorder.page(feed, url, PageKind::Feed).await.ok()?;
    let served = page.versions.iter().find(|version| version.number == Some(*number))?;
    served.file.clone().filter(|link| file.is_at(link, salt))
}

/// Whether something that nobody has retracted points to it too.
async fn is_in_use<S: Store>(chain: &Chain<S>, path: &RetractionPath, link: &FileLink) -> bool {
    for (chain_feed, hop_state) in chain.feeds.iter().zip(&path.hops) {
        let Some(copy) = &chain_feed.copy else { continue };
        let mut copy = copy.lock().await;
        let Ok(copy) = copy.load().await else { continue };
        let (ledger, file) = (copy.ledger(), file_hash(&link.as_published, copy.summary().salt));
        let mut users = ledger.live_rows().filter(|row| ledger.row(*row).file == file && !ledger.row(*row).withheld);
        if users.any(|row| hop_state.outcome == HopOutcome::Live || !hop_state.covered.contains(&row)) {
            return true;
        }
    }
    false
}
