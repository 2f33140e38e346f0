#![no_main]

use pavane::Format;

libfuzzer_sys::fuzz_target!(|text: &[u8]| pavane_fuzz::read_and_rewrite(Format::Dlx, text));
