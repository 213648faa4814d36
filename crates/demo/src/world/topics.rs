//! What councils meet about. For the signs in the text, see [`fill`](super::words::fill).

pub struct Topic {
    pub title: &'static str,
    pub annexes: [&'static str; 2],
    pub motion: &'static str,
}

const fn topic(title: &'static str, first: &'static str, second: &'static str, motion: &'static str) -> Topic {
    Topic { title, annexes: [first, second], motion }
}

/// Their number is prime, so that any stride gives an agenda without doubles.
#[rustfmt::skip]
pub static TOPICS: [Topic; 29] = [
    topic("Wijziging omgevingsplan @", "Nota van zienswijzen", "Akoestisch onderzoek", "Behoud de bomen aan de @"),
    topic("Herinrichting @", "Definitief ontwerp", "Verslag bewonersavond", "Dertig kilometer op de @"),
    topic("Programmabegroting #", "Meerjarenraming", "Overzicht reserves", "Woonlasten niet verder omhoog"),
    topic("Woonzorgvisie #", "Woningbehoefteonderzoek", "Prestatieafspraken", "Voorrang voor starters"),
    topic("Warmteprogramma #", "Wijkanalyse", "Kosten per woningtype", "Eerst isoleren"),
    topic("Nieuwbouw basisschool @", "Programma van eisen", "Leerlingenprognose", "Een groen schoolplein"),
    topic("Verordening jeugdhulp #", "Advies cliëntenraad", "Artikelsgewijze toelichting", "Kortere wachtlijsten"),
    topic("Legesverordening #", "Tarieventabel", "Berekening kostendekking", "Geen leges voor buurtfeesten"),
    topic("Fietsroute @", "Tracéstudie", "Verkeerstellingen", "Verlichting langs de @"),
    topic("Grondexploitatie @", "Risicoanalyse", "Faseringskaart", "Meer sociale huur aan de @"),
    topic("Renovatie sporthal @", "Bouwkundige inspectie", "Reactie sportraad", "Zonnepanelen op de sporthal"),
    topic("Afvalbeleidsplan #", "Sorteeranalyse", "Uitkomsten inwonerspanel", "Gratis ophalen van grofvuil"),
    topic("Begroting veiligheidsregio #", "Dekkingsplan brandweer", "Bijdrage per gemeente", "Houd de kazerne open"),
    topic("Parkeerregulering @", "Parkeerdrukmeting", "Kaart vergunningzones", "Vrij parkeren voor mantelzorgers"),
    topic("Water- en rioleringsprogramma #", "Stresstest wateroverlast", "Vervangingsplanning", "Subsidie op regentonnen"),
    topic("Cultuurnota #", "Subsidieoverzicht", "Bezoekcijfers musea", "Muziekles voor ieder kind"),
    topic("Armoedebeleid #", "Minima-effectrapportage", "Advies sociaal domein", "Eén loket voor geldzorgen"),
    topic("Zonnepark @", "Landschapsplan", "Ecologische quickscan", "De helft in lokaal eigendom"),
    topic("Vervanging brug @", "Inspectierapport", "Variantenstudie", "Een noodbrug voor fietsers"),
    topic("Rekenkameronderzoek inhuur #", "Nota van bevindingen", "Bestuurlijke reactie", "Meer vaste banen"),
    topic("Evenementenbeleid #", "Locatieprofielen", "Geluidsnormen", "Herbruikbare bekers"),
    topic("Verhuizing bibliotheek naar de @", "Huisvestingsadvies", "Exploitatiebegroting", "Ook op zondag open"),
    topic("Groenbeheerplan #", "Bomeninventarisatie", "Maaikalender", "Bloeiende bermen"),
    topic("Uitbreiding bedrijventerrein @", "Behoefteraming", "Stikstofberekening", "Ruimte voor lokale bedrijven"),
    topic("Algemene plaatselijke verordening #", "Overzicht wijzigingen", "Advies politie", "Vuurwerkvrije zones"),
    topic("Aanwijzing monument @", "Redengevende omschrijving", "Advies erfgoedcommissie", "Een fonds voor restauratie"),
    topic("Kadernota financiën #", "Investeringsplanning", "Ombuigingsvoorstellen", "Ontzie de verenigingen"),
    topic("Flexwoningen @", "Locatieonderzoek", "Beheerplan", "Betrek de buurt bij de @"),
    topic("Regionaal mobiliteitsplan #", "Reizigersonderzoek", "Uitvoeringsagenda", "Behoud de buurtbus"),
];
