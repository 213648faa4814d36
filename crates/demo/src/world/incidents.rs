//! The ways in which a document comes to be retracted.

use super::dossier::Action::{self, Publish, Republish, Retract, Revise};
use crate::record::Operation::{self, Delete, Redact};
use crate::record::{Reason, Retraction};

#[derive(Debug)]
pub struct Incident {
    /// What kind of document it is. Its title starts with this.
    pub document: &'static str,
    pub course: &'static [Action],
    operation: Operation,
    reason: Reason,
    explanation: Option<&'static str>,
}

impl Incident {
    pub fn retraction(&self) -> Retraction {
        Retraction { operation: self.operation, reason: self.reason, explanation: self.explanation.map(str::to_owned) }
    }
}

const PLAIN: &[Action] = &[Publish, Retract];
const REVISED: &[Action] = &[Publish, Revise, Retract];
const CLEANED_UP: &[Action] = &[Publish, Retract, Republish];

/// A redact for personal data, with nothing after it.
pub static LEAK: &Incident = &INCIDENTS[0];

pub static INCIDENTS: [Incident; 11] = [
    Incident {
        document: "Bezwaarschrift",
        course: PLAIN,
        operation: Redact,
        reason: Reason::Persoonsgegevens,
        explanation: Some("Naam en woonadres van de indiener waren niet weggelakt."),
    },
    Incident {
        document: "Zienswijze",
        course: CLEANED_UP,
        operation: Redact,
        reason: Reason::Persoonsgegevens,
        explanation: Some("Bevatte handtekeningen van inwoners. Er volgt een geanonimiseerde versie."),
    },
    Incident {
        document: "Inspraakreactie",
        course: CLEANED_UP,
        operation: Redact,
        reason: Reason::Persoonsgegevens,
        explanation: Some("Het telefoonnummer en e-mailadres van een inspreker waren leesbaar."),
    },
    Incident {
        document: "Deelnemerslijst",
        course: REVISED,
        operation: Redact,
        reason: Reason::Persoonsgegevens,
        explanation: Some("Verwijderd na een melding bij de functionaris gegevensbescherming."),
    },
    Incident {
        document: "Taxatierapport",
        course: REVISED,
        operation: Redact,
        reason: Reason::NietLangerOpenbaar,
        explanation: Some("Het college heeft geheimhouding opgelegd zolang de onderhandelingen lopen."),
    },
    Incident {
        document: "Offerte",
        course: PLAIN,
        operation: Delete,
        reason: Reason::NietLangerOpenbaar,
        explanation: Some("Bevat bedrijfsgegevens die vertrouwelijk zijn gedeeld."),
    },
    Incident {
        document: "Initiatiefvoorstel",
        course: REVISED,
        operation: Delete,
        reason: Reason::Ingetrokken,
        explanation: Some("De indieners hebben het voorstel teruggenomen."),
    },
    Incident { document: "Motie", course: PLAIN, operation: Delete, reason: Reason::Ingetrokken, explanation: None },
    Incident {
        document: "Memo",
        course: PLAIN,
        operation: Delete,
        reason: Reason::Correctie,
        explanation: Some("Een interne werkversie is per vergissing gepubliceerd."),
    },
    Incident {
        document: "Kostenraming",
        course: PLAIN,
        operation: Delete,
        reason: Reason::Correctie,
        explanation: Some("De bedragen hoorden bij een ander project."),
    },
    Incident {
        document: "Presentatie",
        course: PLAIN,
        operation: Delete,
        reason: Reason::Overig,
        explanation: Some("Op de gebruikte foto’s rust auteursrecht van derden."),
    },
];
