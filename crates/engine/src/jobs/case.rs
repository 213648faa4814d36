//! Following a resource that must go: from where it is, through its retraction, until it is seen gone.

use ori_copy::{Store, StoreError};
use ori_feed::{Key, Millis};

use crate::basics::DAY;
pub use crate::feed_copy::case::{Case, Holder, LONGEST_REFERENCE, Stage, UserFacts};
use crate::feed_copy::cases::{self, CaseChange};
use crate::feed_copy::traces::traces_of;
use crate::feed_copy::{FeedCopy, Notes};
use crate::jobs::chain::{Location, Scope, Trace, TraceError, locate, trace};
use crate::jobs::library::{Library, Shared};

/// A case that is older is looked at once a day.
const URGENT_FOR: Millis = 7 * DAY;

/// Opens the case of a resource, or takes it up again, and looks where it is. `id` is as for a trace.
pub async fn open_case<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    id: &str,
    scope: &Scope,
) -> Result<Case, TraceError> {
    let location = Box::pin(locate(library, start, id, scope)).await?;
    let key = location.key.clone();
    let earlier_retraction = retraction_before_live_version(&mut *start.lock().await, &key).await?;
    change(library, start, &key, CaseChange::Open { also: scope.also.clone(), earlier_retraction }).await?;
    look(library, start, &key, scope, Some(location)).await?;
    find(start, &key).await?.ok_or(TraceError::Unknown(Vec::new()))
}

/// For a retraction that a trace did not find gone.
pub(crate) async fn open_for_trace<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    key: &Key,
) -> Result<(), StoreError> {
    if find(start, key).await?.is_some() {
        return Ok(());
    }
    change(library, start, key, CaseChange::Open { also: Vec::new(), earlier_retraction: None }).await
}

pub async fn set_facts<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    key: &Key,
    mut facts: UserFacts,
) -> Result<(), StoreError> {
    let shortened = |text: String| String::from_iter(text.trim().chars().take(LONGEST_REFERENCE));
    facts.reference = facts.reference.map(shortened).filter(|text| !text.is_empty());
    change(library, start, key, CaseChange::Facts(facts)).await
}

/// Stops following it, wherever the resource is.
pub async fn close_case<L: Library>(library: &L, start: &Shared<L::Store>, key: &Key) -> Result<(), StoreError> {
    change(library, start, key, CaseChange::Close).await
}

/// The cases that were not looked at within `pause`, or of which the copy has read a retraction since; the one that has
/// waited longest first. A closed case counts for a week if it rests on a refusal.
pub async fn due_cases(copy: &mut FeedCopy<impl Store>, now: Millis, pause: Millis) -> Result<Vec<Key>, StoreError> {
    let mut due = Vec::new();
    let may_come_back = |case: &Case| {
        case.stage != Stage::ClosedByUser && case.refused_since.is_some_and(|since| now - since < URGENT_FOR)
    };
    for case in cases::all(copy).await?.into_iter().filter(|case| case.stage.is_open() || may_come_back(case)) {
        let pause = if now - case.opened_at > URGENT_FOR { pause.max(DAY) } else { pause };
        // A look that lies ahead was on another clock.
        let is_resting = case.looked_at.is_some_and(|at| (0..pause).contains(&(now - at)));
        let ledger = || copy.loaded().map(|copy| copy.ledger());
        let has_news = ledger().is_some_and(|ledger| {
            let is_new = |row| ledger.row(row).op.is_retraction() && Some(ledger.page_of(row).seen_at) > case.looked_at;
            ledger.history_of(&case.key).into_iter().any(is_new)
        });
        if !is_resting || has_news {
            due.push((case.looked_at, case.key));
        }
    }
    due.sort();
    Ok(due.into_iter().map(|(_, key)| key).collect())
}

/// Looks again, unasked.
pub async fn follow_case<L: Library>(library: &L, start: &Shared<L::Store>, key: &Key) -> Result<(), TraceError> {
    if let Some(trace) = look(library, start, key, &Scope::default(), None).await? {
        change(library, start, key, CaseChange::Retraced(trace.at)).await?;
    }
    Ok(())
}

/// Gives the trace, if there is anything to trace. Storing a trace brings its case up to date.
async fn look<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    key: &Key,
    scope: &Scope,
    known: Option<Location>,
) -> Result<Option<Trace>, TraceError> {
    let Some(case) = find(start, key).await? else { return Ok(None) };
    let (id, scope) = (key.to_string(), Scope { also: case.also.clone(), ..scope.clone() });
    let traced = match Box::pin(trace(library, start, &id, &scope)).await {
        Ok(trace) if case.is_traced_by(&trace) => return Ok(Some(trace)),
        Ok(of_earlier_version) => Some(of_earlier_version),
        Err(TraceError::NotRetracted(..)) => None,
        Err(error) => return Err(error),
    };
    let Location { hops, organisation_name, at, .. } = match known {
        Some(location) => location,
        None => Box::pin(locate(library, start, &id, &scope)).await?,
    };
    change(library, start, key, CaseChange::Located { hops, organisation_name, at }).await?;
    Ok(traced)
}

/// None unless the resource was published again, and nothing is known to be left of what was retracted.
async fn retraction_before_live_version(
    copy: &mut FeedCopy<impl Store>,
    key: &Key,
) -> Result<Option<Millis>, StoreError> {
    let is_left = traces_of(copy, key).await?.first().is_some_and(|trace| !trace.conclusion().is_complete());
    let ledger = copy.load().await?.ledger();
    if is_left || ledger.live_row(key).is_none() {
        return Ok(None);
    }
    let retractions = ledger.history_of(key).into_iter().filter(|row| ledger.row(*row).op.is_retraction());
    Ok(retractions.map(|row| ledger.published_at(row)).max())
}

async fn find<S: Store>(start: &Shared<S>, key: &Key) -> Result<Option<Case>, StoreError> {
    let mut copy = start.lock().await;
    // The writer may be another tab.
    copy.refresh().await?;
    Ok(cases::all(&copy).await?.into_iter().find(|case| case.key == *key))
}

async fn change<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    key: &Key,
    change: CaseChange,
) -> Result<(), StoreError> {
    let salt = start.lock().await.summary().salt;
    library.note(start, Notes { salt, case: Some((key.clone(), change)), ..Notes::default() }).await
}
