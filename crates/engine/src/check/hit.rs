//! The cases in which a rule is broken. They hold keys, numbers and field paths, never values.

use std::collections::BTreeSet;
use std::rc::Rc;

use ori_copy::PageRequest;
use ori_copy::ledger::{Ledger, RowId};
use ori_feed::{Failure, Import, ImportCoverage, Key, Millis, Problem, ProblemKind};
use serde::{Deserialize, Serialize};
use url::Url;

use super::outcome::SkipReason;

pub(crate) const MAX_EXAMPLES: usize = 10;
/// No more cases of one kind are stored.
pub(crate) const MOST_KEPT: usize = 10_000;

/// What more there is to say about one case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    Problem(ProblemKind),
    /// The other record that is involved.
    Compare(u64),
    ComesAfter(u64),
    MissingThrough(u64),
    Head(u64),
    Moment(Millis),
    Since(Millis),
    CachedFor(Millis),
    Status(u16),
    Answer(Failure),
    /// So many, of so many.
    Share(u64, u64),
    Limit {
        asked: u32,
        given: u32,
    },
    Absent,
    Unexpected,
    Different,
    /// Stands for an address that may not be shown.
    File {
        host: String,
        hash: u64,
    },
    MaskedNumber,
    /// The record that is involved in the feed upstream.
    Upstream(u64),
    /// It answers, with something else.
    NotTheFile,
    /// In a saved file.
    LineNotJson(u32),
    /// From the first moment to the second.
    Period(Millis, Millis),
    /// What an aggregator says of its own import.
    Import(Import),
    /// The supplier answers so for the file, and gives others.
    GoneAtSource(u16),
    /// The meeting in this record no longer lists it.
    OffTheAgenda(Option<u64>),
    NoResources,
    NoDocuments,
    /// The field holds what may not be shown.
    Personal,
    Lacking(ImportCoverage),
}

/// The request that shows a case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Place {
    Service,
    Page(PageRequest),
    /// A page of the feed with other parameters than the copy's.
    Listing(Url),
    Headers(Url),
    HeadersForWebPage(Url),
    Stream(Url),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hit {
    pub row: Option<RowId>,
    /// This and the key are for a case that has no row.
    pub number: Option<u64>,
    pub key: Option<Key>,
    pub organisation: Option<String>,
    pub field: Option<String>,
    pub note: Option<Note>,
    /// Without one, the page that brought the row.
    pub place: Option<Place>,
}

impl Hit {
    pub fn row(row: RowId) -> Self {
        Self { row: Some(row), ..Self::default() }
    }

    pub fn number(number: u64) -> Self {
        Self { number: Some(number), ..Self::default() }
    }

    pub fn at(place: Place) -> Self {
        Self::default().shown_at(place)
    }

    pub fn organisation(code: &str) -> Self {
        Self { organisation: Some(code.into()), ..Self::at(Place::Service) }
    }

    pub fn shown_at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn field(self, path: impl Into<String>) -> Self {
        Self { field: Some(path.into()).filter(|path| !path.is_empty()), ..self }
    }

    pub fn note(self, note: impl Into<Option<Note>>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// What stays the same from one run to the next.
    pub fn case(&self) -> impl std::hash::Hash + Eq + use<> {
        let file = if let Some(Note::File { hash, .. }) = self.note { Some(hash) } else { None };
        (self.row, self.number, self.key.clone(), self.organisation.clone(), self.field.clone(), file)
    }

    pub fn problem(self, problem: &Problem) -> Self {
        self.field(&problem.path).note(Note::Problem(problem.kind))
    }
}

/// A rule's total, with a bounded number of examples.
#[derive(Debug, Default)]
pub(crate) struct Hits {
    pub count: u64,
    pub examples: Vec<Hit>,
    pub rows: Vec<RowId>,
    pub organisations: BTreeSet<String>,
    /// Why some case could not be decided, so that the rule cannot pass.
    pub undecided: Option<SkipReason>,
    /// Set by a rule that looks at a sample: the open cases that it has seen mended.
    pub mended: Option<Vec<Hit>>,
    /// How many are open from an earlier run, and were not looked at in this one.
    pub unconfirmed: u64,
    /// For a rule that may have to carry each case over.
    all: Option<Vec<Hit>>,
    only: Option<Rc<OneOrganisation>>,
}

/// Tells one organisation's cases from the others'. A case about the feed as a whole is everyone's.
#[derive(Debug)]
pub(crate) struct OneOrganisation {
    code: String,
    is_others_row: Vec<bool>,
}

impl OneOrganisation {
    pub fn new(code: &str, ledger: &Ledger) -> Self {
        let own = ledger.organisations.get_index_of(code);
        let is_others = |resource| Some(ledger.resource(resource).0.organisation as usize) != own;
        Self {
            code: code.into(),
            is_others_row: ledger.rows.iter().map(|row| row.resource.is_some_and(is_others)).collect(),
        }
    }

    fn has(&self, hit: &Hit) -> bool {
        match hit.organisation.as_ref().or(hit.key.as_ref().map(|key| &key.organisatiecode)) {
            Some(code) => *code == self.code,
            None => hit.row.is_none_or(|row| self.is_others_row.get(row as usize) != Some(&true)),
        }
    }
}

impl Hits {
    pub fn keeping_all() -> Self {
        Self { all: Some(Vec::new()), ..Self::default() }
    }

    pub fn narrowed_to(self, only: Option<Rc<OneOrganisation>>) -> Self {
        Self { only, ..self }
    }

    pub fn is_narrowed(&self) -> bool {
        self.only.is_some()
    }

    pub fn takes(&self, hit: &Hit) -> bool {
        self.only.as_ref().is_none_or(|only| only.has(hit))
    }

    /// As many as were kept.
    pub fn cases(&self) -> &[Hit] {
        self.all.as_deref().unwrap_or(&self.examples)
    }

    pub fn add(&mut self, hit: Hit) {
        if !self.takes(&hit) {
            return;
        }
        self.count = self.count.saturating_add(1);
        self.rows.extend(hit.row);
        self.organisations.extend(hit.organisation.clone());
        if let Some(all) = self.all.as_mut().filter(|all| all.len() < MOST_KEPT) {
            all.push(hit.clone());
        }
        if self.examples.len() < MAX_EXAMPLES {
            return self.examples.push(hit);
        }
        // A rare fault must not hide behind ten of a common one.
        let alike = |hit: &Hit| self.examples.iter().filter(|example| example.field == hit.field).count();
        if alike(&hit) == 0
            && let Some(common) = self.examples.iter().rposition(|example| alike(example) > 1)
        {
            self.examples[common] = hit;
        }
    }

    pub fn leave_open(&mut self, why: SkipReason) {
        self.undecided.get_or_insert(why);
    }
}

impl Extend<Hit> for Hits {
    fn extend<T: IntoIterator<Item = Hit>>(&mut self, hits: T) {
        hits.into_iter().for_each(|hit| self.add(hit));
    }
}
