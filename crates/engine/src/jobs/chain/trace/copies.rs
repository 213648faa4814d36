//! Looking for an aggregator's own copies of a document: its PDF, its page images and its stored file.

use ori_feed::PageKind;

use super::places::Search;
use super::recorder::{RequestRecorder, mark};
use crate::jobs::library::Library;
use crate::net::{FileLink, FileState, file_address};
use crate::propagation::{PlaceReason, PlaceResult};

/// Of one document's versions, the newest first.
const MOST_VERSIONS: usize = 10;

impl Search<'_> {
    pub async fn copies(&self, recorder: &mut RequestRecorder<'_, impl Library>) -> PlaceResult {
        let (mut links, mut open) = self.stored_files(recorder).await;
        // A new version has taken these addresses.
        if self.to_check.new_print.is_none() {
            links.extend(self.feed.service.copy_urls(&self.hop_state.key).into_iter().map(FileLink::at));
        }
        let mut served = 0;
        for link in &links {
            match recorder.file(self.feed, link).await {
                Ok(FileState::Served) => served += 1,
                Ok(FileState::Gone(_) | FileState::Refused(_)) => {}
                Ok(FileState::NotTheFile) => open = Some(PlaceReason::FileIsWebPage(mark(&link.url))),
                Ok(FileState::HostFails(status)) => open = Some(PlaceReason::HostFails(mark(&link.url), status)),
                Ok(FileState::Unclear(status)) => open = Some(PlaceReason::Status(status)),
                Err(failure) => open = Some(PlaceReason::NoAnswer(failure)),
            }
        }
        match (served, open, links.len() as u32) {
            (0, Some(reason), _) => PlaceResult::unchecked(reason),
            (0, None, 0) => PlaceResult::gone(PlaceReason::Republished),
            (0, None, all) => PlaceResult::gone(PlaceReason::CopiesGone(all)),
            (_, _, all) => self.lingering(PlaceReason::CopiesServed(served, all), 0, recorder.now()),
        }
    }

    /// Their addresses are in the feed's history, so no copy of ours need keep them. Also gives why some may be lacking.
    async fn stored_files(
        &self,
        recorder: &mut RequestRecorder<'_, impl Library>,
    ) -> (Vec<FileLink>, Option<PlaceReason>) {
        let (mut addresses, mut open) =
            (Vec::<String>::new(), self.to_check.read_from.map(|_| PlaceReason::HistoryNotRead));
        for suspect in self.to_check.suspects.iter().take(MOST_VERSIONS) {
            let Some(request) = &suspect.request else {
                open = Some(PlaceReason::HistoryNotRead);
                continue;
            };
            match recorder.page(self.feed, request.url(&self.feed.service, self.only), PageKind::Feed).await {
                Ok(page) => {
                    let version = page.versions.iter().find(|version| version.number == Some(suspect.number));
                    addresses.extend(version.into_iter().flat_map(|version| version.copy_urls.iter().cloned()));
                }
                Err(failure) => open = Some(PlaceReason::NoAnswer(failure)),
            }
        }
        addresses.sort_unstable();
        addresses.dedup();
        addresses.retain(|address| !self.to_check.live_copy_urls.contains(address));
        (addresses.iter().filter_map(|address| file_address(address)).map(FileLink::at).collect(), open)
    }
}
