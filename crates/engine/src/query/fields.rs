//! How often each field of `data` is filled. It takes every live record's text, so it goes a few segments at a time.

use std::collections::BTreeMap;

use ori_copy::{Store, StoreError};
use ori_feed::{Value, contract_fields};
use serde::{Deserialize, Serialize};

use super::{Narrowing, Query};
use crate::feed_copy::FeedCopy;

const SEGMENTS_PER_BATCH: u32 = 4;
/// A feed that uses ids as member names would make the list endless.
const MAX_FIELDS_PER_TYPE: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldsQuery {
    pub narrowing: Narrowing,
    /// The default at first, and then the last answer, until that is done.
    pub so_far: FieldUse,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldUse {
    pub types: BTreeMap<String, TypeFields>,
    pub segments_read: u32,
    pub segments: u32,
}

impl FieldUse {
    pub fn is_done(&self) -> bool {
        self.segments_read >= self.segments
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypeFields {
    pub resources: u32,
    pub fields: BTreeMap<String, Field>,
    /// It has more fields than are listed.
    pub is_cut_short: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// Not null, blank or an empty list.
    pub filled: u32,
    /// None where the contract does not apply.
    pub status: Option<FieldStatus>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FieldStatus {
    Unknown,
    Required,
    Optional,
}

impl Query for FieldsQuery {
    type Answer = FieldUse;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<FieldUse, StoreError> {
        let copy = copy.load_indexed().await?;
        let (published, service) = (copy.published, copy.service());
        let mut tally = FieldUse { segments: copy.summary().segments, ..self.so_far.clone() };
        let segments = tally.segments_read..tally.segments.min(tally.segments_read + SEGMENTS_PER_BATCH);
        tally.segments_read = segments.end;
        let resource_at = |row| {
            let resource = published.ledger.row(row).resource?;
            (published.entry(resource)?.row == row && self.narrowing.admits(published, resource)).then_some(resource)
        };
        let rows =
            segments.flat_map(|segment| published.ledger.rows_of(segment)).filter(|row| resource_at(*row).is_some());
        for (row, body) in copy.bodies_of(rows).await? {
            let Some(name) = resource_at(row).map(|resource| published.ledger.type_of(resource)) else { continue };
            let known = contract_fields(name).filter(|_| service.capabilities().has_schema);
            let status = known.as_ref().map(|_| FieldStatus::Unknown);
            let of_type =
                tally.types.entry(name.to_owned()).or_insert_with(|| TypeFields::with(known.into_iter().flatten()));
            of_type.count(serde_json::from_str::<Value>(&body).unwrap_or_default().get("data"), status);
        }
        Ok(tally)
    }
}

impl TypeFields {
    fn with(known: impl Iterator<Item = (&'static str, bool)>) -> Self {
        let status = |is_required| Some(if is_required { FieldStatus::Required } else { FieldStatus::Optional });
        let fields =
            known.map(|(name, is_required)| (name.to_owned(), Field { filled: 0, status: status(is_required) }));
        Self { fields: fields.collect(), ..Self::default() }
    }

    /// `status` is for a field that is not listed yet.
    fn count(&mut self, data: &Value, status: Option<FieldStatus>) {
        self.resources += 1;
        for (name, value) in data.as_object().into_iter().flat_map(|members| members.iter()) {
            let filled = u32::from(match value {
                Value::Null => false,
                Value::Str(text) => !text.trim().is_empty(),
                Value::Array(items) => !items.is_empty(),
                Value::Object(members) => !members.is_empty(),
                _ => true,
            });
            if let Some(field) = self.fields.get_mut(name) {
                field.filled = self.resources.min(field.filled + filled);
            } else if self.fields.len() < MAX_FIELDS_PER_TYPE {
                self.fields.insert(name.to_owned(), Field { filled, status });
            } else {
                self.is_cut_short = true;
            }
        }
    }
}
