//! The arcana that act by themselves: Psychic Shield, Ward and Second Sight.

use std::sync::Arc;

use super::arcanum::Adept;
use super::roll::{Roll, SeenBy};
use super::{contact, fatigue, injury};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Choice, Question, Resolution, Step, Topic, tell};
use crate::geometry::{Facing, Feet};
use crate::ids::{CharacterId, icon};
use crate::state::Character;

pub const FORCING: Topic = Topic::new("force", "Take a level of fatigue to force a shield or a ward, or to hold one");
pub const LOWERED: &str = "shield-lowered";
/// Its amount is the Ward's result. It is aimed at one creature, or its `harm` is a radius in feet.
pub const WARDING: &str = "warding";
const SECOND_SIGHT: &str = "second-sight";
const VICINITY: Feet = Feet(300);

pub fn shield(catalogue: &Catalogue, character: &Character) -> Option<Roll> {
    Adept::of(catalogue, character).passive("psychic-shield").filter(|_| !character.has(LOWERED))
}

fn pays_fatigue(cx: &mut Resolution, id: CharacterId, title: &str, deed: &str) -> Step<bool> {
    let choices = vec![
        Choice::new("roll", "Roll for it", icon("dice-twenty-faces-twenty")),
        Choice::new("force", deed, icon("tired-eye")).saying("A level of fatigue"),
    ];
    let pays = !injury::is_down(&cx.character(id))
        && cx.ask(Question::to(id, title, choices).privately().optional(FORCING, "force", "roll"))?.choice == "force";
    fatigue::tire(cx, id, pays.into());
    Ok(pays)
}

/// The adept can take fatigue to get through, unless the defender takes some too.
fn is_forced(cx: &mut Resolution, adept: CharacterId, defender: CharacterId, barrier: &str) -> Step<bool> {
    Ok(pays_fatigue(cx, adept, &format!("A {barrier} is in your way"), "Force it")?
        && !pays_fatigue(cx, defender, &format!("Your {barrier} is being forced"), "Hold it")?)
}

/// Whether it gets through the subject's shield, if they have one.
pub fn pierces(cx: &mut Resolution, check: &Roll, subject: &Character, is_unnoticed: bool) -> Step<bool> {
    let Some(shield) =
        shield(cx.catalogue, subject).filter(|_| !contact::is_inside(&cx.character(check.roller), subject))
    else {
        return Ok(true);
    };
    if !is_unnoticed && is_forced(cx, check.roller, subject.id, "Psychic Shield")? {
        return Ok(true);
    }
    let check = check.again("Against the shield");
    let total = check.total(cx)?;
    check.beats(cx, total, &shield.seen_by(if is_unnoticed { SeenBy::Gm } else { SeenBy::Roller }))
}

/// Whether it gets through each Ward that its adept is under.
pub fn passes_wards(cx: &mut Resolution, check: &Roll, total: Option<i32>) -> Step<bool> {
    let adept = cx.character(check.roller);
    for warder in cx
        .stage(&adept)
        .tokens
        .iter()
        .map(|token| cx.character(token.id))
        .filter(|warder| warder.id != adept.id)
        .collect::<Vec<_>>()
    {
        let covers = |ward: &&Effect| {
            ward.target == Some(adept.id)
                || (ward.harm > 0 && cx.around(&warder, Feet(ward.harm)).iter().any(|near| near.id == adept.id))
        };
        let Some(ward) = warder.effect(WARDING).filter(covers) else { continue };
        if !is_forced(cx, adept.id, warder.id, "Ward")?
            && total.map_or_else(|| check.again("Against the Ward").total(cx), Ok)? < ward.amount
        {
            tell::aside(cx, adept.id, "A Ward smothers it".into());
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the subject of a stealthy Mind Touch notices it, by the best that they have.
pub fn notices(cx: &mut Resolution, check: &Roll, subject: &Character) -> Step<bool> {
    let senses = [
        Some(Roll::of(cx.catalogue, subject, "sense-motive")),
        Adept::of(cx.catalogue, subject).passive(SECOND_SIGHT),
        shield(cx.catalogue, subject),
    ];
    let Some(sense) = senses.into_iter().flatten().max_by_key(Roll::bonus) else { return Ok(false) };
    let check = check.again("To go unnoticed");
    let total = check.total(cx)?;
    Ok(!check.beats(cx, total, &sense.seen_by(SeenBy::Gm))?)
}

/// Each onlooker with Second Sight has a secret check. They learn where, then what, then who.
pub fn is_sensed(cx: &mut Resolution, adept: &Character, arcanum: &str, subjects: &[Arc<Character>]) -> Step<()> {
    let (token, mut veil) = (cx.token(adept)?, None);
    for seer in cx.near(adept, token.footprint(), VICINITY, true) {
        let is_apart = seer.id != adept.id && !subjects.iter().any(|subject| subject.id == seer.id);
        // The GM knows what every NPC does, so one NPC isn't rolled for against another.
        let matters = seer.profile.owner != adept.profile.owner && !injury::is_down(&seer);
        let Some(sight) = Adept::of(cx.catalogue, &seer).passive(SECOND_SIGHT).filter(|_| is_apart && matters) else {
            continue;
        };
        if veil.is_none() {
            veil =
                Some(shield(cx.catalogue, adept).map_or(Ok(0), |shield| shield.seen_by(SeenBy::Gm).total(cx))?.max(10));
        }
        let gap = |other: &Character| {
            if cx.is_mapless(&seer) { Feet(0) } else { cx.distance(&seer, other).unwrap_or(VICINITY) }
        };
        let (far, nearest) = (gap(adept), subjects.iter().map(|subject| gap(subject)).fold(gap(adept), Feet::min));
        let margin = sight.seen_by(SeenBy::Gm).total(cx)? - veil.unwrap_or(0) - nearest.0 / 10;
        let who = if margin >= 10 && cx.perceives(&seer, adept) { adept.name() } else { "someone" };
        let place = if cx.is_mapless(&seer) {
            "nearby".into()
        } else {
            format!("about {far} {}", Facing::bearing(cx.token(&seer)?.at, token.at).to_lowercase())
        };
        if margin >= 0 {
            tell::aside(
                cx,
                seer.id,
                format!("Second Sight: {who} uses {}, {place}", if margin >= 5 { arcanum } else { "an arcanum" }),
            );
        }
    }
    Ok(())
}
