//! The findings on a record against an independent validator. The feed crate does the same for each field's shape.

use fastrand::Rng;
use ori_demo::Demo;
use ori_engine::check::check_saved;
use ori_feed::Saved;

use super::*;

/// `type-unknown` and `retraction-carries-data` take some of the schema's complaints over, as the more specific.
#[test]
fn a_record_has_a_schema_finding_exactly_if_the_validator_refuses_it() {
    let mut schema: Value = serde_json::from_str(include_str!("../../../../demo/tests/ori-feed.schema.json")).unwrap();
    schema["$ref"] = json!("#/$defs/FeedRecord");
    let validator = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
    let now = Time::default().now();
    let page = Demo::example(now).respond("https://raadsinformatie.example/ori/v1/feed?limit=600", now).unwrap();
    let mut page: Value = serde_json::from_slice(&page.body).unwrap();
    let values =
        [json!(null), json!(""), json!("tekst"), json!(-1), json!(7), json!([]), json!({}), json!("2026-01-05")];
    let (mut random, mut refused) = (Rng::with_seed(4), 0);
    for record in records(&mut page).map(|record| &*record).collect::<Vec<_>>().repeat(3) {
        let mut record = record.clone();
        let parent = ["", "/data", "/data", "/resource", "/data/organisatie"][random.usize(..5)];
        let Some(members) = record.pointer_mut(parent).and_then(Value::as_object_mut) else { continue };
        let name = random.choice(members.keys()).unwrap().clone();
        match values.get(random.usize(..values.len() + 2)) {
            Some(value) => members[&name] = value.clone(),
            None => _ = members.remove(&name),
        }
        let findings = check_saved(&Saved::parse(record.to_string()).unwrap(), String::new(), DAY, now);
        let is_refused = ["record-schema", "type-unknown"].iter().any(|rule| result(&findings, rule).count > 0);
        assert_eq!(is_refused, !validator.is_valid(&record), "{parent}/{name} in {record}");
        refused += u32::from(is_refused);
    }
    assert!((400..1500).contains(&refused), "{refused} say little");
}
