use futures::FutureExt;
use futures::executor::block_on;
use rusqlite::Connection;
use tempfile::TempDir;

use super::*;

const PART: Part = Part::Bodies(0);

fn id() -> CopyId {
    CopyId("a".into())
}

fn write(store: &SqliteStore, value: &[u8]) -> Result<(), StoreError> {
    block_on(store.commit(&id(), Batch { writes: vec![(PART, value.to_vec())], replaces_content: true }))
}

fn read(store: &SqliteStore) -> Result<Option<Vec<u8>>, StoreError> {
    Ok(block_on(store.read(&id(), &[PART]))?.remove(0))
}

/// A folder with a copy that holds "first", and a store that has not touched it yet.
fn filled() -> (TempDir, SqliteStore) {
    let folder = TempDir::new().unwrap();
    write(&SqliteStore::new(folder.path()), b"first").unwrap();
    let store = SqliteStore::new(folder.path());
    (folder, store)
}

fn first() -> Result<Option<Vec<u8>>, StoreError> {
    Ok(Some(b"first".to_vec()))
}

fn files_hold(folder: &TempDir, text: &str) -> bool {
    let mut files = fs::read_dir(folder.path()).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    files.any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

#[test]
fn it_passes_the_suite_of_every_store() {
    let folder = TempDir::new().unwrap();
    block_on(ori_copy::store_suite(&SqliteStore::new(folder.path())));
}

#[test]
fn a_large_commit_that_is_given_up_lands_before_the_next_read_or_writer() {
    let (folder, store) = filled();
    let give_up = |byte: u8| {
        let batch = Batch { writes: vec![(PART, vec![byte; 4 << 20])], replaces_content: true };
        store.commit(&id(), batch).now_or_never();
    };
    give_up(1);
    assert!(read(&store) == Ok(Some(vec![1; 4 << 20])));
    give_up(2);
    store.unlock(&id());
    let next = SqliteStore::new(folder.path());
    next.lock(&id()).unwrap();
    assert!(read(&next) == Ok(Some(vec![2; 4 << 20])));
}

#[test]
fn reading_makes_no_files() {
    let folder = TempDir::new().unwrap();
    let store = SqliteStore::new(&folder.path().join("new"));
    assert_eq!((read(&store), block_on(store.copies())), (Ok(None), Ok(Vec::new())));
    assert!(!folder.path().join("new").exists());
}

#[test]
fn replaced_content_has_left_the_files_when_the_commit_returns() {
    for repeats in [1, 20_000] {
        let (folder, store) = filled();
        let writes = vec![(PART, "private matter".repeat(repeats).into_bytes())];
        block_on(store.commit(&id(), Batch { writes, replaces_content: false })).unwrap();
        assert!(files_hold(&folder, "private matter"));
        write(&store, b"x").unwrap();
        assert!(!files_hold(&folder, "private matter"));
    }
}

#[test]
fn an_erasure_that_another_program_blocks_is_reported_and_made_up_for() {
    let (folder, store) = filled();
    store.writer(&id()).unwrap().database().connection().busy_timeout(Default::default()).unwrap();
    let other = Connection::open(store.path(&id(), "sqlite")).unwrap();
    other.execute_batch("BEGIN; SELECT count(*) FROM parts;").unwrap();
    assert_eq!(write(&store, b"second"), Err(StoreError::Locked));
    assert!(files_hold(&folder, "first"));
    other.execute_batch("COMMIT").unwrap();
    drop(store);
    let next = SqliteStore::new(folder.path());
    next.lock(&id()).unwrap();
    assert!(!files_hold(&folder, "first"));
}

#[test]
fn a_copy_has_one_writer_and_any_number_of_readers() {
    let (folder, writer) = filled();
    writer.lock(&id()).unwrap();
    let other = SqliteStore::new(folder.path());
    assert_eq!(write(&other, b"second"), Err(StoreError::Locked));
    assert_eq!(block_on(other.remove(&id())), Err(StoreError::Locked));
    assert_eq!(read(&other), first());
    assert_eq!(other.lock(&CopyId("b".into())), Ok(()));
    write(&writer, b"third").unwrap();
    assert_eq!(read(&other), Ok(Some(b"third".to_vec())));
    drop(writer);
    assert_eq!(write(&other, b"second"), Ok(()));
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_can_be_read_but_not_written() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, store) = filled();
    fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o555)).unwrap();
    assert_eq!(write(&store, b"second"), Err(StoreError::ReadOnly));
    assert_eq!(block_on(store.remove(&id())), Err(StoreError::ReadOnly));
    assert_eq!(read(&store), first());
    fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn a_full_disk_undoes_the_whole_commit() {
    let (_folder, store) = filled();
    store.writer(&id()).unwrap().database().connection().pragma_update(None, "max_page_count", 8).unwrap();
    let writes = vec![(PART, b"second".to_vec()), (Part::Bodies(1), vec![1; 1 << 20])];
    assert_eq!(block_on(store.commit(&id(), Batch { writes, replaces_content: true })), Err(StoreError::Full));
    assert_eq!(read(&store), first());
    assert_eq!(write(&store, b"small"), Ok(()));
}

#[test]
fn a_newer_or_damaged_copy_is_refused_untouched_and_can_be_removed() {
    let make_newer: fn(&Path) = |path| Connection::open(path).unwrap().pragma_update(None, "user_version", 2).unwrap();
    let overwrite: fn(&Path) = |path| fs::write(path, [7; 40_000]).unwrap();
    let halve: fn(&Path) = |path| File::options().write(true).open(path).unwrap().set_len(20_000).unwrap();
    let damaged = StoreError::Damaged("database".into());
    for (spoil, error) in [(make_newer, StoreError::NewerFormat), (overwrite, damaged.clone()), (halve, damaged)] {
        let (_folder, store) = filled();
        let path = store.path(&id(), "sqlite");
        spoil(&path);
        let before = fs::read(&path).unwrap();
        assert_eq!(read(&store), Err(error.clone()));
        assert_eq!(write(&store, b"second"), Err(error));
        assert!(fs::read(&path).unwrap() == before);
        assert_eq!(block_on(store.copies()), Ok(vec![id()]));
        block_on(store.remove(&id())).unwrap();
        assert_eq!((block_on(store.copies()), store.size(&id())), (Ok(Vec::new()), 0));
    }
}

#[test]
fn an_id_cannot_name_a_file_outside_the_folder() {
    let folder = TempDir::new().unwrap();
    let store = SqliteStore::new(&folder.path().join("cache"));
    let id = CopyId("../a b=c".into());
    block_on(store.commit(&id, Batch { writes: vec![(PART, vec![1])], replaces_content: false })).unwrap();
    assert_eq!(block_on(store.copies()), Ok(vec![id]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
