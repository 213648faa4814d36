//! What an aggregator admits about an organisation, in words.

use ori_engine::check::printable;
use ori_feed::{Import, ImportState, Organisation};

use crate::Lang;

impl Lang {
    /// None if nothing is wrong with it.
    pub fn import_trouble(self, import: &Import) -> Option<String> {
        let state = match import.state {
            ImportState::Failing => self.import_failing(),
            ImportState::NeverImported => self.import_never(),
            ImportState::NotImplemented => self.import_not_implemented(),
            ImportState::Ok | ImportState::Discontinued | ImportState::Other => return None,
        };
        let supplier = import.supplier_fails.then(|| self.import_supplier_fails());
        let reason = import.error.as_deref().map(|words| self.import_reason(printable(words)));
        Some(Vec::from_iter([state].into_iter().chain(supplier).chain(reason)).join(" "))
    }

    /// Why nothing arrives, what is lacking, and who has taken over. None if there is nothing of the kind.
    pub fn organisation_remarks(self, entry: &Organisation) -> Option<String> {
        let coverage =
            entry.import.as_ref().and_then(|import| import.coverage).filter(|coverage| coverage.is_incomplete());
        let remarks = [
            entry.import.as_ref().and_then(|import| self.import_trouble(import)),
            coverage.map(|coverage| self.import_lacks(coverage.missing, coverage.of)),
            entry.successor.as_ref().map(|(_, name)| self.succeeded_by(printable(name))),
        ];
        Some(Vec::from_iter(remarks.into_iter().flatten()).join(" ")).filter(|remarks| !remarks.is_empty())
    }
}
