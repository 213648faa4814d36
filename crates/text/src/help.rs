//! The help and the glossary.

use ori_engine::query::STALE_AFTER;

use crate::Lang;

impl Lang {
    /// Each question with its answer.
    pub fn help_jobs(self) -> [(String, String); 7] {
        [
            (self.help_find(), self.help_find_answer()),
            (self.help_meeting(), self.help_meeting_answer()),
            (self.help_new(), self.help_new_answer()),
            (self.help_screen(), self.help_screen_answer()),
            (self.help_gone(), self.help_gone_answer()),
            (self.help_wrong(), self.help_wrong_answer()),
            (self.help_private(), self.help_private_answer()),
        ]
    }

    /// Each term with its meaning, in alphabetical order.
    pub fn glossary(self) -> Vec<(String, String)> {
        let mut terms = vec![
            (self.feed(), self.means_feed()),
            (self.role_bronhouder(), self.means_bronhouder()),
            (self.role_aggregator(), self.means_aggregator()),
            ("OpenBesluitvorming".to_owned(), self.means_national()),
            (self.term_supplier(), self.means_supplier()),
            (self.our_copy(), self.means_copy()),
            (self.current_up_to(), self.means_current_up_to()),
            (self.freshness_stale(), self.means_behind(self.duration(STALE_AFTER))),
            (self.presence_retracted(), self.means_retracted()),
            (self.op_delete(), self.means_deleted()),
            (self.op_redact(), self.means_redacted()),
            (self.trace(), self.means_trace()),
            (self.chain(), self.means_chain()),
            (self.leak(), self.means_leak()),
            (self.findings(), self.means_findings()),
            (self.rules_unchecked(), self.means_unchecked()),
            (self.id_label(), self.means_id()),
            (self.record(), self.means_record()),
            (self.route(), self.means_origin()),
            (self.service_document(), self.means_service_document()),
            (self.snapshot(), self.means_snapshot()),
            (self.head_label(), self.position_detail()),
            (self.cursor(), self.means_cursor()),
        ];
        terms.sort();
        terms
    }
}
