//! Holding a dossier's files against its manifests, and those against a fingerprint.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;

use crate::archive::{self, Entry};
use crate::layout::{
    AGENT, Checksum, DECLARATION, FORMAT, INFO, MANIFEST, PRODUCT, README, SUMMARY, Stamped, TAG_MANIFEST, checksum,
    listed_in, manifest,
};
use crate::{Change, Difference, Fingerprint, MAX_BYTES, MAX_FILES, NamedFile, Refusal, Summary, Verification};

const ALWAYS_THERE: [&str; 6] = [DECLARATION, INFO, README, MANIFEST, TAG_MANIFEST, SUMMARY];

/// As it was made, or zipped again from the unpacked folder.
pub fn verify_zip(zip: &[u8], expected: Option<Fingerprint>) -> Result<Verification, Refusal> {
    verify(archive::read(zip)?, expected)
}

/// All files in a folder, which may be the dossier's own or one above it.
pub fn verify_files(files: Vec<NamedFile>, expected: Option<Fingerprint>) -> Result<Verification, Refusal> {
    if files.len() > MAX_FILES || files.iter().map(|file| file.bytes.len() as u64).sum::<u64>() > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    verify(files.into_iter().map(|file| Entry { path: file.path, bytes: Some(file.bytes) }).collect(), expected)
}

fn verify(mut entries: Vec<Entry>, expected: Option<Fingerprint>) -> Result<Verification, Refusal> {
    // PowerShell's Compress-Archive writes backslashes.
    entries.iter_mut().for_each(|entry| entry.path = entry.path.replace('\\', "/"));
    let (ignored, entries): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| is_system_file(&entry.path));
    let bag = Bag::within(&root(&entries)?, entries);
    let mut changed = bag.differences();
    let stated = bag.bytes(TAG_MANIFEST).map(|bytes| Fingerprint(checksum(bytes)));
    let fingerprint = stated.filter(|_| changed.is_empty()).unwrap_or_else(|| bag.fingerprint_as_it_is());
    if expected.zip(stated).is_some_and(|(expected, stated)| expected != stated) {
        changed.push(Difference { path: TAG_MANIFEST.to_owned(), change: Change::OtherFingerprint });
    }
    let summary = bag.bytes(SUMMARY).filter(|_| changed.is_empty()).map(summary).transpose()?;
    let ignored = ignored.into_iter().map(|entry| entry.path).collect();
    Ok(Verification { fingerprint, expected, changed, ignored, summary })
}

fn is_system_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with("._")
        || name.ends_with(":Zone.Identifier")
        || [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The folder that the dossier is in. Three files tell, so that one with a changed file is not taken for a stranger's.
fn root(entries: &[Entry]) -> Result<String, Refusal> {
    let root_by = |entry: &Entry, name: &str, mark: &str| {
        let root = entry.path.strip_suffix(name).filter(|root| root.is_empty() || root.ends_with('/'))?;
        String::from_utf8_lossy(entry.bytes.as_ref()?).contains(mark).then(|| root.to_owned())
    };
    let marks = [(INFO, AGENT), (SUMMARY, PRODUCT), (MANIFEST, SUMMARY)];
    let roots = entries.iter().flat_map(|entry| marks.map(|(name, mark)| root_by(entry, name, mark))).flatten();
    let roots = BTreeSet::from_iter(roots);
    let outermost = roots.first().ok_or(Refusal::Foreign)?;
    if roots.iter().all(|root| root.starts_with(outermost)) { Ok(outermost.clone()) } else { Err(Refusal::Several) }
}

fn summary(json: &[u8]) -> Result<Summary, Refusal> {
    let Stamped::<IgnoredAny> { format, .. } = serde_json::from_slice(json).map_err(|_| Refusal::Foreign)?;
    if format > FORMAT {
        return Err(Refusal::Newer);
    }
    serde_json::from_slice(json).map(|Stamped { summary, .. }| summary).map_err(|_| Refusal::Foreign)
}

/// Every entry under each path.
struct Bag(BTreeMap<String, Vec<Option<Vec<u8>>>>);

impl Bag {
    fn within(root: &str, entries: Vec<Entry>) -> Self {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for Entry { path, bytes } in entries {
            let outside = || "../".repeat(root.matches('/').count()) + &path;
            files.entry(path.strip_prefix(root).map_or_else(outside, str::to_owned)).or_default().push(bytes);
        }
        Self(files)
    }

    fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path)?.last()?.as_deref()
    }

    fn differences(&self) -> Vec<Difference> {
        let [tags, payload] = [TAG_MANIFEST, MANIFEST].map(|path| self.bytes(path).map(listed_in));
        let listing = |path: &str| if path.starts_with("data/") { &payload } else { &tags };
        let change_of = |path: &str| match self.0.get(path).map(Vec::as_slice) {
            None => Some(Change::Missing),
            Some([None]) => Some(Change::Unreadable),
            // No file has its checksum, but only one text is right for the checksums in it.
            Some([Some(bytes)]) if path == TAG_MANIFEST => {
                (!is_tag_manifest(bytes, tags.as_ref()?)).then_some(Change::Changed)
            }
            // A manifest that is gone is one difference, and not one for each file that it had.
            Some([Some(bytes)]) => match listing(path).as_ref()?.get(path) {
                Some(listed) => (*listed != checksum(bytes)).then_some(Change::Changed),
                None => Some(Change::Added),
            },
            Some(_) => Some(Change::Duplicate),
        };
        let listed = tags.iter().chain(&payload).flat_map(BTreeMap::keys);
        let paths = BTreeSet::from_iter(self.0.keys().chain(listed).map(String::as_str).chain(ALWAYS_THERE));
        paths
            .into_iter()
            .filter_map(|path| Some(Difference { path: path.to_owned(), change: change_of(path)? }))
            .collect()
    }

    /// It is never that of an intact dossier, since no tag manifest begins like this list.
    fn fingerprint_as_it_is(&self) -> Fingerprint {
        let entries = self.0.iter().flat_map(|(path, all)| all.iter().map(move |bytes| (path.as_str(), bytes)));
        let list = manifest(entries.map(|(path, bytes)| (path, checksum(bytes.as_deref().unwrap_or_default()))));
        Fingerprint(checksum(format!("changed\n{list}").as_bytes()))
    }
}

fn is_tag_manifest(bytes: &[u8], listed: &BTreeMap<String, Checksum>) -> bool {
    let tag_files = listed.iter().filter(|(path, _)| !path.starts_with("data/") && *path != TAG_MANIFEST);
    manifest(tag_files.map(|(path, checksum)| (path.as_str(), *checksum))).as_bytes() == bytes
}
