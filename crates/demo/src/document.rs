//! The documents' files: PDFs of one page, some with a flaw that a screening should find.

use std::fmt::Write;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default)]
pub struct File {
    /// Makes its bytes its own.
    pub id: u64,
    pub flaw: Option<Flaw>,
}

/// The person is invented, and the BSN is from the range for tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Flaw {
    Bsn,
    CoveredName,
    ContactDetails,
    Passport,
    MarkedSecret,
    Scan,
    /// Another file has taken the place of the one that the record describes.
    Replaced,
}

/// All of a file but its last lines. Every record states a checksum, so what files share is hashed once.
struct Start {
    text: String,
    hash: Sha256,
    table_at: usize,
}

/// The sound one, and then one for each flaw.
static STARTS: LazyLock<Vec<Start>> =
    LazyLock::new(|| [None].into_iter().chain(Flaw::VARIANTS.iter().copied().map(Some)).map(Start::of).collect());

impl File {
    pub fn bytes(self) -> Vec<u8> {
        let id = if self.flaw == Some(Flaw::Replaced) { !self.id } else { self.id };
        [self.start().text.as_str(), &self.start().end(id)].concat().into()
    }

    /// Its record's `omvang` and `checksum`.
    pub fn declared(self) -> (u64, String) {
        let (start, end) = (self.start(), self.start().end(self.id));
        let digest = start.hash.clone().chain_update(&end).finalize();
        ((start.text.len() + end.len()) as u64, format!("sha256:{}", hex::encode(digest)))
    }

    fn start(self) -> &'static Start {
        &STARTS[self.flaw.map_or(0, |flaw| flaw as usize + 1)]
    }
}

impl Start {
    fn of(flaw: Option<Flaw>) -> Self {
        let content = page(flaw);
        let objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
            &format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()),
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ];
        let (mut text, mut table) = ("%PDF-1.4\n".to_owned(), "xref\n0 6\n0000000000 65535 f \n".to_owned());
        for (number, object) in (1..).zip(objects) {
            let _ = writeln!(table, "{:010} 00000 n ", text.len());
            let _ = writeln!(text, "{number} 0 obj\n{object}\nendobj");
        }
        let table_at = text.len();
        text += &table;
        Self { hash: Sha256::new_with_prefix(&text), text, table_at }
    }

    fn end(&self, id: u64) -> String {
        format!("trailer\n<</Size 6/Root 1 0 R/ID[<{id:016x}><{id:016x}>]>>\nstartxref\n{}\n%%EOF\n", self.table_at)
    }
}

fn page(flaw: Option<Flaw>) -> String {
    let lines = |top: u32, lines: &[&str]| {
        let shown = String::from_iter(lines.iter().map(|line| format!("({line})' ")));
        format!("BT /F 12 Tf 16 TL 72 {top} Td {shown}ET\n")
    };
    let flawed = match flaw {
        None | Some(Flaw::Replaced) => String::new(),
        Some(Flaw::Bsn) => lines(700, &["Ik maak bezwaar tegen de aanslag.", "Mijn burgerservicenummer is 999990019."]),
        Some(Flaw::CoveredName) => lines(700, &["Ingediend door:", "Quirine Proefsma"]) + "70 664 100 16 re f",
        Some(Flaw::ContactDetails) => lines(700, &["Mevrouw Q. Proefsma", "Lindelaan 12", "1234 AB Proefdorp"]),
        Some(Flaw::Passport) => lines(700, &PASSPORT),
        Some(Flaw::MarkedSecret) => "0.8 0 0 rg BT /F 28 Tf 400 790 Td (GEHEIM) Tj ET".to_owned(),
        // Grey bands, as lines of handwriting are from afar.
        Some(Flaw::Scan) => {
            return format!("451 0 0 600 72 170 cm BI /W 1/H 48/BPC 8/CS/G/F/AHx ID {}> EI", "ffb0ff".repeat(16));
        }
    };
    lines(780, &["Fictief document", "Dit stuk hoort bij het voorbeeld van ORI Inspector. Alles erin is verzonnen."])
        + &flawed
}

const PASSPORT: [&str; 2] =
    ["P<NLDPROEFSMA<<QUIRINE<<<<<<<<<<<<<<<<<<<<<<", "XA00PR0E49NLD8002295F3106154<<<<<<<<<<<<<<04"];
