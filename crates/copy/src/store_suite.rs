//! The cases that every [`Store`] must pass, on any host.

use crate::{Batch, CopyId, Part, Store};

static PARTS: [Part; 8] = [
    Part::Summary,
    Part::Service,
    Part::Ledger(1),
    Part::Catalogue(1),
    Part::Bodies(1),
    Part::Ledger(10),
    Part::Bodies(0),
    Part::Bodies(u32::MAX),
];

/// Runs every case on an empty store, and leaves it empty.
///
/// Whether old bytes leave the store's files, and whether a failed commit is undone, cannot be seen through the trait.
/// Each back end tests those itself.
///
/// # Panics
///
/// With the name of the first case that fails.
pub async fn store_suite(store: &impl Store) {
    let case = |name| Case { store, name };
    // Alike up to their last digit, as a back end that selects by a range of keys must tell them apart.
    let [one, two] = [1, 2].map(|number| CopyId(format!("{number:032x}")));
    case("an unknown copy has nothing").unknown_copy(&one).await;
    case("parts come back as written, in the order asked").round_trip(&one).await;
    case("a commit replaces only the parts that it names").replacement(&one).await;
    case("values may be empty, binary or large").awkward_values(&one).await;
    case("a commit may hold many segments").many_segments(&one).await;
    case("copies do not touch each other").separate_copies(&one, &two).await;
    case("a removed copy starts again from nothing").removal(&one).await;
}

struct Case<'a, S> {
    store: &'a S,
    name: &'static str,
}

impl<S: Store> Case<'_, S> {
    async fn unknown_copy(&self, copy: &CopyId) {
        self.expect_absent(copy, &PARTS).await;
        self.expect_copies(&[]).await;
        self.finish(copy).await;
    }

    async fn round_trip(&self, copy: &CopyId) {
        self.write(copy, labelled(&PARTS, "first"), false).await;
        let mut asked = labelled(&PARTS, "first");
        asked.reverse();
        self.expect_held(copy, &asked).await;
        let with_hole = [Part::Bodies(1), Part::Bodies(2), Part::Summary];
        self.expect(copy, &with_hole, &[Some(b"first bodies/1"), None, Some(b"first summary")]).await;
        self.expect(copy, &[], &[]).await;
        self.expect_copies(&[copy]).await;
        self.finish(copy).await;
    }

    async fn replacement(&self, copy: &CopyId) {
        let (replaced, kept) = PARTS.split_at(5);
        self.write(copy, labelled(&PARTS, "a rather long first value"), false).await;
        for (label, replaces_content) in [("short", true), ("and a longer one again", false)] {
            self.write(copy, labelled(replaced, label), replaces_content).await;
            self.expect_held(copy, &labelled(replaced, label)).await;
            self.expect_held(copy, &labelled(kept, "a rather long first value")).await;
        }
        self.finish(copy).await;
    }

    async fn awkward_values(&self, copy: &CopyId) {
        let mut random = fastrand::Rng::with_seed(1);
        let large = std::iter::repeat_with(|| random.u8(..)).take(3 << 20).collect();
        for value in [Vec::new(), (0..=u8::MAX).collect(), large] {
            let writes = [Part::Summary, Part::Ledger(0), Part::Bodies(0)].map(|part| (part, value.clone()));
            self.write(copy, writes.to_vec(), true).await;
            self.expect_held(copy, &writes).await;
        }
        self.finish(copy).await;
    }

    async fn many_segments(&self, copy: &CopyId) {
        let segments = (0..70).flat_map(|index| [Part::Ledger(index), Part::Catalogue(index), Part::Bodies(index)]);
        let parts: Vec<Part> = segments.chain([Part::Summary]).collect();
        self.write(copy, labelled(&parts, "many"), false).await;
        self.expect_held(copy, &labelled(&parts, "many")).await;
        self.expect_copies(&[copy]).await;
        self.finish(copy).await;
    }

    async fn separate_copies(&self, one: &CopyId, two: &CopyId) {
        for (removed, kept) in [(one, two), (two, one)] {
            self.write(removed, labelled(&PARTS, "removed"), false).await;
            self.write(kept, labelled(&PARTS, "kept"), false).await;
            self.expect_held(removed, &labelled(&PARTS, "removed")).await;
            self.expect_copies(&[one, two]).await;
            self.remove(removed).await;
            self.expect_held(kept, &labelled(&PARTS, "kept")).await;
            self.finish(kept).await;
        }
    }

    async fn removal(&self, copy: &CopyId) {
        self.write(copy, labelled(&PARTS, "old"), false).await;
        self.remove(copy).await;
        self.expect_absent(copy, &PARTS).await;
        let (head, segments) = PARTS.split_at(2);
        self.write(copy, labelled(head, "new"), false).await;
        self.expect_held(copy, &labelled(head, "new")).await;
        self.expect_absent(copy, segments).await;
        self.finish(copy).await;
    }

    async fn write(&self, copy: &CopyId, writes: Vec<(Part, Vec<u8>)>, replaces_content: bool) {
        let outcome = self.store.commit(copy, Batch { writes, replaces_content }).await;
        assert_eq!(outcome, Ok(()), "{}: commit", self.name);
    }

    async fn remove(&self, copy: &CopyId) {
        assert_eq!(self.store.remove(copy).await, Ok(()), "{}: remove", self.name);
    }

    async fn finish(&self, copy: &CopyId) {
        self.remove(copy).await;
        self.expect_copies(&[]).await;
    }

    async fn expect_copies(&self, sorted: &[&CopyId]) {
        let mut copies = self.store.copies().await.unwrap_or_else(|error| panic!("{}: copies: {error:?}", self.name));
        copies.sort();
        assert_eq!(copies.iter().collect::<Vec<_>>(), sorted, "{}: copies", self.name);
    }

    async fn expect_held(&self, copy: &CopyId, held: &[(Part, Vec<u8>)]) {
        let (parts, values): (Vec<_>, Vec<_>) =
            held.iter().map(|(part, value)| (part.clone(), Some(&value[..]))).unzip();
        self.expect(copy, &parts, &values).await;
    }

    async fn expect_absent(&self, copy: &CopyId, parts: &[Part]) {
        self.expect(copy, parts, &vec![None; parts.len()]).await;
    }

    async fn expect(&self, copy: &CopyId, parts: &[Part], expected: &[Option<&[u8]>]) {
        let values =
            self.store.read(copy, parts).await.unwrap_or_else(|error| panic!("{}: read: {error:?}", self.name));
        assert_eq!(values.len(), parts.len(), "{}: one value for each part", self.name);
        for ((part, value), expected) in parts.iter().zip(&values).zip(expected) {
            let (got, wanted) = (value.as_ref().map(Vec::len), expected.map(<[u8]>::len));
            assert!(value.as_deref() == *expected, "{}: {part:?} differs ({got:?} bytes for {wanted:?})", self.name);
        }
    }
}

fn labelled(parts: &[Part], label: &str) -> Vec<(Part, Vec<u8>)> {
    parts.iter().map(|part| (part.clone(), format!("{label} {}", part.name()).into_bytes())).collect()
}
