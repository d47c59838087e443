//! System files and conditions: a message, or a system that bids and explains.

#![no_main]

use handmill::bridge::System;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let as_condition = format!("[[rule]]\nname = 'a'\nbid = '1C'\nwhen = '''{text}'''");
    for source in [text, &as_condition] {
        if let Ok(system) = System::from_toml("fuzz", source) {
            let hand = "A2.KJT92.3.KQ743".parse().unwrap();
            assert!(system.explain(hand).to_string().contains(&system.bid(hand).to_string()));
        }
    }
});
