//! Resisting damage, bashing and lethal wounds, falling and healing.

use super::condition::{ASLEEP, WITHDRAWN};
use super::feat::RAGING;
use super::gear::Slot;
use super::roll::{DICE, DIFFICULTY, Roll, SIDES};
use super::scores::{ENDURANCE, HEALTH};
use super::traits::{Knack, Traits};
use super::{casting, condition, cost, gear, scores, shape};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Proposal, Resolution, Step, tell};
use crate::ids::CharacterId;
use crate::state::Character;
use crate::text::counted;

pub const DEAD: &str = "dead";
pub const UNCONSCIOUS: &str = "unconscious";
/// How many of the levels that they have lost are lethal.
pub const LETHAL: &str = "lethal";
/// They are at 0, with a round left to act.
pub const DYING_HARD: &str = "dying-hard";
const RELENTLESS: &str = "relentless-endurance";
const UNRELENTED: &str = "rest:unrelenting";

#[derive(Clone, Default)]
pub struct Harm<'a> {
    pub levels: i32,
    /// Empty, for a weapon's.
    pub element: &'a str,
    pub is_bashing: bool,
    /// Two more levels, of this element.
    pub dragonfire: Option<&'a str>,
    pub ignores_shield: bool,
    /// Dice of armour that it ignores.
    pub pierces: i32,
    /// It is from within, so only Endurance resists it.
    pub ignores_armour: bool,
}

impl<'a> Harm<'a> {
    pub fn new(levels: i32, element: &'a str) -> Self {
        Self { levels, element, ..Self::default() }
    }
}

pub fn is_down(character: &Character) -> bool {
    character.has(DEAD) || character.has(UNCONSCIOUS)
}

/// Endurance, with armour, a shield and the skill in it, and what they were born with.
pub fn resistance(catalogue: &Catalogue, traits: &Traits, victim: &Character, harm: &Harm) -> Roll {
    let mut roll = Roll::new(catalogue, victim, &[ENDURANCE], &["resist", harm.element]);
    let (mut armour_dice, mut is_bare) = (0, true);
    for (entry, armour, item) in gear::worn(catalogue, victim).filter(|_| !harm.ignores_armour) {
        let is_shield = armour.slot == Slot::Shield;
        let dice = match gear::is_made_of(item, "silk") {
            _ if is_shield && harm.ignores_shield => 0,
            true => 0,
            false => armour.resistance + if is_shield { victim.number("shield") } else { 0 },
        };
        let hide = 2 * i32::from(
            gear::dragons_element(item)
                .is_some_and(|element| element == harm.element || Some(element) == harm.dragonfire),
        );
        (armour_dice, is_bare) = (armour_dice + dice, is_bare && is_shield);
        roll = roll.with(&entry.id, &entry.name, dice + hide, DICE);
    }
    let shell = 1 + i32::from(victim.has(WITHDRAWN));
    for held in traits.0.iter().filter(|_| !harm.ignores_armour) {
        let bare = i32::from(is_bare && held.rules.knack == Some(Knack::Unarmoured));
        roll = roll.with(
            &held.entry.id,
            &held.entry.name,
            (held.rules.grants.resistance * shell + bare) * held.rank,
            DICE,
        );
    }
    roll.with("adamantine", "adamantine", -harm.pierces.min(armour_dice), DICE)
}

fn after_wards(traits: &Traits, levels: i32, element: &str) -> i32 {
    let levels = if traits.grants().any(|grants| grants.halves.iter().any(|halved| halved == element)) {
        levels / 2
    } else {
        levels
    };
    let warded: i32 = traits.grants().filter_map(|grants| grants.wards.get(element)).sum();
    if traits.is_immune(element) { 0 } else { (levels - warded).max(0) }
}

/// Says how many levels got through.
pub fn hurt(cx: &mut Resolution, id: CharacterId, harm: &Harm) -> Step<i32> {
    let victim = cx.character(id);
    if victim.deleted || victim.has(DEAD) {
        return Ok(0);
    }
    let traits = Traits::of(cx.catalogue, &victim);
    let mut levels = after_wards(&traits, harm.levels, harm.element)
        + harm.dragonfire.map_or(0, |element| after_wards(&traits, 2, element));
    if levels > 0 {
        levels -= resistance(cx.catalogue, &traits, &victim, harm)
            .successes(cx, &format!("{}, Resistance", victim.name()))?
            .min(levels);
    }
    let (_, lethal) = after(&traits, &victim, levels, harm.is_bashing);
    let fate = (levels > 0 && lethal >= scores::most_health(&traits, &victim) && victim.true_form.is_none())
        .then(|| "dies".into());
    let summary =
        format!("{} of {} damage", counted(levels, "level"), if harm.is_bashing { "bashing" } else { "lethal" });
    let Some(verdict) = cx.confirm(Proposal { victim: &victim, damage: levels, unit: "Levels", summary, fate })? else {
        tell::outcome(cx, &[id], format!("{} is unharmed", victim.name()));
        return Ok(0);
    };
    suffer(cx, id, verdict.damage, harm.is_bashing, verdict.spared).map(|()| verdict.damage)
}

/// The levels left, and how many of those lost are lethal. Past the last, more damage turns bashing into lethal.
fn after(traits: &Traits, victim: &Character, levels: i32, is_bashing: bool) -> (i32, i32) {
    let (left, most) = (victim.pool(HEALTH), scores::most_health(traits, victim));
    ((left - levels).max(0), (victim.pool(LETHAL) + if is_bashing { (levels - left).max(0) } else { levels }).min(most))
}

pub fn suffer(cx: &mut Resolution, id: CharacterId, levels: i32, is_bashing: bool, is_spared: bool) -> Step<()> {
    let victim = cx.character(id);
    let traits = Traits::of(cx.catalogue, &victim);
    let words = format!("takes {} {} damage", levels, if is_bashing { "bashing" } else { "lethal" });
    tell::outcome(cx, &[id], format!("{} {}", victim.name(), if levels > 0 { &words } else { "takes no damage" }));
    if levels == 0 || victim.has(DEAD) {
        return Ok(());
    }
    let (left, lethal) = after(&traits, &victim, levels, is_bashing);
    cx.end_effect(id, ASLEEP);
    if left == 0 && victim.true_form.is_some() {
        shape::revert(cx, id);
        return suffer(cx, id, levels - victim.pool(HEALTH), is_bashing, is_spared);
    }
    cx.set_pool(id, HEALTH, left);
    cx.set_pool(id, LETHAL, lethal.min(scores::most_health(&traits, &victim) - i32::from(is_spared)));
    if left == 0 && victim.pool(HEALTH) > 0 {
        hold_on(cx, &traits, &victim)?;
    }
    follow_pool(cx, id);
    casting::jolt(cx, id, levels)
}

/// What can keep someone up at 0.
fn hold_on(cx: &mut Resolution, traits: &Traits, victim: &Character) -> Step<()> {
    let id = victim.id;
    let dice_left = victim.number(ENDURANCE) + 2 - victim.pool(UNRELENTED);
    if traits.has(Knack::Unrelenting) && victim.has(RAGING) && dice_left > 0 {
        let roll = Roll::new(cx.catalogue, victim, &[ENDURANCE], &[]).with(
            "used",
            "for each time before",
            -victim.pool(UNRELENTED),
            DICE,
        );
        cx.add_to_pool(id, UNRELENTED, 1);
        if roll.with("unrelenting", "Unrelenting Rage", SIDES, DIFFICULTY).successes(cx, "Unrelenting Rage")? > 0 {
            heal(cx, id, 1, "Unrelenting Rage");
            return Ok(());
        }
    }
    if traits.has(Knack::Relentless) && victim.pool(&cost::today(RELENTLESS)) == 0 {
        cx.set_pool(id, &cost::today(RELENTLESS), 1);
        heal(cx, id, 2, cx.catalogue.name(RELENTLESS));
    } else if traits.has(Knack::DieHard) && victim.encounter.is_some() {
        condition::inflict(cx, id, Effect { until: Some(cx.end_of_next_turn(id)), ..Effect::new(DYING_HARD) });
    }
    Ok(())
}

/// Bashing heals first. Any healing closes the wounds that criticals leave.
pub fn heal(cx: &mut Resolution, id: CharacterId, levels: i32, cause: &str) {
    let patient = cx.character(id);
    if patient.has(DEAD) {
        return;
    }
    let healed = scores::restore(cx, id, HEALTH, levels);
    tell::outcome(cx, &[id], format!("{cause}: {} heals {}", patient.name(), counted(healed, "level")));
    if levels > 0 {
        condition::end_where(cx, id, |found| found.is_wound);
    }
    follow_pool(cx, id);
}

/// Fells, kills or wakes someone, to match their health.
pub fn follow_pool(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    let (left, most) = (character.pool(HEALTH), scores::most_health(&Traits::of(cx.catalogue, &character), &character));
    cx.set_pool(id, LETHAL, character.pool(LETHAL).min(most - left).max(0));
    if left > 0 {
        [UNCONSCIOUS, DEAD, DYING_HARD].into_iter().for_each(|condition| cx.end_effect(id, condition));
    } else if !character.has(DYING_HARD) && !character.has(DEAD) {
        condition::inflict(cx, id, Effect::new(if character.pool(LETHAL) >= most { DEAD } else { UNCONSCIOUS }));
    }
}
