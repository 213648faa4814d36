//! Alerts, and how a watched organisation stands.

use ori_engine::check::printable;
use ori_engine::query::OrganisationState;
use ori_engine::watch::{Alert, FailedRule, Happening, Kind, Leak, PublicEvent, Row, Standing, Subject};
use ori_engine::{Fault, Gap};
use ori_feed::Role;

use crate::{Lang, feed_name};

impl Lang {
    /// It names a leaking document, so it is only for those who must act.
    pub fn alert(self, happening: Happening, alert: &Alert) -> String {
        match happening {
            Happening::Opened => self.opened(alert),
            Happening::Closed => self.closed(alert),
            Happening::Dropped => self.alert_dropped(self.opened(alert)),
        }
    }

    pub fn public_alert(self, event: &PublicEvent) -> String {
        let name = printable(&event.name);
        match (&event.alert, event.happening) {
            (Some(alert), happening) => self.alert(happening, alert),
            (None, Happening::Opened) => self.alert_public_leak(name),
            (None, Happening::Closed) => self.alert_public_leak_over(name),
            (None, Happening::Dropped) => self.alert_dropped(self.alert_public_leak(name)),
        }
    }

    fn opened(self, alert: &Alert) -> String {
        let name = printable(&alert.name);
        match &alert.subject {
            Subject::Failing(fault @ Fault::Store(_)) => self.alert_cannot_store(self.watch_fault(fault), name),
            Subject::Failing(fault) => self.alert_failing(self.watch_fault(fault), name),
            Subject::Behind(Some(at)) => self.alert_falls_behind(self.date_time(*at), name),
            Subject::Behind(None) => self.alert_behind_undated(name),
            Subject::ImportFails => self.says_import_fails(name),
            Subject::Leak(Leak::Retracted(key, holders)) => {
                let holders = Vec::from_iter(holders.iter().map(|holder| feed_name(holder)));
                self.alert_retracted(holders.join(", "), name, self.resource(key))
            }
            Subject::Leak(Leak::Finding(key, rule)) => {
                self.alert_leak_finding(name, self.resource(key), self.phrase(&rule.wrong))
            }
            Subject::Leak(Leak::Flagged(key)) => self.alert_flagged(name, self.resource(key)),
            Subject::Leak(Leak::Rule(rule)) | Subject::Finding(rule) => {
                let FailedRule { rule, wrong, cases, .. } = rule;
                self.alert_finding(self.finding_cases(*cases), name, rule.as_str(), self.phrase(wrong))
            }
        }
    }

    fn closed(self, alert: &Alert) -> String {
        let name = printable(&alert.name);
        match &alert.subject {
            Subject::Failing(Fault::Store(_)) => self.alert_cannot_store_over(name),
            Subject::Failing(_) => self.alert_failing_over(name),
            Subject::Behind(_) | Subject::ImportFails => self.alert_behind_over(name),
            Subject::Leak(Leak::Retracted(key, _) | Leak::Finding(key, _) | Leak::Flagged(key)) => {
                self.alert_leak_over(name, self.resource(key))
            }
            Subject::Leak(Leak::Rule(rule)) | Subject::Finding(rule) => {
                self.alert_finding_over(name, rule.rule.as_str(), self.phrase(&rule.wrong))
            }
        }
    }

    pub fn watch_fault(self, fault: &Fault) -> String {
        if *fault == Fault::NotImported { self.alert_not_listed() } else { self.explain_fault(fault).cause }
    }

    pub fn alert_kind(self, kind: Kind) -> String {
        match kind {
            Kind::Leak => self.leak(),
            Kind::FeedFailing => self.kind_feed_failing(),
            Kind::OrganisationBehind => self.freshness_stale(),
            Kind::Finding => self.kind_finding(),
        }
    }

    pub fn standing(self, standing: Standing) -> String {
        match standing {
            // It may be a screening's signal that nobody has looked at.
            Standing::Leak => self.standing_leak(),
            Standing::FeedFailing => self.kind_feed_failing(),
            Standing::Trouble(state) => self.state(state),
            Standing::Findings => self.standing_findings(),
            Standing::Reading => self.standing_reading(),
            Standing::FreshnessUnknown => self.freshness_unknown(),
            Standing::Current => self.freshness_current(),
            Standing::Discontinued => self.freshness_discontinued(),
        }
    }

    /// In one sentence.
    pub fn watched_verdict(self, row: &Row) -> String {
        let name = printable(&row.name);
        let updated_at = row.organisation.as_ref().and_then(|entry| entry.updated_at);
        match (row.standing, updated_at) {
            (Standing::Leak, _) => self.alert_public_leak(name),
            (Standing::FeedFailing, _) => self.says_unknown(name),
            (Standing::Trouble(OrganisationState::ImportFails), _) => self.says_import_fails(name),
            (Standing::Trouble(OrganisationState::Incomplete), _) => self.says_incomplete(name),
            (Standing::Trouble(OrganisationState::NotImported), _) => self.says_not_imported(name),
            (Standing::Trouble(_), Some(at)) => self.says_behind(self.date(at), name),
            (Standing::Trouble(_), None) => self.alert_behind_undated(name),
            (Standing::Findings, _) => self.says_findings(name),
            (Standing::Reading, _) if row.verdict.gaps().contains(&Gap::UnknownSince(row.read_at)) => {
                self.says_unknown(name)
            }
            (Standing::Reading, _) if row.verdict.gaps().contains(&Gap::NotReadWhole) => self.says_reading(name),
            (Standing::Reading, _) => self.says_unsettled(name),
            (Standing::FreshnessUnknown, _) => self.says_nothing_found(self.says_freshness_not_given(name)),
            (Standing::Current, _) => self.says_nothing_found(self.says_current(name)),
            (Standing::Discontinued, _) => self.sentence_discontinued(name),
        }
    }

    /// The supplier or the feed that its information comes from. A feed of its own is known by its server.
    pub fn supplier_of(self, row: &Row) -> String {
        let Some(entry) = &row.organisation else { return self.unknown() };
        let server = |url: &str| feed_name(url).split('/').next().unwrap_or_default().to_owned();
        match (&entry.herkomst, &entry.supplier, row.role) {
            (Some(upstream), ..) => server(upstream),
            (None, Some(supplier), _) => printable(supplier),
            (None, None, Some(Role::Aggregator)) => self.route_other(),
            (None, None, _) => server(&row.feed_url),
        }
    }
}
