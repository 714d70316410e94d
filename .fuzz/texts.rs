#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    cardc_fuzz::texts(data);
});

// Changes of single bytes seldom leave a sentence.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    match cardc_fuzz::reworded(&data[..size], seed).filter(|new| !seed.is_multiple_of(8) && new.len() <= most) {
        Some(new) => {
            data[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
});
