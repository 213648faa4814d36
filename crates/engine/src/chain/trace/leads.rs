//! What one copy knows about where to look, taken out of it so that no lock is held during a request.

use std::collections::HashMap;

use ori_feed::{Key, Millis, Op, Reason};
use url::Url;

use super::course::{Course, Stage};
use super::{Event, Ground, Look, Passage, Spell, State, timeline};
use crate::chain::passage::portable;
use crate::check::probe::file::file_address;
use crate::copy::format::{PageRequest, name_hash};
use crate::copy::ledger::{Ledger, RowId};
use crate::{FeedCopy, Store, StoreError};

pub(super) struct Leads {
    pub events: Vec<Event>,
    pub public: Option<Spell>,
    pub retracted_at: Option<Millis>,
    /// The numbers under which the history may still have the content, the gravest first.
    pub suspects: Vec<Suspect>,
    /// No part of the history was skipped.
    pub has_whole_history: bool,
    pub position: Option<u64>,
    /// The fingerprints of what was retracted, and of the version with which the resource came back.
    pub old_prints: Vec<u64>,
    pub new_print: Option<u64>,
    pub files: Vec<(RowId, Url)>,
    pub file_gone_at: Option<Millis>,
    /// The copy saw every version, and none had a file.
    pub has_no_file: bool,
    pub references: Look,
}

pub(super) struct Suspect {
    pub number: u64,
    /// None if the copy never read that part of the feed.
    pub request: Option<PageRequest>,
    /// The contract lets the history keep it.
    pub may_stay: bool,
}

/// The live resources that refer to each one that is traced, by its type and `name_hash`.
type Referrers<'a> = HashMap<(&'a str, u64), Vec<RowId>>;

impl<S: Store> FeedCopy<S> {
    /// One for each course. This copy is that of `hop`.
    pub(super) async fn leads(&mut self, courses: &[Course], hop: usize) -> Result<Vec<Leads>, StoreError> {
        let referrers = referrers(self.ledger(), courses.iter().map(|course| &course.stages[hop].key));
        let mut all = Vec::new();
        for course in courses {
            let stage = &course.stages[hop];
            let mut leads = self.leads_in_ledger(course, stage, &referrers);
            for row in &stage.covered {
                let remnant = self.remnant(*row).await?;
                leads.file_gone_at = leads.file_gone_at.max(remnant.file_gone_at);
                leads.files.extend(remnant.file_url.as_deref().and_then(file_address).map(|url| (*row, url)));
            }
            all.push(leads);
        }
        Ok(all)
    }

    fn leads_in_ledger(&self, course: &Course, stage: &Stage, referrers: &Referrers) -> Leads {
        let (ledger, progress) = (self.ledger(), &self.summary().progress);
        let (events, retracted_at) =
            (timeline::events(ledger, stage), stage.retraction.map(|row| ledger.published_at(row)));
        let live = ledger.live_row(&stage.key).filter(|row| !stage.covered.contains(row));
        let covered = || stage.covered.iter().map(|row| ledger.row(*row));
        let is_unseen = |number: &u64| !ledger.rows_numbered(*number).any(|row| ledger.row(row).has_data());
        Leads {
            public: timeline::spell(&events, stage, retracted_at),
            events,
            retracted_at,
            suspects: self.suspects(course, stage),
            has_whole_history: progress.last_jump.is_none(),
            position: progress.position,
            old_prints: covered().filter_map(portable).collect(),
            new_print: live.and_then(|row| portable(ledger.row(row))),
            files: Vec::new(),
            file_gone_at: None,
            has_no_file: covered().count() > 0
                && covered().all(|row| row.has_data() && row.file.is_none())
                && !named_numbers(ledger, &stage.key).iter().any(is_unseen),
            references: match referrers[&target(&stage.key)].as_slice() {
                _ if !self.service().follows_contract() => Look::unchecked(Ground::OtherProtocol),
                [] => Look::gone(Ground::NoReferences),
                _ if live.is_some() => Look::gone(Ground::Republished),
                rows @ [first, ..] => {
                    let by = ledger.key_of(*first).expect("a live row has a key");
                    let is_waiting = matches!(stage.passage, Passage::OnItsWay | Passage::Overdue);
                    let state = if is_waiting { State::Pending } else { State::Present };
                    Look { state, ground: Ground::Referred { count: rows.len() as u32, by } }
                }
            },
        }
    }

    /// Each version that the copy has seen served. Of those that it has seen to be absent, one is looked at again.
    fn suspects(&self, course: &Course, stage: &Stage) -> Vec<Suspect> {
        let (ledger, progress) = (self.ledger(), &self.summary().progress);
        let is_plain_delete =
            course.retraction.op == Op::Delete && course.retraction.reason != Reason::Persoonsgegevens;
        let suspect = |number: u64| Suspect {
            number,
            request: ledger.request_for(number).filter(|_| progress.has_read(number)).cloned(),
            may_stay: is_plain_delete
                && (stage.retraction.is_some() || stage.passage == Passage::Overtaken)
                && ledger.redact_naming(number).is_none(),
        };
        let seen = stage.covered.iter().map(|row| ledger.row(*row)).filter(|row| row.has_data());
        let mut numbers: Vec<u64> = seen.filter_map(|row| row.number()).collect();
        let mut named = named_numbers(ledger, &stage.key);
        named.retain(|number| !numbers.contains(number));
        numbers.extend(named.iter().max());
        numbers.extend(named.iter().find(|number| !progress.has_read(**number)));
        let mut suspects: Vec<Suspect> = numbers.into_iter().map(suspect).collect();
        suspects.sort_by_key(|suspect| (suspect.may_stay, std::cmp::Reverse(suspect.number)));
        suspects
    }
}

fn named_numbers(ledger: &Ledger, key: &Key) -> Vec<u64> {
    ledger.history_of(key).into_iter().flat_map(|row| ledger.numbers_named_by(row)).copied().collect()
}

fn target(key: &Key) -> (&str, u64) {
    (&key.resource_type, name_hash(&key.organisatiecode, &key.bronidentificatie))
}

fn referrers<'a>(ledger: &Ledger, keys: impl Iterator<Item = &'a Key>) -> Referrers<'a> {
    let mut referrers: Referrers = keys.map(|key| (target(key), Vec::new())).collect();
    let live = ledger.resources.values().filter(|resource| resource.is_live()).filter_map(|resource| resource.current);
    for row in live {
        for pointer in ledger.pointers(row) {
            if let Some(rows) = referrers.get_mut(&(pointer.relation.target_type(), pointer.target))
                && rows.last() != Some(&row)
            {
                rows.push(row);
            }
        }
    }
    referrers
}
