//! From what the user entered to a copy that is being read.

use std::rc::Rc;

use ori_engine::{Clock, FeedCopy, NewCopy, StoreError, Wanted, find_feeds};
use ori_feed::Step;
use ori_messages::{Candidate, Open, OpenError, Opened};

use crate::browser::{BrowserClock, random};
use crate::inspector::{Inspector, LIST_LOCK};
use crate::lock::Lock;
use crate::session::Session;
use crate::tabs::News;

impl Inspector {
    pub async fn open(&'static self, request: Open, show: impl Fn(Step)) -> Result<Opened, OpenError> {
        let wanted = Wanted::parse(&request.address, request.by_hand, request.organisation.as_deref());
        let wanted = wanted.map_err(OpenError::Find)?;
        let mut found = find_feeds(&self, &wanted, show).await.map_err(OpenError::Find)?;
        if found.len() > 1 {
            return Ok(Opened::Choice(found.into_iter().map(candidate).collect()));
        }
        let new = NewCopy { start: request.start, ..found.remove(0) };
        let session = self.open_or_create(new).await.map_err(OpenError::Store)?;
        session.vouch(wanted.entered()).await;
        session.keep().await;
        session.watch();
        self.tabs.tell(&News::Watched(session.id.clone()));
        Ok(Opened::Copy(session.id.clone()))
    }

    pub async fn open_or_create(&'static self, new: NewCopy) -> Result<Rc<Session>, StoreError> {
        let _list = Lock::acquire(LIST_LOCK).await?;
        if self.session(&new.id()).is_none() {
            FeedCopy::mend_service(&self.store, &new).await?;
        }
        match self.load(&new.id()).await? {
            Some(session) => Ok(session),
            None => Ok(self.adopt(FeedCopy::create(self.store, new, random(), BrowserClock.now()).await?)),
        }
    }
}

fn candidate(NewCopy { service, .. }: NewCopy) -> Candidate {
    Candidate {
        service_url: service.url.into(),
        role: service.role,
        organisations: service.organisations.iter().map(|entry| entry.name_or_code().to_owned()).collect(),
    }
}
