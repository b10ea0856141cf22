//! The Action, the Secondary Action and the Reaction. Outside a fight no one counts them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::grants::Forbid;
use super::kit::Kit;
use crate::encounter::{Choice, Objection, Question, Resolution, Step, Topic};
use crate::ids::{CharacterId, icon};
use crate::state::Character;

/// Pools whose names start with these are emptied when a turn starts or ends, and when a round starts.
pub const THIS_TURN: &str = "turn:";
pub const THIS_ROUND: &str = "round:";
pub const ECONOMISING: Topic = Topic::new("tempo", "Where there is a choice of action, spend the least");

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tempo {
    Action,
    Secondary,
    Reaction,
}

impl Tempo {
    pub const ALL: [Self; 3] = [Self::Action, Self::Secondary, Self::Reaction];

    pub fn pool(self) -> &'static str {
        ["action", "secondary", "reaction"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Action", "Secondary", "Reaction"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Action", "Secondary Action", "Reaction"][self as usize]
    }

    fn forbid(self) -> Forbid {
        [Forbid::Actions, Forbid::SecondaryActions, Forbid::Reactions][self as usize]
    }

    pub fn is_left(self, kit: &Kit, character: &Character) -> bool {
        !kit.forbids(self.forbid()) && (character.encounter.is_none() || character.pool(self.pool()) > 0)
    }
}

pub fn any_left(kit: &Kit, character: &Character, any: &[Tempo]) -> bool {
    any.is_empty() || any.iter().any(|tempo| tempo.is_left(kit, character))
}

/// Objects unless they can now spend one of these, or with none act at all.
pub fn check(cx: &mut Resolution, kit: &Kit, actor: &Character, any: &[Tempo]) {
    let is_early = actor.encounter.is_some() && !cx.state().has_turn(actor);
    match any.first() {
        _ if kit.forbids(Forbid::Everything) => kit.check(cx, actor, Forbid::Everything),
        _ if is_early && !any.contains(&Tempo::Reaction) => cx.object(Objection::NotTheirTurn(actor.name())),
        Some(first) if !any_left(kit, actor, any) => {
            check_one(cx, kit, actor, if is_early { Tempo::Reaction } else { *first })
        }
        _ => {}
    }
}

pub fn check_one(cx: &mut Resolution, kit: &Kit, actor: &Character, tempo: Tempo) {
    if kit.forbids(tempo.forbid()) {
        kit.check(cx, actor, tempo.forbid());
    } else if !tempo.is_left(kit, actor) {
        cx.object(format_args!("{} has no {} left.", actor.name(), tempo.name()));
    }
}

/// Spends one of these. If several are left, its player says which.
pub fn spend(cx: &mut Resolution, id: CharacterId, any: &[Tempo], deed: &str) -> Step<()> {
    let actor = cx.character(id);
    let kit = Kit::of(cx.catalogue, &actor);
    let left: Vec<_> = any.iter().filter(|tempo| actor.encounter.is_some() && tempo.is_left(&kit, &actor)).collect();
    let pool = match left[..] {
        [] => return Ok(()),
        [only] => only.pool().into(),
        [least, ..] => {
            let choices = left.iter().map(|tempo| Choice::new(tempo.pool(), tempo.name(), icon("sands-of-time")));
            let question = Question::to(id, format!("{deed}: what does it take?"), choices.collect());
            cx.ask(question.optional(ECONOMISING, least.pool(), left[left.len() - 1].pool()).openly("to choose"))?
                .choice
        }
    };
    cx.drain(id, &pool, 1);
    Ok(())
}
