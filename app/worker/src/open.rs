//! From what the user entered to a copy: a stored one if there is one, else by discovery.

use std::rc::Rc;

use ori_engine::{Clock, CopyId, Entered, FeedCopy, NewCopy, StoreError};
use ori_feed::{Address, Service, Step, discover};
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

        let (mut found, first_entered) =
            self.find(&address, &entered, |step| tell_page(&ToPage::Step(ticket, step))).await?;
        if found.len() > 1 {
            return Ok(Opened::Choice(found.into_iter().map(candidate).collect()));
        }
        let new = NewCopy { service: found.remove(0), organisation, start: request.start, entered: first_entered };
        self.check_organisation(&new)?;
        let session = self.open_or_create(new).await.map_err(OpenError::Store)?;
        session.http.vouch(&entered);
        session.watch();
        self.tabs.tell(&News::Watched(session.id.clone()));
        Ok(Opened::Copy(session.id.clone()))
    }

    /// The feeds at an address, and how they were first entered.
    pub async fn find(
        &'static self,
        address: &Address,
        entered: &Entered,
        show: impl Fn(Step),
    ) -> Result<(Vec<Service>, Entered), OpenError> {
        match self.known_feed(address).await {
            Some((service, first_entered)) => Ok((vec![service], first_entered)),
            None => {
                Ok((discover(&self.http_for(entered), address, show).await.map_err(OpenError::Feed)?, entered.clone()))
            }
        }
    }

    /// A stored copy opens even if its organisation has left the feed.
    pub fn check_organisation(&self, new: &NewCopy) -> Result<(), OpenError> {
        match new.organisation.clone().filter(|code| !self.has(new) && new.service.organisation(code).is_none()) {
            Some(code) => Err(OpenError::UnknownOrganisation(code)),
            None => Ok(()),
        }
    }

    pub fn has(&self, new: &NewCopy) -> bool {
        self.session(&CopyId::of(&new.service.feed_url, new.organisation.as_deref())).is_some()
    }

    /// Any copy of the feed will do, also one of another organisation.
    pub async fn known_feed(&self, address: &Address) -> Option<(Service, Entered)> {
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

    pub async fn open_or_create(&'static self, new: NewCopy) -> Result<Rc<Session>, StoreError> {
        let _list = Lock::acquire(LIST_LOCK).await?;
        match self.load(&CopyId::of(&new.service.feed_url, new.organisation.as_deref())).await? {
            Some(session) => Ok(session),
            None => Ok(self.adopt(FeedCopy::create(self.store, new, random(), BrowserClock.now()).await?)),
        }
    }
}

fn candidate(service: Service) -> Candidate {
    Candidate {
        service_url: service.url.into(),
        role: service.role,
        organisations: service.organisations.iter().map(|entry| entry.name_or_code().to_owned()).collect(),
    }
}
