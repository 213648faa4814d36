//! The signals on plain text, where a case takes one line.

use ori_screen::{Declared, Kind, Reason, Screening, screen, sha256};

use crate::support::*;

fn assert_all(kind: Kind, is_flagged: bool, texts: &[&str]) {
    let has_it = |text: &&&str| screened(text.as_bytes()).signals().iter().any(|signal| signal.kind == kind);
    assert_eq!(Vec::from_iter(texts.iter().filter(|text| has_it(text) != is_flagged)), [&""; 0]);
}

#[test]
fn a_bsn_is_flagged_however_it_is_labelled() {
    let texts = [
        "BSN-nummer: 999990019",
        "B.S.N. 9999 90 019",
        "Bsn nr. 999990019",
        "Burgerservicenummer (BSN): 999-990-019",
        "Sofinummer\t999990019",
        "Het BSN van dhr. K. Proef is 999990019.",
        "Het burgerservicenummer van de aanvrager luidt: 999990019",
        "BSN partner: 999990019",
        "Zaaknummer 12, BSN 999990019, telefoon 023",
        "K. Proef, 999990019 (BSN)",
        "BSN\u{a0}9999\u{200b}90019",
        "BSN:\n999990019",
        "BSN\n\n999990019",
        "Naam       BSN         Wijk\nProef      999990019   Noord",
        "Naam;BSN\nProef;onbekend\nToets;\"999990019\"",
        "Lijst\n\nnaam,bsn\nproef,999990019\ntoets,12",
        "Naam;BSN\nProef;10000021",
        "Wijk, BSN, Zaak\nNoord, 999990019, 12",
        "Wijk;Soort;BSN\n\"Noord\nen Oost\";Wmo\0;999990019",
        "Zaaknummer: 12\nBSN:        999990019",
    ];
    assert_all(Kind::Bsn, true, &texts);
}

#[test]
fn another_number_is_no_bsn() {
    let texts = [
        "999990019",
        "BSN 999990018",
        "BSN: Ons kenmerk: 999990019",
        "BSN Klantnummer 999990019",
        "BSN:\nZaaknummer: 999990019",
        "BSN:\nPolis 999990019",
        "BSN:\nOns kenmerk\n999990019",
        "Ons nummer: 999990019   BSN:",
        "BSN        Zaaknummer\n           999990019",
        "Een BSN heeft negen cijfers, bijvoorbeeld 999990019.",
        "Wij vragen nooit om uw BSN. Bel ons op 999990019.",
        "De invoering van het BSN kostte € 999.990.019.",
        "Met het BSN is 999.990.019,50 gemoeid",
        "Geen BSN maar 999990019B01",
        "BSN 2026-999990019",
        "Aantal BSN;Bedrag\n999990019;12",
    ];
    assert_all(Kind::Bsn, false, &texts);
}

#[test]
fn a_table_goes_on_without_its_heading() {
    let pages = "Wijk;BSN\nNoord;999990019\nZuid;999990020\n\u{c}West;999990032\n\u{c}Post;Bedrag\nWegen;999990044";
    assert_eq!(signals(&screened(pages)), "bsn@1 bsn@2");
}

#[test]
fn a_private_persons_details_count_together() {
    let private = [
        "Fam. De Proef, Lindelaan 12a, 1234AB Proefdorp",
        "Jan van der Proef\nLindelaan 12\n1234 AB  Proefdorp",
        "Naam: Quirine Proefsma\nAdres: Lindelaan 12\nPostcode en woonplaats: 1234 AB Proefdorp",
        "De gemeente kreeg een brief van mevrouw Proefsma, geboren op 29-02-1980.",
        "Bel de heer Proef op +31 6 1234 5678.",
        "Ik woon aan de Lindelaan 12.\nQ. Proefsma",
        "Naam;Geboortedatum\nProefsma;29-02-1980",
        "Naam;Geb. datum\nProefsma;1980/02/29",
        "Naam;Geboortedatum;Bedrag\n;;EUR\nProefsma;29280;12",
    ];
    assert_all(Kind::ContactDetails, true, &private);
    let others = [
        "Mevrouw Proefsma spreekt in.",
        "Storingsnummer 06-12345678",
        "De heer Proef sprak op 06-01-2026 19 uur.",
        "K. Proef, projectleider, 06-12345678",
        "Contactpersoon: K. Proef\nMobiel: 06-12345678",
        "Aanvrager: de heer K. Proef\nLocatie: Lindelaan 12, 1234 AB Proefdorp",
        "Stichting Proef\nK. Proef\nHavenweg 3\n1234 CD Proefdorp",
        "K. Proef, NL14 TEST 0123 4567 89",
        "Naam;Fractie;Telefoon\nK. Proef;Dorpsbelang;06-12345678",
        "Naam;Geboortedatum;Bedrag\nProefsma;;29280",
        "Naam;Adres\nDe Regenboog;Schoolpad 1, 1234 AB Proefdorp",
    ];
    assert_all(Kind::ContactDetails, false, &others);
}

#[test]
fn a_marking_stands_by_itself() {
    let marked = [
        "GEHEIM",
        "G E H E I M",
        "Strikt vertrouwelijk",
        "Classificatie: vertrouwelijk",
        "Geheim op grond van artikel 87 Gemeentewet",
        "VERTROUWELIJK - niet voor publicatie",
        "Bijlage 2 (geheim)",
        "Geheime bijlage 3",
        "Raadsvoorstel grondaankoop GEHEIM",
    ];
    assert_all(Kind::MarkedConfidential, true, &marked);
    let about = [
        "Geheimhouding",
        "Het geheim van de smid",
        "Protocol vertrouwelijke informatie",
        "Deze e-mail is vertrouwelijk.",
        "Vertrouwelijk: nee",
        "Openbaar / Geheim",
        "☐ Vertrouwelijk",
        "GEHEIM\nGeheimhouding opgeheven op 3 maart",
        "OPHEFFING VAN HET STEMPEL GEHEIM",
    ];
    assert_all(Kind::MarkedConfidential, false, &about);
}

#[test]
fn a_files_name_counts_also_if_it_is_not_read() {
    for (name, expected) in [
        ("GEHEIM_taxatie.pdf", "marked-confidential@-"),
        ("taxatie van de grond (vertrouwelijk).docx", "marked-confidential@-"),
        ("brief_bsn_999990019.pdf", "bsn@-"),
        ("opheffen-geheimhouding.pdf", ""),
        ("rapport niet vertrouwelijk.pdf", ""),
    ] {
        let screening = screen(name, Vec::new(), None);
        assert_eq!((signals(&screening).as_str(), screening.reason()), (expected, Some(Reason::Empty)), "{name}");
    }
}

#[test]
fn a_file_is_held_against_what_its_record_says() {
    let (own, other) = (sha256(b"abc"), sha256(b"abd"));
    let compared = |mut screening: Screening, checksum: Option<String>, size| {
        screening.compare(&Declared { checksum, size }, &own, 3);
        signals(&screening)
    };
    assert_eq!(compared(screened("abc"), Some(format!("sha256:{other}")), None), "file-differs@-");
    assert_eq!(compared(screened("abc"), None, Some(4)), "file-differs@-");
    assert_eq!(compared(screened("abc"), Some(format!("SHA256:{}", own.to_uppercase())), Some(3)), "");
    assert_eq!(compared(screened("abc"), Some("md5:1234".into()), None), "");
    assert_eq!(compared(screened("abc"), None, None), "");
    assert_eq!(compared(screened("<html>Inloggen"), None, Some(4)), "");
}

#[test]
fn text_from_windows_is_read() {
    let utf16 = Vec::from_iter("\u{feff}BSN\r\n999990019".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(signals(&screened(utf16)), "bsn@1");
    assert_eq!(signals(&screened(*b"Cli\xebnt;BSN\r\nZo\xeb;999990019\r\n")), "bsn@1");
    assert_eq!(signals(&screened(*b"BSN\xa0999\xa0990\xa0019")), "bsn@1");
}

#[test]
fn a_diagram_in_a_document_or_a_workbook_is_read() {
    let diagram = "<dgm:dataModel><dgm:t><a:p><a:r><a:t>BSN 999990019</a:t></a:r></a:p></dgm:t></dgm:dataModel>";
    for (main, part) in [("word/document.xml", "word/diagrams/data1.xml"), ("xl/workbook.xml", "xl/diagrams/data1.xml")]
    {
        let file = zip(&[(main, "<empty/>".as_bytes()), (part, diagram.as_bytes())]);
        assert_eq!(signals(&screened(file)), "bsn@-", "{part}");
    }
}
