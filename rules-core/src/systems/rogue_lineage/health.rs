//! Hit points, unconsciousness and death.

use serde::Deserialize;

use crate::catalogue::{Automation, Rules};
use crate::effects::Effect;
use crate::encounter::Resolution;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;

pub const HEALTH: &str = "health";
pub const DEAD: &str = "dead";
const UNCONSCIOUS: &str = "unconscious";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {}

impl Rules for Condition {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}

pub fn down_with(character: &Character) -> Option<&'static str> {
    [DEAD, UNCONSCIOUS].into_iter().find(|condition| character.has(condition))
}

/// At no hit points a character is unconscious, and any more damage kills.
pub fn would_kill(victim: &Character, damage: i32) -> bool {
    damage > 0 && victim.has(UNCONSCIOUS)
}

pub fn suffer(cx: &mut Resolution, id: CharacterId, damage: i32, spared: bool) {
    let victim = cx.character(id);
    cx.drain(id, HEALTH, damage);
    if would_kill(&victim, damage) && !spared {
        kill(cx, id);
    } else if damage > 0 {
        settle(cx, id);
    }
    let fate = down_with(&cx.character(id)).filter(|now| Some(*now) != down_with(&victim));
    let tags = fate.iter().map(|condition| cx.catalogue.name(condition).into()).collect();
    cx.tell(Wording { tags, ..Wording::outcome(format!("{} takes {damage} damage", victim.name())) });
}

pub fn kill(cx: &mut Resolution, id: CharacterId) {
    cx.set_pool(id, HEALTH, 0);
    cx.end_effect(id, UNCONSCIOUS);
    cx.begin_effect(id, Effect::new(DEAD));
}

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.pool(HEALTH) > 0 {
        cx.end_effect(id, UNCONSCIOUS);
        cx.end_effect(id, DEAD);
    } else if down_with(&character).is_none() {
        cx.begin_effect(id, Effect::new(UNCONSCIOUS));
    }
}
