//! Which copy, organisation or resource an address, a name, an id or a link means.

mod feed;
mod organisation;
mod resource;
mod shared_keys;
mod upstream;

pub use self::feed::{FindError, Wanted, answers_to};
pub use self::organisation::organisations_called;
pub(crate) use self::organisation::{counterpart, is_same_organisation, organisations_like};
pub(crate) use self::resource::{
    Meant, as_key, as_link, contains_ignoring_case, hashed, organisation_in, possible_ids, resolve,
    resources_by_address, resources_with_id,
};
pub(crate) use self::shared_keys::SharedKeys;
pub(crate) use self::upstream::{FoundFeed, find_upstream, herkomst_address};
