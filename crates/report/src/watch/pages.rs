//! The status site's pages: the whole list, and one for each organisation. They have no script.

use std::collections::{BTreeMap, HashSet};

use maud::{DOCTYPE, Markup, html};
use ori_engine::Grade;
use ori_engine::check::printable;
use ori_engine::watch::{Board, Day, PublicEvent, Row, Standing};
use ori_feed::Millis;
use ori_text::{Lang, feed_name};
use xxhash_rust::xxh3::xxh3_64;

use crate::gaps::gaps_html;
use crate::html::{class_of, grade_class, verdict};

pub const PAGES_FOLDER: &str = "organisations";
const LONGEST_SLUG: usize = 40;
const HASH_DIGITS: usize = 8;

/// From the site's root. A code is the feed's own text, so only its plainest letters get into a path.
pub(super) fn page_name(row: &Row) -> String {
    let code = row.organisation.as_ref().map_or(&row.feed_url, |entry| &entry.code);
    let plain = if row.organisation.is_some() { printable(code) } else { feed_name(code) };
    let slug = String::from_iter(plain.chars().filter(char::is_ascii_alphanumeric).take(LONGEST_SLUG)).to_lowercase();
    format!("{PAGES_FOLDER}/{slug}-{:0HASH_DIGITS$x}.html", xxh3_64(code.as_bytes()) as u32)
}

/// Whether a file in the pages' folder can be one of ours.
pub fn is_page_name(name: &str) -> bool {
    let hash = name.strip_suffix(".html").and_then(|stem| Some(stem.rsplit_once('-')?.1));
    hash.is_some_and(|hash| hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

pub(super) fn page_of(board: &Board, event: &PublicEvent) -> Option<String> {
    let code = event.organisation.as_ref()?;
    board.rows.iter().find(|row| row.organisation.as_ref().is_some_and(|entry| entry.code == *code)).map(page_name)
}

fn needs_attention(row: &Row) -> bool {
    row.standing <= Standing::Findings
}

pub(super) fn index(board: &Board, lang: Lang) -> String {
    let total = board.rows.len();
    let count = |is_it: &dyn Fn(&Row) -> bool| board.rows.iter().filter(|row| is_it(row)).count();
    let unknown = count(&|row| matches!(row.standing, Standing::Reading | Standing::FreshnessUnknown));
    let (grade, words) = match count(&needs_attention) {
        0 if unknown > 0 || total == 0 => (Grade::Unknown, lang.board_unknown(unknown, total)),
        0 => (board.rows.iter().map(|row| row.verdict.grade()).min().unwrap_or(Grade::Unknown), lang.board_fine()),
        troubled if count(&|row| row.verdict.grade() == Grade::Fault) > 0 => {
            (Grade::Fault, lang.board_attention(troubled, total))
        }
        troubled => (Grade::Concern, lang.board_attention(troubled, total)),
    };
    let content = html! {
        h1 { (lang.board_title()) }
        p.verdict.(class_of(grade)) { (words) }
        (made(board, lang))
        div.columns { (by_state(board, lang)) (by_supplier(board, lang)) }
        h2 { (lang.board_alerts()) }
        @if board.open_alerts.is_empty() { p { (lang.board_no_alerts()) } }
        @else {
            ul.alerts { @for event in alerts_to_list(&board.open_alerts, lang) {
                li {
                    @if let Some(page) = page_of(board, event) { a href=(page) { (lang.public_alert(event)) } }
                    @else { (lang.public_alert(event)) }
                    " " span.small { (lang.board_since(lang.date(event.at))) }
                }
            } }
        }
        h2 { (lang.board_all()) }
        table.list {
            thead { tr {
                th { (lang.organisation()) } th { (lang.board_state()) } th.wide { (lang.board_supplier()) }
                th.wide { (lang.board_updated()) } th.wide { (lang.board_history()) }
            } }
            tbody { @for row in &board.rows { tr {
                th scope="row" { a href=(page_name(row)) { (printable(&row.name)) } span.small { (feed_name(&row.feed_url)) } }
                td { span.state.(grade_class(&row.verdict)) { (lang.standing(row.standing)) } }
                td.wide { (lang.supplier_of(row)) }
                td.wide { (updated(row, lang)) }
                td.wide { (history(row, lang)) }
            } } }
        }
    };
    page(&lang.board_title(), "", content, lang)
}

/// The gravest first. Without their details an organisation's leaks of one day read the same, so those stand once.
fn alerts_to_list(open_alerts: &[PublicEvent], lang: Lang) -> Vec<&PublicEvent> {
    let (mut alerts, mut listed) = (Vec::from_iter(open_alerts), HashSet::new());
    alerts.sort_by_key(|event| (event.kind, std::cmp::Reverse(event.at)));
    alerts.retain(|event| listed.insert((lang.public_alert(event), event.at, event.feed_url.clone())));
    alerts
}

fn by_state(board: &Board, lang: Lang) -> Markup {
    html! { section {
        h2 { (lang.board_by_state()) }
        table {
            thead { tr { th { (lang.board_state()) } th.number { (lang.count_label()) } } }
            tbody { @for rows in board.rows.chunk_by(|one, other| one.standing == other.standing) {
                tr { th scope="row" { (lang.standing(rows[0].standing)) } td.number { (lang.number(rows.len() as u64)) } }
            } }
        }
    } }
}

fn by_supplier(board: &Board, lang: Lang) -> Markup {
    let mut totals = BTreeMap::<String, (u32, u32)>::new();
    for row in &board.rows {
        let (troubled, all) = totals.entry(lang.supplier_of(row)).or_default();
        *troubled += u32::from(needs_attention(row));
        *all += 1;
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|(_, counts)| std::cmp::Reverse(*counts));
    html! { section {
        h2 { (lang.by_source()) }
        table {
            thead { tr { th { (lang.board_supplier()) } th.number { (lang.count_label()) } th.number { (lang.board_needing_attention()) } } }
            tbody { @for (supplier, (troubled, all)) in totals {
                tr { th scope="row" { (supplier) } td.number { (lang.number(all)) } td.number { (lang.number(troubled)) } }
            } }
        }
    } }
}

/// An organisation that is in several feeds has one page, with the gravest first.
pub(super) fn organisations(board: &Board, lang: Lang) -> Vec<(String, String)> {
    let mut pages = BTreeMap::<String, Vec<&Row>>::new();
    for row in &board.rows {
        pages.entry(page_name(row)).or_default().push(row);
    }
    let of = |rows: &[&Row]| {
        let name = printable(&rows[0].name);
        let content = html! {
            p { a href="../index.html" { (lang.board_all()) } }
            h1 { (name) }
            (made(board, lang))
            @for row in rows { (in_feed(row, lang)) }
        };
        page(&format!("{name} · {}", lang.board_title()), "../", content, lang)
    };
    pages.into_iter().map(|(name, rows)| (name, of(&rows))).collect()
}

fn in_feed(row: &Row, lang: Lang) -> Markup {
    let or_never = |at: Option<Millis>| at.map_or_else(|| lang.board_never(), |at| lang.date_time(at));
    html! { section {
        h2 { (lang.report_feed()) ": " (feed_name(&row.feed_url)) }
        (verdict(&row.verdict, lang.watched_verdict(row)))
        @if let Some(trouble) = &row.trouble {
            p { (lang.board_since(lang.date_time(trouble.since))) ": " (lang.watch_fault(&trouble.fault)) }
        }
        (gaps_html(&row.verdict, lang))
        dl {
            dt { (lang.board_updated()) } dd { (updated(row, lang)) }
            dt { (lang.board_supplier()) } dd { (lang.supplier_of(row)) }
            dt { (lang.board_last_read()) } dd { (or_never(row.read_at)) }
            dt { (lang.board_last_checked()) } dd { (or_never(row.checked_at)) }
            dt { (lang.board_documents()) }
            dd { (row.documents_unread.map_or_else(|| lang.board_not_screened(), |unread| lang.board_screened(unread))) }
        }
        h3 { (lang.board_history()) }
        div.large { (history(row, lang)) }
        p { (history_words(row, lang)) } p.small { (lang.board_history_detail()) }
        h3 { (lang.board_open_findings()) }
        @if row.standing == Standing::Leak || row.has_private_findings { p { (lang.board_private_findings()) } }
        @else if row.findings.is_empty() && row.checked_at.is_some() && row.trouble.is_none() { p { (lang.board_no_findings()) } }
        @else if row.findings.is_empty() { p { (lang.board_findings_unknown()) } }
        @if !row.findings.is_empty() {
            ul { @for rule in &row.findings { li {
                strong { (lang.level(rule.level)) } ": " (lang.phrase(&rule.wrong)) " "
                span.small {
                    (rule.rule) " · " (lang.finding_cases(rule.cases))
                    @if rule.organisations.len() != 1 { " " (lang.board_whole_feed()) }
                }
            } } }
        }
    } }
}

fn updated(row: &Row, lang: Lang) -> String {
    row.organisation.as_ref().and_then(|entry| entry.updated_at).map_or_else(|| lang.unknown(), |at| lang.date_time(at))
}

/// The states differ in height as well as in colour.
fn history(row: &Row, lang: Lang) -> Markup {
    let mut left = 0;
    let bars = row.days.chunk_by(|(_, one), (_, other)| one == other).map(|days| {
        let (class, height) = match days[0].1 {
            Day::Behind => ("behind", 10),
            Day::Current => ("current", 5),
            Day::Unknown => ("unknown", 1),
        };
        left += days.len();
        html! { rect class=(class) x=(left - days.len()) y=(10 - height) width=(days.len()) height=(height) {} }
    });
    html! {
        svg viewBox={ "0 0 " (row.days.len()) " 10" } preserveAspectRatio="none" role="img" aria-label=(history_words(row, lang)) {
            @for bar in bars { (bar) }
        }
    }
}

fn history_words(row: &Row, lang: Lang) -> String {
    let count = |wanted| row.days.iter().filter(|(_, day)| *day == wanted).count();
    lang.board_history_words(count(Day::Behind), count(Day::Current), count(Day::Unknown))
}

fn made(board: &Board, lang: Lang) -> Markup {
    html! { p.small { (lang.board_made(lang.date_time(board.made_at), lang.date_time(board.next_round_at))) } }
}

fn page(title: &str, root: &str, content: Markup, lang: Lang) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(lang.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="stylesheet" href={ (root) "status.css" };
                link rel="alternate" type="application/atom+xml" href={ (root) "alerts.atom" } title=(lang.board_alerts());
            }
            body {
                main { (content) }
                footer.small {
                    p { a href={ (root) "alerts.atom" } { (lang.board_atom()) } " · " a href={ (root) "status.json" } { "JSON" } }
                    p { (lang.board_footer()) }
                }
            }
        }
    };
    page.into_string()
}

#[cfg(test)]
mod tests {
    use ori_engine::watch::{Happening, Kind};

    use super::*;

    #[test]
    fn leaks_that_read_the_same_are_listed_once() {
        let leak = |(id, name): (u64, &str)| PublicEvent {
            id,
            at: 0,
            happening: Happening::Opened,
            kind: Kind::Leak,
            alert: None,
            feed_url: "https://raad.example/feed".into(),
            name: name.into(),
            organisation: None,
        };
        let open = [(1, "Proefdorp"), (2, "Toetsveen"), (3, "Proefdorp")].map(leak);
        assert_eq!(Vec::from_iter(alerts_to_list(&open, Lang::En).iter().map(|event| event.id)), [1, 2]);
    }
}
