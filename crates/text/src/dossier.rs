//! What a period's evidence is of, and whether a dossier is as it was made.

use ori_dossier::{Change, MAX_BYTES, MAX_FILES, Refusal, Verification};
use ori_engine::chain::{Chosen, PeriodTrace};
use ori_engine::check::printable;
use ori_engine::query::Filter;

use crate::trace::name_with_code;
use crate::{Explanation, Lang};

impl Lang {
    pub fn chosen(Chosen { code, name }: &Chosen) -> String {
        name_with_code(name.as_deref(), code)
    }

    /// Labels with their values.
    pub fn period_scope(self, period: &PeriodTrace) -> Vec<(String, String)> {
        let organisations = match &period.organisations[..] {
            [] => self.all_organisations(),
            chosen => Vec::from_iter(chosen.iter().map(Self::chosen)).join(", "),
        };
        vec![
            (self.report_feed(), printable(&period.feed_url)),
            (self.organisations(), organisations),
            (self.period_label(), self.traced_period(&Filter { organisation: None, ..period.filter.clone() })),
        ]
    }

    /// The outcome, and what it is worth or what to do about it.
    pub fn explain_verification(self, verification: &Verification) -> Explanation {
        let is_other = verification.changed.iter().any(|difference| difference.change == Change::OtherFingerprint);
        let (cause, advice) = match (verification.is_intact(), verification.expected) {
            (true, Some(_)) => (self.dossier_is_that_one(), self.fingerprint_proves()),
            (true, None) => (self.dossier_intact(), self.dossier_intact_advice()),
            _ if is_other => (self.dossier_other(), self.dossier_other_advice()),
            _ => (self.dossier_changed(), self.dossier_changed_advice()),
        };
        Explanation { cause, advice }
    }

    pub fn dossier_change(self, change: Change) -> String {
        match change {
            Change::Changed => self.dossier_file_changed(),
            Change::Missing => self.dossier_file_missing(),
            Change::Added => self.dossier_file_added(),
            Change::Duplicate => self.dossier_file_duplicate(),
            Change::Unreadable => self.dossier_file_unreadable(),
            Change::OtherFingerprint => self.dossier_file_other(),
        }
    }

    pub fn explain_dossier(self, refusal: Refusal) -> Explanation {
        let (cause, advice) = match refusal {
            Refusal::Foreign => (self.dossier_foreign(), self.dossier_foreign_advice()),
            Refusal::Several => (self.dossier_several(), self.dossier_several_advice()),
            Refusal::Damaged => (self.dossier_damaged(), self.dossier_damaged_advice()),
            Refusal::Locked => (self.dossier_locked(), self.dossier_locked_advice()),
            Refusal::TooLarge => (self.dossier_too_large(MAX_FILES, MAX_BYTES >> 20), self.dossier_too_large_advice()),
            Refusal::Newer => (self.dossier_newer(), self.dossier_newer_advice()),
        };
        Explanation { cause, advice }
    }
}
