//! Weapons, armour, materials and goods, and putting them on.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::cost::{Cost, THIS_TURN};
use super::health::DEAD;
use super::scores::{AGILITY, COPPER};
use super::traits::{Bonus, Forbid, Knack, Traits};
use super::weapon::Weapon;
use super::{Eaetheria, health};
use crate::catalogue::{Automation, Catalogue, Entry, Found, Rules};
use crate::encounter::trade::{Market, Price, SHOP_OPEN};
use crate::encounter::{Act, Forecast, Objection, Resolution, Step};
use crate::geometry::{Feet, Footprint, Point};
use crate::ids::{CharacterId, Key};
use crate::state::{Character, Item};
use crate::text::{listed, titled};

pub const UNARMED: &str = "unarmed-strike";
/// A new hero shops freely while this is set, which is until their first fight.
pub const OUTFITTING: &str = "outfitting";
pub const ELEMENTS: [&str; 8] = ["fire", "cold", "lightning", "acid", "poison", "thunder", "radiant", "necrotic"];

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    /// In gold, and in pounds, for a bundle. With no cost, no shop has it.
    pub cost: Option<f64>,
    pub weight: f64,
    pub bundle: i32,
    /// It sells for all of its cost.
    pub is_trade_good: bool,
    pub needs: BTreeMap<Key, i32>,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
    /// The feet that it lights while held, and the levels that drinking it heals.
    pub light: i32,
    pub heals: i32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub slot: Slot,
    pub resistance: i32,
    /// Light is 1, and heavy 3.
    #[serde(default)]
    pub bulk: i32,
    /// What it adds to the difficulty of these two, and takes from Agility.
    #[serde(default)]
    pub evasion: i32,
    #[serde(default)]
    pub perception: i32,
    #[serde(default)]
    pub agility: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Slot {
    Body,
    Head,
    /// Body and head.
    Suit,
    Shield,
}

impl Default for Gear {
    fn default() -> Self {
        Self {
            cost: None,
            weight: 0.0,
            bundle: 1,
            is_trade_good: false,
            needs: BTreeMap::new(),
            weapon: None,
            armour: None,
            light: 0,
            heals: 0,
        }
    }
}

impl Rules for Gear {
    fn automation(&self) -> Automation {
        Automation::of(self.weapon.is_some() || self.armour.is_some() || self.light + self.heals > 0)
    }

    fn facts(&self) -> String {
        let needs = self.needs.iter().map(|(id, rank)| format!("{} {rank}", titled(id)));
        let facts = [
            self.weapon.as_ref().map(Weapon::facts),
            self.armour.as_ref().map(|armour| format!("resistance +{}", armour.resistance)),
            self.cost.map(|cost| {
                format!("{cost} gp{}", if self.bundle > 1 { format!(" for {}", self.bundle) } else { String::new() })
            }),
            (self.weight > 0.0).then(|| format!("{} lb", self.weight)),
        ];
        listed(facts.into_iter().flatten().chain(needs))
    }
}

impl Gear {
    pub fn is_equipment(&self) -> bool {
        self.weapon.is_some() || self.armour.is_some() || self.light > 0
    }

    /// A mithril weapon needs only one.
    fn hands(&self, item: Option<&Item>) -> i32 {
        match (&self.weapon, &self.armour) {
            (Some(weapon), _) => {
                weapon.hands.min(if item.is_some_and(|item| is_made_of(item, "mithril")) { 1 } else { 2 })
            }
            (_, Some(armour)) => (armour.slot == Slot::Shield).into(),
            _ => 1,
        }
    }
}

pub fn is_made_of(item: &Item, material: &str) -> bool {
    item.mark(material) > 0
}

/// A dragon's hide or bone is marked with its element's number, from 1.
pub fn dragons_element(item: &Item) -> Option<&'static str> {
    ELEMENTS.get(usize::try_from(item.mark("dragonhide") - 1).ok()?).copied()
}

pub fn equipped<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (Found<'a, Gear>, &'b Item)> + use<'a, 'b> {
    character.equipped().filter_map(|item| Some((catalogue.get(&item.entry)?, item)))
}

pub fn worn<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (&'a Entry, &'a Armour, &'b Item)> + use<'a, 'b> {
    equipped(catalogue, character).filter_map(|(gear, item)| Some((gear.entry, gear.rules.armour.as_ref()?, item)))
}

pub fn wears(catalogue: &Catalogue, character: &Character, material: &str) -> bool {
    worn(catalogue, character).any(|(_, armour, item)| armour.slot != Slot::Shield && is_made_of(item, material))
}

/// Mithril counts as one class lighter.
fn bulk_of(armour: &Armour, item: &Item) -> i32 {
    if is_made_of(item, "mithril") && armour.bulk > 1 { armour.bulk - 1 } else { armour.bulk }
}

pub fn bulk(catalogue: &Catalogue, character: &Character) -> i32 {
    worn(catalogue, character).map(|(_, armour, item)| bulk_of(armour, item)).max().unwrap_or(0)
}

pub fn penalties(gear: Found<Gear>, item: &Item) -> Vec<Bonus> {
    let Some(armour) = &gear.armour else { return Vec::new() };
    let on = |tag: &str, difficulty, dice| Bonus { on: vec![tag.into()], difficulty, dice, ..Bonus::default() };
    vec![
        on("evasion", armour.evasion - armour.bulk + bulk_of(armour, item), 0),
        on("perception", armour.perception, 0),
        on(AGILITY, 0, -armour.agility),
    ]
}

/// What they lack to use it.
pub fn unmet(catalogue: &Catalogue, traits: &Traits, character: &Character, gear: Found<Gear>) -> Option<String> {
    let bulk = gear
        .armour
        .as_ref()
        .map(|armour| (armour.slot, character.item(&gear.entry.id).map_or(armour.bulk, |item| bulk_of(armour, item))));
    let skill = bulk.and_then(|(slot, bulk)| {
        if slot == Slot::Shield {
            Some("shield")
        } else {
            ["light-armor", "medium-armor", "heavy-armor"].get(usize::try_from(bulk - 1).ok()?).copied()
        }
    });
    let needs = gear.needs.iter().map(|(id, rank)| (&**id, *rank)).chain(skill.map(|skill| (skill, 1)));
    let lacking: Vec<_> = needs
        .filter(|(id, rank)| character.number(id) < *rank)
        .map(|(id, rank)| format!("{} {rank}", catalogue.name(id)))
        .collect();
    let shelled = traits
        .forbidder(Forbid::Armour)
        .filter(|_| bulk.is_some_and(|(slot, _)| matches!(slot, Slot::Body | Slot::Suit)));
    shelled
        .map(|cause| format!("{} can't wear armour, because of {cause}.", character.name()))
        .or((!lacking.is_empty()).then(|| format!("The {} needs {}.", gear.entry.name, lacking.join(" and "))))
}

pub fn put_on(cx: &mut Resolution, id: CharacterId, gear: Found<Gear>) {
    let owner = cx.character(id);
    let (mut free, slot) = (2 - gear.hands(owner.item(&gear.entry.id)), gear.armour.as_ref().map(|armour| armour.slot));
    for (other, item) in equipped(cx.catalogue, &owner).filter(|(other, _)| other.entry.id != gear.entry.id) {
        let covers_same = slot.zip(other.armour.as_ref()).is_some_and(|(new, old)| {
            new == old.slot || ([new, old.slot].contains(&Slot::Suit) && ![new, old.slot].contains(&Slot::Shield))
        });
        if covers_same || other.hands(Some(item)) > free {
            cx.edit_item(id, &item.entry, |item| item.equipped = false);
        } else {
            free -= other.hands(Some(item));
        }
    }
    cx.edit_item(id, &gear.entry.id, |item| item.equipped = true);
}

pub fn drawn_pool(weapon: &str) -> String {
    format!("{THIS_TURN}drew:{weapon}")
}

/// In a fight, drawing a weapon takes a stamina and it is ready next turn, unless they have Quick Draw.
pub fn equip(cx: &mut Resolution, traits: &Traits, owner: &Character, gear: Found<Gear>, act: &Act) -> Step<()> {
    let is_on = owner.item(&gear.entry.id).is_some_and(|item| item.equipped);
    let is_slow = !(is_on || (gear.weapon.is_some() && traits.has(Knack::QuickDraw)));
    let cost = Cost::default().and_stamina(is_slow.into());
    cost.check(cx, traits, owner);
    let is_armour = gear.armour.as_ref().is_some_and(|armour| armour.slot != Slot::Shield);
    cx.require(!is_armour || owner.encounter.is_none(), || "There is no time to change armour in a fight.");
    unmet(cx.catalogue, traits, owner, gear).filter(|_| !is_on).into_iter().for_each(|lack| cx.object(lack));
    cx.proceed(act, || Forecast::saying(cost.words()))?;

    cost.pay(cx, owner.id);
    cx.tally(owner.id, &drawn_pool(&gear.entry.id), is_slow.into());
    if is_on {
        cx.edit_item(owner.id, &gear.entry.id, |item| item.equipped = false)
    } else {
        put_on(cx, owner.id, gear)
    }
    cx.note(
        owner.id,
        format!("{} {} the {}", owner.name(), if is_on { "puts away" } else { "readies" }, gear.entry.name),
    );
    Ok(())
}

/// Takes back what was thrown or dropped: all of it, or what lies next to them.
pub fn gather_up(cx: &mut Resolution, id: CharacterId, is_near: impl Fn(Point) -> bool) {
    for item in cx.character(id).items.iter().filter(|item| !item.dropped.is_empty()) {
        cx.edit_item(id, &item.entry, |item| {
            item.quantity += item.dropped.extract_if(.., |at| is_near(*at)).count() as i32
        });
    }
}

pub fn pick_up(cx: &mut Resolution, traits: &Traits, owner: &Character, act: &Act) -> Step<()> {
    let (token, grid, is_anywhere) =
        (cx.token(owner)?, cx.grid(owner).clone(), owner.encounter.is_none() || cx.is_mapless(owner));
    let is_near = |at| is_anywhere || grid.touches(token.footprint(), Footprint { centre: at, width: 1 });
    Cost::quick().check(cx, traits, owner);
    cx.require(
        owner.items.iter().flat_map(|item| &item.dropped).any(|at| is_near(*at)),
        || "Nothing of theirs lies within reach.",
    );
    cx.proceed(act, || Forecast::saying("Quick"))?;

    Cost::quick().pay(cx, owner.id);
    gather_up(cx, owner.id, is_near);
    cx.note(owner.id, format!("{} picks up what they dropped", owner.name()));
    Ok(())
}

/// Their own is a quick action, and giving one to another takes a stamina too.
pub fn drink(cx: &mut Resolution, traits: &Traits, owner: &Character, potion: Found<Gear>, act: &Act) -> Step<()> {
    let cost = Cost::quick().and_stamina(act.target.is_some_and(|target| target != owner.id).into());
    cost.check(cx, traits, owner);
    let drinker = cx.target(act)?;
    cx.check_reach(owner, &drinker, Feet::HAND_TO_HAND)?;
    cx.require(!drinker.has(DEAD), || Objection::AlreadyDead(drinker.name()));
    cx.proceed(act, || Forecast::saying(cost.words()))?;

    cost.pay(cx, owner.id);
    cx.add_items(owner.id, &potion.entry.id, -1);
    cx.close_card(&[]);
    health::heal(cx, drinker.id, potion.heals, &potion.entry.name);
    Ok(())
}

impl Market for Eaetheria {
    const PURSE: &'static str = COPPER;
    const COIN: &'static str = "gold";
    const A_COIN: i32 = 100;

    fn price(catalogue: &Catalogue, _: &Character, id: &str) -> Option<Price> {
        let gear = catalogue.get::<Gear>(id)?;
        Some(Price {
            buying: (gear.cost? * 100.0).round() as i32,
            resale: if gear.is_trade_good { 100 } else { 50 },
            bundle: gear.bundle,
        })
    }

    fn has_shop(cx: &Resolution, customer: &Character) -> bool {
        cx.house_rule(SHOP_OPEN) || cx.by.is_gm() || customer.pool(OUTFITTING) > 0
    }

    fn check_hands(cx: &mut Resolution, owner: &Character, is_handed: bool) {
        Cost::default().and_stamina(is_handed.into()).check(cx, &Traits::of(cx.catalogue, owner), owner);
    }

    fn spend_hands(cx: &mut Resolution, id: CharacterId) -> Step<()> {
        Cost::default().and_stamina(1).pay(cx, id);
        Ok(())
    }

    fn check_parting(cx: &mut Resolution, owner: &Character, _: &Entry, _: i32, _: Option<&Character>) -> Step<()> {
        cx.require(owner.true_form.is_none(), || "That can't be done in another shape.");
        Ok(())
    }
}
