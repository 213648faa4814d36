//! Makes a method on `Lang` for each Fluent message, and fails if the languages do not have the same messages.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, Identifier, InlineExpression, Message, Pattern, PatternElement, Resource};

/// By id.
type Messages<'a> = BTreeMap<&'a str, Pattern<&'a str>>;

/// Each method holds its own text, so that a program has only the texts that it uses.
fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let (dutch, english) = (read_folder("nl")?, read_folder("en")?);
    let dutch = messages(&dutch).map_err(|error| format!("locales/nl: {error}"))?;
    let english = messages(&english).map_err(|error| format!("locales/en: {error}"))?;
    let differs = |id: &&&str| dutch.get(*id).map(variables) != english.get(*id).map(variables);
    if let Some(id) = dutch.keys().chain(english.keys()).find(differs) {
        return Err(format!("`{id}` is missing in one language, or has other variables there").into());
    }

    let mut methods = String::new();
    for (id, in_english) in &english {
        let (patterns, variables) = ([&dutch[id], in_english], variables(in_english));
        let parameters: String = variables.iter().map(|name| format!(", {name}: impl Into<FluentValue<'a>>")).collect();
        let arguments: String = variables.iter().map(|name| format!("({name:?}, {name}.into()), ")).collect();
        let lifetime = if variables.is_empty() { "" } else { "<'a>" };
        let body = match patterns.map(plain_text) {
            [Some(dutch), Some(english)] => format!("self.pick({dutch:?}, {english:?})"),
            _ => {
                let [dutch, english] = patterns.map(as_resource);
                format!("self.format({dutch:?}, {english:?}, vec![{arguments}])")
            }
        };
        writeln!(methods, "pub fn {}{lifetime}(self{parameters}) -> String {{ {body} }}", id.replace('-', "_"))?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("messages.rs"), format!("impl Lang {{\n{methods}}}\n"))?)
}

/// None if it has a placeable.
fn plain_text(pattern: &Pattern<&str>) -> Option<String> {
    let texts = pattern.elements.iter().map(|element| match element {
        PatternElement::TextElement { value } => Some(*value),
        PatternElement::Placeable { .. } => None,
    });
    texts.collect()
}

/// A Fluent file with only this message.
fn as_resource(pattern: &Pattern<&str>) -> String {
    let message =
        Message { id: Identifier { name: "m" }, value: Some(pattern.clone()), attributes: Vec::new(), comment: None };
    let source = fluent_syntax::serializer::serialize(&Resource { body: vec![Entry::Message(message)] });
    assert_eq!(messages(&source).expect("it was parsed before")["m"], *pattern);
    source
}

fn read_folder(language: &str) -> std::io::Result<String> {
    let files = fs::read_dir(format!("locales/{language}"))?.map(|file| Ok(file?.path()));
    let sorted: BTreeSet<PathBuf> = files.collect::<std::io::Result<_>>()?;
    sorted.iter().map(|path| Ok(fs::read_to_string(path)? + "\n")).collect()
}

fn messages(source: &str) -> Result<Messages<'_>, String> {
    let resource = fluent_syntax::parser::parse(source).map_err(|(_, errors)| {
        let error = &errors[0];
        format!("{error} in: {}", &source[error.slice.clone().unwrap_or(error.pos.clone())])
    })?;
    let mut messages = Messages::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let pattern = message.value.ok_or_else(|| format!("`{}` has no text", message.id.name))?;
        if messages.insert(message.id.name, pattern).is_some() {
            return Err(format!("`{}` is defined twice", message.id.name));
        }
    }
    Ok(messages)
}

fn variables(pattern: &Pattern<&str>) -> BTreeSet<String> {
    let mut variables = BTreeSet::new();
    collect_variables(pattern, &mut variables);
    variables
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
