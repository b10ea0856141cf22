//! Manoeuvres that are settled by a roll: grappling, disarming, hiding, searching and first aid.

use super::condition::{GRAPPLED, HIDING};
use super::cost::{Cost, QUICK};
use super::gear::Slot;
use super::roll::{DIFFICULTY, Roll};
use super::scores::{AGILITY, CUNNING, INTELLIGENCE, MIGHT};
use super::traits::{Forbid, Knack, Trait, Traits};
use super::{attack, condition, gear, health, weapon};
use crate::effects::Effect;
use crate::encounter::{Act, Objection, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;
use crate::text::titled;

const SIGHT: Feet = Feet(120);
const FIRST_AID: i32 = 3;
const KIT: &str = "healers-kit";

/// Might and the better of their skills for it.
fn wrestling(cx: &Resolution, wrestler: &Character, is_disarm: bool) -> Roll {
    let weapons = weapon::wielded(cx.catalogue, &Traits::of(cx.catalogue, wrestler), wrestler);
    let armed = weapons.first().filter(|_| is_disarm).map(|weapon| weapon.skill(Feet(0)));
    let skill = armed
        .into_iter()
        .chain(["athletics", "martial-arts"])
        .max_by_key(|skill| wrestler.number(skill))
        .unwrap_or("athletics");
    Roll::own(cx.catalogue, wrestler, &[MIGHT, skill], &["attack"])
}

/// Whether the first wins. On a tie nothing changes.
fn wins(cx: &mut Resolution, roll: &Roll, label: &str, other: &Character, is_disarm: bool) -> Step<bool> {
    let own = roll.attempt(cx, label, 1)?.successes;
    let theirs = if own == 0 || health::is_down(other) {
        0
    } else {
        wrestling(cx, other, is_disarm).attempt(cx, &format!("{}, Resisting", other.name()), own)?.successes
    };
    Ok(own > theirs)
}

pub fn wrestle(cx: &mut Resolution, traits: &Traits, actor: &Character, act: &Act) -> Step<()> {
    let (cost, is_disarm) = (Cost::action(actor).and_stamina(1), act.offer == "disarm");
    cx.require(actor.encounter.is_some(), || Objection::NoFight(actor.name()));
    cost.check(cx, traits, actor);
    traits.check(cx, actor, Forbid::Attacking);
    let target = attack::foe(cx, actor, act)?;
    cx.check_reach(actor, &target, Feet::HAND_TO_HAND)?;
    cx.proceed_cheaply()?;
    let roll = wrestling(cx, actor, is_disarm).adjusted(&act.adjust);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    cost.pay(cx, actor.id);
    condition::unveil(cx, actor.id);
    cx.reveal_to(&cx.character(actor.id), &target)?;
    cx.open_card(
        &[actor.id, target.id],
        Wording::title(actor, format!("{} tries to {} {}", actor.name(), act.offer, target.name())),
    )?;
    match wins(cx, &roll, &titled(&act.offer), &target, is_disarm)? {
        true if is_disarm => strip(cx, target.id, false),
        true => condition::inflict(cx, target.id, Effect { source: Some(actor.id), ..Effect::new(GRAPPLED) }),
        false => tell::outcome(cx, &[target.id], format!("{} holds firm", target.name())),
    }
    Ok(())
}

pub fn escape(cx: &mut Resolution, traits: &Traits, actor: &Character, act: &Act) -> Step<()> {
    let (cost, roll) = (Cost::action(actor), wrestling(cx, actor, false).adjusted(&act.adjust));
    cost.check(cx, traits, actor);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    cost.pay(cx, actor.id);
    cx.open_card(&[actor.id], Wording::title(actor, format!("{} struggles", actor.name())))?;
    let is_free = match actor.effect(GRAPPLED).and_then(|hold| hold.source) {
        Some(holder) => wins(cx, &roll, "Escape", &cx.character(holder), false)?,
        None => roll.attempt(cx, "Escape", 1)?.successes > 0,
    };
    if is_free {
        cx.end_effect(actor.id, GRAPPLED);
    }
    tell::outcome(
        cx,
        &[actor.id],
        format!("{} {}", actor.name(), if is_free { "breaks free" } else { "is still held" }),
    );
    Ok(())
}

/// Their weapon falls at their feet, or with `shield_first` their shield.
pub fn strip(cx: &mut Resolution, id: CharacterId, shield_first: bool) {
    let victim = cx.character(id);
    let shield = gear::worn(cx.catalogue, &victim)
        .find(|(_, armour, _)| shield_first && armour.slot == Slot::Shield)
        .map(|(entry, ..)| entry);
    let weapon = gear::equipped(cx.catalogue, &victim)
        .find(|(gear, _)| gear.weapon.as_ref().is_some_and(|weapon| weapon.hands > 0))
        .map(|(gear, _)| gear.entry);
    let (Some(entry), Ok(token)) = (shield.or(weapon), cx.token(&victim)) else {
        return tell::note(cx, &[id], format!("{} holds nothing to lose", victim.name()));
    };
    cx.let_fall(id, &entry.id, token.at);
    tell::outcome(cx, &[id], format!("{} loses the {}", victim.name(), entry.name));
}

/// An action, or for a goblin a quick one.
pub fn nimble(traits: &Traits, actor: &Character) -> Cost {
    if traits.has(Knack::Escape) && actor.pool(QUICK) > 0 { Cost::quick() } else { Cost::action(actor) }
}

/// Each enemy in sight rolls Perception against it, in secret. If none matches it, they are unseen.
pub fn hide(cx: &mut Resolution, traits: &Traits, actor: &Character, act: &Act) -> Step<()> {
    let (cost, roll) = (
        nimble(traits, actor),
        Roll::own(cx.catalogue, actor, &[AGILITY, "stealth"], &["check"]).adjusted(&act.adjust),
    );
    cost.check(cx, traits, actor);
    traits.check(cx, actor, Forbid::Finesse);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    cost.pay(cx, actor.id);
    cx.open_card(&[actor.id], Wording::title(actor, format!("{} tries to hide", actor.name())))?;
    let stealth = roll.attempt(cx, "Stealth", 1)?.successes;
    let mut is_seen = stealth == 0;
    for watcher in cx
        .around(actor, SIGHT)
        .iter()
        .filter(|watcher| stealth > 0 && watcher.opposes(actor) && !health::is_down(watcher))
    {
        let roll = Roll::new(cx.catalogue, watcher, &[CUNNING, "perception"], &[]);
        let rolled = roll.throw(cx)?;
        cx.tell_roll_to_gms(&roll.report(&format!("{}, Perception", watcher.name()), &rolled));
        is_seen |= rolled.successes >= stealth;
    }
    match is_seen {
        true => tell::outcome(cx, &[actor.id], format!("{} is still in plain sight", actor.name())),
        false => condition::inflict(cx, actor.id, Effect::new(HIDING).with_amount(stealth)),
    }
    Ok(())
}

pub fn search(cx: &mut Resolution, traits: &Traits, actor: &Character, act: &Act) -> Step<()> {
    let (cost, roll) =
        (Cost::quick(), Roll::own(cx.catalogue, actor, &[CUNNING, "perception"], &["check"]).adjusted(&act.adjust));
    cost.check(cx, traits, actor);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    cost.pay(cx, actor.id);
    cx.open_card(&[actor.id], Wording::title(actor, format!("{} searches", actor.name())))?;
    let keenness = roll.attempt(cx, "Perception", 1)?.successes;
    let mut found = cx.around(actor, SIGHT);
    found.retain(|other| other.effect(HIDING).is_some_and(|hiding| keenness >= hiding.amount.max(1)));
    found.iter().for_each(|hider| cx.end_effect(hider.id, HIDING));
    cx.settle();
    found
        .iter()
        .for_each(|hider| tell::outcome(cx, &[actor.id, hider.id], format!("{} finds {}", actor.name(), hider.name())));
    if found.is_empty() {
        tell::outcome(cx, &[actor.id], format!("{} finds no one", actor.name()));
    }
    Ok(())
}

pub fn first_aid(cx: &mut Resolution, traits: &Traits, actor: &Character, act: &Act) -> Step<()> {
    let cost = Cost::action(actor);
    cost.check(cx, traits, actor);
    traits.check(cx, actor, Forbid::Finesse);
    let patient = cx.target(act)?;
    let is_wounded = patient
        .effects
        .iter()
        .any(|effect| cx.catalogue.get::<Trait>(&effect.entry).is_some_and(|found| found.is_wound));
    cx.require(is_wounded, || format!("{} isn't bleeding, slowed or hampered.", patient.name()));
    cx.check_reach(actor, &patient, Feet::HAND_TO_HAND)?;
    cx.proceed_cheaply()?;
    let roll = Roll::own(cx.catalogue, actor, &[INTELLIGENCE, "firstaid"], &["check"]);
    let roll = roll.with(KIT, "no healer's kit", (actor.count(KIT) == 0).into(), DIFFICULTY).adjusted(&act.adjust);
    cx.proceed(act, || cost.on(roll.forecast(FIRST_AID)))?;

    cost.pay(cx, actor.id);
    cx.open_card(&[actor.id, patient.id], Wording::title(actor, format!("{} tends {}", actor.name(), patient.name())))?;
    let works = roll.attempt(cx, "FirstAid", FIRST_AID)?.successes >= FIRST_AID;
    if works {
        condition::end_where(cx, patient.id, |found| found.is_wound);
    }
    tell::outcome(
        cx,
        &[patient.id],
        format!("{}'s wounds {}", patient.name(), if works { "are bound" } else { "stay open" }),
    );
    Ok(())
}
