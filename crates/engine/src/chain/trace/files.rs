//! Whether a retracted document's file is gone. Every feed points to the same files, so what one copy has seen helps
//! the others.

use url::Url;

use super::course::Course;
use super::leads::Leads;
use super::walk::Chain;
use super::witness::{FileAnswer, Witness, mark};
use super::{Ground, Look, Passage};
use crate::copy::format::file_hash;
use crate::library::Found;
use crate::{Entered, Library};
use ori_feed::{AGENDA_ITEM, MEETING};

/// Of one document, the newest first.
const MOST_FILES: usize = 10;

/// A file's address that the user gave.
pub(super) struct Given {
    pub url: Url,
    /// A pasted link may as well be the document's page, so it counts only if it gives a file.
    pub is_certain: bool,
}

/// One look for each address that is known.
pub(super) struct Files(Vec<(Url, Look)>);

impl Files {
    pub async fn look<L: Library>(
        witness: &mut Witness<'_, L>,
        chain: &Chain<L::Store>,
        course: &Course,
        leads: &[Option<Leads>],
        given: &[Given],
    ) -> Self {
        let mut wanted: Vec<(Found, &Url, bool)> = Vec::new();
        for (Given { url, is_certain }, feed) in given.iter().zip(chain.stops[chain.start].feed.iter().cycle()) {
            let entered = Entered { address: url.clone(), by_hand: true };
            wanted.push((Found { entered, ..feed.clone() }, url, *is_certain));
        }
        for (feed, leads) in
            chain.stops.iter().zip(leads).filter_map(|(stop, leads)| stop.feed.as_ref().zip(leads.as_ref()))
        {
            wanted.extend(leads.files.iter().rev().map(|(_, url)| (feed.clone(), url, true)));
        }
        let mut looks: Vec<(Url, Look)> = Vec::new();
        for (feed, url, is_certain) in wanted {
            if looks.iter().any(|(known, _)| known == url) {
                continue;
            }
            if looks.len() >= MOST_FILES + given.len() {
                looks.push((url.clone(), Look::unchecked(Ground::Inconclusive)));
                continue;
            }
            let look = match witness.file(&feed, url).await {
                Ok(FileAnswer::Served) if is_in_use(chain, course, url).await => {
                    Look::unchecked(Ground::FileInUse(mark(url)))
                }
                Ok(FileAnswer::Served) => Look::present(Ground::FileServed(mark(url))),
                _ if !is_certain => continue,
                Ok(FileAnswer::Gone(status)) => Look::gone(Ground::FileGone(mark(url), status)),
                Ok(FileAnswer::WebPage) => Look::unchecked(Ground::FileIsWebPage(mark(url))),
                Ok(FileAnswer::Other(status)) => Look::unchecked(Ground::Status(status)),
                Err(failure) => Look::unchecked(Ground::NoAnswer(failure)),
            };
            looks.push((url.clone(), look));
        }
        Self(looks)
    }

    pub fn is_gone(&self, url: &Url) -> bool {
        self.0.iter().any(|(known, look)| known == url && matches!(look.ground, Ground::FileGone(..)))
    }

    /// The gravest among the files that this feed pointed to, or among all if its copy saw none of them.
    pub fn in_hop(&self, course: &Course, leads: &[Option<Leads>], hop: usize) -> Look {
        let is_in = |leads: &Leads, url: &Url| leads.files.iter().any(|(_, own)| own == url);
        let (all, own) = (|| leads.iter().flatten(), leads[hop].as_ref().filter(|own| !own.files.is_empty()));
        let concerns = |url: &Url| own.is_none_or(|own| is_in(own, url) || !all().any(|other| is_in(other, url)));
        let gravest =
            self.0.iter().filter(|(url, _)| concerns(url)).map(|(_, look)| look).min_by_key(|look| look.state);
        let has_no_file =
            all().any(|leads| leads.has_no_file) || [MEETING, AGENDA_ITEM].contains(&course.key.resource_type.as_str());
        match (gravest, all().filter_map(|leads| leads.file_gone_at).max()) {
            _ if course.stages[hop].passage == Passage::NeverCarried && hop > course.retraction.hop => {
                Look::gone(Ground::NeverCarried)
            }
            (Some(look), _) => look.clone(),
            (None, Some(at)) => Look::gone(Ground::FileSeenGone(at)),
            (None, None) => Look::unchecked(if has_no_file { Ground::NoFile } else { Ground::FileUnknown }),
        }
    }
}

/// Whether something that nobody has retracted points to it too.
async fn is_in_use<S: crate::Store>(chain: &Chain<S>, course: &Course, url: &Url) -> bool {
    for (stop, stage) in chain.stops.iter().zip(&course.stages) {
        let Some(copy) = &stop.copy else { continue };
        let mut copy = copy.lock().await;
        if copy.load_ledger().await.is_err() {
            continue;
        }
        let (ledger, file) = (copy.ledger(), file_hash(url.as_str(), copy.summary().salt));
        let live =
            ledger.resources.values().filter(|resource| resource.is_live()).filter_map(|resource| resource.current);
        let mut users = live.filter(|row| ledger.row(*row).file == file && !ledger.row(*row).withheld);
        if users.any(|row| stage.passage == Passage::Live || !stage.covered.contains(&row)) {
            return true;
        }
    }
    false
}
