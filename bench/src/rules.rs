//! Times the rules by themselves, with no server: a sheet, a character's offers, and a whole attack or spell.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rand::RngExt;
use rules_core::ids::{CharacterId, MemberId};
use rules_core::state::Seat;
use rules_core::{Campaign, Member, Role, SystemId, World};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::percentile;

const CALLS: usize = 2_000;
const GM: Member = Member::new(MemberId(Uuid::nil()), Role::Gm);

/// A game, the foe next to the hero, and the two kinds that make up the crowd.
type Cast = (SystemId, [&'static str; 3]);

const TITANS: Cast = (SystemId::Titans, ["atlantean-guard", "bandit", "hoplite"]);
const ROGUES: Cast = (SystemId::RogueLineage, ["sigil-knight", "footpad", "lancer"]);
const EAETHERIA: Cast = (SystemId::Eaetheria, ["brigand", "goblin", "sellsword"]);
const BLUE_ROSE: Cast = (SystemId::BlueRose, ["bandit", "wolf", "guard"]);
const FREEFORM: Cast = (SystemId::Freeform, ["ogre", "goblin", "ranger"]);
/// A game, a hero, and what they do.
const CASES: [(Cast, &str, &str); 12] = [
    (TITANS, "hoplite", "attack:dory"),
    (TITANS, "archer", "attack:makhaira"),
    (TITANS, "fire-caster", "attack:hands"),
    (ROGUES, "duellist", "attack:steel-broadsword"),
    (ROGUES, "cutpurse", "attack:steel-dagger"),
    (ROGUES, "scholar", "cast:snap-ignis"),
    (EAETHERIA, "sellsword", "attack:longsword"),
    (EAETHERIA, "tracker", "attack:longbow"),
    (EAETHERIA, "conjurer", "cast:acid-splash"),
    (BLUE_ROSE, "guard", "attack:sword"),
    (BLUE_ROSE, "shaper", "use-1:cold-shaping"),
    (FREEFORM, "knight", "roll:strike"),
];

struct Chance;

impl World for Chance {
    fn die(&mut self, sides: i32) -> i32 {
        rand::rng().random_range(1..=sides)
    }

    fn id(&mut self) -> Uuid {
        Uuid::from_u128(rand::rng().random())
    }

    fn now(&self) -> i64 {
        0
    }
}

/// Gives the id of what it made.
fn send(campaign: &mut Campaign, command: Value) -> Result<Option<Uuid>> {
    let decision = campaign.decide(GM, &serde_json::from_value(command)?, &mut Chance)?;
    decision.facts.iter().for_each(|fact| campaign.apply(fact));
    Ok(decision.created)
}

fn median(mut call: impl FnMut() -> Result<()>) -> Result<Duration> {
    let timed = |_| {
        let began = Instant::now();
        call().map(|()| began.elapsed())
    };
    Ok(percentile(&mut (0..CALLS).map(timed).collect::<Result<Vec<_>>>()?, 50))
}

/// The hero has the turn and a foe next to them. The rest stand ten to a row, two squares apart, on both sides.
fn fight((system, others): Cast, hero: &str, combatants: i32) -> Result<(Campaign, CharacterId, CharacterId)> {
    let mut campaign = Campaign::new("Bench", system);
    let seated = campaign.seat(&Seat { id: GM.id, role: GM.role, name: "GM".into(), revision: 0 }, &mut Chance);
    seated.facts.iter().for_each(|fact| campaign.apply(fact));
    send(&mut campaign, json!({ "type": "edit_scene", "columns": 30, "rows": 30 }))?;
    let mut add = |template: &str, at: [i32; 2]| -> Result<CharacterId> {
        Ok(CharacterId(
            send(&mut campaign, json!({ "type": "add_character", "template": template, "at": at }))?
                .context("no id")?,
        ))
    };
    let (hero, foe) = (add(hero, [11, 11])?, add(others[0], [12, 11])?);
    for index in 2..combatants {
        add(others[1 + index as usize % 2], [2 + index % 10 * 2, 2 + index / 10 * 2])?;
    }
    send(&mut campaign, json!({ "type": "start_encounter", "surprising": [hero] }))?;
    Ok((campaign, hero, foe))
}

pub fn run() -> Result<()> {
    for (game, template, deed) in CASES {
        for combatants in [4, 100] {
            let (mut campaign, hero, foe) = fight(game, template, combatants)?;
            let mut act = json!({ "type": "act", "character": hero, "offer": deed, "target": foe });
            if deed == "cast:snap-ignis" {
                send(&mut campaign, json!({ "type": "act", "character": hero, "offer": "use:charge-mana" }))?;
                act = json!({ "type": "act", "character": hero, "offer": deed, "to": [14, 11] });
            } else if deed == "roll:strike" {
                act = json!({ "type": "act", "character": hero, "offer": deed, "values": { "targets": [foe] } });
            }
            let sheet = median(|| Ok(campaign.sheet(GM, hero).map(drop)?))?;
            let offers = median(|| Ok(campaign.offers(GM, hero).map(drop)?))?;
            let attack = median(|| {
                let mut campaign = campaign.clone();
                send(&mut campaign, act.clone())?;
                while let Some(prompt) =
                    campaign.open_actions().values().find_map(|action| action.unanswered().next().cloned())
                {
                    let choice = prompt.question.suggested.as_ref().unwrap_or(&prompt.question.choices[0].id);
                    send(&mut campaign, json!({ "type": "answer", "prompt": prompt.id, "choice": choice }))?;
                }
                Ok(())
            })?;
            let [sheet, offers, attack] = [sheet, offers, attack].map(|time| time.as_micros());
            println!("{template:<12} among {combatants:>3}: sheet {sheet} µs, offers {offers} µs, {deed} {attack} µs");
        }
    }
    Ok(())
}
