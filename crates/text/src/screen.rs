//! A screening in words.

use ori_engine::query::ScreeningTally;
use ori_engine::screen::{Kind, Reason, ScreenError, Screening, Signal, State, Unread};
use ori_feed::{Failure, MEETING};

use crate::{Explanation, Lang};

pub const MOST_PAGES_NAMED: usize = 8;

impl Lang {
    pub fn signal_kind(self, kind: Kind) -> String {
        match kind {
            Kind::Bsn => self.signal_bsn(),
            Kind::IdentityDocument => self.signal_identity_document(),
            Kind::HiddenText => self.signal_hidden_text(),
            Kind::ContactDetails => self.signal_contact_details(),
            Kind::MarkedConfidential => self.signal_marked_confidential(),
            Kind::FileDiffers => self.signal_file_differs(),
        }
    }

    pub fn screening_state(self, state: State, is_harmless: bool) -> String {
        match state {
            State::Flagged if is_harmless => self.screened_harmless(),
            State::Flagged => self.screened_flagged(),
            State::Unread => self.screened_unread(),
            State::PartlyRead => self.screened_partly_read(),
            State::Clean => self.screened_clean(),
        }
    }

    pub fn unread_reason(self, reason: Reason) -> String {
        match reason {
            Reason::Password => self.not_read_password(),
            Reason::Damaged => self.not_read_damaged(),
            Reason::Empty => self.not_read_empty(),
            Reason::UnknownFormat => self.not_read_unknown_format(),
            Reason::NotTheFile => self.not_read_not_the_file(),
            Reason::TooLarge => self.not_read_too_large(),
            Reason::TooManyPages => self.not_read_too_many_pages(),
            Reason::UnpacksTooLarge => self.not_read_unpacks_too_large(),
            Reason::TooDeep => self.not_read_too_deep(),
            Reason::TooComplex => self.not_read_too_complex(),
            Reason::Picture => self.not_read_picture(),
            Reason::UnknownLetters => self.not_read_unknown_letters(),
            Reason::Attachments => self.not_read_attachments(),
            Reason::HiddenLayers => self.not_read_hidden_layers(),
            Reason::FloatingShape => self.not_read_floating_shape(),
            Reason::OcrFailed => self.not_read_ocr_failed(),
            Reason::TimedOut => self.not_read_timed_out(),
            Reason::OutOfMemory => self.not_read_out_of_memory(),
            Reason::Crashed => self.not_read_crashed(),
            Reason::CannotOpen => self.not_read_cannot_open(),
            Reason::NoFile => self.not_read_no_file(),
            Reason::NotFetched => self.not_read_not_fetched(),
            Reason::NotScreenedYet => self.not_read_not_screened_yet(),
        }
    }

    /// Each kind with its pages.
    pub fn signals(self, screening: &Screening) -> String {
        let kind = |same: &[Signal]| {
            self.on_pages(self.signal_kind(same[0].kind), &Vec::from_iter(same.iter().filter_map(|signal| signal.page)))
        };
        Vec::from_iter(screening.signals().chunk_by(|one, next| one.kind == next.kind).map(kind)).join("; ")
    }

    /// Each reason with its pages. `failure` is why the file was not fetched.
    pub fn unread_parts(self, screening: &Screening, failure: Option<&Failure>) -> String {
        let part = |unread: &Unread| match failure.filter(|_| unread.reason == Reason::NotFetched) {
            Some(failure) => format!("{}: {}", self.not_read_not_fetched(), self.explain_failure(failure).cause),
            None => self.on_pages(self.unread_reason(unread.reason), &unread.pages),
        };
        Vec::from_iter(screening.unread().iter().map(part)).join("; ")
    }

    fn on_pages(self, what: String, pages: &[u32]) -> String {
        if pages.is_empty() {
            return what;
        }
        self.screened_on_pages(self.first_few(pages.iter().map(u32::to_string), MOST_PAGES_NAMED), what)
    }

    pub fn screening_verdict(self, tally: &ScreeningTally) -> String {
        let read = tally.clean + tally.partly_read + tally.harmless;
        match (tally.total(), tally.flagged) {
            (0, _) => self.screening_no_documents(),
            (total, flagged @ 1..) => self.screening_flagged(flagged, total),
            _ if read == 0 => self.screening_nothing_read(),
            _ if tally.harmless > 0 => self.screening_only_harmless(tally.harmless),
            (total, _) if tally.clean == total => self.screening_all_clean(total),
            _ => self.screening_none_in_what_was_read(),
        }
    }

    pub fn explain_screen(self, error: &ScreenError) -> Explanation {
        let (cause, advice) = match error {
            ScreenError::Store(error) => return self.explain_store(error),
            ScreenError::Unknown(kind) if kind == MEETING => (self.screen_no_meeting(), self.screen_id_advice()),
            ScreenError::Unknown(_) => (self.screen_no_document(), self.screen_id_advice()),
            ScreenError::Ambiguous(_) => (self.screen_ambiguous(), self.screen_id_advice()),
            ScreenError::NotFlagged(key) => {
                (self.screen_not_flagged(key.to_string()), self.screen_not_flagged_advice())
            }
        };
        Explanation { cause, advice }
    }
}
