//! Real time.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use ori_engine::Clock;
use ori_feed::Millis;

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Millis {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, millis)
    }

    fn elapsed(&self) -> Millis {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        millis(START.elapsed())
    }

    async fn sleep(&self, duration: Millis) {
        tokio::time::sleep(Duration::from_millis(duration.max(0) as u64)).await;
    }
}

pub fn millis(duration: Duration) -> Millis {
    duration.as_millis() as Millis
}
