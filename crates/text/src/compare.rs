//! Comparisons in words.

use ori_engine::check::printable;
use ori_engine::compare::{CompareError, Compared, Comparison, Difference, FileError, Group, Hand, Kind, SheetRead};

use crate::{Explanation, Lang, feed_name};

const MOST_NAMED: usize = 6;

impl Lang {
    pub fn side(self, side: &Compared) -> String {
        match side.kind {
            Kind::Feed => feed_name(&side.name),
            Kind::Snapshot => self.side_snapshot(),
            Kind::Records | Kind::Table | Kind::Organisations => printable(&side.name),
        }
    }

    pub fn compare_verdict(self, comparison: &Comparison) -> String {
        let equal = comparison.equal;
        match comparison.differences() {
            0 if comparison.is_of_organisations() => self.compare_organisations_all(equal),
            count if comparison.is_of_organisations() => {
                self.compare_organisations_lacking(count, count + equal as usize)
            }
            0 if comparison.verdict().is_complete() => self.compare_same(equal),
            0 => self.compare_same_so_far(equal),
            count => self.compare_differs(equal, count),
        }
    }

    /// What was compared.
    pub fn compare_basis(self, comparison: &Comparison) -> String {
        let [left, right] = comparison.sides.each_ref().map(|side| self.side(side));
        let mut sentences = vec![self.compare_moment(left, self.date_time(comparison.at), right)];
        for side in &comparison.sides {
            sentences.extend(side.read.sheets.iter().map(|sheet| self.sheet_read(side, sheet)));
        }
        if comparison.is_of_organisations() {
            sentences.push(self.compare_organisations_only());
            return sentences.join(" ");
        }
        let types: Vec<String> = comparison.resource_types.iter().map(|name| self.resource_type(name)).collect();
        sentences.push(self.compare_scope(self.named(&comparison.organisations), self.named(&types).to_lowercase()));
        for side in comparison.sides.iter().filter(|side| side.left_out > 0) {
            sentences.push(self.compare_left_out(side.left_out, self.side(side)));
        }
        sentences.extend(comparison.is_by_key_only().then(|| self.compare_by_key()));
        sentences.join(" ")
    }

    fn sheet_read(self, side: &Compared, sheet: &SheetRead) -> String {
        let source = sheet.name.as_ref().map_or_else(|| self.side(side), |name| self.compare_sheet(printable(name)));
        let heading = |column: &Option<String>| column.as_deref().map(printable);
        let columns = [
            heading(&sheet.id).map(|column| self.compare_column_id(column)),
            heading(&sheet.organisation).map(|column| self.compare_column_organisation(column)),
            heading(&sheet.resource_type).map(|column| self.compare_column_type(column)),
            heading(&sheet.op).map(|column| self.compare_column_op(column)),
        ];
        let columns = Vec::from_iter(columns.into_iter().flatten()).join(", ");
        self.compare_read(columns, sheet.first_row.to_string(), sheet.last_row.to_string(), sheet.rows, source)
    }

    pub fn group(self, comparison: &Comparison, group: Group) -> String {
        let name = match group {
            Group::RetractedButHeld => self.group_held(),
            Group::Different => self.group_different(),
            Group::Only(hand) => self.group_only(self.side(hand.of(&comparison.sides))),
        };
        format!("{name} ({})", self.number(comparison.group(group).len() as u64))
    }

    /// Empty if its group says it all.
    pub fn difference(self, comparison: &Comparison, difference: Difference) -> String {
        let side = |hand: Hand| self.side(hand.of(&comparison.sides));
        match difference {
            Difference::Held(held) => self.difference_held(
                side(held.held_by),
                self.op(held.op),
                side(held.held_by.other()),
                self.reason(held.reason).to_lowercase(),
            ),
            Difference::Different(different) => {
                different.newer.map_or_else(|| self.difference_unordered(), |hand| self.difference_newer(side(hand)))
            }
            Difference::Only(_) => String::new(),
        }
    }

    pub fn explain_compare(self, error: &CompareError) -> Explanation {
        let about = |name: String, Explanation { cause, advice }| (format!("{name}: {cause}"), advice);
        let (cause, advice) = match error {
            CompareError::File(name, error) => about(printable(name), self.explain_file(error)),
            CompareError::Feed(address, fault) => about(feed_name(address), self.explain_fault(fault)),
            CompareError::Address(error) => return self.explain_address(*error),
            CompareError::SameCopy => (self.compare_same_copy(), self.compare_same_copy_advice()),
            CompareError::OrganisationNeeded => (self.source_needed(), self.source_needed_advice()),
            CompareError::NothingShared([left, right]) => {
                (self.compare_nothing_shared(self.named(left), self.named(right)), self.compare_nothing_shared_advice())
            }
        };
        Explanation { cause, advice }
    }

    fn explain_file(self, error: &FileError) -> Explanation {
        let (cause, advice) = match error {
            FileError::Saved(error) => (self.explain_saved(*error).cause, self.table_keys_advice()),
            FileError::OtherFormat => (self.table_other_format(), self.table_format_advice()),
            FileError::NoKeys => (self.table_no_keys(), self.table_keys_advice()),
            FileError::NoRows => (self.table_no_rows(), self.table_keys_advice()),
            FileError::NotUtf8(row) => (self.table_not_utf8(row.to_string()), self.table_format_advice()),
            FileError::RoundedId(row) => (self.table_rounded(row.to_string()), self.table_rounded_advice()),
            FileError::UnknownOrganisation(row) => {
                (self.table_unknown_organisation(row.to_string()), self.table_unknown_organisation_advice())
            }
            FileError::Ambiguous(row) => (self.table_ambiguous(row.to_string()), self.table_ambiguous_advice()),
        };
        Explanation { cause, advice }
    }

    fn named(self, names: &[String]) -> String {
        if names.is_empty() {
            self.unknown()
        } else {
            self.first_few(names.iter().map(|name| printable(name)), MOST_NAMED)
        }
    }
}
