//! Dutch words to build names and prose from. None of it names a person or a real municipality.

use std::fmt::Write;

use fastrand::Rng;

use crate::random::{between, pick};

#[rustfmt::skip]
const TOWN_STARTS: [&str; 20] = [
    "Aalder", "Varen", "Berken", "Klaver", "Elzen", "Reiger", "Gagel", "Hazel", "Iepen", "Kievits",
    "Merel", "Nevel", "Otter", "Espen", "Sperwer", "Taling", "Bies", "Wilgen", "Zwaluw", "Dotter",
];
#[rustfmt::skip]
const TOWN_ENDS: [&str; 20] = [
    "beek", "broek", "daal", "dijk", "donk", "haven", "hoeve", "horst", "kerke", "loo",
    "meer", "mond", "rade", "stede", "veen", "voorde", "waard", "wijk", "woude", "zand",
];
#[rustfmt::skip]
const STREET_STARTS: [&str; 24] = [
    "Molen", "Kerk", "Haven", "Stations", "Linden", "School", "Sluis", "Polder", "Beuken", "Markt", "Veer", "Toren",
    "Boomgaard", "Klooster", "Duin", "Vaart", "Akker", "Kastanje", "Brink", "Gilden", "Weide", "Vesting", "Bleek", "Riet",
];
const STREET_ENDS: [&str; 8] = ["straat", "weg", "laan", "kade", "singel", "dijk", "dreef", "gracht"];

pub const COUNCIL: &str = "Gemeenteraad";
pub const BODIES: [&str; 5] = [COUNCIL, COUNCIL, "Commissie Ruimte", "Commissie Samenleving", "Commissie Bestuur"];
pub const PARTIES: [&str; 5] = [
    "Fractie Lokaal Vooruit",
    "Fractie Dorp en Stad",
    "Fractie Groen Kompas",
    "Fractie Samen Nuchter",
    "Fractie Open Vizier",
];
pub const LETTERS: [&str; 7] = [
    "Brief van de wijkraad over verkeersdrukte op de @",
    "Brief van de ondernemersvereniging over laden en lossen aan de @",
    "Raadsinformatiebrief over de werkzaamheden aan de @",
    "Schriftelijke vragen over wateroverlast in de @",
    "Petitie voor een speelplek aan de @",
    "Beantwoording van vragen over leegstand aan de @",
    "Brief van de provincie over de aansluiting van de @",
];

const SENTENCES: [&str; 28] = [
    "Het college vraagt hiervoor een krediet van $.",
    "De jaarlijkse lasten van $ passen binnen de begroting.",
    "De provincie draagt naar verwachting $ bij.",
    "Het ontwerp heeft zes weken ter inzage gelegen en leverde * reacties op.",
    "Op de inloopavond aan de @ kwamen * belangstellenden.",
    "De uitvoering begint in het voorjaar van # en duurt ongeveer * weken.",
    "Dekking komt uit de algemene reserve, die daarmee $ lager uitkomt.",
    "Van de * onderzochte varianten zijn er drie verder uitgewerkt.",
    "De raad ontvangt eind # een evaluatie.",
    "Door gestegen prijzen valt de raming $ hoger uit dan eerder gemeld.",
    "De adviesraad is positief, maar vraagt aandacht voor de toegankelijkheid.",
    "Met de buurgemeenten is afgesproken dat de kosten naar inwonertal worden verdeeld.",
    "Het huidige beleid loopt in # af en sluit niet meer aan op de wet.",
    "Aan de enquête deden * huishoudens rond de @ mee.",
    "Voor onvoorziene uitgaven is $ gereserveerd.",
    "Uitstel betekent dat een rijksbijdrage van $ vervalt.",
    "Bij de voorbereiding zijn * verenigingen en instellingen betrokken.",
    "De gevolgen voor de omgeving van de @ zijn apart in beeld gebracht.",
    "Ten opzichte van het concept zijn * punten verduidelijkt.",
    "Het grootste risico is een tekort aan personeel bij de uitvoering.",
    "Hiermee is de toezegging uit de vorige commissievergadering afgedaan.",
    "De aanbesteding volgt zodra het besluit onherroepelijk is.",
    "Een proef van * maanden moet uitwijzen of de aanpak werkt.",
    "Het besluit treedt op 1 januari # in werking.",
    "De accountant heeft geen opmerkingen bij de onderbouwing.",
    "Inwoners worden per brief en via de website geïnformeerd.",
    "Op termijn levert dit een besparing van $ per jaar op.",
    "Over de planning loopt nog overleg met het waterschap en de netbeheerder.",
];

/// A different name for each index below 400.
pub fn municipality(index: usize) -> String {
    [TOWN_STARTS[index % 20], TOWN_ENDS[(index / 20 + index * 7) % 20]].concat()
}

/// Fills in a street for `@`, the coming year for `#`, an amount for `$` and a count for `*`.
pub fn fill(template: &str, rng: &mut Rng, year: i32) -> String {
    let mut text = String::with_capacity(template.len() + 24);
    let mut copied = 0;
    for (place, sign) in template.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'@' | b'#' | b'$' | b'*')) {
        text.push_str(&template[copied..place]);
        copied = place + 1;
        match sign {
            b'@' => write!(text, "{}{}", pick(rng, &STREET_STARTS), pick(rng, &STREET_ENDS)),
            b'#' => write!(text, "{}", year + 1),
            b'$' => write!(text, "€ {}.{}00", rng.u32(12..950), rng.u32(0..10)),
            _ => write!(text, "{}", rng.u32(4..60)),
        }
        .expect("a String takes every write");
    }
    text + &template[copied..]
}

/// Up to four different sentences.
pub fn prose(sentences: usize, rng: &mut Rng, year: i32) -> String {
    let (first, stride) = (between(rng, 0, SENTENCES.len() - 1), between(rng, 1, SENTENCES.len() / 4));
    let sentence = |place: usize| fill(SENTENCES[(first + place * stride) % SENTENCES.len()], rng, year);
    (0..sentences).map(sentence).collect::<Vec<_>>().join(" ")
}
