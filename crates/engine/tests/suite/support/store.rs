//! A store in memory that fails on request.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use lz4_flex::frame::FrameDecoder;
use ori_engine::{Batch, CopyId, Part, Store, StoreError};

use super::pause;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mishap {
    ReadFails,
    CommitFails,
    /// The writes are kept, and the commit says that they are not.
    FailsAfterLanding,
}

#[derive(Clone, Default)]
pub struct MemoryStore(Rc<Disk>);

#[derive(Default)]
pub struct Disk {
    pub parts: RefCell<BTreeMap<(CopyId, Part), Vec<u8>>>,
    /// Strikes once, after this many calls of its kind have gone well.
    pub mishap: Cell<Option<(Mishap, u32)>>,
    /// A commit of more parts finds the disk full.
    pub room: Cell<Option<usize>>,
    pub reads: RefCell<Vec<Part>>,
    pub writes: RefCell<Vec<Part>>,
    /// Content that was replaced without a word of warning, which a real store may leave in its files.
    residue: RefCell<Vec<Vec<u8>>>,
}

impl std::ops::Deref for MemoryStore {
    type Target = Disk;

    fn deref(&self) -> &Disk {
        &self.0
    }
}

impl Disk {
    /// All that could be read from the files, decompressed.
    pub fn text(&self) -> String {
        let (parts, residue) = (self.parts.borrow(), self.residue.borrow());
        let read = |((_, part), bytes): (&(CopyId, Part), &Vec<u8>)| match part {
            Part::Summary => String::from_utf8_lossy(bytes).into_owned(),
            _ => decompressed(bytes),
        };
        parts.iter().map(read).chain(residue.iter().map(|bytes| decompressed(bytes))).collect()
    }

    /// The same for one copy, of what is stored now.
    pub fn text_of(&self, copy: &CopyId) -> String {
        let parts = self.parts.borrow();
        parts
            .iter()
            .filter(|((id, part), _)| id == copy && part.is_content())
            .map(|(_, bytes)| decompressed(bytes))
            .collect()
    }

    pub fn segments(&self) -> usize {
        self.parts.borrow().keys().filter(|(_, part)| matches!(part, Part::Ledger(_))).count()
    }

    pub fn tamper(&self, part: &Part, change: impl FnOnce(&mut Vec<u8>)) {
        change(self.parts.borrow_mut().iter_mut().find(|((_, held), _)| held == part).unwrap().1);
    }

    fn strike(&self, kind: Mishap) -> Result<(), StoreError> {
        match self.mishap.get() {
            Some((mishap, spared)) if mishap == kind => {
                self.mishap.set(spared.checked_sub(1).map(|spared| (mishap, spared)));
                if spared == 0 { Err(StoreError::Unavailable(format!("{kind:?}"))) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }
}

impl Store for MemoryStore {
    async fn copies(&self) -> Result<Vec<CopyId>, StoreError> {
        let parts = self.parts.borrow();
        Ok(parts.keys().filter(|(_, part)| *part == Part::Summary).map(|(copy, _)| copy.clone()).collect())
    }

    async fn read(&self, copy: &CopyId, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        pause().await;
        self.strike(Mishap::ReadFails)?;
        self.reads.borrow_mut().extend_from_slice(parts);
        Ok(parts.iter().map(|part| self.parts.borrow().get(&(copy.clone(), part.clone())).cloned()).collect())
    }

    async fn commit(&self, copy: &CopyId, batch: Batch) -> Result<(), StoreError> {
        pause().await;
        self.strike(Mishap::CommitFails)?;
        if self.room.get().is_some_and(|room| batch.writes.len() > room) {
            return Err(StoreError::Full);
        }
        for (part, bytes) in batch.writes {
            self.writes.borrow_mut().push(part.clone());
            let old = self.parts.borrow_mut().insert((copy.clone(), part.clone()), bytes);
            self.residue.borrow_mut().extend(old.filter(|_| part.is_content() && !batch.replaces_content));
        }
        pause().await;
        self.strike(Mishap::FailsAfterLanding)
    }

    async fn remove(&self, copy: &CopyId) -> Result<(), StoreError> {
        self.parts.borrow_mut().retain(|(held, _), _| held != copy);
        Ok(())
    }
}

/// What all the LZ4 frames in these bytes hold.
pub fn decompressed(bytes: &[u8]) -> String {
    let mut plain = Vec::new();
    for start in (0..bytes.len()).filter(|at| bytes[*at..].starts_with(&[0x04, 0x22, 0x4d, 0x18])) {
        FrameDecoder::new(&bytes[start..]).read_to_end(&mut plain).unwrap();
    }
    String::from_utf8_lossy(&plain).into_owned()
}
