//! Whether a retracted document's file is gone. Every feed points to the same files, so what one copy has seen helps
//! the others.

use ori_copy::{Entered, Store, file_hash};
use ori_feed::{AGENDA_ITEM, MEETING};
use url::Url;

use super::path::RetractionPath;
use super::recorder::{FileAnswer, RequestRecorder, mark};
use super::to_check::PlacesToCheck;
use super::walk::Chain;
use crate::identity::FoundFeed;
use crate::jobs::library::Library;
use crate::propagation::{HopOutcome, PlaceReason, PlaceResult};

/// Of one document, the newest first.
const MOST_FILES: usize = 10;

/// A file's address that the user gave.
pub(super) struct Given {
    pub url: Url,
    /// A pasted link may as well be the document's page, so it counts only if it gives a file.
    pub is_certain: bool,
}

/// One result for each address that is known.
pub(super) struct Files(Vec<(Url, PlaceResult)>);

impl Files {
    pub async fn check<L: Library>(
        recorder: &mut RequestRecorder<'_, L>,
        chain: &Chain<L::Store>,
        path: &RetractionPath,
        to_check: &[Option<PlacesToCheck>],
        given: &[Given],
    ) -> Self {
        let mut wanted: Vec<(FoundFeed, &Url, bool)> = Vec::new();
        for (Given { url, is_certain }, feed) in given.iter().zip(chain.feeds[chain.start].feed.iter().cycle()) {
            let entered = Entered { address: url.clone(), by_hand: true };
            wanted.push((FoundFeed { entered, ..feed.clone() }, url, *is_certain));
        }
        for (feed, to_check) in chain
            .feeds
            .iter()
            .zip(to_check)
            .filter_map(|(chain_feed, to_check)| chain_feed.feed.as_ref().zip(to_check.as_ref()))
        {
            wanted.extend(to_check.files.iter().rev().map(|(_, url)| (feed.clone(), url, true)));
        }
        let mut results: Vec<(Url, PlaceResult)> = Vec::new();
        for (feed, url, is_certain) in wanted {
            if results.iter().any(|(known, _)| known == url) {
                continue;
            }
            if results.len() >= MOST_FILES + given.len() {
                results.push((url.clone(), PlaceResult::unchecked(PlaceReason::Inconclusive)));
                continue;
            }
            let result = match recorder.file(&feed, url).await {
                Ok(FileAnswer::Served) if is_in_use(chain, path, url).await => {
                    PlaceResult::unchecked(PlaceReason::FileInUse(mark(url)))
                }
                Ok(FileAnswer::Served) => PlaceResult::present(PlaceReason::FileServed(mark(url))),
                _ if !is_certain => continue,
                Ok(FileAnswer::Gone(status)) => PlaceResult::gone(PlaceReason::FileGone(mark(url), status)),
                Ok(FileAnswer::WebPage) => PlaceResult::unchecked(PlaceReason::FileIsWebPage(mark(url))),
                Ok(FileAnswer::Other(status)) => PlaceResult::unchecked(PlaceReason::Status(status)),
                Err(failure) => PlaceResult::unchecked(PlaceReason::NoAnswer(failure)),
            };
            results.push((url.clone(), result));
        }
        Self(results)
    }

    pub fn is_gone(&self, url: &Url) -> bool {
        self.0.iter().any(|(known, result)| known == url && matches!(result.reason, PlaceReason::FileGone(..)))
    }

    /// The gravest among the files that this feed pointed to, or among all if its copy saw none of them.
    pub fn in_hop(&self, path: &RetractionPath, to_check: &[Option<PlacesToCheck>], hop: usize) -> PlaceResult {
        let is_in = |to_check: &PlacesToCheck, url: &Url| to_check.files.iter().any(|(_, own)| own == url);
        let (all, own) = (|| to_check.iter().flatten(), to_check[hop].as_ref().filter(|own| !own.files.is_empty()));
        let concerns = |url: &Url| own.is_none_or(|own| is_in(own, url) || !all().any(|other| is_in(other, url)));
        let gravest =
            self.0.iter().filter(|(url, _)| concerns(url)).map(|(_, result)| result).min_by_key(|result| result.state);
        let has_no_file = all().any(|to_check| to_check.has_no_file)
            || [MEETING, AGENDA_ITEM].contains(&path.key.resource_type.as_str());
        match (gravest, all().filter_map(|to_check| to_check.file_gone_at).max()) {
            _ if path.hops[hop].outcome == HopOutcome::NeverCarried && hop > path.retraction.hop => {
                PlaceResult::gone(PlaceReason::NeverCarried)
            }
            (Some(result), _) => result.clone(),
            (None, Some(at)) => PlaceResult::gone(PlaceReason::FileSeenGone(at)),
            (None, None) => {
                PlaceResult::unchecked(if has_no_file { PlaceReason::NoFile } else { PlaceReason::FileUnknown })
            }
        }
    }
}

/// Whether something that nobody has retracted points to it too.
async fn is_in_use<S: Store>(chain: &Chain<S>, path: &RetractionPath, url: &Url) -> bool {
    for (chain_feed, hop_state) in chain.feeds.iter().zip(&path.hops) {
        let Some(copy) = &chain_feed.copy else { continue };
        let mut copy = copy.lock().await;
        let Ok(copy) = copy.load().await else { continue };
        let (ledger, file) = (copy.ledger(), file_hash(url.as_str(), copy.summary().salt));
        let live =
            ledger.resources.values().filter(|resource| resource.is_live()).filter_map(|resource| resource.current);
        let mut users = live.filter(|row| ledger.row(*row).file == file && !ledger.row(*row).withheld);
        if users.any(|row| hop_state.outcome == HopOutcome::Live || !hop_state.covered.contains(&row)) {
            return true;
        }
    }
    false
}
