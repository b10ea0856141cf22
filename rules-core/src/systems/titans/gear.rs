//! What is in hand: readying, stowing, loading, throwing and picking up.

use super::armour::{self, Armour};
use super::body::{self, Location};
use super::dt::{Case, Dt};
use super::hero::trade;
use super::item::{MADE_FOR, QUALITY};
use super::objection::Barred;
use super::strike::{Strike, Style};
use super::traits::GIGANTISM;
use super::weapon::{Missile, Weapon};
use super::{actions, grants};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::{Act, Resolution, Step};
use crate::geometry::{Feet, Footprint, Point};
use crate::ids::CharacterId;
use crate::state::Character;

pub const NO_AMMUNITION: &str = "no-ammunition";
const TWO_WEAPON: &str = "two-weapon";

pub fn held<'a>(catalogue: &'a Catalogue, character: &Character) -> impl Iterator<Item = Found<'a, Weapon>> {
    character.equipped().filter_map(|item| catalogue.get::<Weapon>(&item.entry)).filter(|weapon| !weapon.is_natural())
}

pub fn in_hand<'a>(catalogue: &'a Catalogue, character: &Character) -> Option<Found<'a, Weapon>> {
    held(catalogue, character).next()
}

/// Everyone with arms has hands and feet, unless they have greater ones. So does whoever has nothing else.
pub fn natural_weapons<'a>(catalogue: &'a Catalogue, character: &Character) -> Vec<Found<'a, Weapon>> {
    let granted = grants::of(catalogue, character).flat_map(|granted| &granted.grants.weapons);
    let all =
        character.items.iter().map(|item| &item.entry).chain(granted).filter_map(|id| catalogue.get::<Weapon>(id));
    let has_arms = body::all_arms(catalogue, character) > 0;
    let mut weapons: Vec<_> = all.filter(|weapon| weapon.is_natural() && (has_arms || !weapon.bare_hands)).collect();
    if weapons.is_empty() || (has_arms && !weapons.iter().any(|weapon| weapon.bare_hands)) {
        weapons.extend(catalogue.get("hands"));
    }
    weapons.sort_by_key(|weapon| (weapon.bare_hands, &weapon.entry.id));
    weapons.dedup_by_key(|weapon| &weapon.entry.id);
    weapons
}

/// To a giant, an ordinary weapon is one class smaller.
pub fn is_small_for(wielder: &Character, weapon: &Weapon) -> bool {
    wielder.feature(GIGANTISM).is_some() && weapon.needs_strength == 0 && weapon.missile.is_none()
}

pub fn hands_for(wielder: &Character, weapon: &Weapon) -> i32 {
    if is_small_for(wielder, weapon) { weapon.hands().min(1) } else { weapon.hands() }
}

pub fn is_paired(catalogue: &Catalogue, character: &Character) -> bool {
    held(catalogue, character).count() > 1
}

/// An attack or a parry, before the weapon's own adjustments.
pub fn roll_with(
    catalogue: &Catalogue,
    wielder: &Character,
    weapon: Found<Weapon>,
    is_thrown: bool,
    distance: Option<Feet>,
) -> Dt {
    let (id, is_small) = (&weapon.entry.id, is_small_for(wielder, &weapon));
    let skill = match &*weapon.skill {
        _ if is_thrown => "thrown",
        _ if is_paired(catalogue, wielder) && held(catalogue, wielder).any(|one| one.entry.id == *id) => TWO_WEAPON,
        "two-handed" if is_small => "one-handed",
        "one-handed" if is_small => "small-arms",
        own => own,
    };
    let quality = wielder.item(id).map_or(0, |item| item.mark(QUALITY));
    Dt::in_case(catalogue, wielder, skill, Case { tags: &[id], distance }).modified(QUALITY, "quality", quality)
}

/// Whether a weapon could go in a free hand, beside the one that is held.
pub fn can_pair(catalogue: &Catalogue, character: &Character, weapon: &Weapon) -> bool {
    let taken: Vec<_> = held(catalogue, character).collect();
    let is_light = |weapon: &Weapon| weapon.missile.is_none() && hands_for(character, weapon) == 1;
    matches!(&taken[..], [other] if is_light(other)) && is_light(weapon) && free_hands(catalogue, character) > 1
}

pub fn pair(cx: &mut Resolution, character: &Character, act: &Act, entry: &Entry) -> Step<()> {
    actions::check(cx, character, 1);
    cx.proceed(act, || actions::forecast(character, 1))?;

    actions::pay(cx, character.id, 1);
    cx.edit_item(character.id, &entry.id, |item| item.equipped = true);
    cx.note(character.id, format!("{} takes the {} in the other hand", character.name(), entry.name.to_lowercase()));
    Ok(())
}

pub fn let_fall(cx: &mut Resolution, id: CharacterId, entry: &str, at: Point) {
    cx.edit_item(id, entry, |item| {
        (item.quantity, item.equipped, item.tally) = ((item.quantity - 1).max(0), false, 0);
        item.dropped.push(at);
    });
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
        .map_or(i32::from(armour.is_some_and(|armour| armour.shield.is_some())), |weapon| {
            hands_for(character, &weapon)
        });
    actions::check(cx, character, 1);
    cx.require(hands > 0 || character.encounter.is_none(), || Barred::NoTimeForArmour);
    cx.require(body::arms(cx.catalogue, character) >= hands, || Barred::NoArm(character.name()));
    let made_for = character.item(&entry.id).map_or(0, |item| item.mark(MADE_FOR));
    let fits = armour
        .is_none_or(|armour| armour.shield.is_some() || made_for == trade::fitting(cx.catalogue, character, &armour).0);
    cx.require(fits, || Barred::DoesNotFit(entry.name.to_lowercase(), character.name()));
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

pub fn equip(cx: &mut Resolution, character: &Character, entry: &str) {
    let (catalogue, arms) = (cx.catalogue, body::arms(cx.catalogue, character));
    let (weapon, armour) = (catalogue.get::<Weapon>(entry), catalogue.get::<Armour>(entry));
    let worn_in_the_way = armour::worn(catalogue, character).filter(|worn| match armour {
        Some(new) if new.shield.is_some() || worn.shield.is_some() => new.shield.is_some() && worn.shield.is_some(),
        Some(new) => new.covers.iter().any(|part| worn.covers.contains(part)),
        None => worn.takes_a_hand() && weapon.is_some_and(|weapon| hands_for(character, &weapon) >= arms),
    });
    let crowds = |held: &Weapon| hands_for(character, held) + i32::from(is_paired(catalogue, character)) >= arms;
    let held_in_the_way = held(catalogue, character)
        .filter(|held| weapon.is_some() || (armour.is_some_and(|new| new.takes_a_hand()) && crowds(held)));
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
    let weapon = in_hand(catalogue, &character)
        .filter(|weapon| limb == Location::RightArm || hands_for(&character, weapon) > arms);
    let second = held(catalogue, &character).nth(1).filter(|_| limb == Location::LeftArm);
    let shield = armour::shield(catalogue, &character).filter(|_| limb == Location::LeftArm || arms == 0);
    for dropped in
        weapon.into_iter().chain(second).map(|weapon| weapon.entry).chain(shield.map(|(shield, _)| shield.entry))
    {
        put_away(cx, id, &dropped.id);
    }
}

pub fn check_ammunition(cx: &mut Resolution, character: &Character, missile: &Missile) {
    if let Some(ammunition) = missile
        .ammunition
        .as_ref()
        .filter(|ammunition| character.count(ammunition) == 0 && !cx.house_rule(NO_AMMUNITION))
    {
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
        return let_fall(cx, id, weapon, target);
    }
    if strike.weapon.is_quick_to_draw() && attacker.item(weapon).is_some_and(|item| !item.equipped) {
        equip(cx, attacker, weapon);
    }
    if let Some(missile) = &strike.weapon.missile {
        cx.edit_item(id, weapon, |item| item.tally = 0);
        if let Some(ammunition) = missile.ammunition.as_ref().filter(|_| !cx.house_rule(NO_AMMUNITION)) {
            cx.add_items(id, ammunition, -1);
        }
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
