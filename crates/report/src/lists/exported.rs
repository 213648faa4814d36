//! The lists that come from the copy a batch at a time. Those for clerks have headings in the user's language.

use ori_engine::query::{ExportRow, Exported, Item, List};
use ori_feed::When;
use ori_sheet::{Cell, Header};
use ori_text::Lang;

use super::records::{self, LEDGER_COLUMNS, RESOURCE_COLUMNS, RETRACTION_COLUMNS};

pub struct Line {
    pub cells: Vec<Cell>,
    /// What NDJSON has instead of the cells: the record as published.
    pub json: Option<String>,
}

pub fn headers(list: &List, lang: Lang) -> Vec<Header> {
    let own = match list {
        List::Records(Exported::Live, _) => return Header::of(RESOURCE_COLUMNS),
        List::Records(Exported::Retractions, _) => return Header::of(RETRACTION_COLUMNS),
        List::Records(Exported::Ledger, _) => return Header::of(LEDGER_COLUMNS),
        List::Log(_) => return [Header::of(RESOURCE_COLUMNS), vec![Header::new("op", "op".into(), 9)]].concat(),
        List::Meetings(_) => vec![
            Header::new("gremium", lang.gremium(), 30),
            Header::new("items", lang.agenda_items(), 14),
            Header::new("documents", lang.documents(), 14),
            Header::new("missing", lang.presence_missing(), 12),
            Header::new("retracted", lang.presence_retracted(), 12),
        ],
        List::Changes(_) => vec![
            Header::new("change", lang.change_label(), 22),
            Header::new("changedAt", lang.when(), 20),
            Header::new("fields", lang.changed_fields(), 30),
        ],
        List::Loose(_) | List::Found(_) | List::Missing(_) => vec![Header::new("status", lang.status(), 22)],
    };
    let first = vec![
        Header::new("titel", lang.title_label(), 60),
        Header::new("resourceType", lang.type_label(), 14),
        Header::new("datum", lang.date_label(), 20),
    ];
    let last = vec![
        Header::new("vergadering", lang.type_vergadering(), 40),
        Header::new("organisatie", lang.organisation(), 28),
        Header::new("organisatiecode", lang.organisation_code(), 16),
        Header::new("bronidentificatie", lang.id_label(), 24),
        Header::new("webpaginalink", lang.web_page(), 40),
        Header::new("bestandsurl", lang.file(), 40),
    ];
    [first, own, last].concat()
}

/// None for a resource without a key, which no list of resources has.
pub fn line(list: &List, row: ExportRow, lang: Lang) -> Option<Line> {
    let ExportRow { json, envelope, seen_at, listing, item, completeness, change } = row;
    let cells = match list {
        List::Records(Exported::Live, _) => records::resource_cells(&envelope, listing),
        List::Records(Exported::Retractions, _) => records::retraction_cells(&envelope, listing),
        List::Records(Exported::Ledger, _) => records::ledger_cells(&envelope, Cell::moment(Some(seen_at))),
        List::Log(_) => records::resource_cells(&envelope, listing)
            .into_iter()
            .chain([Cell::text(Some(envelope.op.name()))])
            .collect(),
        _ => {
            let item = item?;
            let title = item.title.is_some().then(|| lang.item_title(&item));
            let Item { key, organisation_name, presence, when, gremium, meeting, .. } = item;
            let own = match (change, completeness.filter(|_| matches!(list, List::Meetings(_)))) {
                (Some((event, fields)), _) => {
                    let fields =
                        Some(lang.field_names(fields.iter().map(String::as_str))).filter(|fields| !fields.is_empty());
                    vec![
                        Cell::Text(lang.change(event.kind, presence)),
                        Cell::moment(Some(event.at)),
                        Cell::text(fields),
                    ]
                }
                (_, Some(parts)) => {
                    let counts = [parts.items, parts.documents, parts.missing, parts.retracted]
                        .map(|count| Cell::Number(count.into()));
                    [Cell::text(gremium)].into_iter().chain(counts).collect()
                }
                _ => vec![Cell::Text(lang.presence(presence))],
            };
            let first = [Cell::text(title), Cell::Text(lang.resource_type(&key.resource_type)), date(when)];
            let last = [
                Cell::text(meeting.map(|meeting| lang.dated_title(&meeting))),
                Cell::text(organisation_name),
                Cell::Text(key.organisatiecode),
                Cell::Text(key.bronidentificatie),
                Cell::text(listing.page_url),
                Cell::text(listing.file_url),
            ];
            first.into_iter().chain(own).chain(last).collect()
        }
    };
    // A record alone would not say what changed.
    Some(Line { cells, json: (!matches!(list, List::Changes(_))).then_some(json) })
}

fn date(when: Option<When>) -> Cell {
    when.map_or(Cell::Empty, |when| if when.has_time { Cell::moment(Some(when.at)) } else { Cell::Day(when.date()) })
}
