//! From contents to a bag.

use crate::layout::{
    AGENT, DECLARATION, FORMAT, INFO, MANIFEST, PRODUCT, README, SUMMARY, Stamped, TAG_MANIFEST, checksum, manifest,
};
use crate::{Contents, Fingerprint, MAX_BYTES, NamedFile, Packed, Refusal, archive};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The same contents give the same bytes. It refuses only what would be too large to verify.
pub fn pack(Contents { summary, day, readme, files }: Contents) -> Result<Packed, Refusal> {
    let text = |path: &str, text: String| NamedFile { path: path.to_owned(), bytes: text.into_bytes() };
    let manifest_of = |files: &[NamedFile]| manifest(files.iter().map(|file| (&*file.path, checksum(&file.bytes))));
    let size_of = |files: &[NamedFile]| files.iter().map(|file| file.bytes.len() as u64).sum::<u64>();

    let stamped = Stamped { product: PRODUCT.to_owned(), format: FORMAT, summary };
    let summary = serde_json::to_string_pretty(&stamped).expect("it holds only text") + "\n";
    let in_data = |file: NamedFile| NamedFile { path: format!("data/{}", file.path), ..file };
    let payload = Vec::from_iter(files.into_iter().map(in_data).chain([text(SUMMARY, summary)]));

    let oxum = format!("{}.{}", size_of(&payload), payload.len());
    let mut all = vec![
        text(DECLARATION, "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n".to_owned()),
        text(INFO, format!("{AGENT} {VERSION}\nBagging-Date: {day}\nPayload-Oxum: {oxum}\n")),
        text(README, readme),
        text(MANIFEST, manifest_of(&payload)),
    ];
    let tag_manifest = text(TAG_MANIFEST, manifest_of(&all));
    let fingerprint = Fingerprint(checksum(&tag_manifest.bytes));
    all.extend([tag_manifest].into_iter().chain(payload));
    if size_of(&all) > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    Ok(Packed { zip: archive::write(&all, &day).expect("memory can be written to"), fingerprint })
}
