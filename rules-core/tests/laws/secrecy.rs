//! Law 3: change a secret that doesn't change an outcome, and the bytes that a player receives don't change.
//!
//! Each game is played twice. In the twin, the GM also rolls in private and keeps two hidden tokens: one prowls beside
//! the heroes and is edited, and the other is in the turn order. In a walled game, the twin also has a secret door in a
//! vault, and behind it a token that isn't hidden, a door and a light.

use rules_core::campaign::Fact;
use rules_core::ids::CharacterId;
use rules_core::state::Change;
use rules_core::view::Touched;
use rules_core::{Campaign, Command, Member};
use serde_json::{Value, json};

use crate::bots::{Bots, Move, is_walled};
use crate::game::{GM, MEMBERS, Seeded, after, decide, seating};

/// Where no bot walks, is shoved or stands next to.
const WINGS: [[i32; 2]; 2] = [[60, 60], [70, 70]];

struct Twin {
    campaign: Campaign,
    secrets: u64,
}

impl Twin {
    /// Runs a command that the players must hear nothing of.
    fn secretly(&mut self, command: Value) -> Option<CharacterId> {
        self.secrets += 1;
        let decision =
            decide(&self.campaign, GM, &serde_json::from_value(command.clone()).unwrap(), self.secrets).unwrap();
        let next = after(&self.campaign, &decision);
        for player in &MEMBERS[1..] {
            assert_eq!(Touched::by(&decision, &self.campaign, &next).update(*player), None, "{command}");
        }
        self.campaign = next;
        decision.created.map(CharacterId)
    }
}

/// All that a player can ask for.
fn readable(campaign: &Campaign, player: Member, next: &Command) -> String {
    let view = campaign.view(player);
    let own = view.characters.iter().filter(|character| character.owner == Some(player.id));
    let sheets: Vec<_> = own.map(|own| (campaign.sheet(player, own.id), campaign.offers(player, own.id))).collect();
    format!("{view:?} {sheets:?} {:?}", campaign.preview(player, next))
}

/// Runs a move, and gives what each player receives.
fn play(campaign: &mut Campaign, Move { by, command, seed }: &Move) -> String {
    let mut decided = decide(campaign, *by, command, *seed);
    let begins_a_turn = |fact: &Fact| matches!(fact, Fact::Changed(Change::TurnBegan(..)));
    if !matches!(command, Command::Act(_)) || decided.iter().flat_map(|decision| &decision.facts).any(begins_a_turn) {
        decided = campaign.decide(*by, command, &mut Seeded::new(*seed).with_one_id());
    }
    let Ok(decision) = decided else { return format!("{decided:?}") };
    let before = std::mem::replace(campaign, after(campaign, &decision));
    MEMBERS[1..]
        .iter()
        .map(|player| json!(Touched::by(&decision, &before, campaign).update(*player)).to_string())
        .collect()
}

#[test]
fn secrets_change_no_byte_that_a_player_receives() {
    for (system, game) in crate::games() {
        let (mut plain, _) = seating(system);
        let widen = json!({ "type": "edit_scene", "scene": plain.state().shown, "columns": 80, "rows": 80 });
        plain = after(&plain, &decide(&plain, GM, &serde_json::from_value(widen).unwrap(), 0).unwrap());
        let mut way_in = None;
        if is_walled(game) {
            let corners = [[20, 2], [20, 8], [26, 8], [26, 2], [20, 2]];
            let walls: Vec<_> =
                corners.windows(2).map(|ends| json!({ "from": ends[0], "to": ends[1], "kind": "wall" })).collect();
            for command in
                [json!({ "type": "edit_scene", "lighting": "lit" }), json!({ "type": "edit_map", "walls": walls })]
            {
                let decision = decide(&plain, GM, &serde_json::from_value(command).unwrap(), !game).unwrap();
                (way_in, plain) = (decision.created, after(&plain, &decision));
            }
        }
        let first = |kind: &str| {
            plain.table().catalogue.entries().find(|entry| entry.kind == kind).map(|entry| entry.id.clone())
        };
        let (enemy, armour) = (first("enemy"), first("armour"));

        let mut twin = Twin { campaign: plain.clone(), secrets: game << 32 };
        let [prowler, sleeper] = WINGS.map(|at| {
            twin.secretly(json!({ "type": "add_character", "template": enemy, "at": at, "hidden": true })).unwrap()
        });
        twin.secretly(json!({ "type": "add_condition", "character": sleeper, "condition": "dead" }));
        if let Some(id) = way_in {
            twin.secretly(json!({ "type": "edit_map", "walls": [
                { "id": id, "from": [20, 2], "to": [20, 8], "kind": "secret-door" },
                { "from": [24, 3], "to": [24, 4], "kind": "door" },
            ], "marks": [{ "purpose": "light", "shape": { "kind": "spot", "points": [[22, 3]] },
                "light": { "bright": 4, "dim": 9, "colour": "#ffffff" } }] }));
            twin.secretly(json!({ "type": "add_character", "template": enemy, "at": [23, 5] }));
        }

        let (mut bots, mut wanderer) = (Bots::new(&plain, game), Bots::new(&plain, !game));
        while let Some(mut next) = bots.next(&plain).filter(|_| !bots.has_ended) {
            // Finding those who are out of sight is what this arcanum is for.
            if matches!(&next.command, Command::Act(act) if act.offer.ends_with(":sense-minds")) {
                continue;
            }
            if let Command::AddCharacter(_) = next.command {
                let mut placed = json!(next.command);
                placed["at"] = wanderer.square();
                next.command = serde_json::from_value(placed).unwrap();
            }
            let view = plain.view(GM);
            if let Some(fight) =
                view.encounters.first().filter(|_| twin.campaign.state().characters[&sleeper].encounter.is_none())
            {
                twin.secretly(json!({ "type": "join_encounter", "encounter": fight.id, "character": sleeper }));
            }
            if next.seed % 4 == 0 {
                twin.secretly(json!({ "type": "say", "text": "/gmroll 3d6" }));
                twin.secretly(match &armour {
                    Some(armour) => {
                        json!({ "type": "set_item", "character": prowler, "entry": armour, "quantity": next.seed % 9 })
                    }
                    // A freeform GM can change to a sheet that has no armour.
                    None if system.table().system.number_range(plain.table().catalogue, "armour").is_none() => {
                        json!({ "type": "modify_next_roll", "character": prowler, "modifiers": [{ "name": "luck", "amount": 1 }] })
                    }
                    None => {
                        json!({ "type": "set_number", "character": prowler, "name": "armour", "value": next.seed % 9 })
                    }
                });
                let beside = view
                    .tokens
                    .get(next.seed as usize / 4 % view.tokens.len().max(1))
                    .map_or(wanderer.square(), |token| json!(token.at));
                twin.secretly(json!({ "type": "place", "character": prowler, "to": beside }));
                for player in &MEMBERS[1..] {
                    assert_eq!(
                        readable(&twin.campaign, *player, &next.command),
                        readable(&plain, *player, &next.command),
                        "{system:?} game {game}"
                    );
                }
                twin.secretly(json!({ "type": "place", "character": prowler, "to": WINGS[0] }));
            }
            assert_eq!(
                play(&mut twin.campaign, &next),
                play(&mut plain, &next),
                "{system:?} game {game}: {:?}",
                next.command
            );
        }
    }
}
