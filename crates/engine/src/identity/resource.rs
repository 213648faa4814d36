//! Which resource the user means, by a key, an id or a link. Search, filters, traces and tables all take this way.

use std::collections::{BTreeSet, HashMap};

use ori_copy::ledger::{Ledger, ResourceId};
use ori_copy::{HashedLink, LoadedCopy, Store, StoreError, Tombstone, file_hash, ids_in};
use ori_feed::{Address, Key, Service, entity_id_in, parts_of_entity_id};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

/// A shorter part of an address is a version or a page number, whatever id it equals.
const MIN_ID_IN_LINK: usize = 4;
/// Stands for the host of a link that was given without one.
const NO_HOST: &str = "portal.invalid";

#[derive(Clone, Default)]
pub(crate) struct Meant {
    pub resources: BTreeSet<ResourceId>,
    /// They share only an id with what the user gave.
    pub is_guess: bool,
}

impl Meant {
    fn exactly(resources: impl IntoIterator<Item = ResourceId>) -> Self {
        Self { resources: resources.into_iter().collect(), is_guess: false }
    }

    fn guessed(resources: impl IntoIterator<Item = ResourceId>) -> Self {
        let resources = BTreeSet::from_iter(resources);
        Self { is_guess: !resources.is_empty(), resources }
    }
}

/// Reads `code/type/id`. The id may hold slashes itself.
pub(crate) fn as_key(service: &Service, text: &str) -> Option<Key> {
    let [code, type_name, id] = text.trim().splitn(3, '/').collect::<Vec<_>>()[..] else { return None };
    let mut types = service.resource_types.iter().map(String::as_str).chain(ori_feed::RESOURCE_TYPES.iter().copied());
    let resource_type = types.find(|known| known.eq_ignore_ascii_case(type_name))?.to_owned();
    // With a dot or a port it is a link without its scheme.
    (!id.is_empty() && !code.is_empty() && !code.contains(['.', ':'])).then(|| Key {
        organisatiecode: code.to_ascii_lowercase(),
        resource_type,
        bronidentificatie: id.to_owned(),
    })
}

/// A whole address, or the end of one: `/document/17249647/2`, `?documentId=…`.
pub(crate) fn as_link(text: &str) -> Option<Url> {
    let text = text.trim().trim_matches(['"', '<', '>']);
    let has_query = text.split_once('?').is_some_and(|(_, query)| query.contains('='));
    let is_host = |start: &str| start.contains(':') || (start.contains('.') && start.contains(char::is_alphabetic));
    let address = match text {
        _ if text.contains("://") => Address::parse(text),
        _ if text.contains(char::is_whitespace) => return None,
        _ if text.split_once('/').is_some_and(|(start, _)| is_host(start)) => Address::parse(text),
        _ if has_query || text.starts_with('/') => {
            Address::parse(&format!("https://{NO_HOST}/{}", text.trim_start_matches('/')))
        }
        _ => return None,
    };
    Some(address.ok()?.url().clone())
}

pub(crate) fn hashed(link: &Url, salt: u64) -> HashedLink {
    if link.host_str() == Some(NO_HOST) { HashedLink::of_path(link, salt) } else { HashedLink::of_address(link, salt) }
}

/// By the surest sign that gives any: a key, an id, an address, and only then an id in an address.
pub(crate) async fn resolve(copy: LoadedCopy<'_, impl Store>, text: &str) -> Result<Meant, StoreError> {
    let (ledger, text) = (copy.ledger(), text.trim());
    let by_id = resources_with_id(copy, text);
    if !by_id.is_empty() {
        return Ok(Meant::exactly(by_id));
    }
    if let Some(link) = as_link(text) {
        return resolve_link(copy, text, &link).await;
    }
    let is_part_of_id = || ledger.resources.keys().any(|name| contains_ignoring_case(&name.id, text));
    match HashedLink::of_id(text, copy.summary().salt) {
        Some(id) if !text.contains(char::is_whitespace) && !is_part_of_id() => {
            Ok(Meant::guessed(Matches::find(copy, &id, text).await?.by_id))
        }
        _ => Ok(Meant::default()),
    }
}

/// By its id or its whole key.
pub(crate) fn resources_with_id<S>(copy: LoadedCopy<S>, text: &str) -> Vec<ResourceId> {
    let (ledger, key) = (copy.ledger(), as_key(copy.service(), text));
    let Some(key) = key else { return with_id(ledger, text) };
    let has_rest = |resource: &ResourceId| {
        ledger.organisation_of(*resource) == key.organisatiecode && ledger.type_of(*resource) == key.resource_type
    };
    match ledger.find(&key) {
        Some(resource) => vec![resource],
        None => {
            with_id(ledger, &key.bronidentificatie).into_iter().filter(has_rest).chain(with_id(ledger, text)).collect()
        }
    }
}

async fn resolve_link(copy: LoadedCopy<'_, impl Store>, text: &str, link: &Url) -> Result<Meant, StoreError> {
    let (ledger, salt) = (copy.ledger(), copy.summary().salt);
    if let Some(id) = entity_id_in(link) {
        return Ok(Meant::exactly(with_id(ledger, &id)));
    }
    let file = file_hash(text, salt);
    let with_file = Meant::exactly(ledger.rows.iter().filter(|row| row.file == file).filter_map(|row| row.resource));
    if !with_file.resources.is_empty() {
        return Ok(with_file);
    }
    let last_id = ids_in(link).pop();
    let end = link[Position::BeforePath..].trim_end_matches('/').rsplit(['/', '=']).next().unwrap_or_default();
    let matches = Matches::find(copy, &hashed(link, salt), last_id.as_deref().unwrap_or(end)).await?;
    if !matches.by_address.is_empty() {
        return Ok(Meant::exactly(matches.by_address));
    }
    let with_last_id = last_id.map(|id| with_id(ledger, &id)).unwrap_or_default();
    Ok(match matches.by_id.len() {
        _ if !with_last_id.is_empty() => Meant::guessed(with_last_id),
        1 => Meant::guessed(matches.by_id),
        // What several addresses have in common is a folder or a meeting.
        _ => Meant::guessed(
            possible_ids(link).map(|id| with_id(ledger, &id)).find(|found| !found.is_empty()).unwrap_or_default(),
        ),
    })
}

/// The parts at the end of an address that may be its resource's id, the last first. An id further up is that of
/// what it belongs to.
pub(crate) fn possible_ids(link: &Url) -> impl Iterator<Item = String> {
    let segments = link.path().split('/').map(|segment| segment.trim_end_matches(".pdf"));
    let decoded = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy());
    let parts = Vec::from_iter(decoded.chain(link.query_pairs().map(|(_, value)| value)).map(String::from));
    let last_id = ids_in(link).pop().and_then(|id| parts.iter().position(|part| *part == id));
    parts.into_iter().skip(last_id.unwrap_or_default()).filter(|part| part.len() >= MIN_ID_IN_LINK).rev()
}

#[derive(Default)]
struct Matches {
    by_address: BTreeSet<ResourceId>,
    by_id: BTreeSet<ResourceId>,
}

impl Matches {
    /// Of what is not erased, only the records that have a word of `telling` in their text are parsed.
    async fn find(copy: LoadedCopy<'_, impl Store>, link: &HashedLink, telling: &str) -> Result<Self, StoreError> {
        let decoded = percent_decode_str(telling).decode_utf8_lossy();
        let words = decoded.split(|letter: char| !letter.is_ascii_alphanumeric());
        let word = words.max_by_key(|word| word.len()).unwrap_or_default();
        let spellings = BTreeSet::from([word.to_owned(), word.to_ascii_lowercase(), word.to_ascii_uppercase()]);
        let mut matches = Self::default();
        let note = |resource, hashes: Tombstone| {
            matches.by_address.extend(hashes.has_address(link).then_some(resource));
            matches.by_id.extend(hashes.has_id_of(link).then_some(resource));
        };
        visit_addresses(copy, |body| spellings.iter().any(|word| body.contains(word.as_str())), note).await?;
        Ok(matches)
    }
}

/// The resources at each address, by its hash: for a list of many links.
pub(crate) async fn resources_by_address(
    copy: LoadedCopy<'_, impl Store>,
) -> Result<HashMap<u64, Vec<ResourceId>>, StoreError> {
    let mut by_address = HashMap::<_, Vec<_>>::new();
    let note = |resource, hashes: Tombstone| {
        for address in hashes.addresses() {
            let resources = by_address.entry(*address).or_default();
            resources.extend((resources.last() != Some(&resource)).then_some(resource));
        }
    };
    visit_addresses(copy, |_| true, note).await?;
    Ok(by_address)
}

async fn visit_addresses(
    copy: LoadedCopy<'_, impl Store>,
    is_wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(ResourceId, Tombstone),
) -> Result<(), StoreError> {
    let ledger = copy.ledger();
    for segment in 0..copy.summary().segments {
        for (row, body) in ledger.rows_of(segment).zip(copy.bodies(segment).await?) {
            let Some(resource) = ledger.row(row).resource else { continue };
            match body {
                None => visit(resource, copy.tombstone(row).await?),
                Some(body) if is_wanted(&body) => {
                    visit(resource, Tombstone::of(&copy.listing_in(&body), copy.summary().salt))
                }
                Some(_) => {}
            }
        }
    }
    Ok(())
}

/// By the supplier's id too, where an aggregator has put its own around that. In another letter case only if none has it
/// in this one.
fn with_id(ledger: &Ledger, id: &str) -> Vec<ResourceId> {
    let fits = |own: &str, is_same: fn(&str, &str) -> bool| {
        is_same(own, id) || parts_of_entity_id(own).is_some_and(|(_, native)| is_same(native, id))
    };
    // Every search passes all ids here, and taking one apart is slow.
    let ends_alike = |own: &[u8]| own[own.len().saturating_sub(id.len())..].eq_ignore_ascii_case(id.as_bytes());
    let candidates = (0..).zip(ledger.resources.keys()).filter(|(_, name)| ends_alike(name.id.as_bytes()));
    let mut alike: Vec<_> = candidates.filter(|(_, name)| fits(&name.id, str::eq_ignore_ascii_case)).collect();
    if alike.iter().any(|(_, name)| fits(&name.id, str::eq)) {
        alike.retain(|(_, name)| fits(&name.id, str::eq));
    }
    alike.into_iter().map(|(resource, _)| resource).collect()
}

/// The organisation that a key, an aggregator's whole id or its link to one names.
pub(crate) fn organisation_in(service: &Service, text: &str) -> Option<String> {
    let entity_id = as_link(text).as_ref().and_then(entity_id_in).unwrap_or_else(|| text.trim().to_owned());
    let source = || Some(parts_of_entity_id(&entity_id)?.0.to_owned());
    as_key(service, text).map(|key| key.organisatiecode).or_else(source)
}

pub(crate) fn contains_ignoring_case(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
