//! The `jq` programs with which a user can see for themselves what we saw.

/// Paths and codes must be safe inside a shell's single quotes and a `jq` string.
#[derive(Debug, Clone, Copy)]
pub enum JqPick<'a> {
    /// From the service document.
    Organisation(&'a str),
    /// From a page, like the rest: the numbers of its records.
    Outline,
    Record(u64),
    RecordWithoutContent(u64),
    /// One field of a record, by its path in the contract.
    Field(u64, &'a str),
}

pub(crate) fn for_contract(pick: JqPick) -> String {
    let record = |number| format!(".records[] | select(.sequenceNumber == {number})");
    let on_page = match pick {
        JqPick::Organisation(code) => return format!(r#".organisaties[] | select(.organisatiecode == "{code}")"#),
        JqPick::Outline => ".records |= map(.sequenceNumber)".to_owned(),
        JqPick::Record(number) => record(number),
        JqPick::RecordWithoutContent(number) => {
            record(number) + r#" | {sequenceNumber, op, resource, hasData: has("data")}"#
        }
        JqPick::Field(number, path) => format!("{} | .{path}", record(number)),
    };
    format!(r#"if .records then {on_page} else "No page; the cursor may have expired" end"#)
}
