//! The binary, over real HTTP.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Response;

use crate::reader::*;

struct Running {
    child: Child,
    origins: Vec<String>,
    agent: Agent,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ori-demo"));
    command.args(arguments);
    command
}

fn parsed(response: Response<ureq::Body>) -> (u16, Value) {
    (response.status().as_u16(), serde_json::from_reader(response.into_body().into_reader()).unwrap())
}

impl Running {
    fn start(arguments: &[&str]) -> Self {
        let mut child = command(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let origins = BufReader::new(child.stdout.take().unwrap()).lines().take(3).map(Result::unwrap).collect();
        Self { child, origins, agent: Agent::config_builder().proxy(None).http_status_as_error(false).build().into() }
    }

    fn get(&self, publisher: usize, path: &str) -> (u16, Value) {
        parsed(self.agent.get(format!("{}{path}", self.origins[publisher])).call().unwrap())
    }

    fn post(&self, action: &str, body: Value) -> (u16, Value) {
        let request = self.agent.post(format!("{}/_demo/{action}", self.origins[0])).content_type("application/json");
        parsed(request.send(body.to_string()).unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn each_publisher_has_its_own_port() {
    let server = Running::start(&["--records", "200", "--organisations", "5"]);
    let (_, service) = server.get(0, "/ori/v1/");
    assert_eq!(list(&service["organisaties"]).len(), 5);
    for bronhouder in [1, 2] {
        let feed_url = format!("{}/ori/v1/feed", server.origins[bronhouder]);
        assert_eq!(service["organisaties"][bronhouder - 1]["herkomst"], feed_url);
        assert_eq!(server.get(bronhouder, "/ori/v1").1["feedUrl"], feed_url);
    }
    let response = server.agent.get(text(&service["feedUrl"])).call().unwrap();
    assert_eq!(response.headers()["access-control-allow-origin"], "*");
    let (_, page) = parsed(response);
    assert!(fits("FeedPage", &page));
    assert_eq!(server.get(0, "/_demo/state").1, json!({ "head": 200, "live": replay(records(&page)).len() }));
}

#[test]
fn a_test_can_write_and_see_what_was_asked() {
    let server = Running::start(&["--records", "50"]);
    let path = format!("/ori/v1/feed?{}", from_cursor(&server.get(0, "/ori/v1/feed").1));
    let retraction = json!({ "organisation": "gm9001", "id": "a", "reason": "overig", "explanation": "Daarom" });
    server.post("upsert", json!({ "organisation": "gm9001", "id": "a", "title": "Geheim" }));
    assert_eq!(server.get(0, &path).1["records"][0]["data"]["titel"], "Geheim");
    assert_eq!(server.post("delete", retraction.clone()), (200, json!({ "sequenceNumber": 52 })));
    assert_eq!(server.post("redact", retraction.clone()), (200, json!({ "sequenceNumber": 53 })));
    assert_eq!(server.post("redact", retraction).0, 400);

    let (_, page) = server.get(0, &path);
    assert_eq!((numbers(records(&page)), text(&page["records"][1]["toelichting"])), (vec![52, 53], "Daarom"));
    assert_eq!(server.get(0, "/_demo/requests").1[2], format!("{}{path}", server.origins[0]));
}

#[test]
fn faults_come_from_the_flag_or_the_control_endpoint() {
    let server = Running::start(&["--records", "50", "--fault", "unavailable"]);
    assert_eq!([0, 1].map(|publisher| server.get(publisher, "/ori/v1/feed").0), [503, 200]);
    server.post("fault", json!({ "name": null }));
    assert_eq!(server.get(0, "/ori/v1/feed").0, 200);
    server.post("fault", json!({ "name": "rate-limited", "times": 1 }));
    assert_eq!([0, 0].map(|publisher| server.get(publisher, "/ori/v1/feed").0), [429, 200]);
    assert_eq!(server.post("fault", json!({ "name": "unheard-of" })).0, 400);
}

#[test]
fn a_bad_size_is_explained() {
    let output = command(&["--organisations", "401"]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("from 4 to 400"));
}
