//! Why a backup was refused, and what restoring it would cost.

use ori_engine::backup::{BackupError, Loss};
use ori_feed::Millis;

use crate::{Explanation, Lang};

impl Lang {
    pub fn explain_backup(self, error: &BackupError) -> Explanation {
        let (cause, advice) = match error {
            BackupError::Foreign => (self.backup_foreign(), self.backup_foreign_advice()),
            BackupError::Newer => (self.backup_newer(), self.backup_newer_advice()),
            BackupError::CutOff => (self.backup_cut_off(), self.backup_damaged_advice()),
            BackupError::Damaged => (self.backup_damaged(), self.backup_damaged_advice()),
            BackupError::File(detail) => (self.backup_file_failed(detail.as_str()), self.backup_file_failed_advice()),
            BackupError::CopyChanged => (self.backup_copy_changed(), self.backup_copy_changed_advice()),
            BackupError::Store(error) => return self.explain_store(error),
        };
        Explanation { cause, advice }
    }

    /// `name` is that of the copy that would be replaced.
    pub fn loss_cause(self, name: &str, made_at: Millis, loss: Loss) -> String {
        if loss.is_unreadable {
            return self.restore_loss_unreadable(name, self.date_time(made_at));
        }
        let parts = [
            (loss.records > 0).then(|| self.restore_loss_records(loss.records)),
            (loss.traces > 0).then(|| self.restore_loss_traces(loss.traces)),
            (loss.cases > 0).then(|| self.restore_loss_cases(loss.cases)),
            loss.has_later_check.then(|| self.restore_loss_check()),
        ];
        self.restore_loss(name, Vec::from_iter(parts.into_iter().flatten()).join(", "), self.date_time(made_at))
    }
}
