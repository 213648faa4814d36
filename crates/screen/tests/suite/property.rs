//! Seeded. `PROPERTY_CASES=5000` runs more seeds.

use fastrand::Rng;
use ori_screen::State;

use crate::support::*;

fn for_each_seed(usual: u64, check: impl Fn(u64, &mut Rng)) {
    let cases = std::env::var("PROPERTY_CASES").map_or(usual, |cases| cases.parse().unwrap());
    (0..cases).for_each(|seed| check(seed, &mut Rng::with_seed(seed)));
}

fn passes(number: u32) -> bool {
    let digits = number.to_string().into_bytes().into_iter().map(|digit| i32::from(digit - b'0'));
    digits.zip([9, 8, 7, 6, 5, 4, 3, 2, -1]).map(|(digit, weight)| digit * weight).sum::<i32>() % 11 == 0
}

/// In the range for tests. Half of them pass.
fn number(rng: &mut Rng) -> u32 {
    let should_pass = rng.bool();
    std::iter::repeat_with(|| rng.u32(999_990_000..=999_999_999)).find(|number| passes(*number) == should_pass).unwrap()
}

#[test]
fn a_number_is_flagged_if_it_passes_and_is_called_a_bsn_however_it_is_cut_up() {
    for_each_seed(150, |seed, rng| {
        let (number, is_bsn) = (number(rng), rng.bool());
        let labels =
            if is_bsn { ["BSN", "Burgerservicenummer:", "bsn-nummer"] } else { ["Zaaknummer", "BSN: KvK:", "RSIN"] };
        let text = format!("{} {number}", rng.choice(labels).unwrap());
        let mut cuts = Vec::from_iter((0..rng.usize(..5)).map(|_| rng.usize(..text.len())).chain([0, text.len()]));
        cuts.sort_unstable();
        let mut pieces = Vec::from_iter(cuts.windows(2).map(|cut| (cut[0], &text[cut[0]..cut[1]])));
        let runs = String::from_iter(pieces.iter().map(|(_, piece)| format!("<w:r><w:t>{piece}</w:t></w:r>")));
        rng.shuffle(&mut pieces);
        let drawn = pieces.iter().map(|(at, piece)| format!("BT /F 10 Tf {} 700 Td ({piece}) Tj ET ", 72 + 6 * at));
        for file in [pdf(&[&String::from_iter(drawn)]), docx(&format!("<w:p>{runs}</w:p>")), text.clone().into()] {
            assert_eq!(signals(&screened(file)), if is_bsn && passes(number) { "bsn@1" } else { "" }, "seed {seed}");
        }
    });
}

#[test]
fn text_is_hidden_exactly_if_a_box_comes_later_or_has_its_colour() {
    for_each_seed(60, |seed, rng| {
        let colours = ["0 0 0", "0 0 0.5", "0.8 0.1 0.1", "0.6 0.6 0.6", "1 1 0"];
        let (ink, fill) = (rng.choice(colours).unwrap(), rng.choice(colours).unwrap());
        let (is_later, is_beside, angle) = (rng.bool(), rng.u8(..4) == 0, f64::from(rng.u16(..360)).to_radians());
        let (scale, (sin, cos)) = (f64::from(rng.u8(5..25)) / 10.0, angle.sin_cos());
        let placed = format!("{0:.4} {1:.4} {2:.4} {0:.4} 300 400 cm ", scale * cos, scale * sin, -scale * sin);
        let text = format!("{ink} rg BT /F 10 Tf (Proefsma) Tj ET ");
        let shape = format!("{fill} rg -1 {} 50 12 re f ", if is_beside { 9 } else { -3 });
        let page = if is_later { [placed, text, shape] } else { [placed, shape, text] };
        let is_hidden = !is_beside && (is_later || ink == fill);
        assert_eq!(
            signals(&screened(pdf(&[&page.concat()]))),
            if is_hidden { "hidden-text@1" } else { "" },
            "seed {seed}"
        );
    });
}

#[test]
fn a_file_that_is_cut_off_is_never_clean() {
    let names = EXPECTED.lines().filter_map(|row| row.split('\t').next());
    let names = Vec::from_iter(names.filter(|name| !name.ends_with(".txt") && !name.ends_with(".csv")));
    for_each_seed(150, |seed, rng| {
        let file = document(rng.choice(&names).unwrap());
        let screening = screened(&file[..rng.usize(8..file.len() - 8)]);
        assert!(screening.state() != State::Clean && screening.reason().is_some(), "seed {seed}");
    });
}

#[test]
fn no_result_holds_a_word_or_number_of_its_document() {
    for name in EXPECTED.lines().filter(|row| row.contains('@')).filter_map(|row| row.split('\t').next()).step_by(4) {
        let screening = screened(document(name));
        let told = format!("{screening:?} {}", serde_json::json!(screening));
        assert!(["9999", "Proef", "PROEF", "1234"].iter().all(|secret| !told.contains(secret)), "{name}: {told}");
    }
}

#[test]
fn a_spoilt_byte_in_a_packed_part_never_makes_a_bsn_clean() {
    let files =
        ["chromium/bsn-split-over-runs.pdf", "libreoffice/bsn-column.pdf", "libreoffice/bsn-column.docx"].map(document);
    for_each_seed(150, |seed, rng| {
        let mut file = rng.choice(&files).unwrap().clone();
        for _ in 0..10 {
            let at = rng.usize(..file.len());
            file[at] = if file[at].is_ascii() { file[at] } else { rng.u8(..) };
        }
        assert_ne!(screened(file).state(), State::Clean, "seed {seed}");
    });
}
