//! Every view has an address of its own. It is all in the query, so that any static host can serve the site.

use std::collections::BTreeMap;

use ori_engine::by_name::{Match, Way};
use ori_engine::query::RecordRef;
use ori_feed::Key;
use ori_text::Lang;
use url::form_urlencoded;

use crate::Tab;

/// The parameters, in the order they are written. They hold keys and numbers, never a record's content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Param {
    Feed,
    Only,
    Start,
    View,
    Record,
    Row,
    Key,
    Organisation,
    Type,
    Gremium,
    Part,
    Since,
    Op,
    Reason,
    From,
    To,
    Problems,
    State,
    Source,
    Rule,
    Name,
    Sort,
    Page,
    Lang,
}

const FILE_VIEW: &str = "file";
const HELP_VIEW: &str = "help";
const VERIFY_VIEW: &str = "verify";
const LOCATION_PART: &str = "locate";
const CASE_PART: &str = "case";

const NAMES: [(Param, &str); 24] = [
    (Param::Feed, "feed"),
    (Param::Only, "only"),
    (Param::Start, "start"),
    (Param::View, "view"),
    (Param::Record, "record"),
    (Param::Row, "row"),
    (Param::Key, "key"),
    (Param::Organisation, "organisation"),
    (Param::Type, "type"),
    (Param::Gremium, "gremium"),
    (Param::Part, "part"),
    (Param::Since, "since"),
    (Param::Op, "op"),
    (Param::Reason, "reason"),
    (Param::From, "from"),
    (Param::To, "to"),
    (Param::Problems, "problems"),
    (Param::State, "state"),
    (Param::Source, "source"),
    (Param::Rule, "rule"),
    (Param::Name, "name"),
    (Param::Sort, "sort"),
    (Param::Page, "page"),
    (Param::Lang, "lang"),
];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Route(BTreeMap<Param, String>);

impl Route {
    pub fn parse(query: &str) -> Self {
        let pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
        pairs.fold(Self::default(), |route, (name, value)| match NAMES.iter().find(|(_, known)| *known == name) {
            Some((param, _)) => route.with(*param, value),
            None => route,
        })
    }

    pub fn href(&self) -> String {
        let pairs = NAMES.iter().filter_map(|(param, name)| Some((name, self.get(*param)?)));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        // Both may stand in a query, and the feed's address is easier to read with them.
        format!("?{}", query.replace("%2F", "/").replace("%3A", ":"))
    }

    pub fn get(&self, param: Param) -> Option<&str> {
        self.0.get(&param).map(String::as_str)
    }

    pub fn owned(&self, param: Param) -> Option<String> {
        self.0.get(&param).cloned()
    }

    /// An empty value removes the parameter.
    pub fn with(mut self, param: Param, value: impl Into<String>) -> Self {
        self.0.insert(param, value.into());
        self.0.retain(|_, value| !value.is_empty());
        self
    }

    fn keeping(mut self, params: &[Param]) -> Self {
        self.0.retain(|param, _| params.contains(param));
        self
    }

    pub fn lang(&self) -> Lang {
        self.get(Param::Lang).and_then(Lang::from_tag).unwrap_or_default()
    }

    pub fn tab(&self) -> Tab {
        self.get(Param::View).and_then(Tab::from_name).unwrap_or(Tab::Overview)
    }

    pub fn record(&self) -> Option<RecordRef> {
        let number = self.get(Param::Record).and_then(|number| number.parse().ok()).map(RecordRef::Number);
        number.or_else(|| self.get(Param::Row)?.parse().ok().map(RecordRef::Row))
    }

    pub fn key(&self) -> Option<Key> {
        let [code, resource_type, id] = self.get(Param::Key)?.splitn(3, '/').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Key {
            organisatiecode: code.to_ascii_lowercase(),
            resource_type: resource_type.into(),
            bronidentificatie: id.into(),
        })
    }

    pub fn for_trace(self, key: &Key) -> Self {
        self.for_tab(Tab::Trace).with(Param::Key, key.to_string())
    }

    /// Where the resource is now.
    pub fn for_location(self, key: &Key) -> Self {
        self.for_trace(key).with(Param::Part, LOCATION_PART)
    }

    pub fn is_for_location(&self) -> bool {
        self.get(Param::Part) == Some(LOCATION_PART)
    }

    pub fn for_case(self, key: &Key) -> Self {
        self.for_trace(key).with(Param::Part, CASE_PART)
    }

    pub fn is_for_case(&self) -> bool {
        self.get(Param::Part) == Some(CASE_PART)
    }

    /// From the list of meetings it keeps the filters, for the way back.
    pub fn for_meeting(self, key: &Key) -> Self {
        let list = if self.tab() == Tab::Published { self.without_record() } else { self.for_tab(Tab::Published) };
        list.with(Param::Key, key.to_string())
    }

    pub fn page(&self) -> Option<u32> {
        self.get(Param::Page)?.parse().ok()
    }

    pub fn home(self) -> Self {
        self.keeping(&[Param::Lang])
    }

    pub fn for_feed(self, address: &str, only: Option<&str>) -> Self {
        self.home().with(Param::Feed, address).with(Param::Only, only.unwrap_or_default())
    }

    /// The check of a saved file.
    pub fn for_file(self) -> Self {
        self.home().with(Param::View, FILE_VIEW)
    }

    pub fn is_for_file(&self) -> bool {
        self.get(Param::Feed).is_none() && self.get(Param::View) == Some(FILE_VIEW)
    }

    /// The screening of the user's own files.
    pub fn for_own_documents(self) -> Self {
        self.home().for_tab(Tab::Screening)
    }

    pub fn is_for_own_documents(&self) -> bool {
        self.get(Param::Feed).is_none() && self.tab() == Tab::Screening
    }

    /// The check of a dossier.
    pub fn for_verifying(self) -> Self {
        self.home().with(Param::View, VERIFY_VIEW)
    }

    pub fn is_for_verifying(&self) -> bool {
        self.get(Param::Feed).is_none() && self.get(Param::View) == Some(VERIFY_VIEW)
    }

    pub fn for_help(self) -> Self {
        self.home().with(Param::View, HELP_VIEW)
    }

    pub fn is_for_help(&self) -> bool {
        self.get(Param::Feed).is_none() && self.get(Param::View) == Some(HELP_VIEW)
    }

    /// An organisation's page within the open copy.
    pub fn for_organisation(self, code: &str) -> Self {
        self.for_tab(Tab::Overview).with(Param::Organisation, code)
    }

    /// An organisation's page in a copy of its own.
    pub fn for_copy_of(self, code: &str) -> Self {
        self.for_organisation("").with(Param::Only, code)
    }

    pub fn for_match(self, found: &Match) -> Self {
        let (feed, code) = (self.for_feed(&found.service_url, None), &found.organisation.code);
        match found.way {
            Way::WholeFeed => feed,
            Way::WithinCopy => feed.for_organisation(code),
            Way::OwnCopy | Way::NewCopy => feed.for_copy_of(code),
        }
    }

    /// The same feed's tab, without filters. The choice of an organisation holds.
    pub fn for_tab(self, tab: Tab) -> Self {
        self.keeping(&[Param::Feed, Param::Only, Param::Organisation, Param::Lang]).with(Param::View, tab.name())
    }

    /// Among the changes the date says which list it is, and is no filter.
    pub fn without_filters(self) -> Self {
        let from = self.owned(Param::From).filter(|_| self.tab() == Tab::Changes).unwrap_or_default();
        self.keeping(&[
            Param::Feed,
            Param::Only,
            Param::Organisation,
            Param::Lang,
            Param::View,
            Param::Part,
            Param::Since,
        ])
        .with(Param::From, from)
    }

    pub fn has_filters(&self) -> bool {
        self.clone().with(Param::Page, "").with(Param::Sort, "") != self.clone().without_filters()
    }

    /// Keeps the list's filters, for the way back.
    pub fn for_record(self, record: RecordRef) -> Self {
        match record {
            RecordRef::Number(number) => self.without_record().with(Param::Record, number.to_string()),
            RecordRef::Row(row) => self.without_record().with(Param::Row, row.to_string()),
        }
    }

    pub fn without_record(self) -> Self {
        self.with(Param::Record, "").with(Param::Row, "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_with_its_own_query_survives_the_round_trip() {
        let route = Route::default().for_feed("https://a.example/ori?x=1&y=%2F#z", Some("gm0001")).for_tab(Tab::Log);
        assert_eq!(Route::parse(&route.href()), route);
    }

    #[test]
    fn a_key_with_slashes_in_its_id_survives_the_round_trip() {
        let key = Key {
            organisatiecode: "gm0001".into(),
            resource_type: "Vergadering".into(),
            bronidentificatie: "2026/1&2".into(),
        };
        assert_eq!(Route::parse(&Route::default().for_trace(&key).href()).key(), Some(key));
    }

    #[test]
    fn the_choice_of_an_organisation_holds_until_the_feed_is_left() {
        let route = Route::parse("?feed=a.example&view=log&organisation=gm0001&type=Vergadering&page=2");
        assert!(route.has_filters() && !route.clone().with(Param::Type, "").has_filters());
        assert_eq!(route.clone().without_filters().href(), "?feed=a.example&view=log&organisation=gm0001");
        assert_eq!(route.clone().for_tab(Tab::Search).href(), "?feed=a.example&view=search&organisation=gm0001");
        assert_eq!(route.clone().for_copy_of("gm0002").href(), "?feed=a.example&only=gm0002");
        assert_eq!(route.for_feed("b.example", None).href(), "?feed=b.example");
    }

    #[test]
    fn unknown_parameters_and_values_fall_back() {
        let route = Route::parse("?feed=a.example&view=nope&lang=EN&record=x&utm=1");
        assert_eq!((route.tab(), route.lang(), route.record()), (Tab::Overview, Lang::En, None));
        assert_eq!(route.home().href(), "?lang=EN");
    }
}
