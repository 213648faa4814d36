//! The rules, each through a whole check against a publisher.

mod breaches;
mod budget;
mod conforming;
mod memory;
mod open_cases;
mod saved;
mod schema;
mod silent_content;
mod silent_holdings;
mod silent_log;
mod silent_retractions;
mod silent_transport;

use ori_demo::{Breach, Scripted, Specimen};
use ori_engine::check::{Findings, RuleResult, SkipReason};
use ori_engine::{Clock, Start};
use serde_json::{Value, json};

use crate::support::*;

const P: &str = "gm9101";
const T: &str = "gm9102";
const DAY: i64 = 24 * HOUR;

/// With the thirteen sound records of Proefdorp, and then what `write` adds.
fn proefdorp(write: impl FnOnce(&mut Scripted)) -> Network {
    let network = Network::new(Time::default());
    let mut publisher = Specimen::new(ORIGIN, Breach::NONE, network.time.now()).publisher;
    write(&mut publisher);
    publisher.date_new_records(network.time.now() - DAY);
    network.publisher.replace(publisher);
    network
}

/// So that the organisation is not empty.
fn add_meeting(publisher: &mut Scripted, code: &str) {
    publisher.publish(code, "Vergadering", "raad", json!({ "naam": "Raad", "vergaderdatum": "2026-05-01" }));
}

fn breaking(rule: &str) -> Network {
    let network = Network::new(Time::default());
    let (time, breach) = (network.time.clone(), Breach::named(rule).unwrap());
    let mut specimen = Specimen::new(ORIGIN, breach, time.now());
    network.intercept(move |url, _| Some(Ok(delivered(url, specimen.respond(url.as_str(), time.now())?))));
    network
}

fn open(network: Network) -> Rig {
    Rig::on(network, "proefdorp.example", None, Start::History)
}

fn checked(network: Network) -> Findings {
    open(network).check()
}

fn failed(findings: &Findings) -> Vec<&str> {
    findings.failed().map(|result| result.about.id.as_str()).collect()
}

#[track_caller]
fn result<'a>(findings: &'a Findings, rule: &str) -> &'a RuleResult {
    findings.results.iter().find(|result| result.about.id == rule).unwrap_or_else(|| panic!("no rule {rule}"))
}

/// The rule was judged and passed, and no other rule raised the alarm in its place.
#[track_caller]
fn assert_passes(findings: &Findings, rule: &str) {
    assert_eq!((failed(findings), &result(findings, rule).skipped), (vec![], &None), "{:#?}", examples(findings));
}

#[track_caller]
fn assert_skips(findings: &Findings, rule: &str, why: SkipReason) {
    assert_eq!((failed(findings), &result(findings, rule).skipped), (vec![], &Some(why)), "{:#?}", examples(findings));
}

#[track_caller]
fn assert_only(findings: &Findings, rule: &str) {
    assert_eq!(failed(findings), [rule], "{:#?}", examples(findings));
}

fn examples(findings: &Findings) -> Vec<String> {
    let first =
        |result: &RuleResult| result.examples.first().map(|case| (case.number, case.field.clone(), case.note.clone()));
    findings.failed().map(|result| format!("{}: {:?}", result.about.id, first(result))).collect()
}

fn document(title: &str, more: Value) -> Value {
    let mut data = json!({ "titel": title, "wooinformatiecategorie": "c_8c840238", "datumingediend": "2026-01-05" });
    data.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    data
}

fn item(name: &str, meeting: &str) -> Value {
    json!({ "agendapuntnaam": name, "vergadering": { "bronidentificatie": meeting } })
}

fn records(page: &mut Value) -> impl Iterator<Item = &mut Value> {
    page.get_mut("records").and_then(Value::as_array_mut).into_iter().flatten()
}

fn parameter(url: &url::Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
