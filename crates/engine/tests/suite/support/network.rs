//! HTTP to a scripted publisher, with a hook in between.

use std::cell::RefCell;

use ori_demo::Scripted;
use ori_engine::Clock;
use ori_feed::{Failure, Http, Millis, Response};
use serde_json::Value;
use url::Url;

use super::{A, B, ORIGIN, Time, pause};

type Outcome = Result<Response, Failure>;
type Hook = Box<dyn FnMut(&Url, &mut Scripted) -> Option<Outcome>>;

pub struct Network {
    pub time: Time,
    pub publisher: RefCell<Scripted>,
    pub requests: RefCell<Vec<(Millis, Url)>>,
    hook: RefCell<Hook>,
}

impl Network {
    pub fn new(time: Time) -> Self {
        let publisher = RefCell::new(Scripted::new(ORIGIN, &[A, B]));
        Self { time, publisher, requests: RefCell::default(), hook: RefCell::new(Box::new(|_, _| None)) }
    }

    /// `hook` runs before each request, and may answer in the publisher's place.
    pub fn intercept(&self, hook: impl FnMut(&Url, &mut Scripted) -> Option<Outcome> + 'static) {
        *self.hook.borrow_mut() = Box::new(hook);
    }

    /// Changes the publisher's JSON at every address whose path ends so.
    pub fn rewrite(&self, path_end: &'static str, mut change: impl FnMut(&mut Value) + 'static) {
        let time = self.time.clone();
        self.intercept(move |url, publisher| {
            let response = url.path().ends_with(path_end).then(|| publisher.respond(url.as_str(), time.now()))??;
            let mut body = serde_json::from_slice(&response.body).unwrap();
            change(&mut body);
            Some(answer(url, response.status, &[], &body.to_string()))
        });
    }

    pub fn restore(&self) {
        self.intercept(|_, _| None);
    }

    /// When each request for a path that ends so was made.
    pub fn times_of(&self, path_end: &str) -> Vec<Millis> {
        self.requests.borrow().iter().filter(|(_, url)| url.path().ends_with(path_end)).map(|(at, _)| *at).collect()
    }
}

impl Http for Network {
    async fn get(&self, url: &Url) -> Outcome {
        self.requests.borrow_mut().push((self.time.now(), url.clone()));
        pause().await;
        let intercepted = self.hook.borrow_mut()(url, &mut self.publisher.borrow_mut());
        let outcome = intercepted.unwrap_or_else(|| {
            let response = self.publisher.borrow_mut().respond(url.as_str(), self.time.now()).ok_or(Failure::Dns)?;
            Ok(Response::new(url.clone(), response.status, response.headers, &response.body))
        });
        pause().await;
        outcome
    }
}

pub fn answer(url: &Url, status: u16, headers: &[(&str, &str)], body: &str) -> Outcome {
    let headers = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Ok(Response::new(url.clone(), status, headers, body.as_bytes()))
}
