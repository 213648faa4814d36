//! What the page works out without a browser, so that it is tested natively.

mod alerts;
mod route;
mod scroller;
mod seen;
mod tab;
mod totals;

pub use alerts::{Alert, Alerts};
pub use route::{Param, Route};
pub use scroller::Geometry;
pub use seen::Seen;
pub use tab::{Tab, TabGroup};
pub use totals::{STATES, SourceTotal, state_name, totals_by_source, totals_by_state};
