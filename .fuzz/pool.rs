#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    cardc_fuzz::pool(data);
});
