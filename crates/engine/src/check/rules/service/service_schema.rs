use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "service-schema",
    level: Level::Error,
    cost: Cost::Light,
    promise: ["Het servicedocument heeft de afgesproken vorm", "The service document has the agreed shape"],
    wrong: ["Het servicedocument wijkt af van het schema", "The service document breaks the schema"],
    matters: [
        "Afnemers lezen hier waar de feed staat en wat erin zit. Een strenge afnemer weigert de hele feed.",
        "Consumers learn here where the feed is and what it holds. A strict one refuses the whole feed.",
    ],
    contract: [
        "Verplicht zijn rol, organisaties, resourceTypes, feedUrl en snapshotUrl. Extra velden mogen.",
        "rol, organisaties, resourceTypes, feedUrl and snapshotUrl are required. Extra fields are allowed.",
    ],
    fix: [
        "Herstel de genoemde velden, en toets het document bij elke release aan het schema.",
        "Correct the fields named, and validate the document against the schema with every release.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let service = evidence.service_document()?;
    match evidence.page_findings.service_failure.clone() {
        Some(
            failure @ (Failure::Html
            | Failure::NotJson
            | Failure::OtherJson
            | Failure::Status { status: 404 | 410, .. }),
        ) => {
            hits.add(Hit::at(Place::Headers(service.url.clone())).note(Note::Answer(failure)));
        }
        failure => {
            hits.extend(service.problems.iter().map(|problem| Hit::at(Place::Service).problem(problem)));
            failure.map_or(Ok(()), Err)?;
        }
    }
    WHOLLY
}
