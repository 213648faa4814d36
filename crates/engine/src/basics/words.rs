//! Text as search compares it: without case, accents or punctuation.

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Appends the words of `text` to `folded`, each followed by a space.
pub(crate) fn fold(text: &str, folded: &mut String) {
    folded.reserve(text.len() + 1);
    let mut add = |letter: char| match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' => folded.push(letter.to_ascii_lowercase()),
        // Accents, the soft hyphen, and the apostrophe of "risico's".
        '\u{300}'..='\u{36f}' | '\u{ad}' | '\'' | '’' => {}
        'ß' => folded.push_str("ss"),
        'ø' | 'Ø' => folded.push('o'),
        'ı' => folded.push('i'),
        _ if !letter.is_ascii() && letter.is_alphanumeric() => folded.extend(letter.to_lowercase()),
        _ if folded.is_empty() || folded.ends_with(' ') => {}
        _ => folded.push(' '),
    };
    if text.is_ascii() {
        text.chars().for_each(&mut add);
    } else {
        DecomposingNormalizerBorrowed::new_nfkd().normalize_iter(text.chars()).for_each(&mut add);
    }
    add(' ');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_punctuation_fall_away() {
        let mut folded = String::new();
        fold("  Motie ‘Súdwest-Fryslân’: financie\u{308}n, ĲSSEL & CO₂!", &mut folded);
        assert_eq!(folded, "motie sudwest fryslan financien ijssel co2 ");
    }
}
