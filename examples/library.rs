//! The library in a few lines: parse, bid, play and tally.

use handmill::{
    bridge::{self, System},
    bulk::Input,
    mahjong,
    random::Run,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let system = System::contest();
    let hand: bridge::Hand = "A2.KJT92.3.KQ743".parse()?;
    println!("{hand} opens {}", system.bid(hand));

    let wall: mahjong::Wall = "123456789m123456789p123456789s1234567z".repeat(4).parse()?;
    match wall.play() {
        Some(win) => println!("{} wins at turn {}", win.seat, win.turn),
        None => println!("no one wins"),
    }

    // `Input::path` reads a file instead, on all cores.
    let text = "A2.KJT92.3.KQ743\nKQ.T84.KQJ8.AQT5\n";
    let hands = bridge::read_hands([Input::bytes("two hands", text.as_bytes())]);
    let (report, _) = bridge::stats(hands, &system)?;
    let notrumps = report.table("bid").map_or(0, |bids| bids.count("1 No Trump"));
    println!("{notrumps} of {} hands open 1 No Trump", report.cases());

    let walls = mahjong::random_walls(Run::new(7, 1000));
    let (report, _) = mahjong::wall_stats(walls, Default::default())?;
    let east = report.table("seat").map_or(0, |seats| seats.count("East"));
    println!("East wins {east} of {} walls", report.cases());
    Ok(())
}
