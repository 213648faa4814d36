//! HTTP to a scripted publisher, with a hook in between.

use std::cell::RefCell;
use std::rc::Rc;

use ori_demo::Scripted;
use ori_feed::{Failure, Http, Millis, RequestKind, Response};
use serde_json::Value;
use url::Url;

use super::{A, B, ORIGIN, Time, pause};

type Outcome = Result<Response, Failure>;
type Hook = Box<dyn FnMut(&Url, &mut Scripted) -> Option<Outcome>>;

pub struct Network {
    pub time: Time,
    pub publisher: RefCell<Scripted>,
    pub requests: RefCell<Vec<(Millis, Url)>>,
    pub request_kinds: Rc<RefCell<Vec<(Url, RequestKind)>>>,
    hook: RefCell<Hook>,
}

impl Network {
    pub fn new(time: Time) -> Self {
        let publisher = RefCell::new(Scripted::new(ORIGIN, &[A, B]));
        Self {
            time,
            publisher,
            requests: RefCell::default(),
            request_kinds: Rc::default(),
            hook: RefCell::new(Box::new(|_, _| None)),
        }
    }

    /// `hook` runs before each request, and may answer in the publisher's place.
    pub fn intercept(&self, hook: impl FnMut(&Url, &mut Scripted) -> Option<Outcome> + 'static) {
        *self.hook.borrow_mut() = Box::new(hook);
    }

    /// Changes the publisher's JSON at every address whose path ends so.
    pub fn rewrite(&self, path_end: &'static str, mut change: impl FnMut(&mut Value) + 'static) {
        self.tamper(move |url, response| {
            if url.path().ends_with(path_end) && response.is_success() {
                let mut body = serde_json::from_str(&response.text).unwrap();
                change(&mut body);
                response.text = body.to_string();
            }
        });
    }

    pub fn tamper(&self, mut change: impl FnMut(&Url, &mut Response) + 'static) {
        let time = self.time.clone();
        self.intercept(move |url, publisher| {
            let mut response = delivered(url, publisher.respond(url.as_str(), time.true_time())?);
            change(url, &mut response);
            Some(Ok(response))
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
    async fn request(&self, url: &Url, request_kind: RequestKind) -> Outcome {
        self.request_kinds.borrow_mut().push((url.clone(), request_kind));
        self.requests.borrow_mut().push((self.time.true_time(), url.clone()));
        pause().await;
        let intercepted = self.hook.borrow_mut()(url, &mut self.publisher.borrow_mut());
        let outcome = intercepted.unwrap_or_else(|| {
            let response =
                self.publisher.borrow_mut().respond(url.as_str(), self.time.true_time()).ok_or(Failure::Dns)?;
            Ok(delivered(url, response))
        });
        pause().await;
        outcome
    }
}

pub fn answer(url: &Url, status: u16, headers: &[(&str, &str)], body: &str) -> Outcome {
    let headers = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Ok(Response::new(url.clone(), status, headers, body.as_bytes()))
}

pub fn delivered(url: &Url, response: ori_demo::Response) -> Response {
    Response::new(url.clone(), response.status, response.headers, &response.body)
}

impl Http for &Network {
    async fn request(&self, url: &Url, request_kind: RequestKind) -> Outcome {
        Network::request(self, url, request_kind).await
    }
}
