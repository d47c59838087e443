//! System files and conditions: a message, or a system that bids and explains, and a question that
//! gives a board its row; and a script that runs on a board.

#![no_main]

use handmill::{
    bridge::{self, Board, Query, Question, Script, ScriptOptions, System},
    bulk::{Cases, RowFormat},
    random::Run,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let as_condition = format!("[[rule]]\nname = 'a'\nbid = '1C'\nwhen = '''{text}'''");
    for source in [text, &as_condition] {
        if let Ok(system) = System::from_toml("fuzz", source) {
            let hand = "A2.KJT92.3.KQ743".parse().unwrap();
            assert!(system.explain(hand).to_string().contains(&system.bid(hand).to_string()));
        }
    }

    let (deals, _) = bridge::random_deals(Run::new(1, 1))
        .on_this_thread()
        .fold(Vec::new, Vec::extend_from_slice, |all, _| all)
        .unwrap();
    let boards = Vec::from_iter(deals.into_iter().map(Board::from));
    let boards = || Cases::from_slice(&boards).on_this_thread();
    let predeal = text.parse().unwrap_or_default();
    let query = Query { quantities: vec![text.to_owned()], predeal, ..Query::default() };
    if let Ok(question) = Question::new(System::contest(), query) {
        let _rows_or_a_message = boards().write(&question.picks(), RowFormat::Csv, Vec::new());
    }
    if let Ok(script) = Script::parse("fuzz", text) {
        let _text_or_a_message =
            script.print(Some(boards()), &ScriptOptions::default(), Vec::new());
    }
});
