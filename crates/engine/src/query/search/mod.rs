//! One search for words, dates, ids and links.

mod dates;

use std::cmp::Reverse;

use ori_copy::ledger::ResourceId;
use ori_copy::{Store, StoreError};
use ori_feed::{AGENDA_ITEM, Address, MEETING, Millis, When};
use serde::{Deserialize, Serialize};

use self::dates::DatePattern;
use super::filter::contains_ignoring_case;
use super::{Item, Narrowing, Query, Range, Window};
use crate::feed_copy::{FeedCopy, IndexedCopy};
use crate::identity::{resources_at, resources_with_id};
use crate::index::{Entry, Published, fold};

/// A shorter piece of an id is in too many of them.
const MIN_ID_PART: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub text: String,
    pub narrowing: Narrowing,
    /// Any moment of the day that "vandaag" means.
    pub today: Millis,
}

/// Answered with what has that id or link first, and then the latest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchQuery {
    pub search: Search,
    pub range: Range,
}

impl Query for SearchQuery {
    type Answer = Window<Item>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let copy = copy.load_indexed().await?;
        let found = copy.search(&self.search).await?;
        Ok(self.range.of(&found).map(|resource| copy.item(resource)))
    }
}

impl Search {
    /// A whole address, or the end of one: `/document/17249647/2`, `?documentId=…`.
    pub fn as_link(&self) -> Option<String> {
        let text = self.text.trim().trim_matches(['"', '<', '>']);
        let has_query = text.split_once('?').is_some_and(|(_, query)| query.contains('='));
        let (start, has_path) = text.split_once('/').map_or((text, false), |(start, _)| (start, true));
        let has_host = has_path
            && start.contains(['.', ':'])
            && start.contains(char::is_alphabetic)
            && Address::parse(text).is_ok();
        match text {
            _ if text.contains("://") => Some(text.to_owned()),
            _ if text.contains(char::is_whitespace) => None,
            _ if has_host => Some(text.to_owned()),
            _ if has_query || text.starts_with('/') => {
                Some(format!("https://portal.invalid/{}", text.trim_start_matches('/')))
            }
            _ => None,
        }
    }
}

impl<S: Store> IndexedCopy<'_, S> {
    pub(super) async fn search(&self, search: &Search) -> Result<Vec<ResourceId>, StoreError> {
        let (text, link) = (search.text.trim(), search.as_link());
        let mut found = resources_with_id(self.copy, text);
        match link {
            Some(link) if found.is_empty() => found = resources_at(self.copy, &link).await?,
            Some(_) => {}
            None => {
                let by_words: Vec<_> =
                    by_words(self.published, search).filter(|resource| !found.contains(resource)).collect();
                found.extend(by_words);
                if found.is_empty() && text.len() >= MIN_ID_PART {
                    let names = (0..).zip(self.ledger().resources.keys());
                    found.extend(
                        names.filter(|(_, name)| contains_ignoring_case(&name.id, text)).map(|(resource, _)| resource),
                    );
                }
            }
        }
        let published = self.published;
        let mut seen = vec![false; published.ledger.resources.len()];
        found.retain(|resource| {
            search.narrowing.admits(published, *resource) && !std::mem::replace(&mut seen[*resource as usize], true)
        });
        Ok(found)
    }
}

/// Has every word in its title; or has the date that some of the words name, and the other words.
fn by_words(published: Published, search: &Search) -> impl Iterator<Item = ResourceId> + use<> {
    let words_of = |text: &str| {
        let mut folded = String::new();
        fold(text, &mut folded);
        folded.split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    let dated = When::at(search.today).and_then(|today| DatePattern::within(&search.text, today));
    // The parts of a date must stand together, or "1-2-2026" would find every title with those digits.
    let dated =
        dated.map(|(pattern, typed, rest)| (pattern, format!("{} ", words_of(&typed).join(" ")), words_of(&rest)));
    let all = words_of(&search.text);
    let has_all = |entry: &Entry, words: &[String]| words.iter().all(|word| entry.words.contains(word.as_str()));
    let matches = |entry: &Entry| match &dated {
        Some((pattern, typed, rest)) => {
            let is_named =
                || entry.words.match_indices(typed.as_str()).any(|(at, _)| at == 0 || entry.words[..at].ends_with(' '));
            (entry.when.is_some_and(|when| pattern.matches(when)) || is_named()) && has_all(entry, rest)
        }
        None => !all.is_empty() && has_all(entry, &all),
    };
    let rank = |resource| match published.ledger.type_of(resource) {
        MEETING => 0_u8,
        AGENDA_ITEM => 2,
        _ => 1,
    };
    let day = |entry: &Entry| entry.when.map(|when| (when.year, when.month, when.day));
    let found = published.entries().filter(|(_, entry)| matches(entry));
    let mut found: Vec<_> = found.map(|(resource, entry)| (Reverse(day(entry)), rank(resource), resource)).collect();
    found.sort_unstable();
    found.into_iter().map(|(.., resource)| resource)
}
