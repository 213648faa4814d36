//! A clock that jumps to the next alarm whenever nothing else can happen.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use ori_engine::Clock;
use ori_feed::Millis;

const START: Millis = 1_780_000_000_000;
/// Turns an endless loop into a failure.
const MOST_POLLS: usize = 1_000_000;

#[derive(Clone, Default)]
pub struct Time {
    elapsed: Rc<Cell<Millis>>,
    /// How far the clock has been set forth.
    offset: Rc<Cell<Millis>>,
    alarms: Rc<RefCell<BTreeMap<Millis, Vec<Waker>>>>,
}

impl Time {
    pub fn advance(&self, duration: Millis) {
        self.elapsed.set(self.elapsed.get() + duration);
        let later = self.alarms.borrow_mut().split_off(&(self.elapsed() + 1));
        self.alarms.replace(later).into_values().flatten().for_each(Waker::wake);
    }

    /// Changes the time of day, as a user or a time server may.
    pub fn set_clock_by(&self, change: Millis) {
        self.offset.set(self.offset.get() + change);
    }

    /// What other computers' clocks say.
    pub fn true_time(&self) -> Millis {
        START + self.elapsed.get()
    }

    pub fn run<T>(&self, future: impl Future<Output = T>) -> T {
        run_for_polls(self, MOST_POLLS, future).expect("it never ends")
    }
}

impl Clock for Time {
    fn now(&self) -> Millis {
        self.true_time() + self.offset.get()
    }

    fn elapsed(&self) -> Millis {
        self.true_time()
    }

    async fn sleep(&self, duration: Millis) {
        let until = self.elapsed() + duration;
        let mut registered: Option<Waker> = None;
        poll_fn(|context| {
            if self.elapsed() >= until {
                return Poll::Ready(());
            }
            if !registered.as_ref().is_some_and(|waker| waker.will_wake(context.waker())) {
                self.alarms.borrow_mut().entry(until).or_default().push(context.waker().clone());
                registered = Some(context.waker().clone());
            }
            Poll::Pending
        })
        .await;
    }
}

/// For what never sleeps.
pub fn run<T>(future: impl Future<Output = T>) -> T {
    Time::default().run(future)
}

/// Drops the future if it is not done in time.
pub fn run_for_polls<T>(time: &Time, polls: usize, future: impl Future<Output = T>) -> Option<T> {
    let woken = Arc::new(Woken::default());
    let waker = Waker::from(Arc::clone(&woken));
    let mut future = pin!(future);
    for _ in 0..polls {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return Some(output);
        }
        if !woken.0.swap(false, Ordering::Relaxed) {
            let alarm = time.alarms.borrow().keys().next().copied();
            time.advance(alarm.expect("it waits for something that cannot happen") - time.elapsed());
        }
    }
    None
}

/// An await at which a future can be dropped, or another can run.
pub async fn pause() {
    let mut paused = false;
    poll_fn(|context| {
        if std::mem::replace(&mut paused, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}
