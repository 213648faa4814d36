//! A publisher with replicas that lag, stray refusals, short snapshots, wrong numbers and changes of address.

use std::collections::HashMap;

use fastrand::Rng;
use ori_demo::Scripted;
use ori_feed::{Failure, Millis, Response};
use serde_json::{Value, json};
use url::Url;

use crate::support::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// The replica answers everything.
    Failover,
    /// The replica gives half of the pages.
    MixedReplicas,
    StaleSnapshot,
    ShortSnapshot,
    StrayRefusals,
    /// The replica's records, under the true `head`.
    EndsEarly,
    Outage,
}

pub const TROUBLES: [Trouble; 7] = {
    use Trouble::*;
    [Failover, MixedReplicas, StaleSnapshot, ShortSnapshot, StrayRefusals, EndsEarly, Outage]
};

pub struct BadPublisher {
    pub random: Rng,
    pub troubles: Vec<Trouble>,
    pub replica: Scripted,
    /// By the title of the record that has one.
    pub wrong_numbers: HashMap<String, u64>,
    pub moves: u32,
}

impl BadPublisher {
    pub fn answer(&mut self, url: &Url, primary: &mut Scripted, now: Millis) -> Result<Response, Failure> {
        let (is_feed, is_snapshot) = (url.path().ends_with("/feed"), url.path().ends_with("/snapshot"));
        let has = |trouble| self.troubles.contains(&trouble);
        if has(Trouble::Outage) && self.random.bool() {
            return Err(Failure::Unreachable);
        }
        if has(Trouble::StrayRefusals) && (is_feed || is_snapshot) && self.random.u8(..3) == 0 {
            return answer(url, 400, &[], "");
        }
        let is_replica = has(Trouble::Failover)
            || (has(Trouble::MixedReplicas) && (is_feed || is_snapshot) && self.random.bool())
            || (has(Trouble::StaleSnapshot) && is_snapshot)
            || (has(Trouble::EndsEarly) && is_feed);
        let head = primary.head();
        let server = if is_replica { &mut self.replica } else { primary };
        let mut response = delivered(url, server.respond(url.as_str(), now).ok_or(Failure::Dns)?);
        let Some(mut body) = serde_json::from_str::<Value>(&response.text).ok().filter(|_| response.is_success())
        else {
            return Ok(response);
        };

        for record in body.get_mut("records").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(number) = record["data"]["titel"].as_str().and_then(|title| self.wrong_numbers.get(title)) {
                record["sequenceNumber"] = json!(number);
            }
        }
        if is_snapshot && has(Trouble::ShortSnapshot) && self.random.bool() {
            let records = body["records"].as_array_mut().unwrap();
            records.truncate(self.random.usize(..=records.len()));
            (body["hasMore"], body["cursor"]) = (json!(false), Value::Null);
        }
        if is_feed && has(Trouble::EndsEarly) && !has(Trouble::Failover) {
            body["head"] = json!(head);
        }
        if body.get("feedUrl").is_some() && self.moves > 0 {
            body["feedUrl"] = json!(format!("{ORIGIN}/ori/v1/feed?verhuizing={}", self.moves));
        }
        response.text = body.to_string();
        Ok(response)
    }
}
