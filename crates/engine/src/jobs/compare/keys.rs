//! From a table's rows to keys. What a row leaves out or spells loosely is settled by the other side.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use ori_copy::ledger::{Ledger, ResourceId, ResourceStatus};
use ori_feed::{
    AGENDA_ITEM, DOCUMENT, Key, MEETING, Op, Organisation, RESOURCE_TYPES, is_organisation_code, parts_of_entity_id,
};
use ori_import::key_table::{Known, TableRow};
use ori_import::letters;

use crate::basics::RowNote;
use crate::identity::{as_link, hashed, organisations_called, possible_ids};

const TYPE_WORDS: [(&str, &[&str]); 3] = [
    (MEETING, &["vergaderingen", "meeting", "meetings"]),
    (AGENDA_ITEM, &["agendapunten", "agendaitem", "agendaitems"]),
    (DOCUMENT, &["informatieobjecten", "document", "documenten", "documents", "stuk"]),
];
const OP_WORDS: [(Op, &[&str]); 3] = [
    (Op::Upsert, &["", "upsert", "live", "gepubliceerd", "published", "gewijzigd", "changed", "nieuw", "new"]),
    (Op::Delete, &["delete", "deleted", "verwijderd", "verwijderen", "ingetrokken", "retracted", "withdrawn"]),
    (Op::Redact, &["redact", "redacted", "geredigeerd", "gewist", "definitiefgewist"]),
];

/// The rows that each note is about.
pub(super) type RowNotes = BTreeMap<RowNote, Vec<u32>>;

/// The resources at each address of a copy, and the salt of those hashes.
pub(super) type Addresses = (HashMap<u64, Vec<ResourceId>>, u64);

/// The other side of the comparison.
pub(super) struct Reference<'a> {
    ledger: &'a Ledger,
    /// Those that it covers.
    organisations: &'a [Organisation],
    /// By the cells that were met. A table repeats the same few.
    codes: RefCell<HashMap<String, Option<String>>>,
    types: Vec<&'a str>,
    by_loose_id: HashMap<String, Vec<ResourceId>>,
    addresses: Addresses,
}

impl Known for Reference<'_> {
    fn has_resource(&self, cell: &str) -> bool {
        !self.alike(cell).0.is_empty()
    }

    fn is_organisation(&self, cell: &str) -> bool {
        self.code(cell).is_some()
    }

    fn is_type(&self, cell: &str) -> bool {
        self.resource_type(cell).is_some()
    }
}

impl<'a> Reference<'a> {
    pub fn new(
        ledger: &'a Ledger,
        organisations: &'a [Organisation],
        types: &'a BTreeSet<String>,
        addresses: Addresses,
    ) -> Self {
        let mut by_loose_id = HashMap::<_, Vec<_>>::new();
        for (resource, name) in (0..).zip(ledger.resources.keys()) {
            let native = parts_of_entity_id(&name.id).map(|(_, native)| native);
            for id in [&*name.id].into_iter().chain(native) {
                by_loose_id.entry(loose(id)).or_default().push(resource);
            }
        }
        let types = RESOURCE_TYPES.iter().copied().chain(types.iter().map(String::as_str)).collect();
        Self { ledger, organisations, codes: RefCell::default(), types, by_loose_id, addresses }
    }

    /// For each row that can be compared. A part of a key stays empty if neither the row nor the other side can tell it.
    pub fn keys(&self, rows: &[TableRow], notes: &mut RowNotes) -> Vec<(Key, Op)> {
        let mut keys = Vec::new();
        for row in rows {
            let mut note = |note| notes.entry(note).or_default().push(row.number);
            match self.key(row, &mut note) {
                Ok(key) => keys.push((
                    key,
                    op_of(&row.op).unwrap_or_else(|| {
                        note(RowNote::UnknownOp);
                        Op::Upsert
                    }),
                )),
                Err(why) => note(why),
            }
        }
        let sole = |mut values: BTreeSet<String>| {
            values.remove("");
            values.pop_first().filter(|_| values.is_empty()).unwrap_or_default()
        };
        let only_there =
            Some(self.organisations).filter(|all| all.len() == 1).into_iter().flatten().map(|entry| &entry.code);
        let code = sole(keys.iter().map(|(key, _)| &key.organisatiecode).chain(only_there).cloned().collect());
        let resource_type = sole(keys.iter().map(|(key, _)| key.resource_type.clone()).collect());
        for (key, _) in &mut keys {
            for (part, common) in [(&mut key.organisatiecode, &code), (&mut key.resource_type, &resource_type)] {
                if part.is_empty() {
                    part.clone_from(common);
                }
            }
        }
        keys
    }

    /// The error says why the row is left out.
    fn key(&self, row: &TableRow, note: &mut impl FnMut(RowNote)) -> Result<Key, RowNote> {
        let (alike, is_guess) = self.alike(&row.id);
        let is_retracted = |id: &ResourceId| self.ledger.resource(*id).1.status == ResourceStatus::Retracted;
        let may_be_retracted = alike.iter().any(is_retracted);
        let unknown = if may_be_retracted { RowNote::MayBeRetracted } else { RowNote::OtherOrganisation };
        let organisatiecode = self.code(&row.organisation).ok_or(unknown)?;
        let resource_type = self.resource_type(&row.resource_type);
        if resource_type.is_none() {
            note(RowNote::UnknownType);
        }
        let given = Key {
            organisatiecode,
            resource_type: resource_type.unwrap_or_default(),
            bronidentificatie: row.id.clone(),
        };
        let fits = |key: &Key| {
            [(&given.organisatiecode, &key.organisatiecode), (&given.resource_type, &key.resource_type)]
                .iter()
                .all(|(given, there)| given.is_empty() || given == there)
        };
        let mut keys: Vec<Key> =
            alike.iter().map(|id| self.ledger.key(self.ledger.resource(*id).0)).filter(fits).collect();
        if keys.iter().any(|key| key.bronidentificatie == row.id) {
            keys.retain(|key| key.bronidentificatie == row.id);
        }
        if is_guess && keys.len() == 1 {
            note(RowNote::GuessedLink);
        }
        match keys.len() {
            0 if may_be_retracted && (given.organisatiecode.is_empty() || self.covers(&given.organisatiecode)) => {
                Err(RowNote::MayBeRetracted)
            }
            0 if is_rounded(&row.id) => Err(RowNote::RoundedId),
            0 | 1 => Ok(keys.pop().unwrap_or(given)),
            _ => Err(RowNote::Ambiguous),
        }
    }

    /// The resources with this id, key or address; and whether they share only an id with that address.
    fn alike(&self, cell: &str) -> (Vec<ResourceId>, bool) {
        let with_id = |id: &str| self.by_loose_id.get(&loose(id)).cloned();
        if let Some(found) = with_id(cell) {
            return (found, false);
        }
        let Some(link) = cell.contains('/').then(|| as_link(cell)).flatten() else {
            let [code, resource_type, id] = cell.splitn(3, '/').collect::<Vec<_>>()[..] else {
                return (Vec::new(), false);
            };
            let has_rest = |id: &ResourceId| {
                self.ledger.organisation_of(*id).eq_ignore_ascii_case(code)
                    && self.ledger.type_of(*id).eq_ignore_ascii_case(resource_type)
            };
            return (with_id(id).into_iter().flatten().filter(has_rest).collect(), false);
        };
        let (by_address, salt) = &self.addresses;
        match hashed(&link, *salt).address.and_then(|address| by_address.get(&address)) {
            Some(found) => (Vec::from_iter(BTreeSet::from_iter(found.iter().copied())), false),
            None => (possible_ids(&link).find_map(|id| with_id(&id)).unwrap_or_default(), true),
        }
    }

    /// Takes a code, a TOOI address, the digits alone, or a name.
    pub fn code(&self, text: &str) -> Option<String> {
        let look_up = || match organisations_called(self.organisations, text)[..] {
            [sole] if !text.is_empty() => Some(sole.code.clone()),
            _ => {
                let end = letters(text.trim_end_matches('/').rsplit('/').next().unwrap_or_default());
                (text.is_empty() || is_organisation_code(&end)).then_some(end)
            }
        };
        self.codes.borrow_mut().entry(text.to_owned()).or_insert_with(look_up).clone()
    }

    pub fn covers(&self, code: &str) -> bool {
        self.organisations.iter().any(|entry| entry.code == code)
    }

    fn resource_type(&self, text: &str) -> Option<String> {
        let plain = letters(text);
        let by_word = || TYPE_WORDS.iter().find(|(_, words)| words.contains(&plain.as_str())).map(|(name, _)| *name);
        let known = self.types.iter().copied().chain([""]).find(|name| letters(name) == plain);
        known.or_else(by_word).map(str::to_owned)
    }
}

fn op_of(text: &str) -> Option<Op> {
    let plain = letters(text);
    OP_WORDS.iter().find(|(_, words)| words.contains(&plain.as_str())).map(|(op, _)| *op)
}

/// A spreadsheet drops a number's leading zeros, and may group its digits or give it a decimal.
fn loose(id: &str) -> String {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|end| id.strip_suffix(end)).unwrap_or(id);
    let mut groups = whole.split(['.', ',', ' ', '\u{a0}']);
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().unwrap_or_default();
    if is_digits(first) && groups.all(|group| first.len() <= 3 && group.len() == 3 && is_digits(group)) {
        whole.chars().filter(char::is_ascii_digit).skip_while(|digit| *digit == '0').collect()
    } else {
        id.to_lowercase()
    }
}

fn is_rounded(id: &str) -> bool {
    id.to_ascii_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
