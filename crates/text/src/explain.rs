//! The engine's values in words.

use ori_engine::query::Freshness;
use ori_engine::{Fault, Lag, Status, StoreError};
use ori_feed::{AGENDA_ITEM, AddressError, DOCUMENT, Expected, Failure, MEETING, Op, ProblemKind, Reason, Role};

use crate::Lang;

/// What went wrong, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    pub cause: String,
    pub advice: String,
}

impl Lang {
    pub fn explain_address(self, error: AddressError) -> Explanation {
        let cause = match error {
            AddressError::Empty => self.address_empty(),
            AddressError::NoDomain => self.address_no_domain(),
            AddressError::NotWeb => self.address_not_web(),
        };
        Explanation { cause, advice: self.address_advice() }
    }

    pub fn explain_failure(self, failure: &Failure) -> Explanation {
        let (cause, advice) = match failure {
            Failure::Offline => (self.offline(), self.offline_advice()),
            Failure::MixedContent => (self.mixed_content(), self.mixed_content_advice()),
            Failure::Cors => (self.cors(), self.cors_advice()),
            Failure::Unreachable => (self.unreachable(), self.unreachable_advice()),
            Failure::Dns => (self.dns(), self.unreachable_advice()),
            Failure::Tls => (self.tls(), self.tls_advice()),
            Failure::TooManyRedirects => (self.too_many_redirects(), self.tell_supplier()),
            Failure::PrivateAddress => (self.private_address(), self.private_address_advice()),
            Failure::HostNotAllowed => (self.host_not_allowed(), self.host_not_allowed_advice()),
            Failure::RelayDown => (self.relay_down(), self.relay_down_advice()),
            Failure::Stalled => (self.stalled(), self.try_later()),
            Failure::TooManyRecords => (self.too_many_records(), self.tell_supplier()),
            Failure::TooLarge => (self.too_large(), self.tell_supplier()),
            Failure::CutOff => (self.cut_off(), self.try_later()),
            Failure::Html => (self.html_for_json(), self.html_for_json_advice()),
            Failure::NotJson => (self.not_json(), self.tell_supplier()),
            Failure::OtherJson => (self.other_json(), self.tell_supplier()),
            Failure::NoCursor => (self.no_cursor(), self.tell_supplier()),
            Failure::NoFeed => (self.no_feed(), self.no_feed_advice()),
            Failure::EventsApi => (self.events_api(), self.events_api_advice()),
            Failure::Status { status, detail } => return self.explain_status(*status, detail.as_deref()),
        };
        Explanation { cause, advice }
    }

    fn explain_status(self, status: u16, detail: Option<&str>) -> Explanation {
        let (cause, advice) = match status {
            404 | 410 => (self.status_not_found(status), self.tell_supplier()),
            401 | 403 => (self.status_refused(status), self.status_refused_advice()),
            407 => (self.status_proxy(), self.status_proxy_advice()),
            429 => (self.status_rate_limited(), self.status_rate_limited_advice()),
            500.. => (self.status_server_error(status), self.try_later()),
            _ => (self.status_other(status), self.tell_supplier()),
        };
        let advice = match detail {
            Some(detail) => format!("{} {advice}", self.server_says(detail)),
            None => advice,
        };
        Explanation { cause, advice }
    }

    pub fn explain_store(self, error: &StoreError) -> Explanation {
        let (cause, advice) = match error {
            StoreError::Full => (self.store_full(), self.store_full_advice()),
            StoreError::ReadOnly => (self.store_read_only(), self.store_read_only_advice()),
            StoreError::Locked => (self.store_locked(), self.store_locked_advice()),
            StoreError::NewerFormat => (self.store_newer(), self.store_newer_advice()),
            StoreError::Damaged(part) => (self.store_damaged(part.as_str()), self.store_damaged_advice()),
            StoreError::HalfRestored => (self.store_half_restored(), self.store_half_restored_advice()),
            StoreError::Unavailable(detail) => {
                (self.store_unavailable(detail.as_str()), self.store_unavailable_advice())
            }
        };
        Explanation { cause, advice }
    }

    pub fn explain_fault(self, fault: &Fault) -> Explanation {
        let (cause, advice) = match fault {
            Fault::Feed(failure) => return self.explain_failure(failure),
            Fault::Store(error) => return self.explain_store(error),
            Fault::CursorLoops => (self.cursor_loops(), self.tell_supplier()),
            Fault::EndlessEmptyPages => (self.endless_empty_pages(), self.tell_supplier()),
            Fault::CursorsRefused => (self.cursors_refused(), self.tell_supplier()),
            Fault::NotImported => (self.import_not_implemented(), self.import_not_implemented_advice()),
            Fault::AnswerOutdated => (self.answer_outdated(), self.answer_outdated_advice()),
            Fault::Restarted => (self.feed_restarted(), self.start_afresh_detail()),
            Fault::Moved(Some(address)) => (self.feed_moved_to(address.as_str()), self.start_afresh_detail()),
            Fault::Moved(None) => (self.feed_moved(), self.start_afresh_detail()),
            Fault::VeryLarge { records } => (self.very_large(*records), self.very_large_advice()),
        };
        Explanation { cause, advice }
    }

    pub fn explain_early_end(self, status: &Status) -> Option<String> {
        let (head, position) = status.head.zip(status.position).filter(|_| status.ends_early)?;
        Some(self.ends_early(head, position))
    }

    /// What is wrong with the field, to follow its path.
    pub fn problem_kind(self, kind: ProblemKind) -> String {
        match kind {
            ProblemKind::Missing => self.problem_missing(),
            ProblemKind::UnknownValue => self.problem_unknown_value(),
            ProblemKind::Empty => self.problem_empty(),
            ProblemKind::Repeated => self.problem_repeated(),
            ProblemKind::Unreadable => self.problem_unreadable(),
            ProblemKind::DataOnRetraction => self.problem_data_on_retraction(),
            ProblemKind::Not(Expected::Object) => self.problem_not_object(),
            ProblemKind::Not(Expected::List) => self.problem_not_list(),
            ProblemKind::Not(Expected::Text) => self.problem_not_text(),
            ProblemKind::Not(Expected::Integer) => self.problem_not_integer(),
            ProblemKind::Not(Expected::PositiveInteger) => self.problem_not_positive(),
            ProblemKind::Not(Expected::Boolean) => self.problem_not_boolean(),
            ProblemKind::Not(Expected::Uri) => self.problem_not_uri(),
            ProblemKind::Not(Expected::Date) => self.problem_not_date(),
            ProblemKind::Not(Expected::DateTime) => self.problem_not_date_time(),
            ProblemKind::Not(Expected::OrganisationCode) => self.problem_not_code(),
            ProblemKind::Not(Expected::Sha256) => self.problem_not_sha256(),
            ProblemKind::Not(Expected::Organisation) => self.problem_not_organisation(),
        }
    }

    pub fn lag(self, lag: Lag) -> String {
        match lag {
            Lag::Unknown => self.unknown(),
            Lag::Exactly(records) => self.number(records),
            Lag::AtMost(records) => self.lag_at_most(records),
            Lag::NothingMore => self.lag_nothing_more(),
            Lag::MoreToRead => self.lag_more_to_read(),
        }
    }

    pub fn op(self, op: Op) -> String {
        match op {
            Op::Upsert => self.op_upsert(),
            Op::Delete => self.op_delete(),
            Op::Redact => self.op_redact(),
            Op::Unknown => self.op_unknown(),
        }
    }

    pub fn reason(self, reason: Reason) -> String {
        match reason {
            Reason::Ingetrokken => self.reason_ingetrokken(),
            Reason::Correctie => self.reason_correctie(),
            Reason::NietLangerOpenbaar => self.reason_niet_langer_openbaar(),
            Reason::Persoonsgegevens => self.reason_persoonsgegevens(),
            Reason::Overig => self.reason_overig(),
            Reason::Unknown => self.reason_unknown(),
        }
    }

    pub fn role(self, role: Option<Role>) -> String {
        match role {
            Some(Role::Bronhouder) => self.role_bronhouder(),
            Some(Role::Aggregator) => self.role_aggregator(),
            None => self.role_unknown(),
        }
    }

    pub fn freshness(self, freshness: Freshness) -> String {
        match freshness {
            Freshness::Current => self.freshness_current(),
            Freshness::Stale => self.freshness_stale(),
            Freshness::Unknown => self.freshness_unknown(),
            Freshness::Discontinued => self.freshness_discontinued(),
        }
    }

    /// Unknown types keep their own names.
    pub fn resource_type(self, name: &str) -> String {
        match name {
            MEETING => self.type_vergadering(),
            AGENDA_ITEM => self.type_agendapunt(),
            DOCUMENT => self.type_informatieobject(),
            ori_feed::ATTENDEE => self.type_attendee(),
            ori_feed::MOTION => self.type_motion(),
            ori_feed::RECORDING => self.type_recording(),
            "Committee" => self.type_committee(),
            "Party" => self.type_party(),
            "Person" => self.type_person(),
            other => other.to_owned(),
        }
    }
}
