//! Makes a method on `Lang` for each Fluent message, and fails if the languages do not have the same messages.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

/// Each message's id and its variables.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let gather = |language: &str| -> Result<Messages, Box<dyn Error>> {
        let source = read_folder(language)?;
        fs::write(out.join(format!("{language}.ftl")), &source)?;
        messages(&source).map_err(|error| format!("locales/{language}: {error}").into())
    };
    let (dutch, english) = (gather("nl")?, gather("en")?);
    if let Some(id) = dutch.keys().chain(english.keys()).find(|id| dutch.get(*id) != english.get(*id)) {
        return Err(format!("`{id}` is missing in one language, or has other variables there").into());
    }

    let mut methods = String::new();
    for (id, variables) in english {
        let parameters: String = variables.iter().map(|name| format!(", {name}: impl Into<FluentValue<'a>>")).collect();
        let arguments: String = variables.iter().map(|name| format!("({name:?}, {name}.into()), ")).collect();
        let lifetime = if variables.is_empty() { "" } else { "<'a>" };
        let name = id.replace('-', "_");
        writeln!(
            methods,
            "pub fn {name}{lifetime}(self{parameters}) -> String {{ self.format({id:?}, vec![{arguments}]) }}"
        )?;
    }
    Ok(fs::write(out.join("messages.rs"), format!("impl Lang {{\n{methods}}}\n"))?)
}

fn read_folder(language: &str) -> std::io::Result<String> {
    let files = fs::read_dir(format!("locales/{language}"))?.map(|file| Ok(file?.path()));
    let sorted: BTreeSet<PathBuf> = files.collect::<std::io::Result<_>>()?;
    sorted.iter().map(|path| Ok(fs::read_to_string(path)? + "\n")).collect()
}

fn messages(source: &str) -> Result<Messages, String> {
    let resource = fluent_syntax::parser::parse(source).map_err(|(_, errors)| {
        let error = &errors[0];
        format!("{error} in: {}", &source[error.slice.clone().unwrap_or(error.pos.clone())])
    })?;
    let mut messages = Messages::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let mut variables = BTreeSet::new();
        message.value.iter().for_each(|pattern| collect_variables(pattern, &mut variables));
        if messages.insert(message.id.name.to_owned(), variables).is_some() {
            return Err(format!("`{}` is defined twice", message.id.name));
        }
    }
    Ok(messages)
}

fn collect_variables(pattern: &Pattern<&str>, variables: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                variants.iter().for_each(|variant| collect_variables(&variant.value, variables));
                selector
            }
        };
        if let InlineExpression::VariableReference { id } = inline {
            variables.insert(id.name.to_owned());
        }
    }
}
