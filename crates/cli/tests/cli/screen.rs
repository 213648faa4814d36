//! `screen`, with the real readers in their own processes.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Publisher, User, respond, serve, sheet_xml};

/// What the documents hold, and no record does.
const SECRETS: [&str; 5] = ["999990019", "Proefsma", "Lindelaan", "bruggen", "XA00PR0E4"];

fn document(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../screen/tests/documents").join(name)).unwrap()
}

fn with_files(files: &[(&str, Vec<u8>)]) -> User {
    let user = User::new();
    fs::create_dir_all(user.path("stukken/bijlagen")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(user.path("stukken").join(name), bytes).unwrap());
    user
}

/// For each document: its file or id, its state, and its first signal or else its reason.
fn outcomes(report: &Value) -> Vec<String> {
    let outcome = |document: &Value| {
        let name = document["file"].as_str().or(document["key"]["bronidentificatie"].as_str()).unwrap();
        let why = document["signals"][0]["kind"].as_str().or(document["reason"].as_str()).unwrap_or_default();
        format!("{} {} {why}", name.rsplit(['/', '\\']).next().unwrap(), document["state"].as_str().unwrap())
            .trim()
            .to_owned()
    };
    report["documents"].as_array().unwrap().iter().map(outcome).collect()
}

#[test]
fn a_folder_is_listed_with_the_gravest_first() {
    let user = with_files(&[
        ("a.pdf", document("ghostscript/plain.pdf")),
        ("b.pdf", document("ghostscript/password.pdf")),
        ("c.pdf", document("ghostscript/rectangle.pdf")),
        ("bijlagen/d.xlsx", document("libreoffice/bsn-on-second-sheet.xlsx")),
    ]);
    let (code, report) = user.verdict("screen stukken");
    let expected = ["d.xlsx flagged bsn", "c.pdf flagged hidden-text", "b.pdf unread password", "a.pdf clean"];
    assert_eq!((code, outcomes(&report)), (1, expected.map(String::from).into()));
    assert_eq!(report["documents"][0]["signals"], json!([{ "kind": "bsn", "page": 2, "count": 2 }]));

    let text = user.output("screen stukken --lang nl");
    assert!(
        text.contains("Burgerservicenummer (BSN) (p. 2)") && text.contains("Vraagt om een wachtwoord: 1"),
        "{text}"
    );
    assert!(user.output("screen stukken --format csv").contains(";flagged;hidden-text;2;1;"));
    assert!(user.text("screen stukken/a.pdf").starts_with("No signal was found in the document."));
    assert!(user.text("screen stukken/b.pdf").contains("No document was read, so nothing is known."));
    assert!(!user.path("cache").exists());
}

#[test]
fn locks_and_the_list_itself_are_no_documents() {
    let user = with_files(&[("nota.txt", "Nota".into()), ("~$nota.docx", vec![0; 162]), (".DS_Store", vec![0; 9])]);
    assert!(user.command("screen stukken --output stukken/lijst.json").output().unwrap().status.success());
    let report = serde_json::from_slice(&fs::read(user.path("stukken/lijst.json")).unwrap()).unwrap();
    assert_eq!(outcomes(&report), ["nota.txt clean"]);
}

#[test]
fn mistakes_are_named() {
    let user = with_files(&[("a.txt", "Nota".into())]);
    let code = |words| user.error(words)["code"].take();
    assert_eq!([code("screen nota.docx"), code("screen stuken"), code("screen stukken/bijlagen")], ["input"; 3]);
    assert_eq!(code("screen bezwaar.PNG"), "input");
    assert_eq!(code("screen stukken --meeting 1"), "usage");
    let mut without_tesseract = user.command("screen stukken --ocr");
    let errors = without_tesseract.env("PATH", user.path("stukken")).output().unwrap().stderr;
    assert!(String::from_utf8(errors).unwrap().contains("apt install tesseract-ocr tesseract-ocr-nld"));
}

#[test_with::path(/usr/share/tesseract-ocr/5/tessdata/nld.traineddata)]
#[test]
fn ocr_reads_a_scan() {
    let user = with_files(&[("scan.pdf", document("ghostscript/scan.pdf"))]);
    assert_eq!(outcomes(&user.json("screen stukken")), ["scan.pdf unread picture"]);
    let output =
        user.command("screen stukken --ocr --format json").env("PATH", std::env::var_os("PATH").unwrap()).output();
    assert_eq!(outcomes(&serde_json::from_slice(&output.unwrap().stdout).unwrap()), ["scan.pdf flagged bsn"]);
}

/// White text, which has the page drawn, through a mask. Only drawing follows the mask's form, in object 5.
fn pdf_with_mask(members: &str, form: &[u8]) -> Vec<u8> {
    let start = format!(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
         3 0 obj<</Type/Page/Contents 4 0 R\
         /Resources<</XObject<</X 5 0 R>>/ExtGState<</M<</SMask<</S/Alpha/G 5 0 R>>>>>>>>>>endobj\n\
         4 0 obj<</Length 40>>stream\n/M gs 1 g BT /F 9 Tf 2 2 Td (Nota) Tj ET\nendstream endobj\n\
         5 0 obj<</Subtype/Form/BBox[0 0 9 9]/Group<</S/Transparency>>/Length {}{members}>>stream\n",
        form.len()
    );
    [start.as_bytes(), form, b"\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF"].concat()
}

#[test]
fn a_file_that_hangs_the_reader_costs_only_itself() {
    let user = with_files(&[("endless.pdf", pdf_with_mask("", b"/X Do /X Do /X Do")), ("sound.txt", "Nota".into())]);
    let report = user.json("screen stukken --time-limit 3s");
    assert_eq!(outcomes(&report), ["endless.pdf unread timed_out", "sound.txt clean"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux limits the memory")]
fn a_file_that_exhausts_the_reader_costs_only_itself() {
    // Each pair of bytes is 128 of them, and twice over.
    let runs = [&[129; 200_000][..], &[0, 128, 128]].concat();
    let swelling = pdf_with_mask("/Filter[/RunLengthDecode/RunLengthDecode]", &runs);
    let user = with_files(&[("swelling.pdf", swelling), ("sound.txt", "Nota".into())]);
    let report = user.json("screen stukken --memory-limit 128");
    assert_eq!(outcomes(&report), ["swelling.pdf unread out_of_memory", "sound.txt clean"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it finds the reader in /proc")]
fn a_reader_that_dies_costs_only_its_file() {
    let user = with_files(&[("endless.pdf", pdf_with_mask("", b"/X Do /X Do /X Do"))]);
    let program = user.command("screen stukken --format json").stdout(Stdio::piped()).spawn().unwrap();
    let children = || fs::read_to_string(format!("/proc/{0}/task/{0}/children", program.id())).unwrap();
    let reader = (0..3000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        children().trim().parse::<u32>().ok()
    });
    assert!(Command::new("kill").args(["-KILL", &reader.unwrap().to_string()]).status().unwrap().success());
    let report = serde_json::from_slice(&program.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(outcomes(&report), ["endless.pdf unread crashed"]);
}

/// A feed with a document for each path of a server of files.
fn feed_of(ids: &[&str]) -> Publisher {
    let files = serve(|target, stream| match target {
        "/login" => respond(stream, "200 OK\r\ncontent-type: text/html", b"<html>Inloggen"),
        "/gone" => respond(stream, "404 Not Found", b""),
        "/endless" => {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            loop {
                stream.write_all(&[b'%'; 1 << 16])?;
            }
        }
        name => respond(stream, "200 OK", &document(&format!("chromium{name}.pdf"))),
    });
    let feed = Publisher::start();
    for id in ids {
        let members = json!({ "titel": "Stuk", "bestandsurl": format!("{files}/{id}") });
        feed.script().publish("gm0001", "Informatieobject", id, members);
    }
    feed
}

#[test]
fn what_is_not_the_file_is_not_read_and_the_run_goes_on() {
    let (user, feed) = (User::new(), feed_of(&["highlights", "login", "gone", "endless"]));
    let report = user.json(&format!("screen {}", feed.origin));
    let expected =
        ["endless unread too_large", "gone unread not_fetched", "login unread not_the_file", "highlights clean"];
    assert_eq!(outcomes(&report), expected);
    assert_eq!(report["notCovered"][0]["kind"], "documents_unread");
}

#[test]
fn a_mark_clears_the_exit_code_and_a_retraction_the_list() {
    let (user, feed) = (User::new(), feed_of(&["black-box"]));
    let screen = |more: &str| user.verdict(format!("screen {} {more}", feed.origin).trim());
    assert_eq!(screen("").0, 1);
    let (code, report) = screen("--offline --harmless black-box");
    assert_eq!((code, &report["documents"][0]["harmless"]), (0, &json!(true)));
    assert_eq!([screen("--again").0, screen("--not-harmless black-box").0], [0, 1]);
    assert_eq!(user.error(&format!("screen {} --meeting black-box", feed.origin))["code"], "unknown_resource");

    let hash = report["documents"][0]["sha256"].as_str().unwrap();
    assert!(user.cache_holds(hash));
    feed.script().redact("gm0001", "black-box");
    user.text(&format!("sync {}", feed.origin));
    assert!(!user.cache_holds(hash));
    assert_eq!(screen("").1["documents"], json!([]));
}

#[test]
fn no_found_value_and_no_text_is_stored_logged_or_written() {
    let names = ["bsn-in-sentence", "black-box", "home-address", "passport", "stamp"];
    let (feed, pdf) = (feed_of(&names), |name: &str| document(&format!("chromium/{name}.pdf")));
    let user = with_files(&[
        ("bsn_999990019.pdf", pdf(names[0])),
        ("b.pdf", pdf(names[1])),
        ("c.txt", "BSN 999990019".into()),
    ]);
    let mut told = String::new();
    for target in [feed.origin.as_str(), "stukken"] {
        for format in ["text", "json", "ndjson", "csv", "xlsx"] {
            let output = user.run(&format!("screen {target} --verbose --format {format}"));
            assert_eq!(output.status.code(), Some(1));
            told += &if format == "xlsx" {
                sheet_xml(&output.stdout, 1)
            } else {
                String::from_utf8(output.stdout).unwrap()
            };
            told += &String::from_utf8(output.stderr).unwrap();
        }
    }
    assert!(
        told.contains("GET a file at") && told.contains("identity-document") && user.cache_holds("contact-details")
    );
    for secret in SECRETS.into_iter().chain(["%PDF"]) {
        assert!(!told.contains(secret) && !user.cache_holds(secret), "{secret}");
    }
}

#[test]
fn the_example_has_every_signal_and_is_otherwise_clean() {
    let mut demo = ori_demo::Demo::new(&ori_demo::Config::new(1_780_000_000_000)).unwrap();
    let mut get = |url: &str| demo.respond(url, 1_780_000_000_000).unwrap().body;
    let (mut found, mut sizes) = (BTreeSet::new(), BTreeSet::new());
    let url = format!("https://{}/ori/v1/snapshot?limit=1000&resourceType=Informatieobject", ori_demo::EXAMPLE_ADDRESS);
    let page: Value = serde_json::from_slice(&get(&url)).unwrap();
    for data in page["records"].as_array().unwrap().iter().map(|record| &record["data"]) {
        let file = get(data["bestandsurl"].as_str().unwrap());
        let (hash, size) = (ori_screen::sha256(&file), file.len());
        let declared = ori_screen::Declared {
            checksum: data["checksum"].as_str().map(String::from),
            size: data["omvang"].as_u64(),
        };
        // Files of one size differ only in their id.
        if sizes.insert((size, declared.checksum == Some(format!("sha256:{hash}")))) {
            let mut screening = ori_screen::screen("stuk.pdf", file, None);
            screening.compare(&declared, &hash, size);
            found.insert(format!("{:?}", screening.gravity()));
        }
    }
    assert_eq!(found.len(), 8, "{found:?}");
    assert!(found.contains("(Clean, None)") && found.contains("(Unread, None)"), "{found:?}");
}
