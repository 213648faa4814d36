//! A third party's fixture of a feed. The test is ignored where that is absent.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{User, members, respond, serve};

#[test_with::path(../shared/data)]
#[test]
fn eemdal_is_read_right() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/eemdal.json");
    let fixture: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut snapshot = fixture["snapshot"]["records"].as_array().unwrap().iter();
    let retracted = snapshot.find(|record| record["resource"]["bronidentificatie"] == "om-39").unwrap();
    let description = retracted["data"]["omschrijving"].as_str().unwrap().to_owned();
    let origin = serve(move |target, stream| {
        let mut body = match target.split('?').next().unwrap() {
            "/ori/v1/" => json!({ "rol": "bronhouder", "feedUrl": "feed", "historieVanaf": "2026-10-21" }),
            "/ori/v1/snapshot" => fixture["snapshot"].clone(),
            "/ori/v1/feed" => fixture["feed"].clone(),
            _ => return respond(stream, "404 Not Found", b""),
        };
        if target.contains(&format!("cursor={}&", fixture["feed"]["cursor"].as_str().unwrap())) {
            body["records"] = json!([]);
        }
        respond(stream, "200 OK", body.to_string().as_bytes())
    });

    let user = User::new();
    let status = user.json(&format!("sync {origin}"));
    assert_eq!(members(&status, "resources retractions head upToDate"), json!([14, 1, 17, true]));
    assert_eq!(user.list(&format!("export {origin}")).len(), 14);
    assert_eq!(user.list(&format!("retractions {origin}"))[0]["resource"]["bronidentificatie"], "om-39");
    assert!(user.cache_holds("om-39") && !user.cache_holds(&description));
}
