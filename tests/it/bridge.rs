use std::collections::HashSet;

use handmill::{
    SimdLevel,
    bridge::{self, Bid, Hand, HandError, System},
    bulk::{Input, RowFormat},
};

use crate::{case, naive::bridge as naive, rng};

fn rows(text: &str, format: RowFormat, level: SimdLevel) -> String {
    let mut out = Vec::new();
    let hands = bridge::read_hands([Input::bytes("hands", text.as_bytes())]).simd(level);
    bridge::write_bids(hands, &System::contest(), format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn known_cases_give_their_answers_at_every_level() {
    for name in ["bridge-sample", "bridge-every-rule"] {
        for level in SimdLevel::supported() {
            assert_eq!(
                rows(&case(&format!("{name}.txt")), RowFormat::Text, level),
                case(&format!("{name}.expected")),
                "{level}"
            );
        }
    }
}

#[test]
fn skewed_hands_get_the_rows_of_the_literal_rules() {
    let mut rng = rng(1);
    let lines: Vec<_> = (0..20_000).map(|_| naive::skewed_line(&mut rng)).collect();
    let hands: Vec<_> = lines.iter().map(|line| naive::Hand::from_line(line)).collect();
    let rules: HashSet<_> = hands.iter().map(|hand| hand.open().0).collect();
    assert_eq!(rules.len(), 12, "every rule is tried");

    let expected: Vec<_> =
        hands.iter().zip(1..).map(|(hand, case)| format!("{case}{}", hand.row())).collect();
    for level in SimdLevel::supported() {
        for ending in ["\n", "\r\n"] {
            let rows = rows(&lines.join(ending), RowFormat::Csv, level);
            assert_eq!(rows.lines().next(), Some("case,board,seat,hand,hcp,shape,rule,bid"));
            assert_eq!(rows.lines().count(), expected.len() + 1);
            rows.lines()
                .skip(1)
                .zip(&expected)
                .for_each(|(row, expected)| assert_eq!(row, expected, "{level}"));
        }
    }
}

#[test]
fn a_six_card_major_beside_a_seven_card_minor_passes() {
    let hand = "SA SK S5 S4 S3 S2 CJ C7 C6 C5 C4 C3 C2".parse().unwrap();
    assert_eq!(System::contest().bid(hand), Bid::PASS);
}

#[test]
fn jsonl_has_the_columns_of_csv() {
    let rows = rows(&case("bridge-sample.txt"), RowFormat::Jsonl, SimdLevel::default());
    let first = r#"{"case":1,"board":null,"seat":null,"hand":"A2.KJT92.3.KQ743","hcp":13,"shape":"5-5-2-1","rule":"9a","bid":"1 Hearts"}"#;
    assert_eq!(rows.lines().next(), Some(first));
}

#[test]
fn bad_hands_say_what_and_where() {
    let twelve = "SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4";
    for (last, column, cause, text) in [
        ("CX", 37, HandError::UnknownCard, "CX"),
        ("C1", 37, HandError::UnknownCard, "C1"),
        ("HK", 37, HandError::RepeatedCard, "HK"),
        ("", 1, HandError::TooFewCards { found: 12 }, twelve),
        ("C3 C2", 1, HandError::TooManyCards { found: 14 }, &format!("{twelve} C3 C2")),
    ] {
        let error = format!("{twelve} {last}").parse::<Hand>().unwrap_err();
        assert_eq!((error.column, error.cause, error.text.as_str()), (column, cause, text));
    }
}

#[test]
fn bids_read_back_and_refuse_the_impossible() {
    assert_eq!(Bid::all().count(), 36);
    Bid::all().for_each(|bid| assert_eq!(bid.to_string().parse(), Ok(bid)));
    assert_eq!("2c".parse::<Bid>(), "2 Clubs".parse());
    for text in ["", "0C", "8NT", "1", "1X", "♠"] {
        assert!(text.parse::<Bid>().is_err(), "{text}");
    }
}
