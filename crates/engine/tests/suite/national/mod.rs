//! An aggregator like OpenBesluitvorming: its recorded answers after takedowns, and our own example of one.

mod across;
mod example;
mod names;
mod recording;

use std::cell::RefCell;
use std::rc::Rc;

use ori_demo::National;
use ori_engine::chain::{Place, Scope, State, Trace, trace};
use ori_engine::check::{Findings, RuleResult};
use ori_engine::query::FindingsQuery;
use ori_engine::{Check, Clock, Library, NewCopy, Shared, Syncer};

use crate::support::world::*;
use crate::support::*;

/// Of the hosts of a [`World`].
const AGGREGATOR: usize = 4;
const SUPPLIER: usize = 3;

fn origins() -> [String; 2] {
    [AGGREGATOR, SUPPLIER].map(|hop| format!("https://{}", HOSTS[hop]))
}

/// Puts it in the world. It can still be written to.
fn serve(world: &World, national: National) -> Rc<RefCell<National>> {
    let (national, time) = (Rc::new(RefCell::new(national)), world.web.time.clone());
    let served = Rc::clone(&national);
    world.tamper(move |url, response| {
        if let Some(answer) = served.borrow().respond(url.as_str(), time.now()) {
            *response = delivered(url, answer);
        }
    });
    national
}

/// The user's copy of one source, not yet read.
fn source(world: &World, key: &str) -> Shared<MemoryStore> {
    world.web.time.run(world.create(NewCopy { organisation: Some(key.into()), ..world.feed(AGGREGATOR) })).unwrap()
}

fn synced(world: &World, key: &str) -> Shared<MemoryStore> {
    let copy = source(world, key);
    world.web.time.run(world.update(&copy)).unwrap();
    copy
}

fn traced(world: &World, copy: &Shared<MemoryStore>, id: &str) -> Trace {
    world.web.time.run(trace(world, copy, id, &Scope::default())).unwrap()
}

fn checked(world: &World, copy: &Shared<MemoryStore>, full: bool) -> Findings {
    let check = Check { entered: origins()[0].parse().unwrap(), full };
    world.web.time.run(Syncer::new(&world.web, &world.web.time, copy, &drop).check(check, 0)).unwrap();
    ask(&mut copy.try_lock().unwrap(), FindingsQuery::default())
}

fn failed(findings: &Findings) -> Vec<&str> {
    findings.failed().map(|result| result.about.id.as_str()).filter(|id| *id != "cors-missing").collect()
}

fn result<'a>(findings: &'a Findings, rule: &str) -> &'a RuleResult {
    findings.results.iter().find(|result| result.about.id == rule).unwrap()
}

/// The supplier's ids of a finding's examples.
fn cases(findings: &Findings, rule: &str) -> Vec<String> {
    let keys = result(findings, rule).examples.iter().filter_map(|example| example.key.as_ref());
    keys.map(|key| key.native_id().unwrap().to_owned()).collect()
}

fn places_that_have_it(trace: &Trace, hop: usize) -> Vec<Place> {
    trace.hops[hop].places().filter(|(_, result)| result.state == State::Present).map(|(place, _)| place).collect()
}
