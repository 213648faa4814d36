//! Questions about a copy, answered with windows of rows.

mod attention;
mod cases;
mod changes;
pub(crate) mod difference;
mod export;
mod fields;
mod filter;
mod findings;
mod item;
mod json;
mod log;
mod meeting;
mod meetings;
mod organisations;
mod overview;
mod profile;
mod record;
mod retractions;
mod screening;
mod search;
mod selection;
mod traces;

use ori_copy::{Store, StoreError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::attention::{Attention, AttentionQuery};
pub use self::cases::CasesQuery;
pub use self::changes::{ChangeFilter, ChangeGroup, ChangeKind, ChangeRow, Changes, ChangesQuery, SeenPart, Since};
pub use self::difference::{Change, Piece};
pub use self::export::{ExportBatch, ExportQuery, Exported};
pub use self::fields::{Field, FieldStatus, FieldUse, FieldsQuery, TypeFields};
pub use self::filter::IsGuessQuery;
pub use self::findings::FindingsQuery;
pub use self::item::{Item, Narrowing, Presence, gremium_id};
pub use self::log::{LogQuery, LogRow, Shown};
pub use self::meeting::{Completeness, Meeting, MeetingPart, MeetingQuery};
pub use self::meetings::{LooseQuery, Meetings, MeetingsQuery, NearestMeetings, NearestMeetingsQuery};
pub use self::organisations::{Holdings, OrganisationRow, OrganisationsQuery};
pub use self::overview::{LiveByTypeQuery, Overview, OverviewQuery};
pub use self::profile::{Calendar, Month, OrganisationProfile, Profile, ProfileQuery, month_of};
pub use self::record::{Absence, Flag, RecordAnswer, RecordDetail, RecordQuery, ResourceState};
pub use self::retractions::{MissingQuery, MissingRow, RetractionRow, RetractionsQuery};
pub use self::screening::{DocumentScope, Screened, ScreenedDocument, ScreeningQuery, ScreeningTally};
pub use self::search::{Found, Search, SearchQuery};
pub use self::selection::{ExportRow, List, RowsQuery, Selection, WithheldQuery};
pub use self::traces::{OpenTrace, OpenTracesQuery, StoredTraces, TracesQuery};
pub use crate::basics::{Filter, Freshness, OrganisationState, RecordRef, STALE_AFTER};
use crate::feed_copy::FeedCopy;

/// No window holds more rows.
const MAX_WINDOW: u32 = 500;

pub trait Query {
    type Answer: Serialize + DeserializeOwned;

    fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> impl Future<Output = Result<Self::Answer, StoreError>>;
}

/// Which rows of a list are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub offset: u32,
    pub count: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window<Row> {
    /// How many rows the whole list has.
    pub total: u32,
    pub offset: u32,
    pub rows: Vec<Row>,
}

impl<Row> Window<Row> {
    fn map<T>(self, convert: impl FnMut(Row) -> T) -> Window<T> {
        Window { total: self.total, offset: self.offset, rows: self.rows.into_iter().map(convert).collect() }
    }
}

impl Range {
    /// A range past the end gives the list's last rows.
    fn of<T: Clone>(self, list: &[T]) -> Window<T> {
        let (total, count) = (list.len() as u32, self.count.min(MAX_WINDOW));
        let offset = if self.offset < total { self.offset } else { total.saturating_sub(count) };
        Window { total, offset, rows: list.iter().skip(offset as usize).take(count as usize).cloned().collect() }
    }
}
