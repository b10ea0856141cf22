//! Typed rolls: their spellings, their limits and their odds.

use std::collections::BTreeMap;

use rules_core::dice::{Dialect, Expression};
use rules_core::{Refusal, SystemId};
use serde_json::{Value, json};

use crate::fight::*;

const FACES: [i32; 6] = [6, 1, 4, 2, 5, 3];

fn parse(typed: &str, roll20_habits: bool) -> Result<Expression, Refusal> {
    Expression::parse(typed, &Dialect { roll20_habits, sheet: &|name| (name == "finesse").then_some(4) })
}

#[track_caller]
fn total(typed: &str, roll20_habits: bool, faces: &[i32]) -> i64 {
    let mut faces = faces.iter().copied();
    let die = |sides| Ok::<_, Refusal>(faces.next().filter(|face| *face <= sides).expect(typed));
    let rolled = parse(typed, roll20_habits).and_then(|expression| expression.roll(die));
    rolled.unwrap_or_else(|refusal| panic!("{typed}: {refusal}")).1
}

/// Each case lists spellings of one roll, which are tried in both letter cases.
#[track_caller]
fn expect_totals(faces: &[i32], cases: &[(&[&str], i64)]) {
    for (spellings, expected) in cases {
        for typed in spellings.iter().flat_map(|typed| [typed.to_lowercase(), typed.to_uppercase()]) {
            assert_eq!(total(&typed, false, faces), *expected, "{typed}");
        }
    }
}

fn table() -> Fight {
    Fight::gathering(SystemId::Titans, [fighter("hero").hero().with("finesse", 4)])
}

fn say(text: &str) -> Value {
    json!({ "type": "say", "text": text })
}

#[test]
fn kinds_of_dice() {
    expect_totals(&FACES, &[(&["3d6", "(1+2)d6", "3 d 6"], 11), (&["d20", "1d20"], 6), (&["0d6"], 0)]);
    expect_totals(&[3, 3, 2, 1], &[(&["4dF"], 1)]);
    expect_totals(&[100], &[(&["d%"], 100)]);
    expect_totals(&[1, 6, 7], &[(&["3DT6"], 3)]);
    expect_totals(&[12, 11, 12], &[(&["3DT11"], 1)]);
}

#[test]
fn arithmetic_labels_and_the_sheet() {
    expect_totals(
        &FACES,
        &[
            (&["2d6 + 3", "2d6[fire] + 3 # Flame strike", "2d6+3 for the door"], 10),
            (&["2d6-1", "2d6−1", "max(d6, 2)"], 6),
            (&["2d6+2*3"], 13),
            (&["(2d6+2)*3"], 27),
            (&["2d6/2", "floor(2d6/2)", "min(d6, 3)", "abs(4-2d6)"], 3),
            (&["ceil(2d6/2)", "round(2d6/2)"], 4),
            (&["round(2d6/3)"], 2),
            (&["2d6/2*2", "2d6 fire"], 7),
            (&["-2d6/2"], -4),
            (&["2d6 + @finesse"], 11),
        ],
    );
    assert_eq!(parse("2d6[fire] + 3 # Flame strike", false).unwrap().label, "Flame strike");
}

#[test]
fn keeping_dropping_and_groups() {
    expect_totals(
        &FACES,
        &[
            (&["4d6kh3", "4d6k3", "4d6 kh 3", "4d6dl1", "4d6d1", "4d6pl1", "4d6dl"], 12),
            (&["4d6dh1", "4d6ph1", "4d6dh", "4d6kl3"], 7),
            (&["4d6kh", "4d6k"], 6),
            (&["4d6kl1", "4d6kl"], 1),
            (&["4d6kh9"], 13),
            (&["{1d20+5, 1d12+7}kh1"], 11),
            (&["{1d20+5, 1d12+7}kl1"], 8),
        ],
    );
}

#[test]
fn exploding() {
    expect_totals(&FACES, &[(&["4d6!", "4d6x", "4d6e6"], 18), (&["4d6!>=5"], 21)]);
    expect_totals(
        &[6, 2, 6, 3],
        &[(&["2d6!", "2d6!!", "2d6!!kh2"], 17), (&["2d6xo"], 14), (&["2d6!p", "2d6!!kh1"], 15), (&["2d6!kh1"], 6)],
    );
}

#[test]
fn rerolling_and_bounding_each_die() {
    expect_totals(
        &FACES,
        &[
            (&["4d6ro<3", "4d6r1r2"], 18),
            (&["4d6ro1", "4d6r1"], 17),
            (&["4d6min2", "4d6mi2"], 14),
            (&["4d6max5", "4d6ma5"], 12),
        ],
    );
    expect_totals(&[1, 1, 2, 5], &[(&["d6ro1", "d6r1"], 1), (&["d6rr1"], 2), (&["d6rr<3"], 5)]);
}

#[test]
fn modifiers_apply_from_left_to_right() {
    expect_totals(&FACES, &[(&["4d6r1kh3"], 15), (&["4d6kh3r1"], 12), (&["4d6!kh3"], 15), (&["4d6kh3!"], 17)]);
}

#[test]
fn counting_successes() {
    expect_totals(
        &[10, 8, 7, 1, 9, 2],
        &[
            (&["6d10>=8", "6d10cs>=8", "6d10 >= 8"], 3),
            (&["6d10>=8f1", "6d10>=8f=1", "6d10>=8f<2", "6d10cs>=8df=1"], 2),
            (&["6d10cf<2"], 1),
        ],
    );
}

#[test]
fn roll20_habits_change_what_the_same_text_means() {
    let cases: [(&str, &[i32], [i64; 2]); 5] = [
        ("4d6>4", &FACES, [1, 2]),
        ("4d6<2", &FACES, [1, 2]),
        ("d6r1", &[1, 1, 5], [1, 5]),
        ("d20cs>19", &[20], [1, 20]),
        ("d20cf<2", &[7], [0, 7]),
    ];
    for (typed, faces, totals) in cases {
        assert_eq!([false, true].map(|habits| total(typed, habits, faces)), totals, "{typed}");
    }
    table().settings(json!({ "roll20_habits": true })).dice([6, 1, 4, 2]).gm(say("/r 4d6>4")).expect_log(ANN, "= 2");
}

#[test]
fn chat_rolls_inline_from_the_sheet_and_says_how_it_read_a_roll() {
    let mut fight = table();
    fight.dice([11]).gm(say("I leap [[1d20+2]] feet")).expect_log(ANN, "I leap 13 feet");
    fight.dice([1, 5]).gm(say("/r d6ro1")).expect_log(ANN, "rerolling 1s once");
    fight.dice([6]).send(ANN, say("/r d6 + @finesse")).unwrap();
    fight.expect_log(BOB, "= 10");
}

#[test]
fn each_way_to_roll_shows_the_result_to_its_own_readers() {
    let cases = [
        ("/roll /r", [true, true, true]),
        ("/gmroll /gr /gmr", [true, true, false]),
        ("/blindroll /br", [false, true, false]),
        ("/selfroll /sr", [true, false, false]),
    ];
    for (verbs, readers) in cases {
        for verb in verbs.split(' ') {
            let mut fight = table();
            fight.dice([777]).send(ANN, say(&format!("{verb} d1000"))).unwrap();
            assert_eq!([ANN, GM, BOB].map(|reader| fight.sent_to(reader).contains("777")), readers, "{verb}");
        }
    }
}

/// The table has no dice to give, so each of these is refused before any is rolled.
#[test]
fn endless_huge_and_senseless_rolls_are_refused_with_the_reason() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let cases = [
        ("1d1!", "limit of 10000 dice"),
        ("1d6r<7", "limit of 10000 dice"),
        ("1d6rr<7", "limit of 10000 dice"),
        ("(99^99)d20", "limit"),
        (&nested(10_000), "2000"),
        (&nested(900), "30 deep"),
        ("(-3)d6", "number of dice"),
        ("1d0", "sides"),
        ("4d6kh3q2", "q2"),
        ("d6 + @luck", "@luck"),
    ];
    for (typed, reason) in cases {
        let refusal = table().refusal(say(&format!("/r {typed}")));
        assert!(refusal.contains(reason), "{typed:.20}: {refusal}");
    }
    assert!(table().dice([3]).refusal(say("/r 1d6/0")).contains("zero"));
}

/// The chance of each total, from every way that the dice can fall.
fn enumerated(count: u32, sides: i64, total: impl Fn(&[i64]) -> i64) -> BTreeMap<i64, f64> {
    let (ways, mut chances) = (sides.pow(count), BTreeMap::new());
    for way in 0..ways {
        let faces: Vec<_> = (0..count).map(|die| way / sides.pow(die) % sides + 1).collect();
        *chances.entry(total(&faces)).or_default() += 1.0 / ways as f64;
    }
    chances
}

#[track_caller]
fn expect_odds(typed: &str, expected: BTreeMap<i64, f64>) {
    let listed = parse(typed, false).unwrap().odds().unwrap();
    assert!(listed.is_sorted_by(|a, b| a.0 < b.0), "{typed}: {listed:?}");
    let odds = BTreeMap::from_iter(listed);
    for total in odds.keys().chain(expected.keys()) {
        let [found, wanted] = [&odds, &expected].map(|chances| chances.get(total).copied().unwrap_or(0.0));
        assert!((found - wanted).abs() < 1e-9, "{typed} gives {total} with a chance of {found}, not {wanted}");
    }
}

#[test]
fn odds_match_counting_every_way_the_dice_can_fall() {
    let sum = |faces: &[i64]| faces.iter().sum::<i64>();
    let worth = |faces: &[i64], each: fn(i64) -> i64| faces.iter().map(|face| each(*face)).sum::<i64>();
    expect_odds("2d6", enumerated(2, 6, sum));
    expect_odds("4d6kh3", enumerated(4, 6, |faces| sum(faces) - faces.iter().min().unwrap()));
    expect_odds("2d20kl1", enumerated(2, 20, |faces| faces[0].min(faces[1])));
    expect_odds("4dF", enumerated(4, 3, |faces| sum(faces) - 8));
    expect_odds("4d10>=8", enumerated(4, 10, |faces| worth(faces, |face| (face >= 8).into())));
    expect_odds("4d10>=8f1", enumerated(4, 10, |faces| worth(faces, |f| i64::from(f >= 8) - i64::from(f == 1))));
    expect_odds("3DT6", enumerated(3, 12, |faces| worth(faces, |f| i64::from(f <= 6) + i64::from(f == 1))));
    expect_odds("d6ro<3", enumerated(2, 6, |faces| if faces[0] < 3 { faces[1] } else { faces[0] }));
    expect_odds("{d6+2, d6*2}kh1", enumerated(2, 6, |faces| (faces[0] + 2).max(faces[1] * 2)));
}

#[test]
fn an_exploding_die_is_six_times_less_likely_for_each_six() {
    let ending_after = |sixes: i32| (1..6).map(move |last| (i64::from(6 * sixes + last), 6f64.powi(-sixes - 1)));
    expect_odds("1d6!", (0..20).flat_map(ending_after).collect());
}
