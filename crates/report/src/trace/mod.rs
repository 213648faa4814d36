//! Traces as evidence, and as requests to whoever still holds a copy.

mod bars;
mod dossier;
mod html;
mod json;
mod period_html;
mod request;
mod rows;
mod spans;

use ori_engine::chain::PlaceResult;
use ori_text::Lang;

pub use self::bars::{Bar, delay_bars, public_period_bars};
pub use self::dossier::{dossier, period_dossier};
pub use self::html::{html, location_html};
pub use self::json::{json, location_json, period_trace_json};
pub use self::period_html::period_trace_html;
pub(crate) use self::request::requests_naming_files;
pub use self::request::{Addressee, requests};
pub use self::rows::{COLUMNS, rows};
pub use self::spans::{Span, delay, time_public};

/// Gives a place's state and its reason: [`Lang::traced`] or [`Lang::located`].
pub type PlaceWords = fn(Lang, &PlaceResult) -> (String, String);
