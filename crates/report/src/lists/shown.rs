//! The lists that a view holds as a whole.

use ori_engine::check::{Findings, RuleResult};
use ori_engine::query::{FieldStatus, FieldUse, Meeting, MeetingPart, Month, OrganisationRow, Profile};
use ori_engine::{Activity, Lag, Status};
use ori_feed::Role;
use ori_sheet::{Cell, Header};
use ori_text::Lang;

use super::Table;
use super::records::freshness_name;

fn named(columns: &[(&str, u8)]) -> Vec<Header> {
    columns.iter().map(|(name, width)| Header::new(name, (*name).to_owned(), *width)).collect()
}

/// A document has the number of the item that it is on.
pub fn agenda(meeting: &Meeting, lang: Lang) -> Table {
    let mut numbers: Vec<Option<String>> = Vec::new();
    let row = |MeetingPart { depth, key, presence, listing, .. }: &MeetingPart| {
        numbers.truncate((*depth).into());
        numbers.push(listing.order.clone());
        vec![
            Cell::text(numbers.iter().rev().flatten().next()),
            Cell::Text(lang.resource_type(&key.resource_type)),
            Cell::text(listing.title.as_ref()),
            Cell::Text(lang.presence(*presence)),
            Cell::Text(key.bronidentificatie.clone()),
            Cell::text(listing.page_url.as_ref()),
            Cell::text(listing.file_url.as_ref()),
            Cell::Text(lang.dated_title(&meeting.item)),
            Cell::text(meeting.item.organisation_name.as_ref().or(Some(&meeting.item.key.organisatiecode))),
        ]
    };
    let headers = vec![
        Header::new("volgnummer", lang.number_label(), 10),
        Header::new("resourceType", lang.type_label(), 14),
        Header::new("titel", lang.title_label(), 70),
        Header::new("status", lang.status(), 30),
        Header::new("bronidentificatie", lang.id_label(), 24),
        Header::new("webpaginalink", lang.web_page(), 40),
        Header::new("bestandsurl", lang.file(), 40),
        Header::new("vergadering", lang.type_vergadering(), 40),
        Header::new("organisatie", lang.organisation(), 28),
    ];
    Table::with(headers, meeting.parts.iter().map(row))
}

/// `role` is the feed's.
pub fn organisations(rows: &[OrganisationRow], role: Option<Role>, lang: Lang) -> Table {
    let cells = |row: &OrganisationRow| {
        let entry = &row.organisation;
        vec![
            Cell::text(Some(&entry.code)),
            Cell::text(entry.name.as_ref()),
            Cell::published_date(entry.updated_as_published.as_deref()),
            Cell::Text(lang.state(row.state())),
            Cell::Text(lang.source_of(row, role)),
            Cell::text(lang.organisation_remarks(entry)),
            Cell::number(row.holdings.map(|held| held.live)),
            Cell::number(row.holdings.map(|held| held.retractions)),
            Cell::moment(row.holdings.and_then(|held| held.last_stored_at)),
            Cell::text(entry.herkomst.as_ref()),
            Cell::text(entry.supplier.as_ref()),
            Cell::text(Some(freshness_name(row.freshness))),
        ]
    };
    let headers = vec![
        Header::new("organisatiecode", lang.organisation_code(), 20),
        Header::new("naam", lang.organisation(), 36),
        Header::new("laatstBijgewerkt", lang.current_up_to(), 20),
        Header::new("status", lang.status(), 18),
        Header::new("route", lang.route(), 30),
        Header::new("remarks", lang.explanation(), 50),
        Header::new("resources", lang.live_resources(), 16),
        Header::new("retractions", lang.retractions(), 14),
        Header::new("lastStoredAt", lang.latest_record(), 20),
    ];
    let coded = named(&[("herkomst", 50), ("supplier", 22), ("freshness", 14)]);
    Table { coded_columns: coded.len(), ..Table::with([headers, coded].concat(), rows.iter().map(cells)) }
}

/// Every rule, so that one that was not checked does not look passed.
pub fn findings(findings: &Findings, lang: Lang) -> Table {
    let row = |outcome: &str, result: &RuleResult| {
        let [about_id, level] =
            [result.about.id.as_str(), result.about.level.name()].map(|text| Cell::Text(text.into()));
        let words = if result.count > 0 { &result.about.wrong } else { &result.about.promise };
        vec![
            about_id,
            level,
            Cell::Text(outcome.into()),
            Cell::number(result.skipped.is_none().then_some(result.count)),
            Cell::Text(lang.phrase(words)),
            Cell::text(result.skipped.as_ref().map(|why| lang.why(why))),
            Cell::text((result.count > 0).then(|| lang.phrase(&result.about.fix))),
        ]
    };
    let rows = (findings.failed().map(|result| row("failed", result)))
        .chain(findings.passed().map(|result| row("passed", result)))
        .chain(findings.unchecked().map(|(result, _)| row("unchecked", result)))
        .chain(findings.not_applicable().map(|(result, _)| row("notApplicable", result)));
    let columns =
        [("rule", 30), ("level", 10), ("outcome", 14), ("count", 8), ("title", 70), ("reason", 50), ("fix", 70)];
    Table::with(named(&columns), rows)
}

/// With the empty months from an organisation's first until `now`, and a row without a month for what has no date.
pub fn months(profile: &Profile, now: Month, lang: Lang) -> Table {
    let mut rows = Vec::new();
    for organisation in &profile.organisations {
        let calendar = &organisation.calendar;
        let dated = calendar
            .reach()
            .into_iter()
            .flat_map(|reach| *reach.start()..=now.max(*reach.end()))
            .map(|month| (Some(month), calendar.months.get(&month).copied().unwrap_or(0)));
        rows.extend(dated.chain((calendar.undated > 0).then_some((None, calendar.undated))).map(|(month, count)| {
            vec![
                Cell::Text(organisation.code.clone()),
                Cell::text(organisation.name.as_ref()),
                Cell::number(month.map(|month| month / 12)),
                Cell::number(month.map(|month| month % 12 + 1)),
                Cell::Number(count.into()),
            ]
        }));
    }
    let headers = vec![
        Header::new("organisatiecode", lang.organisation_code(), 18),
        Header::new("naam", lang.organisation(), 36),
        Header::new("year", lang.year_label(), 8),
        Header::new("month", lang.month_label(), 8),
        Header::new("resources", lang.count_label(), 12),
    ];
    Table::with(headers, rows)
}

pub fn fields(usage: &FieldUse) -> Table {
    let status = |status| match status {
        FieldStatus::Required => "required",
        FieldStatus::Optional => "optional",
        FieldStatus::Unknown => "unknown",
    };
    let rows = usage.types.iter().flat_map(|(resource_type, of_type)| {
        of_type.fields.iter().map(move |(name, field)| {
            let names = [Some(resource_type.as_str()), Some(name), field.status.map(status)].map(Cell::text);
            names.into_iter().chain([field.filled, of_type.resources].map(|count| Cell::Number(count.into()))).collect()
        })
    });
    Table::with(
        named(&[("resourceType", 18), ("field", 30), ("contract", 10), ("filled", 10), ("resources", 12)]),
        rows,
    )
}

/// It reads back as a list of the same feeds.
pub fn register<'a>(feeds: impl Iterator<Item = &'a Status>, lang: Lang) -> Table {
    let row = |status: &Status| {
        let lag = match status.lag {
            Lag::Exactly(lag) | Lag::AtMost(lag) => Some(lag),
            Lag::NothingMore => Some(0),
            Lag::Unknown | Lag::MoreToRead => None,
        };
        let role = status.role.map(|role| if role == Role::Aggregator { "aggregator" } else { "bronhouder" });
        let fault = if let Activity::Stopped { fault, .. } = &status.activity {
            Some(lang.explain_fault(fault).cause)
        } else {
            None
        };
        // In a feed that was not read, no finding is not yet none.
        let found = |count: u32| Cell::number(Some(count).filter(|count| status.complete || *count > 0));
        let levels = status.findings.map(|tally| [tally.errors, tally.warnings, tally.advice].map(found));
        let names = [Some(status.name.as_str()), Some(&status.service_url), status.organisation.as_deref(), role]
            .map(Cell::text);
        let figures = [
            Cell::text(Some(if status.complete { "yes" } else { "no" })),
            Cell::moment(status.head_polled_at.or(status.checked_at)),
            Cell::number(lag),
            Cell::Number(status.current.into()),
            Cell::Number(status.stale.into()),
            Cell::Number(status.freshness_unknown.into()),
        ];
        let holdings = [
            Cell::number(status.counts.map(|counts| counts.live)),
            Cell::number(status.counts.map(|counts| counts.retractions)),
            Cell::Number(status.bytes),
            Cell::text(fault),
        ];
        names
            .into_iter()
            .chain(figures)
            .chain(levels.unwrap_or([Cell::Empty, Cell::Empty, Cell::Empty]))
            .chain(holdings)
            .collect()
    };
    let columns = [
        ("name", 36),
        ("serviceUrl", 50),
        ("only", 12),
        ("rol", 12),
        ("readWhole", 12),
        ("checkedAt", 20),
        ("lag", 10),
        ("current", 10),
        ("stale", 8),
        ("freshnessUnknown", 18),
        ("errors", 9),
        ("warnings", 11),
        ("advice", 9),
        ("resources", 12),
        ("retractions", 12),
        ("bytes", 12),
        ("failure", 50),
    ];
    Table::with(named(&columns), feeds.map(row))
}
