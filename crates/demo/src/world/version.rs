//! The `data` of a generated resource, after one step of its dossier.

use fastrand::Rng;

use super::dossier::{Action, Dossier, FIRST_TOPIC_ITEM, HEADING_ITEM, POST_ITEM, SUB_ITEMS, Step, Subject};
use super::topics::{TOPICS, Topic};
use super::words::{self, BODIES, COUNCIL, LETTERS, PARTIES};
use crate::document::{File, Flaw};
use crate::json::{self, Object};
use crate::organisation::Organisation;
use crate::random::{between, derive, derive_named, pick};
use crate::time::{self, HOUR, MINUTE};

const MEETING_PAPER: &str = "c_db4862c3";
const INCOMING_POST: &str = "c_8c840238";
const BOARD: &str = "College van burgemeester en wethouders";
const CLERKS: &str = "Griffie";

#[derive(Clone, Copy, Debug)]
pub struct Version {
    pub dossier: Dossier,
    pub step: Step,
}

/// What tells one document from another.
struct Document {
    title: String,
    kind: &'static str,
    author: Option<&'static str>,
    item: Option<u8>,
    annex_to: Option<Subject>,
}

impl Version {
    pub fn edition(&self) -> u32 {
        1 + u32::from(self.step.action == Action::Republish)
    }

    /// Adds the members that are particular to its type.
    pub fn write(&self, data: &mut Object, organisation: &Organisation) {
        let rng = &mut self.rng();
        match (self.document(rng), self.step.subject) {
            (Some(document), _) => self.write_document(data, organisation, document, rng),
            (None, Subject::Item(item)) => self.write_item(data, item, rng),
            (None, _) => self.write_meeting(data, organisation, rng),
        }
    }

    /// The one whose size and checksum its record has.
    pub fn file(&self) -> File {
        let rng = &mut self.rng();
        self.document(rng).map(|document| self.file_of(&document, rng)).unwrap_or_default()
    }

    /// Seeded by the subject alone, so that an edit changes only what it is meant to.
    fn rng(&self) -> Rng {
        Rng::with_seed(derive(self.dossier.seed, self.step.subject.offset()))
    }

    fn document(&self, rng: &mut Rng) -> Option<Document> {
        match self.step.subject {
            Subject::Meeting | Subject::Item(_) => None,
            Subject::Agenda => Some(self.of_meeting("Agenda")),
            Subject::Decisions => Some(self.of_meeting("Besluitenlijst")),
            Subject::Retracted => Some(self.retracted(rng)),
            Subject::Paper(paper) => Some(self.paper(paper, rng)),
        }
    }

    /// What goes wrong does so in residents' letters and in annexes.
    fn file_of(&self, document: &Document, rng: &mut Rng) -> File {
        let id = derive(rng.u64(..), self.step.action as u64);
        let flaw = match (document.item == Some(POST_ITEM), document.annex_to.is_some(), id % 30) {
            (true, _, 0 | 1) => Some(Flaw::Bsn),
            (true, _, 2 | 3) => Some(Flaw::CoveredName),
            (true, _, 4 | 5) => Some(Flaw::ContactDetails),
            (true, _, 6) => Some(Flaw::Passport),
            (true, _, 7 | 8) => Some(Flaw::Scan),
            (_, true, 0) => Some(Flaw::MarkedSecret),
            (_, true, 1) => Some(Flaw::Replaced),
            _ => None,
        };
        File { id, flaw }
    }

    fn write_meeting(&self, data: &mut Object, organisation: &Organisation, rng: &mut Rng) {
        let (body, start) = (self.body(), self.dossier.meeting_ms);
        let room = if body == COUNCIL { "Raadzaal" } else { "Commissiekamer" };
        let held = self.step.action == Action::Conclude;
        data.text("naam", &format!("{body} {}", time::dutch_date(start)))
            .object("georganiseerddoorgremium", |gremium| {
                gremium.text("gremiumidentificatie", &body.to_lowercase().replace(' ', "-")).text("gremiumnaam", body);
            })
            .text("vergaderingstype", if body == COUNCIL { "Raadsvergadering" } else { "Commissievergadering" })
            .text("vergaderstatus", if held { "Gehouden" } else { "Gepland" })
            .text("locatie", &format!("{room}, {}", organisation.name))
            .text("vergadertoelichting", "De vergadering is openbaar. Wie wil inspreken, meldt zich bij de griffie.")
            .text("geplandedatum", &time::date(start))
            .text("geplandeaanvang", &time::timestamp(start))
            .text("geplandeeinde", &time::timestamp(start + 3 * HOUR));
        if held {
            data.text("vergaderdatum", &time::date(start))
                .text("aanvang", &time::timestamp(start + rng.i64(0..6) * MINUTE))
                .text("einde", &time::timestamp(start + rng.i64(130..220) * MINUTE));
        }
        if self.step.action != Action::Publish {
            self.refer_to_all(data, "agendapunten", (0..self.dossier.items).map(Subject::Item));
        }
    }

    fn write_item(&self, data: &mut Object, item: u8, rng: &mut Rng) {
        let has_topic = (FIRST_TOPIC_ITEM..self.dossier.items - 1).contains(&item);
        let is_sub_item = has_topic && item < FIRST_TOPIC_ITEM + SUB_ITEMS;
        let name = match item {
            _ if has_topic => self.fill_for(item, self.topic(item).title),
            0 => "Opening en mededelingen".to_owned(),
            1 => "Vaststelling van de agenda".to_owned(),
            POST_ITEM => "Ingekomen stukken".to_owned(),
            HEADING_ITEM => "Hamerstukken".to_owned(),
            _ => "Sluiting".to_owned(),
        };
        let order = match item {
            _ if is_sub_item => format!("{}{}", HEADING_ITEM + 1, char::from(b'a' + item - FIRST_TOPIC_ITEM)),
            ..=HEADING_ITEM => (item + 1).to_string(),
            _ => (item + 1 - SUB_ITEMS).to_string(),
        };
        let start = self.dossier.meeting_ms + i64::from(item) * 10 * MINUTE;
        data.text("agendapuntnaam", &name)
            .text("volgnummer", &order)
            .object("vergadering", |reference| self.refer(reference, Subject::Meeting))
            .text("geplandestarttijd", &time::timestamp(start))
            .text("geplandeeindtijd", &time::timestamp(start + 10 * MINUTE))
            .flag("indicatiehamerstuk", is_sub_item)
            .flag("indicatiebesloten", false);
        if is_sub_item {
            data.object("hoofdagendapunt", |reference| self.refer(reference, Subject::Item(HEADING_ITEM)));
        }
        if has_topic {
            data.text("omschrijving", &words::prose(between(rng, 2, 4), rng, self.year()));
        }
        match self.step.action {
            Action::Revise => data.text("overig", "Voor dit punt hebben zich insprekers gemeld."),
            Action::Conclude => data.flag("indicatiebehandeld", true).text("overig", "Zonder stemming aangenomen."),
            _ => data,
        };
    }

    fn write_document(&self, data: &mut Object, organisation: &Organisation, document: Document, rng: &mut Rng) {
        let (size, checksum) = self.file_of(&document, rng).declared();
        let Document { title, kind, author, item, annex_to } = document;
        let suffix = match self.step.action {
            Action::Revise => " (herzien)",
            Action::Republish => " (geanonimiseerd)",
            _ => "",
        };
        let is_decisions = self.step.subject == Subject::Decisions;
        let submitted_ms = if is_decisions { self.dossier.meeting_ms } else { self.dossier.opened_ms };
        data.text("titel", &(title + suffix))
            .text("informatieobjecttype", kind)
            .text("wooinformatiecategorie", if item == Some(POST_ITEM) { INCOMING_POST } else { MEETING_PAPER })
            .text("datumingediend", &time::date(submitted_ms))
            .text_if_any("auteur", author)
            .text("bronorganisatie", &organisation.name)
            .text("taal", "nl")
            .number("omvang", size)
            .text("checksum", &checksum);
        self.refer_to_all(data, "vergaderingen", [Subject::Meeting]);
        if let Some(item) = item {
            data.text("omschrijving", &words::prose(between(rng, 1, 3), rng, self.year()));
            self.refer_to_all(data, "agendapunten", [Subject::Item(item)]);
        }
        if let Some(proposal) = annex_to {
            data.object("gerelateerdinformatieobject", |relation| {
                relation.object("informatieobject", |reference| self.refer(reference, proposal)).text("rol", "bijlage");
            });
        }
    }

    fn of_meeting(&self, kind: &'static str) -> Document {
        let title = format!("{kind} {} {}", self.body(), time::dutch_date(self.dossier.meeting_ms));
        Document { title, kind, author: Some(CLERKS), item: None, annex_to: None }
    }

    /// Its case number keeps the title unique, so that no later document looks like it under a new id.
    fn retracted(&self, rng: &mut Rng) -> Document {
        let kind = self.dossier.incident.expect("only a dossier with an incident has this document").document;
        let item = FIRST_TOPIC_ITEM + rng.u8(..self.dossier.topics());
        let (subject, case) = (self.fill_for(item, self.topic(item).title), self.dossier.first_id / 100);
        Document {
            title: format!("{kind} bij {subject}, zaak {case}"),
            kind,
            author: None,
            item: Some(item),
            annex_to: None,
        }
    }

    fn paper(&self, paper: u8, rng: &mut Rng) -> Document {
        let (item, rank) = self.dossier.place_of(paper);
        let document = |kind, title, author| Document { title, kind, author, item: Some(item), annex_to: None };
        if item == POST_ITEM {
            let letter = LETTERS[((self.dossier.seed >> 8) as u8 as usize + usize::from(rank)) % LETTERS.len()];
            return document("Ingekomen stuk", words::fill(letter, rng, self.year()), None);
        }
        let topic = self.topic(item);
        let subject = self.fill_for(item, topic.title);
        match rank {
            0 => document("Raadsvoorstel", format!("Raadsvoorstel {subject}"), Some(BOARD)),
            1 | 4 => Document {
                annex_to: Some(Subject::Paper(item - FIRST_TOPIC_ITEM)),
                ..document("Bijlage", format!("{} bij {subject}", topic.annexes[usize::from(rank / 4)]), Some(BOARD))
            },
            2 => document("Raadsbesluit", format!("Ontwerpbesluit {subject}"), Some(CLERKS)),
            3 => {
                document("Motie", format!("Motie ‘{}’", self.fill_for(item, topic.motion)), Some(*pick(rng, &PARTIES)))
            }
            5 => document("Amendement", format!("Amendement op {subject}"), Some(*pick(rng, &PARTIES))),
            _ => document("Memo", format!("Antwoorden op technische vragen over {subject}"), Some(BOARD)),
        }
    }

    fn body(&self) -> &'static str {
        BODIES[(derive_named(self.dossier.seed, "body") % BODIES.len() as u64) as usize]
    }

    fn topic(&self, item: u8) -> &'static Topic {
        let (choice, count) = (derive_named(self.dossier.seed, "topics"), TOPICS.len() as u64);
        let stride = 1 + choice / count % (count - 1);
        &TOPICS[((choice % count + stride * u64::from(item)) % count) as usize]
    }

    /// Gives an agenda item and all its papers the same street.
    fn fill_for(&self, item: u8, template: &str) -> String {
        words::fill(template, &mut Rng::with_seed(derive(!self.dossier.seed, item.into())), self.year())
    }

    fn year(&self) -> i32 {
        time::year(self.dossier.meeting_ms)
    }

    fn refer(&self, reference: &mut Object, subject: Subject) {
        reference.text("bronidentificatie", &self.dossier.id(subject));
    }

    fn refer_to_all(&self, data: &mut Object, name: &'static str, subjects: impl IntoIterator<Item = Subject>) {
        data.array(name, subjects, |out, subject| json::write_object(out, |reference| self.refer(reference, subject)));
    }
}
