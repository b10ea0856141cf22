//! Armour, and putting gear on, taking it off, dropping it and handing it over.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ability::Ability;
use super::condition::Lasts;
use super::grants::Forbid;
use super::kit::Kit;
use super::scores::{ALIGNMENT, MOST_SCORE};
use super::tempo::Tempo;
use super::weapon::{Armed, THROWN};
use super::{RogueLineage, kit, tempo};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::effects::Effect;
use crate::encounter::trade::Market;
use crate::encounter::{Act, Forecast, Resolution, Step, tell};
use crate::geometry::Footprint;
use crate::ids::CharacterId;
use crate::state::Character;
use crate::text::listed;

const SWITCH: [Tempo; 2] = [Tempo::Secondary, Tempo::Action];
const GAIAN_ARMOUR: &str = "gaian-armour";

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    pub class: i32,
    /// The durability lost each time that Armour Class reduces damage.
    pub wear: i32,
    pub durability: i32,
    pub bulk: Bulk,
    /// It takes up spare healing, and mends in a long rest.
    pub is_living: bool,
}

/// Each step slows by 5 ft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Bulk {
    #[default]
    Helmet,
    Light,
    Medium,
    Heavy,
}

pub struct Worn<'a> {
    pub entry: &'a Entry,
    pub armour: &'a Armour,
    /// Its durability.
    pub left: i32,
}

impl Armour {
    pub fn facts(&self) -> String {
        let protection =
            (self.class > 0).then(|| format!("Armour Class +{} · durability {}", self.class, self.durability));
        listed([format!("{:?}", self.bulk)].into_iter().chain(protection))
    }
}

/// Their armour, as against a helmet.
pub fn worn<'a>(catalogue: &'a Catalogue, character: &Character) -> Option<Worn<'a>> {
    character.equipped().find_map(|item| {
        let Found { entry, rules } = catalogue.get::<Ability>(&item.entry)?;
        let armour = rules.armour.as_ref().filter(|armour| armour.bulk != Bulk::Helmet)?;
        Some(Worn { entry, armour, left: armour.durability - item.tally })
    })
}

/// Only living armour goes above what it had when new.
pub fn wear(cx: &mut Resolution, id: CharacterId, amount: i32, cause: Option<&str>) {
    let character = cx.character(id);
    let Some(Worn { entry, armour, left }) = worn(cx.catalogue, &character) else { return };
    let now = (left - amount).clamp(0, if armour.is_living { MOST_SCORE } else { armour.durability });
    cx.edit_item(id, &entry.id, |item| item.tally = armour.durability - now);
    if let Some(cause) = cause.filter(|_| now != left) {
        tell::aside(cx, id, format!("{cause}: {}'s armour is at durability {now}", character.name()));
    }
}

/// Why someone can't use a piece of gear.
pub fn unfit(catalogue: &Catalogue, character: &Character, gear: Found<Ability>) -> Option<String> {
    let (name, what, owned) = (character.name(), &gear.entry.name, kit::owned(catalogue, character));
    let is_plated = owned.iter().any(|held| held.ability.grants.forbids.contains(&Forbid::OtherArmour));
    if let Some(kind) = gear.only_for.as_ref().filter(|kind| !owned.iter().any(|held| held.entry.id == **kind)) {
        Some(format!("The {what} is only for those with {}.", catalogue.name(kind)))
    } else if let Some(least) = gear.least_alignment.filter(|least| character.number(ALIGNMENT) < *least) {
        Some(format!("The {what} needs an alignment of {least} or more."))
    } else {
        (is_plated && gear.armour.is_some() && gear.entry.id != GAIAN_ARMOUR)
            .then(|| format!("{name} can wear only Gaian Armour."))
    }
}

/// What would have to come off for it to go on.
fn displaced<'a>(catalogue: &'a Catalogue, character: &Character, gear: Found<Ability>) -> Vec<Found<'a, Ability>> {
    let others = character
        .equipped()
        .filter(|item| item.entry != gear.entry.id)
        .filter_map(|item| catalogue.get::<Ability>(&item.entry));
    let mut free_hands = 2 - gear.weapon.as_ref().map_or(0, |weapon| weapon.hands);
    let clashes = |other: &Found<Ability>| match (&gear.armour, &other.armour, &other.weapon) {
        (Some(new), Some(old), _) => (new.bulk == Bulk::Helmet) == (old.bulk == Bulk::Helmet),
        (_, _, Some(old)) if gear.weapon.is_some() => {
            free_hands -= old.hands;
            free_hands < 0
        }
        _ => gear.is_artefact && other.is_artefact,
    };
    others.filter(clashes).collect()
}

fn put_on(cx: &mut Resolution, id: CharacterId, gear: Found<Ability>) {
    let before = cx.character(id);
    for old in displaced(cx.catalogue, &before, gear) {
        cx.edit_item(id, &old.entry.id, |item| item.equipped = false);
    }
    cx.edit_item(id, &gear.entry.id, |item| item.equipped = true);
}

/// Gives gear that comes with a card or a spell. What is bound to them goes on at once.
pub fn bestow(cx: &mut Resolution, id: CharacterId, entry: &str) {
    let Some(gear) = cx.catalogue.get::<Ability>(entry) else { return };
    cx.edit_item(id, entry, |item| item.quantity = item.quantity.max(1));
    if gear.is_bound && unfit(cx.catalogue, &cx.character(id), gear).is_none() {
        put_on(cx, id, gear);
    }
}

/// A weapon goes into empty hands for nothing, and is switched for an action. Armour isn't changed in a fight.
pub fn equip(cx: &mut Resolution, kit: &Kit, character: &Character, gear: Found<Ability>, act: &Act) -> Step<()> {
    let (displaced, is_worn) =
        (displaced(cx.catalogue, character, gear), character.item(&gear.entry.id).is_some_and(|item| item.equipped));
    let is_unarmed = !kit.held().any(|held| held.ability.weapon.is_some());
    let is_free = gear.weapon.is_some() && (is_worn || (is_unarmed && gear.entry.id != "katana"));
    let takes: &[Tempo] = if is_free { &[] } else { &SWITCH };
    tempo::check(cx, kit, character, takes);
    cx.require(
        gear.armour.is_none() || character.encounter.is_none(),
        || "There is no time to change armour in a fight.",
    );
    let stays = |gear: &&Found<Ability>| gear.is_bound && (gear.armour.is_some() || gear.entry.id == "secare");
    if let Some(fixed) = displaced.iter().chain(is_worn.then_some(&gear)).find(stays) {
        cx.object(format_args!("The {} doesn't come off.", fixed.entry.name));
    }
    unfit(cx.catalogue, character, gear).filter(|_| !is_worn).into_iter().for_each(|why| cx.object(why));
    cx.proceed(act, || Forecast::saying(if is_free { "Free" } else { "An Action or a Secondary Action" }))?;

    tempo::spend(cx, character.id, takes, &gear.entry.name)?;
    match is_worn {
        true => cx.edit_item(character.id, &gear.entry.id, |item| item.equipped = false),
        false => put_on(cx, character.id, gear),
    }
    cx.note(
        character.id,
        format!("{} {} the {}", character.name(), if is_worn { "puts away" } else { "equips" }, gear.entry.name),
    );
    Ok(())
}

/// The first weapon in hand that isn't bound to them falls at their feet.
pub fn disarm(cx: &mut Resolution, id: CharacterId) {
    let victim = cx.character(id);
    let held = victim.equipped().filter_map(|item| cx.catalogue.get::<Ability>(&item.entry));
    let (weapon, at) = (
        held.filter(|gear| gear.weapon.is_some()).find(|gear| !gear.is_bound),
        cx.token(&victim).map(|token| token.at),
    );
    let (Some(weapon), Ok(at)) = (weapon, at) else {
        return tell::note(cx, &[id], format!("{} has no weapon to drop", victim.name()));
    };
    cx.let_fall(id, &weapon.entry.id, at);
    tell::outcome(cx, &[id], format!("{} drops the {}", victim.name(), weapon.entry.name));
}

pub fn throw(cx: &mut Resolution, id: CharacterId, weapon: Option<Armed>) {
    if let Some(weapon) = weapon {
        cx.begin_effect(id, Effect { until: Lasts::ToTurn.until(cx, id), ..Effect::new(THROWN).on(&weapon.entry.id) });
    }
}

pub fn pick_up(cx: &mut Resolution, kit: &Kit, character: &Character, gear: Found<Ability>, act: &Act) -> Step<()> {
    tempo::check(cx, kit, character, &SWITCH);
    let (token, dropped) = (cx.token(character)?, character.item(&gear.entry.id).map_or(&[][..], |item| &item.dropped));
    let near = dropped
        .iter()
        .position(|at| cx.grid(character).touches(token.footprint(), Footprint { centre: *at, width: 1 }));
    cx.require(near.is_some() || character.encounter.is_none() || cx.is_mapless(character), || {
        format!("The {} lies out of reach.", gear.entry.name)
    });
    cx.proceed(act, || Forecast::saying("An Action or a Secondary Action"))?;

    cx.edit_item(character.id, &gear.entry.id, |item| {
        item.dropped.remove(near.unwrap_or(0));
        item.quantity += 1;
    });
    put_on(cx, character.id, gear);
    cx.note(character.id, format!("{} picks up the {}", character.name(), gear.entry.name));
    tempo::spend(cx, character.id, &SWITCH, &gear.entry.name)
}

impl Market for RogueLineage {
    fn check_hands(cx: &mut Resolution, owner: &Character, is_handed: bool) {
        tempo::check(cx, &Kit::of(cx.catalogue, owner), owner, if is_handed { &SWITCH } else { &[] });
    }

    fn spend_hands(cx: &mut Resolution, id: CharacterId) -> Step<()> {
        tempo::spend(cx, id, &SWITCH, "Giving")
    }

    fn check_parting(cx: &mut Resolution, owner: &Character, entry: &Entry, _: i32, _: Option<&Character>) -> Step<()> {
        let is_bound = cx.catalogue.get::<Ability>(&entry.id).is_some_and(|gear| gear.is_bound);
        cx.require(!is_bound, || format!("The {} is bound to {}.", entry.name, owner.name()));
        Ok(())
    }
}
