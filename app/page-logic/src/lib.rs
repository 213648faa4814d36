//! What the page works out without a browser, so that it is tested natively.

mod route;
mod scroller;

pub use route::{Param, Route, Tab};
pub use scroller::Geometry;
