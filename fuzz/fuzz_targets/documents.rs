#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| ori_fuzz::documents::run(input));
