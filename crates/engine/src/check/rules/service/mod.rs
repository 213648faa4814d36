//! The service document, and how answers are sent.

pub(crate) mod cache_too_long;
pub(crate) mod content_type;
pub(crate) mod cors_missing;
pub(crate) mod endpoint_deprecated;
pub(crate) mod insecure_transport;
pub(crate) mod organisation_listed_twice;
pub(crate) mod organisation_stale;
pub(crate) mod origin_on_source;
pub(crate) mod problem_format;
pub(crate) mod retry_after_missing;
pub(crate) mod service_incomplete;
pub(crate) mod service_schema;
pub(crate) mod source_failing;
pub(crate) mod source_incomplete;
pub(crate) mod timestamp_in_future;
pub(crate) mod well_known_missing;

pub(super) static SERVICE: &[&super::Rule] = &[
    &well_known_missing::RULE,
    &service_schema::RULE,
    &service_incomplete::RULE,
    &organisation_listed_twice::RULE,
    &organisation_stale::RULE,
    &source_failing::RULE,
    &source_incomplete::RULE,
    &origin_on_source::RULE,
    &timestamp_in_future::RULE,
    &cors_missing::RULE,
    &insecure_transport::RULE,
    &content_type::RULE,
    &problem_format::RULE,
    &retry_after_missing::RULE,
    &cache_too_long::RULE,
    &endpoint_deprecated::RULE,
];
