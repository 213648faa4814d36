use crate::check::probe::sample::{Brief, Narrowing};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "filter-case",
    level: Level::Warning,
    cost: Cost::Requests,
    promise: ["Een organisatiecode in hoofdletters werkt ook", "An organisation's code works in upper case too"],
    wrong: [
        "Een organisatiecode in hoofdletters geeft iets anders",
        "An organisation's code in upper case gives something else",
    ],
    matters: [
        "Het CBS schrijft GM0363. Wie dat overneemt, krijgt een fout of een lege feed.",
        "Statistics Netherlands writes GM0363. Anyone who copies that gets an error or an empty feed.",
    ],
    contract: ["De server zet de code om naar kleine letters.", "The server folds the code to lower case."],
    fix: [
        "Zet organisatiecode om naar kleine letters voordat u controleert en filtert.",
        "Fold organisatiecode to lower case before you validate and filter.",
    ],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let code = prober.sample().await?.first_code().ok_or(SkipReason::TooFewRecords)?;
    let url = |code: &str| prober.sample_url(None, Some(&Narrowing::Organisation(code.to_owned())));
    let ask = async |code: &str| {
        Ok::<_, SkipReason>(prober.try_page(&url(code), PageKind::Feed).await?.map(|page| Brief::all_of(&page)))
    };
    let (upper_code, lower) = (code.to_ascii_uppercase(), ask(&code).await??);
    let upper = ask(&upper_code).await?;
    if lower.is_empty() {
        return Err(SkipReason::Inconclusive);
    }
    if upper.as_ref() != Ok(&lower) {
        // The feed may have changed in between.
        if ask(&code).await?? != lower {
            return Err(SkipReason::Inconclusive);
        }
        let note = upper.map_or_else(Note::Answer, |_| Note::Different);
        hits.push(Hit::at(Place::Listing(url(&upper_code))).field("organisatiecode").note(note));
    }
    WHOLLY
}
