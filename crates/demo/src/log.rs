use crate::record::Record;

/// Positions in ascending order, each with its record, or with none where there is nothing to serve.
pub type Rows<'a> = Box<dyn Iterator<Item = (u64, Option<Record>)> + 'a>;

/// What the endpoints need to know of a publisher's records.
///
/// `code` is a hint: a log may use it to skip the rows of other organisations, and the caller filters anyway.
pub trait Log {
    fn head(&self) -> u64;

    /// The highest number that retention has removed from the feed, or 0.
    fn dropped_through(&self) -> u64;

    /// The feed. A position is a sequence number.
    fn history(&self, after: u64, code: Option<&str>) -> Rows<'_>;

    /// The live resources, in an order of the log's choosing. A write never moves one to a lower position.
    fn state(&self, after: u64, code: Option<&str>) -> Rows<'_>;

    /// The last record of a resource, which may be a retraction.
    fn latest(&self, code: &str, id: &str) -> Option<Record>;
}
