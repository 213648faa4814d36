//! What the page works out without a browser, so that it is tested natively.

mod alerts;
mod route;
mod scroller;
mod visit;

pub use alerts::{Alert, Alerts};
pub use route::{Param, Route, Tab};
pub use scroller::Geometry;
pub use visit::Visit;
