//! Comparing two feeds, a copy with a fresh snapshot, or a feed with the user's own file.

mod keys;
mod pairing;
mod result;
mod source;
mod transient;
mod translation;

use std::collections::BTreeSet;

use ori_copy::ledger::RowId;
use ori_copy::{NewCopy, Store, StoreError};
use ori_feed::{Key, Millis, Organisation};
use ori_import::UserFile;
use ori_import::key_table::Sheet;

use self::keys::{Addresses, Reference};
use self::pairing::{Scope, pair};
pub use self::result::*;
use self::source::{Opened, Source, read_snapshot};
use self::transient::Transient;
use self::translation::{Translation, wraps_ids};
use crate::basics::{Clock, Fault};
use crate::identity::{counterpart, resources_by_address};
use crate::jobs::library::{Library, Shared, copy_for};
use crate::propagation::Side;
use crate::query::{Change, difference};

pub enum Input {
    /// Its copy is synced first.
    Feed(Box<NewCopy>),
    File {
        name: String,
        file: UserFile,
    },
}

impl Input {
    /// Of the other side, only this one is needed.
    fn sole_organisation(&self) -> Option<Organisation> {
        let Self::Feed(feed) = self else { return None };
        match &feed.service.organisations[..] {
            [sole] => Some(sole.clone()),
            _ => feed.service.organisation(feed.organisation.as_ref()?).cloned(),
        }
    }
}

/// The two sides of a comparison, to look up the fields of a difference in.
pub struct Sides<S>([Source<S>; 2]);

impl<S: Store> Sides<S> {
    /// From left to right. None if either side no longer has the content.
    pub async fn fields(&self, key: &Key) -> Option<Vec<Change>> {
        let [left, right] = &self.0;
        difference::between(&left.body(key).await?, &right.body(key).await?)
    }
}

type Outcome<S> = Result<(Comparison, Sides<S>), CompareError>;

pub async fn compare<L: Library>(library: &L, inputs: [Input; 2]) -> Outcome<L::Store> {
    let (now, sole) = (library.clock().now(), inputs.iter().find_map(Input::sole_organisation));
    let open = async |input| match input {
        Input::Feed(feed) => {
            let feed_url = feed.service.feed_url.to_string();
            let code = sole.as_ref().and_then(|sole| counterpart(sole, &feed.service.organisations));
            let copy = copy_for(library, *feed, code.as_deref()).await;
            copy.map(Source::Copy).map_err(|error| CompareError::Feed(feed_url, error.into()))
        }
        Input::File { name, file } => match Transient::of_file(name.clone(), file, now) {
            Ok(file) => Ok(Source::Transient(file.into())),
            Err(error) => Err(CompareError::File(name, error)),
        },
    };
    // A bad file is refused before any sync.
    let [left, right] = inputs;
    let mut sources = [open(left).await?, open(right).await?];
    if matches!(&sources, [Source::Copy(left), Source::Copy(right)] if Shared::ptr_eq(left, right)) {
        return Err(CompareError::SameCopy);
    }
    for source in &sources {
        if let Source::Copy(copy) = source {
            update(library, copy).await?;
        }
    }
    settle_tables(&mut sources, now).await?;
    conclude(sources, RowId::MAX, library.clock().now()).await
}

/// The copy is on the left. What the feed changes while its snapshot is being read is set aside.
pub async fn compare_with_snapshot<L: Library>(library: &L, copy: Shared<L::Store>) -> Outcome<L::Store> {
    update(library, &copy).await?;
    let (snapshot, unsettled_from) = read_snapshot(library, &copy).await?;
    update(library, &copy).await?;
    conclude([Source::Copy(copy), Source::Transient(snapshot.into())], unsettled_from, library.clock().now()).await
}

async fn update<L: Library>(library: &L, copy: &Shared<L::Store>) -> Result<(), CompareError> {
    if copy.lock().await.is_directory() {
        return Err(CompareError::OrganisationNeeded);
    }
    match library.update(copy).await {
        Ok(()) => Ok(()),
        Err(fault) => Err(failed(copy, fault).await),
    }
}

async fn failed<S>(copy: &Shared<S>, fault: Fault) -> CompareError {
    CompareError::Feed(copy.lock().await.service().feed_url.to_string(), fault)
}

async fn settle_tables<S: Store>(sources: &mut [Source<S>; 2], now: Millis) -> Result<(), CompareError> {
    let [left, right] = sources;
    // Of two tables, the one with whole keys settles the other's.
    let lacks_parts = matches!(left, Source::Transient(table) if !table.sheets.iter().all(Sheet::has_whole_keys));
    let (first, second) = if lacks_parts { (right, left) } else { (left, right) };
    settle(first, second, now).await?;
    settle(second, first, now).await
}

async fn settle<S: Store>(source: &mut Source<S>, other: &Source<S>, now: Millis) -> Result<(), CompareError> {
    if let Source::Transient(table) = source
        && table.kind == Kind::Table
    {
        let mut other = other.lock().await;
        let other = other.open().await?;
        let (organisations, types) = (other.organisations(), other.resource_types());
        let addresses = match &other {
            Opened::Copy(copy) if table.sheets.iter().any(Sheet::may_list_links) => {
                let failed = |error: StoreError| CompareError::Feed(copy.service().feed_url.to_string(), error.into());
                (resources_by_address(*copy).await.map_err(failed)?, copy.summary().salt)
            }
            _ => Addresses::default(),
        };
        let reference = Reference::new(other.side().ledger, &organisations, &types, addresses);
        table.settle(&reference, now).map_err(|error| CompareError::File(table.name.clone(), error))?;
    }
    Ok(())
}

async fn conclude<S: Store>(sources: [Source<S>; 2], unsettled_from: RowId, at: Millis) -> Outcome<S> {
    let (mut left, mut right) = (sources[0].lock().await, sources[1].lock().await);
    let opened = [left.open().await?, right.open().await?];
    let translation = translate(&opened);
    let code_of = |entry: Organisation| {
        translation
            .as_ref()
            .and_then(|(_, translation)| translation.codes.get(&entry.code).cloned())
            .unwrap_or(entry.code)
    };
    let codes = |side: &Opened<S>| side.organisations().into_iter().map(code_of).collect();
    let scope = Scope {
        organisations: shared(&opened, codes)?,
        resource_types: shared(&opened, Opened::resource_types)?,
        unsettled_from,
    };
    let mut comparison = Comparison {
        at,
        sides: opened.each_ref().map(Opened::about),
        organisations: scope.organisations.iter().cloned().collect(),
        resource_types: scope.resource_types.iter().cloned().collect(),
        retracted_but_held: Vec::new(),
        different: Vec::new(),
        only_left: Vec::new(),
        only_right: Vec::new(),
        equal: 0,
        is_across_protocols: translation.is_some(),
        unsettled: 0,
    };
    if comparison.is_of_organisations() {
        list_lacking_organisations(&opened, &mut comparison);
    } else {
        let mut sides = opened.each_ref().map(Opened::side);
        if let Some((place, Translation { ledger, .. })) = &translation {
            sides[*place] = Side { ledger, ..sides[*place] };
        }
        pair(sides, &scope, &mut comparison);
    }
    drop((left, right));
    Ok((comparison, Sides(sources)))
}

/// If just one side wraps its ids: which, and its resources under the other's keys. A table has its keys already.
fn translate<S>(sides: &[Opened<S>; 2]) -> Option<(usize, Translation)> {
    if sides.iter().any(|side| matches!(side, Opened::Transient(own) if own.kind != Kind::Records)) {
        return None;
    }
    let wraps = |side: &Opened<S>| match side {
        Opened::Copy(copy) => !copy.service().capabilities().has_schema,
        Opened::Transient(file) => wraps_ids(&file.ledger),
    };
    let own = sides.iter().position(wraps).filter(|own| !wraps(&sides[1 - own]))?;
    let organisations = sides.each_ref().map(Opened::organisations);
    let of = |place: usize| (sides[place].side().ledger, organisations[place].as_slice());
    Some((own, Translation::of(of(own), of(1 - own))))
}

fn list_lacking_organisations<S>(sides: &[Opened<S>; 2], comparison: &mut Comparison) {
    comparison.organisations.clear();
    for (side, only_here) in sides.iter().zip([&mut comparison.only_left, &mut comparison.only_right]) {
        let Opened::Transient(list) = side else { continue };
        for (code, is_covered) in &list.organisations {
            if *is_covered {
                comparison.organisations.push(code.clone());
            } else {
                only_here.push(Key {
                    organisatiecode: code.clone(),
                    resource_type: String::new(),
                    bronidentificatie: String::new(),
                });
            }
        }
    }
    comparison.equal = comparison.organisations.len() as u32;
}

/// A snapshot covers what its feed does, also when it lists none of it. So does a table that cannot tell.
fn shared<'a, S>(
    sides: &[Opened<'a, S>; 2],
    covered: impl Fn(&Opened<'a, S>) -> BTreeSet<String>,
) -> Result<BTreeSet<String>, CompareError> {
    let [mut left, mut right] = sides.each_ref().map(covered);
    let _ = (left.remove(""), right.remove(""));
    if matches!(sides[1], Opened::Transient(Transient { kind: Kind::Snapshot, .. })) && !left.is_empty() {
        return Ok(left);
    }
    if left.is_empty() || right.is_empty() {
        return Ok(&left | &right);
    }
    let both = &left & &right;
    if both.is_empty() { Err(CompareError::NothingShared([left, right].map(Vec::from_iter))) } else { Ok(both) }
}
