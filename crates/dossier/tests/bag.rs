//! Whatever happens to a dossier's bytes, it is never called intact with other files in it.

use std::io::{Cursor, Read, Write};

use ori_dossier::{
    Change, Contents, Fingerprint, Grade, MAX_BYTES, MAX_FILES, NamedFile, Packed, Refusal, Summary, Verification,
    pack, verify_files, verify_zip,
};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

fn file(path: &str, text: &str) -> NamedFile {
    NamedFile { path: path.into(), bytes: text.into() }
}

fn packed(verdict: &str) -> Packed {
    let summary = Summary {
        language: "nl".into(),
        title: "Spoor".into(),
        scope: Vec::new(),
        verdict: verdict.into(),
        grade: Grade::Fault,
        not_covered: Vec::new(),
        retractions: Vec::new(),
    };
    let files = vec![file("report.html", "<p>Één</p>"), file("table.csv", "a;b\r\n")];
    pack(Contents { summary, day: "2026-03-29".into(), readme: "Lees mij".into(), files }).unwrap()
}

fn unzipped(zip: &[u8]) -> Vec<NamedFile> {
    let mut archive = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let read = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        NamedFile { path: entry.name().unwrap().into(), bytes }
    };
    (0..8).map(read).collect()
}

fn zipped(files: &[NamedFile]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, SimpleFileOptions::default()).unwrap();
        zip.write_all(&file.bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn moved(files: &[NamedFile], folder: &str) -> Vec<NamedFile> {
    files.iter().map(|file| NamedFile { path: format!("{folder}{}", file.path), ..file.clone() }).collect()
}

fn changes(verification: &Verification) -> Vec<(&str, Change)> {
    verification.changed.iter().map(|difference| (difference.path.as_str(), difference.change)).collect()
}

fn replaced(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for at in Vec::from_iter((0..bytes.len()).filter(|at| bytes[*at..].starts_with(from))) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

#[test]
fn the_fingerprint_is_the_checksum_of_the_tag_manifest() {
    let Packed { zip, fingerprint } = packed("Staat er nog");
    let tag_manifest = unzipped(&zip).into_iter().find(|file| file.path == "tagmanifest-sha256.txt").unwrap();
    assert_eq!(fingerprint.to_string(), hex::encode(Sha256::digest(tag_manifest.bytes)));
    let verification = verify_zip(&zip, Some(fingerprint)).unwrap();
    assert_eq!((verification.is_intact(), verification.fingerprint), (true, fingerprint));
    assert_eq!(verification.summary.unwrap().verdict, "Staat er nog");
    assert_eq!(packed("Staat er nog").zip, zip);
}

#[test]
fn every_changed_added_or_removed_byte_of_every_file_is_seen_without_a_fingerprint() {
    let Packed { zip, fingerprint } = packed("Weg");
    let files = unzipped(&zip);
    let edits: [fn(&mut Vec<u8>, usize); 4] = [
        |bytes, at| bytes[at] ^= 1,
        |bytes, at| bytes[at] ^= 0x20,
        |bytes, at| bytes.insert(at + 1, b'\n'),
        |bytes, at| drop(bytes.drain(at..=at)),
    ];
    for (index, original) in files.iter().enumerate() {
        for (at, edit) in (0..original.bytes.len()).flat_map(|at| edits.map(|edit| (at, edit))) {
            let mut files = files.clone();
            edit(&mut files[index].bytes, at);
            let verification = verify_files(files, None).unwrap();
            assert!(!verification.is_intact() && verification.summary.is_none(), "{} at {at}", original.path);
            assert_ne!(verification.fingerprint, fingerprint);
        }
    }
}

#[test]
fn no_changed_byte_of_the_zip_passes_with_other_files() {
    let Packed { zip, fingerprint } = packed("Weg");
    let (files, mut seen) = (unzipped(&zip), 0);
    for at in 0..zip.len() {
        let mut zip = zip.clone();
        zip[at] ^= 0x10;
        match verify_zip(&zip, Some(fingerprint)) {
            Ok(verification) if verification.is_intact() => assert_eq!(unzipped(&zip), files, "{at}"),
            _ => seen += 1,
        }
    }
    assert!(seen > zip.len() * 3 / 4, "{seen} of {}", zip.len());
}

#[test]
fn each_missing_file_is_named() {
    let files = unzipped(&packed("Weg").zip);
    for index in 0..files.len() {
        let mut files = files.clone();
        let gone = files.remove(index);
        assert_eq!(changes(&verify_files(files, None).unwrap()), [(gone.path.as_str(), Change::Missing)]);
    }
}

#[test]
fn an_added_file_is_named_wherever_it_stands() {
    let files = moved(&unzipped(&packed("Weg").zip), "bewijs/");
    for (added, shown) in [
        ("bewijs/data/Report.html", "data/Report.html"),
        ("bewijs/fetch.txt", "fetch.txt"),
        ("data/report.html", "../data/report.html"),
        ("__MACOSX/report.html", "../__MACOSX/report.html"),
    ] {
        let zip = zipped(&[&files[..], &[file(added, "Alles is weg")]].concat());
        assert_eq!(changes(&verify_zip(&zip, None).unwrap()), [(shown, Change::Added)]);
    }
}

#[test]
fn a_name_that_stands_twice_is_a_difference_whichever_comes_first() {
    let files = unzipped(&packed("Weg").zip);
    for name in ["data/report.htmX", "data\\report.html"] {
        let other = [file(name, "Alles is weg")];
        for order in [[&files[..], &other], [&other, &files[..]]] {
            let zip = replaced(&zipped(&order.concat()), b"report.htmX", b"report.html");
            assert_eq!(changes(&verify_zip(&zip, None).unwrap()), [("data/report.html", Change::Duplicate)]);
        }
    }
}

#[test]
fn only_the_fingerprint_tells_a_dossier_that_was_made_anew() {
    let (original, remade) = (packed("Staat er nog"), packed("Weg"));
    assert!(verify_zip(&remade.zip, None).unwrap().is_intact());
    let verification = verify_zip(&remade.zip, Some(original.fingerprint)).unwrap();
    assert_eq!(changes(&verification), [("tagmanifest-sha256.txt", Change::OtherFingerprint)]);
    assert_eq!((verification.fingerprint, verification.summary), (remade.fingerprint, None));
}

#[test]
fn zipped_again_by_windows_or_macos_it_is_the_same_dossier() {
    let Packed { zip, fingerprint } = packed("Weg");
    let files = moved(&unzipped(&zip), "Dossier (1)/");
    let of_macos = ["Dossier (1)/", "Dossier (1)/.DS_Store", "__MACOSX/Dossier (1)/data/._report.html"];
    let macos = [&files[..], &of_macos.map(|path| file(path, ""))].concat();
    let mut windows = [&files[..], &[file("Dossier (1)/data/", ""), file("Dossier (1)/desktop.ini", "x")]].concat();
    windows.iter_mut().for_each(|file| file.path = file.path.replace('/', "\\"));
    for (files, ignored) in [(macos, 2), (windows, 1), (moved(&unzipped(&zip), "./"), 0)] {
        let verification = verify_zip(&zipped(&files), Some(fingerprint)).unwrap();
        assert_eq!((changes(&verification), verification.ignored.len()), (vec![], ignored));
        assert_eq!(verification.fingerprint, fingerprint);
    }
}

#[test]
fn what_is_no_dossier_is_refused_by_its_cause() {
    let zip = packed("Weg").zip;
    let files = unzipped(&zip);
    let other_bag = [file("bagit.txt", "BagIt-Version: 1.0\n"), file("manifest-sha256.txt", ""), file("data/a", "")];
    let many = Vec::from_iter((0..=MAX_FILES).map(|number| file(&number.to_string(), "")));
    let stated_size = |size: u64| (size as u32).to_le_bytes();
    let large = zipped(&[file("a", &"0".repeat(77_777))]);
    for (bytes, refusal) in [
        (Vec::new(), Refusal::Foreign),
        (b"<html>".to_vec(), Refusal::Foreign),
        (zipped(&other_bag), Refusal::Foreign),
        (zip[..zip.len() - 30].to_vec(), Refusal::Damaged),
        (zipped(&[moved(&files, "a/"), moved(&files, "b/")].concat()), Refusal::Several),
        (zipped(&many), Refusal::TooLarge),
        (replaced(&large, &stated_size(77_777), &stated_size(MAX_BYTES + 1)), Refusal::TooLarge),
    ] {
        assert_eq!(verify_zip(&bytes, None), Err(refusal));
    }
}

#[test]
fn a_later_format_is_refused_as_newer() {
    let mut files = unzipped(&packed("Weg").zip);
    let mut edit = (br#""format": 1"#.to_vec(), br#""format": 2"#.to_vec());
    for path in ["data/dossier.json", "manifest-sha256.txt", "tagmanifest-sha256.txt"] {
        let bytes = &mut files.iter_mut().find(|file| file.path == path).unwrap().bytes;
        let before = hex::encode(Sha256::digest(&bytes));
        *bytes = replaced(bytes, &edit.0, &edit.1);
        edit = (before.into(), hex::encode(Sha256::digest(&bytes)).into());
    }
    assert_eq!(verify_files(files, None), Err(Refusal::Newer));
}

#[test]
fn a_fingerprint_is_read_as_people_pass_it_on() {
    let fingerprint = packed("Weg").fingerprint;
    let text = fingerprint.to_string();
    for typed in [format!(" {}.\r\n", text.to_uppercase()), format!("SHA-256: {}\n{}", &text[..32], &text[32..])] {
        assert_eq!(Fingerprint::parse(&typed), Some(fingerprint));
    }
    for typed in ["", &text[..63], &format!("{text}0"), &text.replacen(|_| true, "g", 1)] {
        assert_eq!(Fingerprint::parse(typed), None);
    }
}
