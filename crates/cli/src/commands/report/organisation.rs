//! One organisation in a report.

use std::borrow::Cow;

use ori_engine::Clock;
use ori_engine::query::Freshness;
use ori_feed::Organisation;
use ori_report::lists::records;
use ori_text::Lang;
use serde_json::{Value, json};
use url::Url;

use crate::clock::SystemClock;
use crate::output::{Cell, Column, Heading, Item};

pub struct OrganisationRow {
    pub entry: Organisation,
    pub freshness: Freshness,
}

impl OrganisationRow {
    pub fn to_json(&self) -> Value {
        let import = self.entry.import.as_ref();
        let coverage = import.and_then(|import| import.coverage);
        let successor = self.entry.successor.as_ref();
        json!({
            "organisatiecode": self.entry.code,
            "naam": self.entry.name,
            "laatstBijgewerkt": self.entry.updated_as_published,
            "freshness": records::freshness_name(self.freshness),
            "herkomst": self.entry.herkomst,
            "supplier": self.entry.supplier,
            "cbsCode": self.entry.cbs_code,
            "importState": import.map(|import| import.state),
            "importError": import.and_then(|import| import.error.as_ref()),
            "supplierFails": import.map(|import| import.supplier_fails),
            "coverage": coverage.map(|coverage| json!({ "missing": coverage.missing, "of": coverage.of })),
            "succeededBy": successor.map(|(code, name)| json!({ "organisatiecode": code, "naam": name })),
        })
    }
}

impl Item for OrganisationRow {
    const COLUMNS: &'static [Column] = records::ORGANISATION_COLUMNS;

    fn headings(lang: Lang) -> Vec<Heading> {
        vec![
            Heading::Word(lang.cli_code()),
            Heading::Prose(lang.cli_organisation()),
            Heading::Word(lang.cli_updated()),
            Heading::Word(lang.cli_state()),
            Heading::Prose(lang.cli_source()),
        ]
    }

    fn json(&self) -> Cow<'_, str> {
        self.to_json().to_string().into()
    }

    fn cells(&self) -> Vec<Cell> {
        records::organisation_cells(&self.entry, self.freshness)
    }

    fn words(&self, lang: Lang) -> Vec<String> {
        let entry = &self.entry;
        let host = |url: &String| Url::parse(url).map_or_else(|_| url.clone(), |url| url.authority().to_owned());
        vec![
            entry.code.clone(),
            entry.name.clone().unwrap_or_default(),
            entry.updated_at.map_or_else(|| lang.unknown(), |moment| lang.ago(moment, SystemClock.now())),
            lang.state(ori_engine::query::OrganisationState::of(entry, self.freshness)),
            entry.herkomst.as_ref().map(host).or(entry.supplier.clone()).unwrap_or_default(),
        ]
    }
}
