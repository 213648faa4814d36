//! Asking for the files of live documents. One that is gone is unreachable; at an aggregator that reads a supplier, it was
//! withdrawn.

use std::collections::HashSet;

use ori_copy::ledger::RowId;
use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::rotation::Order;
use super::{Host, Prober, Tried, keep};
use crate::basics::DAY;
use crate::check::hit::{Hit, Note};
use crate::check::outcome::{SkipReason, share};
use crate::check::rules::{file_unreachable, withdrawn_but_held};
use crate::net::{CONTROLS_PER_HOST, FileLink, FileState, live_files};

pub(super) const CONTROL_REQUESTS: u32 = 2 * CONTROLS_PER_HOST as u32;
/// A full check stores how far it has come after so many.
const FILES_PER_COMMIT: usize = 100;
/// One that stopped longer ago begins anew.
const LONGEST_PAUSE: Millis = 7 * DAY;

/// What has been seen so far. A full check may take days, so it is stored on the way.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct FileSweep {
    at: Millis,
    /// The rows below this one have had their turn.
    next: RowId,
    /// How many answers said something: for all files, and for those that come from a supplier.
    judged: [usize; 2],
    hits: Vec<Hit>,
    /// Of the open cases.
    mended: HashSet<RowId>,
    #[serde(skip)]
    why_none: Option<SkipReason>,
}

impl FileSweep {
    pub fn rows(&self) -> impl Iterator<Item = RowId> {
        self.hits.iter().filter_map(|hit| hit.row)
    }
}

struct Files {
    all: Vec<RowId>,
    from_supplier: HashSet<RowId>,
    open: HashSet<RowId>,
}

/// Gives what [`file_unreachable`] and [`withdrawn_but_held`] have tried.
pub(super) async fn probe(prober: &Prober<'_, impl Host>) -> Result<[Tried; 2], SkipReason> {
    let files = files(prober).await?;
    let sweep = if prober.full { all(prober, &files).await? } else { sample(prober, &files).await? };
    for rule in [&file_unreachable::RULE, &withdrawn_but_held::RULE] {
        prober.saw_mended(rule, |case| case.row.is_some_and(|id| sweep.mended.contains(&id)));
    }
    let (withdrawn, unreachable) =
        sweep.hits.into_iter().partition(|hit| matches!(hit.note, Some(Note::GoneAtSource(_))));
    let tried = |judged, of, hits| {
        let why =
            if of == 0 { SkipReason::NoFiles } else { sweep.why_none.clone().unwrap_or(SkipReason::Inconclusive) };
        Tried { outcome: share(judged, of, why), hits }
    };
    Ok([
        tried(sweep.judged[0], files.all.len(), unreachable),
        tried(sweep.judged[1], files.from_supplier.len(), withdrawn),
    ])
}

async fn files(prober: &Prober<'_, impl Host>) -> Result<Files, SkipReason> {
    let mut copy = prober.host.copy().await;
    let copy = copy.load().await?;
    let (ledger, mut all) = (copy.ledger(), live_files(copy));
    all.sort_unstable();
    let reads_supplier = Vec::from_iter(
        ledger.organisations.iter().map(|code| withdrawn_but_held::reads_supplier(&prober.service, code)),
    );
    let is_from_supplier = |id: &RowId| {
        ledger
            .row(*id)
            .resource
            .is_some_and(|resource| reads_supplier[ledger.resource(resource).0.organisation as usize])
    };
    let cases = [&file_unreachable::RULE, &withdrawn_but_held::RULE].map(|rule| prober.open_cases.of(rule));
    let open = cases.into_iter().flatten().filter(|case| case.field.is_some()).filter_map(|case| case.row).collect();
    Ok(Files { from_supplier: all.iter().copied().filter(is_from_supplier).collect(), all, open })
}

async fn sample(prober: &Prober<'_, impl Host>, files: &Files) -> Result<FileSweep, SkipReason> {
    let mut in_turn = prober.in_turn(&file_unreachable::RULE, Order::Spread, files.all.iter().map(|id| (*id, ())));
    in_turn.iter_mut().filter(|(_, id, ())| files.open.contains(id)).for_each(|(turn, ..)| turn.move_ahead());
    in_turn.sort_by_key(|(turn, ..)| *turn);
    // Addresses on a server that is down cost no request, but they do cost a look in the store.
    in_turn.truncate(prober.requests_left() as usize);
    let mut sweep = FileSweep::default();
    let asked = ask(prober, files, &Vec::from_iter(in_turn.iter().map(|(_, id, ())| *id)), &mut sweep).await?;
    in_turn[..asked].iter().for_each(|(turn, ..)| prober.took_turn(&file_unreachable::RULE, *turn));
    Ok(sweep)
}

async fn all(prober: &Prober<'_, impl Host>, files: &Files) -> Result<FileSweep, SkipReason> {
    let earlier = prober.host.copy().await.checks().await?.file_sweep.clone();
    let mut sweep =
        earlier.filter(|sweep| (0..LONGEST_PAUSE).contains(&(prober.host.now() - sweep.at))).unwrap_or_default();
    let left = &files.all[files.all.partition_point(|id| *id < sweep.next)..];
    for rows in left.chunks(FILES_PER_COMMIT) {
        ask(prober, files, rows, &mut sweep).await?;
        (sweep.at, sweep.next) = (prober.host.now(), rows[rows.len() - 1] + 1);
        prober.host.copy().await.commit_file_sweep(Some(sweep.clone())).await?;
    }
    Ok(sweep)
}

/// Gives how many had their turn within the budget.
async fn ask(
    prober: &Prober<'_, impl Host>,
    files: &Files,
    rows: &[RowId],
    sweep: &mut FileSweep,
) -> Result<usize, SkipReason> {
    let (mut request, mut answers) = (async |url, kind| prober.request(&url, kind).await, Vec::new());
    let mut asked = 0;
    for &id in rows {
        if let Some(file) = prober.listing(id).await?.as_ref().and_then(FileLink::of_live) {
            match prober.files.ask(&file, &mut request).await {
                Ok(FileState::HostFails(_) | FileState::Unclear(_)) => {}
                Ok(state) => answers.push((id, file, state)),
                Err(SkipReason::BudgetSpent) => break,
                Err(reason) => sweep.why_none = Some(reason),
            }
        }
        asked += 1;
    }

    // The other answers have mostly shown already that the server gives files.
    prober.allow(CONTROL_REQUESTS);
    for (id, file, state) in answers {
        let is_from_supplier = files.from_supplier.contains(&id);
        let needs_control = state != FileState::Served && (is_from_supplier || !matches!(state, FileState::Gone(_)));
        let has_control =
            needs_control && prober.files.gives_other_files(&file.url, &mut request).await == Ok(Some(true));
        let note = match state {
            FileState::Served => None,
            FileState::Gone(status) | FileState::Refused(status) if has_control && is_from_supplier => {
                Some(Note::GoneAtSource(status))
            }
            FileState::Gone(status) => Some(Note::Status(status)),
            _ if !has_control => continue,
            FileState::Refused(status) => Some(Note::Status(status)),
            _ => Some(Note::NotTheFile),
        };
        sweep.judged[0] += 1;
        sweep.judged[1] += usize::from(is_from_supplier && matches!(note, None | Some(Note::GoneAtSource(_))));
        match note {
            None => sweep.mended.extend(files.open.get(&id)),
            note => keep(&mut sweep.hits, Hit::row(id).field("data.bestandsurl").note(note)),
        }
    }
    Ok(asked)
}
