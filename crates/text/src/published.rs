//! Meetings, their parts, changes and freshness in a clerk's words.

use ori_engine::query::{ChangeKind, Completeness, Freshness, Item, OrganisationRow, Presence};
use ori_feed::{Organisation, Reason, Role, web_link};

use crate::Lang;

impl Lang {
    pub fn presence(self, presence: Presence) -> String {
        match presence {
            Presence::Live => self.op_upsert(),
            Presence::Retracted(Reason::Ingetrokken | Reason::Unknown) => self.presence_retracted(),
            Presence::Retracted(reason) => {
                format!("{}: {}", self.presence_retracted(), self.reason(reason).to_lowercase())
            }
            Presence::Withheld => self.presence_withheld(),
            Presence::Disappeared => self.presence_disappeared(),
            Presence::Missing => self.presence_missing(),
            Presence::Elsewhere => self.presence_elsewhere(),
        }
    }

    pub fn change(self, kind: ChangeKind, presence: Presence) -> String {
        match kind {
            _ if presence != Presence::Live => self.presence(presence),
            ChangeKind::New => self.change_new(),
            ChangeKind::NewOrChanged => self.change_new_or_changed(),
            ChangeKind::Republished => self.republished(),
            ChangeKind::Changed => self.op_edit(),
            ChangeKind::Retracted | ChangeKind::Disappeared => self.presence_retracted(),
        }
    }

    /// By its type and id if it has no title to show.
    pub fn item_title(self, item: &Item) -> String {
        let title = item.title.clone().unwrap_or_else(|| self.resource(&item.key));
        if item.is_cancelled { self.title_cancelled(title) } else { title }
    }

    /// Many meetings have their date in their name already.
    pub fn dated_title(self, item: &Item) -> String {
        let title = self.item_title(item);
        match item.when.filter(|when| !title.contains(&when.year.to_string())) {
            Some(when) => format!("{title}, {}", self.day(when)),
            None => title,
        }
    }

    pub fn parts_held(self, parts: Completeness) -> String {
        let own = format!("{}, {}", self.items_count(parts.items), self.documents_count(parts.documents));
        match parts {
            Completeness { sessions: 0, .. } => own,
            Completeness { items: 0, documents: 0, sessions, .. } => self.sessions_count(sessions),
            Completeness { sessions, .. } => format!("{}, {own}", self.sessions_count(sessions)),
        }
    }

    /// A member of `data` as a clerk knows it, or else by its path.
    pub fn field_name(self, path: &str) -> String {
        match path.split('.').next().unwrap_or_default() {
            "titel" | "naam" | "agendapuntnaam" | "name" => self.title_label(),
            "omschrijving" | "description" | "vergadertoelichting" => self.field_description(),
            "aanvang" | "starttijd" | "start_date" => self.field_start(),
            "geplandeaanvang" | "geplandestarttijd" => self.field_planned_start(),
            "einde" | "eindtijd" | "end_date" => self.field_end(),
            "geplandeeinde" | "geplandeeindtijd" => self.field_planned_end(),
            "vergaderdatum" | "geplandedatum" | "datumingediend" | "date" | "last_discussed_at" => self.date_label(),
            "gewijzigdop" | "date_modified" => self.field_modified(),
            "locatie" | "location" => self.location(),
            "vergaderstatus" | "status" => self.status(),
            "georganiseerddoorgremium" | "committee" => self.gremium(),
            "agendapunten" | "subagendapunten" | "hoofdagendapunt" | "agenda" => self.agenda_items(),
            "vergadering" | "vergaderingen" | "hoofdvergadering" | "deelvergaderingen" => self.meeting(),
            "attachment" | "gerelateerdinformatieobject" => self.documents(),
            "volgnummer" | "geplandvolgnummer" => self.number_label(),
            "tussenkop" => self.field_heading(),
            "indicatiebesloten" => self.closed_session(),
            "indicatiebehandeld" => self.field_handled(),
            "indicatiehamerstuk" => self.field_formality(),
            "bestandsurl" | "original_url" | "file_name" | "bestandsnaam" => self.file(),
            "checksum" | "omvang" | "size_in_bytes" => self.field_file_content(),
            "webpaginalink" => self.web_page(),
            _ => path.to_owned(),
        }
    }

    /// Each name once.
    pub fn field_names<'a>(self, paths: impl Iterator<Item = &'a str>) -> String {
        let mut names = Vec::new();
        for name in paths.map(|path| self.field_name(path)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.join(", ")
    }

    /// One sentence on how current it is and by which route, and then what else there is to say.
    pub fn freshness_sentence(self, row: &OrganisationRow, role: Option<Role>) -> String {
        let (name, route, updated_at) =
            (row.organisation.name_or_code(), self.arrives(row, role), row.organisation.updated_at);
        let moment = updated_at.map(|at| self.date_time(at)).unwrap_or_default();
        let sentence = match row.freshness {
            Freshness::Stale => self.sentence_stale(moment, name, route),
            Freshness::Unknown if updated_at.is_some() => self.sentence_unknown_now(moment, name),
            Freshness::Unknown => self.sentence_unknown(name, route),
            Freshness::Discontinued => self.sentence_discontinued(name),
            Freshness::Current => self.sentence_current(moment, name, route),
        };
        self.with_remarks(Some(sentence), row)
    }

    /// The same without its name and state, to stand under a verdict.
    pub fn freshness_facts(self, row: &OrganisationRow, role: Option<Role>) -> String {
        let sentence = match row.organisation.updated_at {
            Some(at) => self.sentence_facts(self.date_time(at), self.arrives(row, role)),
            None => self.sentence_route(self.arrives(row, role)),
        };
        self.with_remarks(Some(sentence).filter(|_| row.freshness != Freshness::Discontinued), row)
    }

    fn arrives(self, row: &OrganisationRow, role: Option<Role>) -> String {
        let Organisation { herkomst, supplier, .. } = &row.organisation;
        let upstream = herkomst.as_deref().and_then(web_link).filter(|url| url.has_host());
        match (upstream, supplier, role.filter(|_| row.declared && herkomst.is_none())) {
            (Some(url), ..) => self.arrives_by_feed(url.authority()),
            (_, Some(supplier), _) => self.arrives_by_supplier(supplier.as_str()),
            (.., Some(Role::Aggregator)) => self.arrives_otherwise(),
            (.., Some(Role::Bronhouder)) => self.arrives_directly(),
            _ => self.arrives_unknown(),
        }
    }

    fn with_remarks(self, sentence: Option<String>, row: &OrganisationRow) -> String {
        let current_at = row.organisation.updated_at.filter(|_| row.freshness == Freshness::Current);
        let is_long_ago = |last: &i64| current_at.is_some_and(|at| at - last > ori_engine::query::STALE_AFTER);
        let quiet = row.holdings.and_then(|held| held.last_stored_at).filter(is_long_ago);
        let sentences = [
            sentence,
            quiet.map(|last| self.sentence_quiet(self.date(last))),
            self.organisation_remarks(&row.organisation),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }
}
