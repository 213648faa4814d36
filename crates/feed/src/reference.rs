//! How one resource points to another.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::contract::{AGENDA_ITEM, DOCUMENT, MEETING};
use crate::json::{self, Value};

/// The member of `data` that holds a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Vergadering,
    Vergaderingen,
    Hoofdvergadering,
    Deelvergaderingen,
    Agendapunten,
    Hoofdagendapunt,
    Subagendapunten,
    Gerelateerd,
}

impl Relation {
    const ALL: [Self; 8] = [
        Self::Vergadering,
        Self::Vergaderingen,
        Self::Hoofdvergadering,
        Self::Deelvergaderingen,
        Self::Agendapunten,
        Self::Hoofdagendapunt,
        Self::Subagendapunten,
        Self::Gerelateerd,
    ];

    pub fn member(self) -> &'static str {
        match self {
            Self::Vergadering => "vergadering",
            Self::Vergaderingen => "vergaderingen",
            Self::Hoofdvergadering => "hoofdvergadering",
            Self::Deelvergaderingen => "deelvergaderingen",
            Self::Agendapunten => "agendapunten",
            Self::Hoofdagendapunt => "hoofdagendapunt",
            Self::Subagendapunten => "subagendapunten",
            Self::Gerelateerd => "gerelateerdinformatieobject",
        }
    }

    pub fn target_type(self) -> &'static str {
        match self {
            Self::Vergadering | Self::Vergaderingen | Self::Hoofdvergadering | Self::Deelvergaderingen => MEETING,
            Self::Agendapunten | Self::Hoofdagendapunt | Self::Subagendapunten => AGENDA_ITEM,
            Self::Gerelateerd => DOCUMENT,
        }
    }
}

pub struct Reference<'a> {
    pub relation: Relation,
    /// Absent if it is that of the resource that refers.
    pub organisation: Option<&'a str>,
    pub id: Cow<'a, str>,
}

pub(crate) fn references<'a>(data: &'a Value<'a>) -> impl Iterator<Item = Reference<'a>> {
    let members = data.as_object().into_iter().flat_map(|members| members.iter());
    let nested = members.filter(|(_, value)| value.is_object() || value.is_array());
    let related = nested.filter_map(|(name, value)| {
        Some((Relation::ALL.into_iter().find(|relation| relation.member() == name)?, value))
    });
    related.flat_map(|(relation, value)| {
        let value = if relation == Relation::Gerelateerd { value.get("informatieobject") } else { value };
        value.as_array().unwrap_or(std::slice::from_ref(value)).iter().filter_map(move |item| {
            let id = json::token(item, "bronidentificatie")?;
            Some(Reference { relation, organisation: json::text(item, "organisatiecode"), id })
        })
    })
}

/// The members by which a reference tells what it leads to, beyond its id and its own address.
const TELLING_MEMBERS: [&str; 7] =
    ["name", "file_name", "original_url", "titel", "naam", "bestandsnaam", "bestandsurl"];

/// Whether a resource, as this JSON gives it, repeats the name or the file's address of the one with this id.
pub fn is_named_in(text: &str, id: &str) -> bool {
    fn names(value: &Value, id: &str) -> bool {
        match value {
            Value::Array(items) => items.iter().any(|item| names(item, id)),
            Value::Object(members) => {
                let is_it = ["id", "bronidentificatie"].iter().any(|name| json::text(value, name) == Some(id));
                let tells = |name: &&str| json::text(value, name).is_some_and(|text| !text.is_empty());
                (is_it && TELLING_MEMBERS.iter().any(tells)) || members.values().any(|member| names(member, id))
            }
            _ => false,
        }
    }
    let Ok(resource) = json::parse(text) else { return false };
    resource.as_object().is_some_and(|members| members.values().any(|member| names(member, id)))
}
