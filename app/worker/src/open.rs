//! From what the user entered to a copy: a stored one if there is one, else by discovery.

use std::rc::Rc;

use ori_engine::{Clock, CopyId, Entered, FeedCopy, NewCopy, StoreError};
use ori_feed::{Address, Service, discover};
use ori_messages::{Candidate, OpenError, OpenRequest, Opened, Ticket, ToPage};

use crate::browser::{BrowserClock, random, tell_page};
use crate::inspector::{Inspector, LIST_LOCK};
use crate::lock::Lock;
use crate::session::Session;
use crate::tabs::News;

impl Inspector {
    pub async fn open(&'static self, ticket: Ticket, request: OpenRequest) -> Result<Opened, OpenError> {
        let address = Address::parse(&request.address).map_err(OpenError::Address)?;
        let organisation = request.organisation.map(|code| code.trim().to_ascii_lowercase());
        let entered = Entered { address: address.url().clone(), by_hand: request.by_hand };

        let (service, first_entered) = match self.known_feed(&address).await {
            Some(known) => known,
            None => {
                let show = |step| tell_page(&ToPage::Step(ticket, step));
                let mut found = discover(&self.route(&entered), &address, show).await.map_err(OpenError::Feed)?;
                if found.len() > 1 {
                    return Ok(Opened::Choice(found.into_iter().map(candidate).collect()));
                }
                (found.remove(0), entered.clone())
            }
        };
        let session = self
            .open_or_create(NewCopy { service, organisation, start: request.start, entered: first_entered })
            .await?;
        session.route.vouch(&entered);
        session.watch();
        self.tabs.tell(&News::Watched(session.id.clone()));
        Ok(Opened::Copy(session.id.clone()))
    }

    /// Any copy of the feed will do, also one of another organisation.
    async fn known_feed(&self, address: &Address) -> Option<(Service, Entered)> {
        let mut known = None;
        for session in self.sessions() {
            let copy = session.copy.lock().await;
            // The copy of all organisations is the one most likely to have the latest service document.
            if copy.answers_to(address) && (known.is_none() || copy.organisation().is_none()) {
                known = Some((copy.service().clone(), copy.entered().clone()));
            }
        }
        known
    }

    async fn open_or_create(&'static self, new: NewCopy) -> Result<Rc<Session>, OpenError> {
        let stored = async {
            let list = Lock::acquire(LIST_LOCK).await?;
            let id = CopyId::of(&new.service.feed_url, new.organisation.as_deref());
            Ok::<_, StoreError>((list, self.load(&id).await?))
        };
        let (_list, stored) = stored.await.map_err(OpenError::Store)?;
        if let Some(session) = stored {
            return Ok(session);
        }
        if let Some(code) = new.organisation.clone().filter(|code| new.service.organisation(code).is_none()) {
            return Err(OpenError::UnknownOrganisation(code));
        }
        let copy = FeedCopy::create(self.store, new, random(), BrowserClock.now()).await.map_err(OpenError::Store)?;
        Ok(self.adopt(copy))
    }
}

fn candidate(service: Service) -> Candidate {
    Candidate {
        service_url: service.url.into(),
        role: service.role,
        organisations: service.organisations.into_iter().map(|entry| entry.name.unwrap_or(entry.code)).collect(),
    }
}
