//! All the copies in one store, as a host offers them to a job.

use std::cell::RefCell;
use std::rc::Rc;

use ori_engine::Clock;
use ori_engine::{
    Command, CopyId, Entered, Fault, FeedCopy, Library, NewCopy, Notes, Shared, SharedCopy, StoreError, Syncer,
    share_retractions,
};
use ori_feed::{Address, discover};

use super::{MemoryStore, Network, Time, run};

pub struct Copies<'a> {
    pub network: &'a Network,
    pub store: MemoryStore,
    pub all: RefCell<Vec<Shared<MemoryStore>>>,
}

impl<'a> Copies<'a> {
    pub fn on(network: &'a Network) -> Self {
        Self { network, store: MemoryStore::default(), all: RefCell::default() }
    }

    pub fn add(&self, address: &str, organisation: Option<&str>) -> Shared<MemoryStore> {
        let address = Address::parse(address).unwrap();
        let service = run(discover(self.network, &address, drop)).unwrap().remove(0);
        let whole =
            NewCopy::of(service, self.network.time.now(), Entered { address: address.url().clone(), by_hand: true });
        run(self.create(NewCopy { organisation: organisation.map(str::to_owned), ..whole })).unwrap()
    }

    /// What a host does for a copy that it follows.
    pub async fn sync_and_share(&self, copy: &Shared<MemoryStore>) -> Result<(), Fault> {
        let outcome = self.update(copy).await;
        share_retractions(self, copy).await?;
        outcome
    }

    pub async fn obey(&self, copy: &Shared<MemoryStore>, command: Command) -> Result<(), StoreError> {
        Syncer::new(self.network, &self.network.time, copy, &drop).obey(command).await
    }
}

impl<'a> Library for Copies<'a> {
    type Store = MemoryStore;
    type Http = &'a Network;
    type Clock = Time;

    fn clock(&self) -> &Time {
        &self.network.time
    }

    fn http(&self, _: &Entered) -> &'a Network {
        self.network
    }

    async fn copies(&self) -> Vec<Shared<MemoryStore>> {
        self.all.borrow().clone()
    }

    async fn unreadable_copies(&self) -> Vec<(CopyId, StoreError)> {
        Vec::new()
    }

    async fn create(&self, new: NewCopy) -> Result<Shared<MemoryStore>, StoreError> {
        let copy =
            Rc::new(SharedCopy::new(FeedCopy::create(self.store.clone(), new, 7, self.network.time.now()).await?));
        self.all.borrow_mut().push(Rc::clone(&copy));
        Ok(copy)
    }

    async fn update(&self, copy: &Shared<MemoryStore>) -> Result<(), Fault> {
        Syncer::new(self.network, &self.network.time, copy, &drop).sync_with_retries(2).await
    }

    async fn note(&self, copy: &Shared<MemoryStore>, notes: Notes) -> Result<(), StoreError> {
        self.obey(copy, Command::Note(notes)).await
    }
}
