//! What is in hand: readying, stowing, loading, throwing and picking up.

use serde::Deserialize;

use super::actions;
use super::armour::{self, Armour};
use super::body::{self, Location};
use super::objection::Barred;
use super::strike::{Strike, Style};
use super::weapon::{Missile, Weapon};
use crate::catalogue::{Automation, Catalogue, Entry, Found, Rules};
use crate::encounter::{Act, Resolution, Step};
use crate::geometry::{Footprint, Point};
use crate::ids::CharacterId;
use crate::state::Character;

/// Arrows and bandages, which the rules count and use up.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {}

impl Rules for Supply {
    fn automation(&self) -> Automation {
        Automation::Full
    }
}

pub fn in_hand<'a>(catalogue: &'a Catalogue, character: &Character) -> Option<Found<'a, Weapon>> {
    character.equipped().filter_map(|item| catalogue.get::<Weapon>(&item.entry)).find(|weapon| !weapon.is_natural())
}

/// Everyone has hands and feet, unless they have greater ones.
pub fn natural_weapons<'a>(catalogue: &'a Catalogue, character: &Character) -> Vec<Found<'a, Weapon>> {
    let carried = character.items.iter().filter_map(|item| catalogue.get::<Weapon>(&item.entry));
    let mut weapons: Vec<_> = carried.filter(|weapon| weapon.is_natural()).collect();
    if !weapons.iter().any(|weapon| weapon.bare_hands) {
        weapons.extend(catalogue.get("hands"));
    }
    weapons
}

/// The sound hands that no shield takes.
pub fn free_hands(catalogue: &Catalogue, character: &Character) -> i32 {
    body::arms(catalogue, character)
        - armour::worn(catalogue, character).filter(|armour| armour.takes_a_hand()).count() as i32
}

fn put_away(cx: &mut Resolution, id: CharacterId, entry: &str) {
    cx.edit_item(id, entry, |item| (item.equipped, item.tally) = (false, 0));
}

/// Takes up a weapon or shield, or puts on armour, putting away whatever is in its way.
pub fn ready(cx: &mut Resolution, character: &Character, act: &Act, entry: &Entry) -> Step<()> {
    let armour = cx.catalogue.get::<Armour>(&entry.id);
    let hands = cx
        .catalogue
        .get::<Weapon>(&entry.id)
        .map_or(i32::from(armour.is_some_and(|armour| armour.shield.is_some())), |weapon| weapon.hands());
    actions::check(cx, character, 1);
    cx.require(hands > 0 || character.encounter.is_none(), || Barred::NoTimeForArmour);
    cx.require(body::arms(cx.catalogue, character) >= hands, || Barred::NoArm(character.name()));
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    equip(cx, character, &entry.id);
    cx.note(
        character.id,
        format!(
            "{} {} the {}",
            character.name(),
            if hands > 0 { "readies" } else { "puts on" },
            entry.name.to_lowercase()
        ),
    );
    Ok(())
}

fn equip(cx: &mut Resolution, character: &Character, entry: &str) {
    let (catalogue, arms) = (cx.catalogue, body::arms(cx.catalogue, character));
    let (weapon, armour) = (catalogue.get::<Weapon>(entry), catalogue.get::<Armour>(entry));
    let worn_in_the_way = armour::worn(catalogue, character).filter(|worn| match armour {
        Some(new) if new.shield.is_some() || worn.shield.is_some() => new.shield.is_some() && worn.shield.is_some(),
        Some(new) => new.covers.iter().any(|part| worn.covers.contains(part)),
        None => worn.takes_a_hand() && weapon.is_some_and(|weapon| weapon.hands() >= arms),
    });
    let held_in_the_way = in_hand(catalogue, character)
        .filter(|held| weapon.is_some() || (armour.is_some_and(|new| new.takes_a_hand()) && held.hands() >= arms));
    for old in worn_in_the_way.map(|worn| worn.entry).chain(held_in_the_way.map(|held| held.entry)) {
        put_away(cx, character.id, &old.id);
    }
    cx.edit_item(character.id, entry, |item| item.equipped = true);
}

/// Letting go takes no Action.
pub fn stow(cx: &mut Resolution, character: &Character, act: &Act, entry: &Entry) -> Step<()> {
    let is_worn = cx.catalogue.get::<Armour>(&entry.id).is_some_and(|armour| armour.shield.is_none());
    actions::check(cx, character, 0);
    cx.require(!is_worn || character.encounter.is_none(), || Barred::NoTimeForArmour);
    cx.proceed(act, || actions::forecast(character, 0))?;

    put_away(cx, character.id, &entry.id);
    cx.note(character.id, format!("{} puts away the {}", character.name(), entry.name.to_lowercase()));
    Ok(())
}

/// The right hand has the weapon, and the left the shield. A last arm has whatever is still held.
pub fn drop_from(cx: &mut Resolution, id: CharacterId, limb: Location) {
    let (catalogue, character) = (cx.catalogue, cx.character(id));
    let arms = body::arms(catalogue, &character);
    let weapon = in_hand(catalogue, &character).filter(|weapon| limb == Location::RightArm || weapon.hands() > arms);
    let shield = armour::shield(catalogue, &character).filter(|_| limb == Location::LeftArm || arms == 0);
    for dropped in weapon.map(|weapon| weapon.entry).into_iter().chain(shield.map(|(shield, _)| shield.entry)) {
        put_away(cx, id, &dropped.id);
    }
}

pub fn check_ammunition(cx: &mut Resolution, character: &Character, missile: &Missile) {
    if let Some(ammunition) = missile.ammunition.as_ref().filter(|ammunition| character.count(ammunition) == 0) {
        cx.object(Barred::NoneLeft(character.name(), cx.catalogue.name(ammunition).to_lowercase()));
    }
}

pub fn load(
    cx: &mut Resolution,
    character: &Character,
    act: &Act,
    weapon: Found<Weapon>,
    missile: &Missile,
) -> Step<()> {
    let (name, done) =
        (weapon.entry.name.to_lowercase(), character.item(&weapon.entry.id).map_or(0, |item| item.tally));
    actions::check(cx, character, 1);
    cx.require(done < missile.load_actions, || Barred::Loaded(name.clone()));
    check_ammunition(cx, character, missile);
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    let done = if character.encounter.is_some() { missile.load_actions.min(done + 1) } else { missile.load_actions };
    cx.edit_item(character.id, &weapon.entry.id, |item| item.tally = done);
    let progress = if done < missile.load_actions {
        format!(": {done} of {} Actions", missile.load_actions)
    } else {
        String::new()
    };
    cx.note(character.id, format!("{} loads the {name}{progress}", character.name()));
    Ok(())
}

/// What a strike does to the weapon: a dagger is drawn, an arrow is spent, a javelin comes down at the target.
pub fn use_up(cx: &mut Resolution, attacker: &Character, strike: Strike, target: Point) {
    let (id, weapon) = (attacker.id, &strike.weapon.entry.id);
    if strike.style == Style::Throw {
        return cx.edit_item(id, weapon, |item| {
            (item.quantity, item.equipped) = ((item.quantity - 1).max(0), false);
            item.dropped.push(target);
        });
    }
    if strike.weapon.is_quick_to_draw() && attacker.item(weapon).is_some_and(|item| !item.equipped) {
        equip(cx, attacker, weapon);
    }
    if let Some(missile) = &strike.weapon.missile {
        cx.edit_item(id, weapon, |item| item.tally = 0);
        missile
            .ammunition
            .iter()
            .for_each(|ammunition| cx.edit_item(id, ammunition, |item| item.quantity = (item.quantity - 1).max(0)));
    }
}

/// In a fight, one that lies next to the character. Afterwards, all of them.
pub fn pick_up(cx: &mut Resolution, character: &Character, act: &Act, entry: &Entry) -> Step<()> {
    let (here, name) = (cx.token(character)?.footprint(), entry.name.to_lowercase());
    let dropped = character.item(&entry.id).map_or(&[][..], |item| &item.dropped);
    let near = dropped.iter().position(|point| {
        cx.is_mapless(character) || cx.grid(character).touches(Footprint { centre: *point, width: 1 }, here)
    });
    actions::check(cx, character, 1);
    cx.require(near.is_some() || character.encounter.is_none(), || Barred::LiesFar(name.clone()));
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    let taken = if character.encounter.is_some() { near.unwrap_or(0)..near.unwrap_or(0) + 1 } else { 0..dropped.len() };
    cx.edit_item(character.id, &entry.id, |item| item.quantity += item.dropped.drain(taken).count() as i32);
    if in_hand(cx.catalogue, character).is_none() && free_hands(cx.catalogue, character) > 0 {
        equip(cx, character, &entry.id);
    }
    cx.note(character.id, format!("{} picks up the {name}", character.name()));
    Ok(())
}
