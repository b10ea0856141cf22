//! The conditions of insanity.

use std::sync::Arc;

use super::ability::Ability;
use super::condition::Lasts;
use super::health::UNCONSCIOUS;
use super::moment::{Moment, Occasion};
use super::travel::Way;
use super::{condition, fall, step};
use crate::catalogue::{Catalogue, Entry};
use crate::encounter::{Act, Aim, Choice, Question, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::state::Character;

const RAGE: &str = "murderous-rage";
const URGES: &str = "suicidal-urges";
/// They have paid to resist.
const RESOLUTE: &str = "resolute";
const SIGHT: Feet = Feet(120);
const LURE: Feet = Feet(15);

fn insanities(catalogue: &Catalogue) -> impl Iterator<Item = &Entry> {
    catalogue.all::<Ability>().filter(|found| found.is_insanity).map(|found| found.entry)
}

/// The caster picks which, or after a backfire the GM.
pub fn madden(cx: &mut Resolution, caster: CharacterId, id: CharacterId) -> Step<()> {
    let choices =
        insanities(cx.catalogue).map(|entry| Choice::new(&entry.id, &entry.name, entry.icon.clone())).collect();
    let question = Question::to_gm(format!("Which madness takes {}?", cx.character(id).name()), choices);
    let answer = cx.ask(Question { character: (caster != id).then_some(caster), ..question })?;
    condition::inflict(cx, id, &answer.choice, Some(caster))
}

pub fn soothe(cx: &mut Resolution, caster: CharacterId, id: CharacterId) -> Step<()> {
    let had: Vec<_> = insanities(cx.catalogue).filter(|entry| cx.character(id).has(&entry.id)).collect();
    let chosen = cx.pick(caster, "Which madness ends?", had.iter().map(|entry| entry.name.clone()).collect())?;
    chosen.map_or(Ok(()), |index| condition::end(cx, id, &had[index].id))
}

/// In a rage, with someone unconscious in sight, they can only go for them or resist.
pub fn check_rage(cx: &mut Resolution, actor: &Character, act: &Act) {
    let Some(token) = cx.token(actor).ok().filter(|_| actor.has(RAGE) && !actor.has(RESOLUTE)) else { return };
    let is_prey = |other: &Arc<Character>| other.id != actor.id && other.has(UNCONSCIOUS) && cx.perceives(actor, other);
    let prey: Vec<_> = cx.near(actor, token.footprint(), SIGHT, false).into_iter().filter(is_prey).collect();
    let is_murderous = match act.offer.split(':').next() {
        Some("move" | "dash" | "sprint" | "jump" | "climb" | "land" | "equip" | "pick-up") => true,
        Some("attack" | "cast" | "use") if act.target.is_some() => prey.iter().any(|prey| Some(prey.id) == act.target),
        Some("attack") => true,
        _ => {
            act.offer.ends_with(RAGE)
                || cx
                    .system
                    .offer(cx.catalogue, actor, &act.offer)
                    .is_some_and(|offer| offer.aim == Aim::Character && act.target.is_none())
        }
    };
    if let Some(prey) = prey.first().filter(|_| !is_murderous) {
        cx.object(format_args!("{} can think only of killing {}, unless they resist.", actor.name(), prey.name()));
    }
}

/// At the start of a turn near a drop, they resist or take one step toward it, and move no more.
pub fn tempt(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let walker = cx.character(id);
    let Some(token) = cx.token(&walker).ok().filter(|_| walker.has(URGES) && !walker.has(RESOLUTE)) else {
        return Ok(());
    };
    let (grid, here) = (cx.grid(&walker).clone(), fall::footing(cx, &walker, token.at).height);
    let ground = cx.ground(&walker, &token, |_, _| false);
    let edge = ground
        .reach(token.footprint(), grid.pace(LURE))
        .find(|step| fall::footing(cx, &walker, step.place.centre).height < here.min(0));
    drop(ground);
    let Some(edge) = edge else { return Ok(()) };
    if Occasion::new(Moment::Tempted, format!("The drop draws {}", walker.name())).offer(cx, id)?.is_empty() {
        tell::note(cx, &[id], format!("{} walks toward the edge", walker.name()));
        step::walk_toward(cx, id, edge.place, grid.pace(Feet::HAND_TO_HAND), Way::default())?;
        condition::begin(cx, id, "rooted", Lasts::ThisTurn, None);
    }
    Ok(())
}
