//! Tracing resources of one organisation through a chain that has been read.

use super::course::{Course, Ledgers};
use super::files::{Files, Given};
use super::leads::Leads;
use super::places::Search;
use super::walk::Chain;
use super::witness::Witness;
use super::{Ground, Hop, Look, Passage, Trace};
use crate::{Library, Notes, StoreError};

/// What the copies hold of the wanted resources.
pub(super) struct Survey {
    pub courses: Vec<Course>,
    /// For each course, one for each feed.
    leads: Vec<Vec<Option<Leads>>>,
}

pub(super) async fn survey<S: crate::Store, E: From<StoreError>>(
    chain: &Chain<S>,
    choose: impl FnOnce(&Ledgers<S>) -> Result<Vec<Course>, E>,
) -> Result<Survey, E> {
    let mut copies = Vec::new();
    for stop in &chain.stops {
        let mut copy = futures::future::OptionFuture::from(stop.copy.as_ref().map(|copy| copy.lock())).await;
        if let Some(copy) = &mut copy {
            copy.load_ledger().await?;
        }
        copies.push(copy);
    }
    let courses = choose(&Ledgers::new(chain, copies.iter().map(|copy| copy.as_deref()).collect()))?;
    let mut leads: Vec<Vec<Option<Leads>>> = courses.iter().map(|_| Vec::new()).collect();
    for (hop, copy) in copies.iter_mut().enumerate() {
        let mut found = match copy {
            Some(copy) => copy.leads(&courses, hop).await?.into_iter(),
            None => Vec::new().into_iter(),
        };
        leads.iter_mut().for_each(|of_course| of_course.push(found.next()));
    }
    Ok(Survey { courses, leads })
}

pub(super) struct Tracer<'a, L: Library> {
    pub library: &'a L,
    pub chain: &'a Chain<L::Store>,
    pub given: &'a [Given],
    pub full: bool,
}

impl<L: Library> Tracer<'_, L> {
    /// Stores the traces in the copy that the user began at. `on_trace` hears of each one that is done.
    pub async fn run(&self, survey: Survey, mut on_trace: impl FnMut()) -> Result<Vec<Trace>, StoreError> {
        // First, so that a trace that is cut short leaves no retracted content behind.
        let mut notes = self.blank_notes().await;
        for course in &survey.courses {
            let lacking = course.stages.iter().zip(&mut notes).skip(course.retraction.hop + 1);
            for (stage, notes) in
                lacking.filter(|(stage, _)| stage.retraction.is_none() && stage.passage != Passage::Live)
            {
                notes.retracted_upstream.extend(&stage.covered);
            }
        }
        self.leave(notes).await?;

        let (mut witness, mut notes, mut traces) = (Witness::new(self.library), self.blank_notes().await, Vec::new());
        for (course, leads) in survey.courses.iter().zip(&survey.leads) {
            let files = Files::look(&mut witness, self.chain, course, leads, self.given).await;
            for (leads, notes) in leads.iter().zip(&mut notes) {
                let known = leads.iter().flat_map(|leads| &leads.files);
                notes.gone_files.extend(known.filter(|(_, url)| files.is_gone(url)).map(|(row, _)| row));
            }
            let mut hops = Vec::new();
            for index in (0..leads.len()).rev() {
                let file = files.in_hop(course, leads, index);
                hops.insert(0, self.hop(&mut witness, course, leads[index].as_ref(), index, file).await);
            }
            let entry = self.chain.stops.iter().find_map(|stop| stop.organisation(&course.key.organisatiecode));
            traces.push(Trace {
                key: course.key.clone(),
                organisation_name: entry.and_then(|entry| entry.name.clone()),
                at: witness.now(),
                version: env!("CARGO_PKG_VERSION").to_owned(),
                retraction: course.retraction,
                hops,
                requests: witness.take_log(),
            });
            on_trace();
        }
        notes[self.chain.start].traces.clone_from(&traces);
        self.leave(notes).await.map(|()| traces)
    }

    async fn hop(
        &self,
        witness: &mut Witness<'_, L>,
        course: &Course,
        leads: Option<&Leads>,
        index: usize,
        file: Look,
    ) -> Hop {
        let (stop, stage) = (&self.chain.stops[index], &course.stages[index]);
        let (mut only, mut read) = (None, None);
        if let Some(copy) = &stop.copy {
            let copy = copy.lock().await;
            let progress = &copy.summary().progress;
            (only, read) = (copy.organisation().map(str::to_owned), progress.checked_at.zip(progress.position));
        }
        let unread = || Look::unchecked(Ground::FeedUnread);
        let looks = match (&stop.feed, leads, &stop.obstacle) {
            (Some(feed), Some(leads), None) => {
                let search =
                    Search { feed, only: only.as_deref(), stage, leads, op: course.retraction.op, full: self.full };
                let (history, snapshot) = (search.history(witness).await, search.snapshot(witness).await);
                [history, snapshot, search.resource(witness).await, file, leads.references.clone()]
            }
            _ if file.ground == Ground::FileUnknown => std::array::from_fn(|_| unread()),
            _ => [unread(), unread(), unread(), file, unread()],
        };
        let service = stop.feed.as_ref().map(|feed| &feed.service);
        Hop {
            feed_url: stop.feed_url(),
            role: service.and_then(|service| service.role),
            contact: service.and_then(|service| service.contact.clone()),
            route: stop.route.clone(),
            key: stage.key.clone(),
            is_renamed: stop.upstream().is_some_and(|upstream| course.stages[upstream].key != stage.key),
            updated_at: stop.organisation(&stage.key.organisatiecode).and_then(|entry| entry.updated_at),
            read,
            passage: stage.passage.clone(),
            delay: stage.delay,
            events: leads.map(|leads| leads.events.clone()).unwrap_or_default(),
            public: leads.and_then(|leads| leads.public),
            looks,
        }
    }

    async fn blank_notes(&self) -> Vec<Notes> {
        let mut notes = Vec::new();
        for stop in &self.chain.stops {
            let salt = match &stop.copy {
                Some(copy) => copy.lock().await.summary().salt,
                None => 0,
            };
            notes.push(Notes { salt, ..Notes::default() });
        }
        notes
    }

    async fn leave(&self, notes: Vec<Notes>) -> Result<(), StoreError> {
        for (stop, notes) in self.chain.stops.iter().zip(notes).filter(|(_, notes)| !notes.is_empty()) {
            let Some(copy) = &stop.copy else { continue };
            match self.library.note(copy, notes).await {
                // The trace says already that this copy cannot be used.
                Err(_) if matches!(stop.obstacle, Some(crate::Obstacle::Fault(crate::Fault::Store(_)))) => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }
}
