//! The order of agenda items by their `volgnummer`.

const ROMAN_TENS: [&str; 5] = ["", "x", "xx", "xxx", "xl"];
const ROMAN_UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Chunk {
    Number(u64),
    Letters(String),
}

/// So that 2 comes before 2a, 2.1 before 2.10, and all of them before 10.
pub(super) fn natural_key(order: &str) -> Vec<Chunk> {
    let runs = order.as_bytes().chunk_by(|left, right| {
        (left.is_ascii_digit(), left.is_ascii_alphabetic()) == (right.is_ascii_digit(), right.is_ascii_alphabetic())
    });
    let texts =
        runs.filter(|run| run[0].is_ascii_alphanumeric()).map(|run| String::from_utf8_lossy(run).to_ascii_lowercase());
    texts.map(|text| text.parse().map_or(Chunk::Letters(text), Chunk::Number)).collect()
}

/// Letters at one place in the keys of siblings are numerals only if they all are: in a, b, i the i is a letter.
pub(super) fn read_roman_numerals(keys: &mut [Option<Vec<Chunk>>]) {
    let longest = keys.iter().flatten().map(Vec::len).max().unwrap_or_default();
    for place in 0..longest.min(2) {
        let mut chunks = Vec::from_iter(keys.iter_mut().flatten().filter_map(|key| key.get_mut(place)));
        let numbers: Option<Vec<u64>> = chunks.iter().map(|chunk| as_number(chunk)).collect();
        for (chunk, number) in chunks.iter_mut().zip(numbers.unwrap_or_default()) {
            **chunk = Chunk::Number(number);
        }
    }
}

fn as_number(chunk: &Chunk) -> Option<u64> {
    match chunk {
        Chunk::Number(number) => Some(*number),
        Chunk::Letters(letters) => {
            let spells =
                |number: &usize| letters.strip_prefix(ROMAN_TENS[number / 10]) == Some(ROMAN_UNITS[number % 10]);
            (1..50).find(spells).map(|number| number as u64)
        }
    }
}
