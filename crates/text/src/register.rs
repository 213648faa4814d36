//! What is wrong with a list of feeds.

use ori_import::feed_list::{ListError, MAX_FEEDS, MAX_LIST_BYTES};

use crate::{Explanation, Lang};

impl Lang {
    pub fn explain_list(self, error: ListError) -> Explanation {
        let (cause, advice) = match error {
            ListError::TooManyCells => (self.saved_too_many_cells(), self.list_advice()),
            ListError::TooLarge => (self.list_too_large(MAX_LIST_BYTES >> 20), self.list_advice()),
            ListError::TooMany => (self.list_too_many(MAX_FEEDS), self.list_too_many_advice()),
            ListError::OtherFormat => (self.list_other_format(), self.table_format_advice()),
            ListError::BrokenJson(line) => (self.list_broken_json(line), self.list_advice()),
            ListError::NotUtf8(row) => (self.list_not_utf8(row), self.table_format_advice()),
            ListError::NoAddresses => (self.list_no_addresses(), self.list_advice()),
        };
        Explanation { cause, advice }
    }
}
