//! The interface's words, numbers and dates in Dutch and English.
//!
//! Each message in `locales/` is a method of [`Lang`], with its variables as parameters in alphabetical order.

mod attention;
mod backup;
mod case;
mod chain;
mod compare;
mod dossier;
mod explain;
mod findings;
mod help;
mod import;
mod published;
mod quantities;
mod register;
mod screen;
mod trace;
mod verdict;
mod watch;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Message};

pub use self::trace::debtor;
pub use chain::feed_name;
pub use explain::Explanation;
pub use findings::name_spans;
pub use quantities::{day_bounds, day_of, minute_of, moment_of, rfc3339};
pub use screen::MOST_PAGES_NAMED;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    Nl,
    En,
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

thread_local! {
    static DUTCH: FluentBundle<FluentResource> = bundle(Lang::Nl);
    static ENGLISH: FluentBundle<FluentResource> = bundle(Lang::En);
}

impl Lang {
    /// Takes `nl`, `EN`, `en-GB`, `nl_NL.UTF-8` and the like.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let language = tag.split(['-', '_', '.']).next()?;
        [Self::Nl, Self::En].into_iter().find(|lang| lang.tag().eq_ignore_ascii_case(language))
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::Nl => "nl",
            Self::En => "en",
        }
    }

    fn pick(self, dutch: &str, english: &str) -> String {
        String::from(if self == Self::Nl { dutch } else { english })
    }

    /// Each text is a Fluent file with one message.
    fn format(self, dutch: &str, english: &str, arguments: Vec<(&'static str, FluentValue)>) -> String {
        let resource = FluentResource::try_new(self.pick(dutch, english)).unwrap_or_else(|(usable, _)| usable);
        let Some(Entry::Message(Message { value: Some(pattern), .. })) = resource.get_entry(0) else {
            unreachable!("the build wrote this message")
        };
        let bundle = match self {
            Self::Nl => &DUTCH,
            Self::En => &ENGLISH,
        };
        bundle.with(|bundle| {
            bundle.format_pattern(pattern, Some(&FluentArgs::from_iter(arguments)), &mut Vec::new()).into_owned()
        })
    }
}

/// It holds a language's plurals and numbers, and no messages.
fn bundle(lang: Lang) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(lang.tag().parse().into_iter().collect());
    match lang {
        Lang::Nl => bundle.set_formatter(Some(|value, _| grouped(Lang::Nl, value))),
        Lang::En => bundle.set_formatter(Some(|value, _| grouped(Lang::En, value))),
    }
    // The marks that isolate text direction would end up in copied text and terminals.
    bundle.set_use_isolating(false);
    bundle
}

fn grouped(lang: Lang, value: &FluentValue) -> Option<String> {
    match value {
        FluentValue::Number(number) => Some(lang.number(number.value as u64)),
        _ => None,
    }
}
