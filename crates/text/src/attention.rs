//! How an organisation or a feed stands, in one sentence.

use ori_engine::query::{Attention, OrganisationRow, OrganisationState};
use ori_engine::{Gap, Status};
use ori_feed::{Organisation, Role};

use crate::{Lang, feed_name};

impl Lang {
    pub fn attention_verdict(self, attention: &Attention, status: &Status) -> String {
        let name = attention.sole.as_ref().map_or(status.name.as_str(), |(sole, _)| sole.name_or_code());
        let troubled = attention.count(OrganisationState::is_trouble);
        let verdict = attention.verdict(status);
        let is_blind =
            verdict.gaps().iter().any(|gap| matches!(gap, Gap::UnknownSince(_) | Gap::FreshnessUnknownSince(_)));
        match (&attention.sole, &attention.states[..]) {
            _ if attention.has_leak() => self.says_leak(name),
            _ if !attention.open_cases.is_empty() => self.says_open_cases(attention.open_cases.len(), name),
            _ if attention.flagged_documents > 0 => self.says_flagged(attention.flagged_documents, name),
            (_, [OrganisationState::NotImported]) => self.says_not_imported(name),
            _ if is_blind => self.says_unknown(name),
            (_, [OrganisationState::ImportFails]) => self.says_import_fails(name),
            (Some((Organisation { updated_at: Some(at), .. }, _)), [OrganisationState::Behind]) => {
                self.says_behind(self.date(*at), name)
            }
            (_, [OrganisationState::Incomplete]) => self.says_incomplete(name),
            (_, [OrganisationState::Discontinued]) => self.sentence_discontinued(name),
            _ if troubled > 0 => self.says_some_in_trouble(troubled, attention.states.len()),
            _ if !status.complete => self.says_reading(name),
            _ => self.says_by_findings(attention, status, name),
        }
    }

    /// Nothing is known to be behind.
    fn says_by_findings(self, attention: &Attention, status: &Status, name: &str) -> String {
        let unknown = attention.count(|state| state == OrganisationState::Unknown);
        let freshness = match attention.count(|state| state == OrganisationState::Current) {
            current if current == 0 || unknown > 0 => self.says_freshness_not_given(name),
            _ if attention.sole.is_some() => self.says_current(name),
            current => self.says_all_current(current),
        };
        match attention.findings.len() {
            0 if status.is_chain_unchecked || attention.has_unchecked_retractions => {
                self.says_retractions_unchecked(freshness)
            }
            0 => self.says_nothing_found(freshness),
            points => self.says_points(freshness, points),
        }
    }

    pub fn state(self, state: OrganisationState) -> String {
        match state {
            OrganisationState::ImportFails => self.standing_failing(),
            OrganisationState::Behind => self.freshness_stale(),
            OrganisationState::Incomplete => self.standing_incomplete(),
            OrganisationState::NotImported => self.standing_not_imported(),
            OrganisationState::Unknown => self.freshness_unknown(),
            OrganisationState::Current => self.freshness_current(),
            OrganisationState::Discontinued => self.freshness_discontinued(),
        }
    }

    /// The feed or the supplier that its information comes from. `role` is that of the feed which lists it.
    pub fn source_of(self, row: &OrganisationRow, role: Option<Role>) -> String {
        match (&row.organisation.herkomst, &row.organisation.supplier, role.filter(|_| row.declared)) {
            (Some(upstream), ..) => feed_name(upstream),
            (None, Some(supplier), _) => supplier.clone(),
            (None, None, Some(Role::Aggregator)) => self.route_other(),
            (None, None, Some(Role::Bronhouder)) => self.route_own(),
            (None, None, None) => self.freshness_unknown(),
        }
    }
}
