//! Exact odds agree with rolling. `ODDS_ROLLS` sets how many rolls each case gets.

use rules_core::campaign::Chances;
use rules_core::{Campaign, SystemId};
use serde_json::{Value, json};

use crate::game::{GM, Seeded, after, decide, seating};

fn send(campaign: &mut Campaign, command: Value) -> Value {
    let seed = campaign.state().characters.len() as u64;
    let decision = decide(campaign, GM, &serde_json::from_value(command).unwrap(), seed + 1).unwrap();
    *campaign = after(campaign, &decision);
    json!(decision.created)
}

#[test]
fn exact_odds_agree_with_rolling() {
    let rolls: u32 = std::env::var("ODDS_ROLLS").map_or(4_000, |count| count.parse().unwrap());
    for (system, attacker, offer, target) in [
        (SystemId::Titans, "hoplite", "attack:dory", "bandit"),
        (SystemId::Titans, "bandit", "attack:club", "hoplite"),
        (SystemId::RogueLineage, "duellist", "attack:steel-broadsword", "footpad"),
        (SystemId::Eaetheria, "sellsword", "attack:longsword", "goblin"),
        (SystemId::BlueRose, "guard", "attack:sword", "bandit"),
    ] {
        let mut campaign = seating(system).0;
        let [attacker, target] = [(attacker, 4), (target, 5)].map(|(template, column)| {
            send(&mut campaign, json!({ "type": "add_character", "template": template, "at": [column, 4] }))
        });
        send(&mut campaign, json!({ "type": "start_encounter", "surprising": [attacker] }));
        let act = serde_json::from_value(json!({ "character": attacker, "offer": offer, "target": target })).unwrap();

        let (exact, mut rolled, world) =
            (campaign.chances(GM, &act).expect(offer), Chances::default(), &mut Seeded::new(7));
        (0..rolls).for_each(|_| rolled.add(campaign.try_blow(GM, &act, world).unwrap(), 1.0 / f64::from(rolls)));
        println!("{system:?} {offer}: {exact:?}, and rolled {rolled:?}");
        assert!(exact.hit > 0.0 && exact.wound > 0.0, "{system:?} {offer}: {exact:?}");
        let parts = |Chances { hit, wound, fell, kill }| [hit, wound, fell, kill];
        for (exact, rolled) in parts(exact).into_iter().zip(parts(rolled)) {
            let four_errors = 4.0 * (exact * (1.0 - exact)).abs().sqrt() / f64::from(rolls).sqrt() + 1e-6;
            assert!((exact - rolled).abs() <= four_errors, "{system:?} {offer}: {exact} exactly, and {rolled} rolled");
        }
    }
}
