//! From a table's rows to keys. What a row leaves out or spells loosely is settled by the other side.

use std::collections::{BTreeSet, HashMap};

use ori_copy::ledger::{Ledger, ResourceId};
use ori_feed::{AGENDA_ITEM, DOCUMENT, Key, MEETING, Organisation, RESOURCE_TYPES, is_organisation_code};
use ori_import::key_table::TableRow;
use ori_import::letters;

use super::FileError;

const TYPE_WORDS: [(&str, &[&str]); 3] = [
    (MEETING, &["vergaderingen", "meeting", "meetings"]),
    (AGENDA_ITEM, &["agendapunten", "agendaitem", "agendaitems"]),
    (DOCUMENT, &["informatieobjecten", "document", "documenten", "documents", "stuk"]),
];

/// The other side of the comparison.
pub(super) struct Reference<'a> {
    ledger: &'a Ledger,
    /// Those that it covers.
    organisations: &'a [Organisation],
    types: Vec<&'a str>,
    by_loose_id: HashMap<String, Vec<ResourceId>>,
}

impl<'a> Reference<'a> {
    pub fn new(ledger: &'a Ledger, organisations: &'a [Organisation], types: &'a BTreeSet<String>) -> Self {
        let mut by_loose_id = HashMap::<_, Vec<_>>::new();
        for (resource, name) in (0..).zip(ledger.resources.keys()) {
            by_loose_id.entry(loose(&name.id)).or_default().push(resource);
        }
        let types = RESOURCE_TYPES.iter().copied().chain(types.iter().map(String::as_str)).collect();
        Self { ledger, organisations, types, by_loose_id }
    }

    /// One for each row. A part stays empty if neither the row nor the other side can tell it.
    pub fn keys(&self, rows: &[TableRow]) -> Result<Vec<Key>, FileError> {
        let mut keys = rows.iter().map(|row| self.key(row)).collect::<Result<Vec<_>, _>>()?;
        let sole = |mut values: BTreeSet<String>| {
            values.remove("");
            values.pop_first().filter(|_| values.is_empty()).unwrap_or_default()
        };
        let only_there =
            Some(self.organisations).filter(|all| all.len() == 1).into_iter().flatten().map(|entry| &entry.code);
        let code = sole(keys.iter().map(|key| &key.organisatiecode).chain(only_there).cloned().collect());
        let resource_type = sole(keys.iter().map(|key| key.resource_type.clone()).collect());
        for key in &mut keys {
            for (part, common) in [(&mut key.organisatiecode, &code), (&mut key.resource_type, &resource_type)] {
                if part.is_empty() {
                    part.clone_from(common);
                }
            }
        }
        Ok(keys)
    }

    fn key(&self, row: &TableRow) -> Result<Key, FileError> {
        if row.id.contains(char::REPLACEMENT_CHARACTER) {
            return Err(FileError::NotUtf8(row.number));
        }
        let given = Key {
            organisatiecode: self.code(&row.organisation).ok_or(FileError::UnknownOrganisation(row.number))?,
            resource_type: self.resource_type(&row.resource_type).ok_or(FileError::UnknownType(row.number))?,
            bronidentificatie: row.id.clone(),
        };
        let fits = |key: &Key| {
            [(&given.organisatiecode, &key.organisatiecode), (&given.resource_type, &key.resource_type)]
                .iter()
                .all(|(given, there)| given.is_empty() || given == there)
        };
        let alike = self.by_loose_id.get(&loose(&row.id)).into_iter().flatten();
        let mut keys: Vec<Key> = alike.map(|id| self.ledger.key(self.ledger.resource(*id).0)).filter(fits).collect();
        if keys.iter().any(|key| key.bronidentificatie == row.id) {
            keys.retain(|key| key.bronidentificatie == row.id);
        }
        match keys.len() {
            0 if is_rounded(&row.id) => Err(FileError::RoundedId(row.number)),
            0 | 1 => Ok(keys.pop().unwrap_or(given)),
            _ => Err(FileError::Ambiguous(row.number, keys)),
        }
    }

    /// Takes a code, its digits alone, or a name.
    fn code(&self, text: &str) -> Option<String> {
        let plain = letters(text);
        if text.is_empty() || is_organisation_code(&plain) {
            return Some(plain);
        }
        let is_meant = |entry: &&Organisation| {
            let name = letters(entry.name.as_deref().unwrap_or_default());
            let digits = entry.code.get(2..).and_then(|digits| digits.parse::<u32>().ok());
            [letters(&entry.code), name.trim_start_matches("gemeente").to_owned(), name].contains(&plain)
                || (digits.is_some() && digits == text.parse().ok())
        };
        let mut meant = self.organisations.iter().filter(is_meant);
        meant.next().filter(|_| meant.next().is_none()).map(|entry| entry.code.clone())
    }

    fn resource_type(&self, text: &str) -> Option<String> {
        let plain = letters(text);
        let by_word = || TYPE_WORDS.iter().find(|(_, words)| words.contains(&plain.as_str())).map(|(name, _)| *name);
        let known = self.types.iter().copied().chain([""]).find(|name| letters(name) == plain);
        known.or_else(by_word).map(str::to_owned)
    }
}

/// A spreadsheet drops a number's leading zeros, and may give it a decimal.
fn loose(id: &str) -> String {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|end| id.strip_suffix(end)).unwrap_or(id);
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        whole.trim_start_matches('0').to_owned()
    } else {
        id.to_lowercase()
    }
}

fn is_rounded(id: &str) -> bool {
    id.to_ascii_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
