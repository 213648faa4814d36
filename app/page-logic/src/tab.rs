//! The views of a feed, grouped by task.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Overview,
    Organisations,
    Published,
    Changes,
    Retractions,
    Trace,
    Findings,
    Screening,
    Compare,
    Feed,
    Profile,
    Log,
    Chain,
    /// Reached from the search box, not by a link.
    Search,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TabGroup {
    Overview,
    Published,
    Retracted,
    Checks,
    Technical,
}

impl TabGroup {
    pub const ALL: [Self; 5] = [Self::Overview, Self::Published, Self::Retracted, Self::Checks, Self::Technical];

    /// The group opens with the first.
    pub fn tabs(self) -> &'static [Tab] {
        match self {
            Self::Overview => &[Tab::Overview, Tab::Organisations],
            Self::Published => &[Tab::Published, Tab::Changes],
            Self::Retracted => &[Tab::Retractions, Tab::Trace],
            Self::Checks => &[Tab::Findings, Tab::Screening, Tab::Compare],
            Self::Technical => &[Tab::Feed, Tab::Profile, Tab::Log, Tab::Chain],
        }
    }
}

impl Tab {
    pub fn group(self) -> Option<TabGroup> {
        TabGroup::ALL.into_iter().find(|group| group.tabs().contains(&self))
    }

    /// A directory, which only lists organisations, has no such tab.
    pub fn needs_records(self) -> bool {
        !matches!(self, Self::Overview | Self::Organisations | Self::Findings | Self::Feed | Self::Chain)
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let linked = TabGroup::ALL.into_iter().flat_map(TabGroup::tabs).copied();
        linked.chain([Self::Search]).find(|tab| tab.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Overview => "",
            Self::Organisations => "organisations",
            Self::Published => "published",
            Self::Changes => "changes",
            Self::Retractions => "retractions",
            Self::Trace => "trace",
            Self::Findings => "findings",
            Self::Screening => "screening",
            Self::Compare => "compare",
            Self::Feed => "feed",
            Self::Profile => "profile",
            Self::Log => "log",
            Self::Chain => "chain",
            Self::Search => "search",
        }
    }
}

#[test]
fn every_released_view_opens() {
    let released = "published changes profile search organisations log retractions trace findings compare chain";
    for name in released.split(' ') {
        assert_eq!(Tab::from_name(name).map(Tab::name), Some(name));
    }
}
