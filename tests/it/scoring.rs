//! The values of won hands, against `riichienv-core` and worked examples.

use std::collections::BTreeSet;

use handmill::mahjong::{Circumstances, Hand, Seat, WinBy, WinError, WonHand, Yaku};

use crate::{naive::wins, rng};

fn won(hand: &str, by: &str, flags: &str) -> Result<WonHand, WinError> {
    WonHand::new(
        hand.parse().unwrap(),
        Circumstances { flags: flags.parse().unwrap(), ..Circumstances::new(by.parse().unwrap()) },
    )
}

#[test]
fn built_hands_are_worth_what_riichienv_says() {
    let (rng, mut seen) = (&mut rng(1), BTreeSet::new());
    for _ in 0..150_000 {
        let won = wins::build(rng);
        let (value, theirs) = (won.value(), wins::Peer::new(&won).value());
        seen.extend(value.yaku.iter());
        assert_eq!(value.points, theirs.points, "{won:?}\n{}\n{theirs:?}", won.explain());
        // Among readings with equal points, the peer may take another.
        assert!((value.han, value.fu) >= (theirs.han, theirs.fu), "{}\n{theirs:?}", won.explain());
        if (value.han, value.fu) == (theirs.han, theirs.fu) {
            assert_eq!(
                value.yaku.iter().collect::<BTreeSet<_>>(),
                theirs.yaku,
                "{}",
                won.explain()
            );
        }
    }
    assert_eq!(Vec::from_iter(seen), Yaku::ALL);
}

#[test]
fn the_rules_settle_what_programs_differ_on() {
    for (hand, by, flags, expected) in [
        // 4 han 30 fu is not rounded up.
        ("234m067p23478s55s+6s", "ron", "riichi", ("riichi+pinfu+tanyao", 4, Some(30), 7700)),
        // No wait doubles a yakuman, but different ones add up.
        ("19m19p19s1234567z+1z", "ron", "", ("kokushi", 13, None, 32000)),
        ("1112223334445z+5z", "ron", "", ("suuankou+tsuuiisou+daisuushii", 39, None, 96000)),
        // A ron opens the triplet that it completes.
        ("111m222p333s4466z+4z", "ron", "", ("toitoi+sanankou", 4, Some(60), 8000)),
        ("23m456p55s+1m [789s] [123p]", "ron", "", ("", 0, None, 0)),
        ("23m456p55s+4m [678s] [234p]", "ron", "", ("tanyao", 1, Some(30), 1000)),
        // Runs are worth more than triplets here, and more than seven pairs below.
        ("111222333m78p99s+9p", "ron", "", ("pinfu+iipeikou+junchan", 5, Some(30), 8000)),
        ("223344m556677p8s+8s", "ron", "", ("tanyao+ryanpeikou", 4, Some(40), 8000)),
    ] {
        let value = won(hand, by, flags).unwrap().value();
        let yaku = value.yaku.to_string();
        assert_eq!((yaku.as_str(), value.han, value.fu, value.points), expected, "{hand}");
    }
    let how = Circumstances {
        seat: Seat::East,
        flags: "riichi".parse().unwrap(),
        ..Circumstances::new(WinBy::Ron)
    };
    let double_wind = WonHand::new("999m234p56778s11z+9s".parse::<Hand>().unwrap(), how).unwrap();
    assert!(double_wind.explain().to_string().contains("  4  the pair of 1z"));
    assert_eq!(double_wind.value().fu, Some(50));
}

#[test]
fn what_can_not_have_happened_is_an_error() {
    let (closed, open, four) =
        ("234m567p23478s55s+6s", "234m567p78s55s+6s [234s]", "234m567p78s55s+6s (2222s)");
    for (hand, by, flags, message) in [
        (open, "ron", "riichi", "open meld"),
        (open, "ron", "double-riichi", "open meld"),
        (closed, "ron", "ippatsu", "needs riichi"),
        (four, "ron", "rinshan", "by tsumo"),
        (closed, "tsumo", "rinshan", "needs a kan"),
        (four, "tsumo", "riichi+ippatsu+rinshan", "can't go with ippatsu"),
        (closed, "tsumo", "chankan", "by ron"),
        (four, "tsumo", "rinshan+last-tile", "last-tile"),
        (four, "tsumo", "first-turn", "first-turn"),
        (closed, "tsumo", "first-turn+riichi", "first-turn"),
        ("234m567p234678s55s", "ron", "", "after `+`"),
        ("234m567p23478s55s+5s", "ron", "", "not complete"),
        ("234m567p78s55s+6s", "ron", "", "not complete"),
    ] {
        assert!(
            won(hand, by, flags).unwrap_err().to_string().contains(message),
            "{hand} {by} {flags}"
        );
    }
    assert!(won(four, "tsumo", "Riichi + RINSHAN").is_ok());
}
