//! Talk and typed rolls.

use rules_core::SystemId;
use serde_json::{Value, json};

use crate::fight::*;

fn table() -> Fight {
    Fight::gathering(SystemId::Titans, [])
}

fn say(text: &str) -> Value {
    json!({ "type": "say", "text": text })
}

#[test]
fn typed_rolls() {
    let cases: [(&str, &[i32], &str); 7] = [
        ("/roll 2d6", &[6, 1], "2d6: 6, 1 = 7"),
        ("/R 2D6 + 3 # Flame strike", &[6, 1], "2D6 + 3: 6, 1 = 10 (Flame strike)"),
        ("/r d20 to hit", &[17], "d20: 17 = 17 (to hit)"),
        ("/r 2d6−1", &[6, 1], "2d6−1: 6, 1 = 6"),
        ("/r 4d6kh3", &[6, 1, 4, 2], "4d6kh3: 6, (1), 4, 2 = 12 (keeping the highest 3)"),
        ("/r 3DT5", &[1, 5, 8], "3DT5: 1, 5, 8 = 3 successes"),
        ("/r 0d6", &[], "0d6: 0"),
    ];
    for (typed, dice, line) in cases {
        assert_eq!(table().dice(dice.to_vec()).gm(say(typed)).log(ANN), format!("Gwen rolls {line}\n"));
    }
}

#[test]
fn what_cannot_be_rolled_is_refused_with_the_reason() {
    let cases = [
        ("/r 2d6z", "at “z”"),
        ("/r 4d6 zz1", "at “zz1”"),
        ("/r 1d0", "sides"),
        ("/r 99999999999999999999d6", "too large"),
        ("/r", "A roll can't be empty"),
        ("/dance", "no /dance"),
        ("a\0b", "control"),
    ];
    for (typed, reason) in cases {
        let refusal = table().refusal(say(typed));
        assert!(refusal.contains(reason), "{typed}: {refusal}");
    }
}

#[test]
fn whispers_and_gm_rolls_reach_only_their_listeners() {
    let mut fight = table();
    fight.send(ANN, say("/w bob ross meet me")).unwrap();
    fight.send(ANN, say("/w GM I lie")).unwrap();
    fight.dice([4]).send(BOB, say("/gmroll d6")).unwrap();
    assert_eq!(fight.log(BOB), "Ann to Bob Ross: meet me\nBob Ross rolls d6: 4 = 4\n");
    assert_eq!(fight.log(GM), "Ann to the GM: I lie\nBob Ross rolls d6: 4 = 4\n");
    assert!(fight.log(WATCHER).is_empty() && !fight.sent_to(WATCHER).contains("lines"));
}
