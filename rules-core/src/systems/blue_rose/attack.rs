//! Attack rolls.

use super::injury::DEAD;
use super::roll::{ROLL, Roll, Rolled};
use super::scores::{DEXTERITY, STRENGTH};
use super::traits::{Forbid, Gear};
use super::turn::Time;
use super::upkeep::CALMED;
use super::{injury, scores, traits};
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Act, Forecast, Objection, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;

pub const UNARMED: &str = "unarmed";
const CRITICAL_DAMAGE: i32 = 3;
/// Its amount is the chance in a hundred that a hit on its bearer misses.
const BLURRED: &str = "blurred";
pub const INVISIBLE: &str = "invisible";

pub fn weapons<'a>(catalogue: &'a Catalogue, character: &Character) -> Vec<Found<'a, Gear>> {
    let held = traits::in_use(catalogue, character).filter(|gear| gear.damage.is_some() && gear.entry.id != UNARMED);
    held.chain(catalogue.get(UNARMED)).collect()
}

pub fn to_hit(catalogue: &Catalogue, attacker: &Character, ability: &str) -> Roll {
    Roll::new(catalogue, attacker, "Attack", (ability, scores::combat_bonus(attacker)), &["attack"])
}

pub fn with_weapon(catalogue: &Catalogue, attacker: &Character, weapon: &Gear) -> Roll {
    to_hit(catalogue, attacker, if weapon.range.is_some() { DEXTERITY } else { STRENGTH })
}

/// The damage that a critical adds, if it hits at all. A 20 always does and a 1 never, and a 20 that hits again is critical.
pub fn strike(cx: &mut Resolution, roll: &Roll, target: &Character) -> Step<Option<i32>> {
    let defense = 10 + scores::defense(cx.catalogue, target).total(ROLL);
    let hits = |rolled: Rolled| rolled.face == 20 || (rolled.face > 1 && rolled.total >= defense);
    let (rolled, attacker) = (roll.roll(cx, defense.min(roll.bonus() + 20))?, cx.character(roll.roller));
    let blur = if target.has(INVISIBLE) { 50 } else { target.effect(BLURRED).map_or(0, |blur| blur.amount) };
    let is_hit = hits(rolled) && (blur == 0 || cx.die(100)? > blur);

    let is_critical = is_hit && rolled.face == 20 && hits(roll.again("To confirm").roll(cx, i32::MIN)?);
    cx.lands(is_hit.then_some(is_critical.into()))?;
    let words = if is_critical {
        "hits, critically"
    } else if is_hit {
        "hits"
    } else {
        "misses"
    };
    tell::note(cx, &[attacker.id, target.id], format!("{} {words}", attacker.name()));
    Ok(is_hit.then_some(CRITICAL_DAMAGE * i32::from(is_critical)))
}

pub fn attack(cx: &mut Resolution, attacker: &Character, weapon: Found<Gear>, act: &Act) -> Step<()> {
    cx.require(attacker.encounter.is_some(), || Objection::NoFight(attacker.name()));
    Time::Standard.check(cx, attacker);
    traits::object_if(cx, attacker, Forbid::Violence);
    let target = cx.target(act)?;
    if target.id == attacker.id {
        return Err(Refusal::invalid("Pick someone else.").into());
    }
    cx.require(!target.has(DEAD), || Objection::AlreadyDead(target.name()));
    cx.check_reach(attacker, &target, weapon.range.unwrap_or(Feet::HAND_TO_HAND))?;
    cx.proceed_cheaply()?;
    let roll = with_weapon(cx.catalogue, attacker, &weapon).own(attacker, &act.adjust);
    cx.proceed(act, || roll.forecast(None))?;

    Time::Standard.pay(cx, attacker.id);
    cx.reveal_to(attacker, &target)?;
    cx.end_effect(target.id, CALMED);
    let title = Wording::title(attacker, format!("{} attacks {}", attacker.name(), target.name()));
    cx.open_card(&[attacker.id, target.id], title.with_detail(&weapon.entry.name))?;
    if let Some(critical) = strike(cx, &roll, &target)? {
        let damage =
            Roll::new(cx.catalogue, attacker, "", (STRENGTH, weapon.damage.unwrap_or(0) + critical), &["damage"])
                .bonus();
        injury::hurt(cx, target.id, damage, !weapon.is_gentle)?;
    }
    injury::strain(cx, attacker.id);
    Ok(())
}

/// In a fight it is a move action.
pub fn equip(cx: &mut Resolution, owner: &Character, gear: Found<Gear>, act: &Act) -> Step<()> {
    let is_on = owner.item(&gear.entry.id).is_some_and(|item| item.equipped);
    Time::Move.check(cx, owner);
    cx.require(gear.toughness == 0 || owner.encounter.is_none(), || "There is no time to change armour in a fight.");
    cx.proceed(act, || Forecast::saying(Time::Move.words()))?;

    Time::Move.pay(cx, owner.id);
    for old in traits::in_use(cx.catalogue, owner).filter(|old| old.slot() == gear.slot()) {
        cx.edit_item(owner.id, &old.entry.id, |item| item.equipped = false);
    }
    cx.edit_item(owner.id, &gear.entry.id, |item| item.equipped = !is_on);
    cx.note(
        owner.id,
        format!("{} {} the {}", owner.name(), if is_on { "puts away" } else { "readies" }, gear.entry.name),
    );
    Ok(())
}
