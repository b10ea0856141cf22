//! Goods, what they weigh, and using them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::armour::Armour;
use super::grants::{self, Bonus, Forbids, Grants};
use super::magic::spell::Aimed;
use super::objection::Barred;
use super::outcome::{self, Cause, Outcome};
use super::scenery::{self, Scenery};
use super::skill::Attribute;
use super::time::span::Span;
use super::weapon::Weapon;
use super::{actions, aid, body};
use crate::catalogue::{Automation, Catalogue, Entry, Found, Rules};
use crate::effects::Effect;
use crate::encounter::{Act, Offer, Place, Resolution, Step};
use crate::geometry::{Feet, Point, Shape, ShapeKind};
use crate::ids::{CharacterId, Key};
use crate::log::Wording;
use crate::state::{Character, Item};
use crate::text::{counted, listed};

pub const NO_ENCUMBRANCE: &str = "no-encumbrance";
/// The marks on an item: −1 or +1 for its make, and the Size that it was made for.
pub const QUALITY: &str = "quality";
pub const MADE_FOR: &str = "made-for";

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Goods {
    /// In oriki, for a bundle. What comes in bundles is counted singly.
    pub cost: f64,
    pub bundle: i32,
    /// For each `stack` begun, after the first `free`.
    slots: i32,
    stack: i32,
    free: i32,
    /// No shop has it.
    pub priceless: bool,
    /// The slots that it takes off the load of whoever carries it.
    holds: i32,
    /// It holds nothing but this.
    holds_only: Option<Key>,
    /// The skill that makes it.
    pub craft: Option<Key>,
    /// The skills that need it, or one like it.
    tool_for: Vec<Key>,
    helps: Vec<Bonus>,
    unpacks: Vec<(Key, i32)>,
    /// The rules count it and use it up by its id.
    supply: bool,
    #[serde(rename = "use")]
    pub usage: Option<Usage>,
    ruled: Option<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Usage {
    verb: String,
    aim: Aimed,
    spends: Vec<(Key, i32)>,
    does: Vec<Outcome>,
    pub grants: Grants,
    lasts: Option<Span>,
    pub scenery: Option<Scenery>,
}

impl Default for Goods {
    fn default() -> Self {
        let (holds_only, craft, tool_for, helps, unpacks, usage, ruled) = Default::default();
        let (priceless, supply) = (false, false);
        Self {
            cost: 1.0,
            bundle: 1,
            slots: 1,
            stack: 1,
            free: 0,
            priceless,
            holds: 0,
            holds_only,
            craft,
            tool_for,
            helps,
            unpacks,
            supply,
            usage,
            ruled,
        }
    }
}

impl Rules for Goods {
    fn automation(&self) -> Automation {
        let is_tool = self.tool_for.len() + self.helps.len() + self.unpacks.len() > 0;
        Automation::of(is_tool || self.supply || self.holds > 0 || self.usage.is_some())
    }

    fn facts(&self) -> String {
        let each = |count| if count > 1 { format!(" for {count}") } else { String::new() };
        let price = (!self.priceless).then(|| format!("{} oriki{}", self.cost, each(self.bundle)));
        listed([counted(self.slots, "slot") + &each(self.stack)].into_iter().chain(price))
    }

    fn ruled(&self) -> Option<String> {
        self.ruled.clone()
    }
}

impl Goods {
    fn slots_for(&self, quantity: i32) -> i32 {
        let stack = self.stack.max(1);
        ((quantity - self.free).max(0) + stack - 1) / stack * self.slots
    }
}

fn goods<'a, 'b>(
    catalogue: &'a Catalogue,
    character: &'b Character,
) -> impl Iterator<Item = (Found<'a, Goods>, &'b Item)> {
    character.items.iter().filter(|item| item.quantity > 0).filter_map(|item| Some((catalogue.get(&item.entry)?, item)))
}

/// The id, name and modifier of whatever helps most with a skill. A tool adds its quality.
pub fn best_tool<'a>(catalogue: &'a Catalogue, character: &Character, skill: &str) -> Option<(&'a str, &'a str, i32)> {
    let help = |(found, item): (Found<'a, Goods>, &Item)| {
        let bonus = found.helps.iter().find(|bonus| bonus.skills.iter().any(|helped| helped == skill));
        let amount = bonus.map_or(0, |bonus| bonus.amount) + item.mark(QUALITY);
        (bonus.is_some() || found.tool_for.iter().any(|used| used == skill)).then_some((
            &*found.entry.id,
            &*found.entry.name,
            amount,
        ))
    };
    goods(catalogue, character).filter_map(help).max_by_key(|(.., amount)| *amount)
}

/// A tool that a skill needs, if they have none that serves.
pub fn missing_tool<'a>(catalogue: &'a Catalogue, character: &Character, skill: &str) -> Option<&'a str> {
    let serves = |found: &Found<Goods>| found.tool_for.iter().any(|used| used == skill);
    let lacks = !goods(catalogue, character).any(|(found, _)| serves(&found));
    catalogue.all::<Goods>().filter(|_| lacks).find(serves).map(|found| &*found.entry.name)
}

pub fn load(catalogue: &Catalogue, character: &Character) -> i32 {
    let slots = |item: &Item| {
        let (_, rules) = catalogue.find(&item.entry)?;
        let worn = rules
            .downcast_ref::<Weapon>()
            .map(|weapon| weapon.slots)
            .or(rules.downcast_ref::<Armour>().map(|armour| armour.slots));
        worn.map(|slots| slots * item.quantity).or_else(|| {
            let goods = rules.downcast_ref::<Goods>()?;
            let contents = goods
                .holds_only
                .as_ref()
                .and_then(|id| Some(catalogue.get::<Goods>(id)?.slots_for(character.count(id))));
            Some(
                goods.slots_for(item.quantity) - (goods.holds * item.quantity.min(1)).min(contents.unwrap_or(i32::MAX)),
            )
        })
    };
    character.items.iter().filter_map(slots).sum::<i32>().max(0)
}

pub fn capacity(character: &Character) -> i32 {
    let own = (Attribute::Resilience.of(character) + Attribute::Strength.of(character)) * 3 + 10;
    character.numbers.get("capacity").copied().unwrap_or(own)
}

/// Takes one of a supply, opening a kit of them if need be. Says whether there was one.
pub fn take_supply(cx: &mut Resolution, id: CharacterId, supply: &str) -> bool {
    let owner = cx.character(id);
    if let Some((kit, _)) = goods(cx.catalogue, &owner)
        .find(|(kit, _)| owner.count(supply) == 0 && kit.unpacks.iter().any(|(held, _)| held == supply))
    {
        cx.add_items(id, &kit.entry.id, -1);
        kit.unpacks.iter().for_each(|(held, count)| cx.add_items(id, held, *count));
    }
    let had = cx.character(id).count(supply) > 0;
    if had {
        cx.add_items(id, supply, -1);
    }
    had
}

/// With those in kits.
pub fn supplies(catalogue: &Catalogue, character: &Character, supply: &str) -> i32 {
    let packed = |(kit, item): (Found<Goods>, &Item)| {
        kit.unpacks.iter().find(|(held, _)| held == supply).map(|(_, count)| count * item.quantity)
    };
    character.count(supply) + goods(catalogue, character).filter_map(packed).sum::<i32>()
}

pub fn offer(id: &str, entry: &Entry, usage: &Usage) -> Offer {
    let offer =
        Offer::new(id, format!("{} {}", usage.verb, entry.name.to_lowercase()), entry.icon.clone(), Place::Menu);
    offer.aimed(usage.aim.aim()).within(Feet::HAND_TO_HAND).noted("1 Action").under("Gear")
}

pub fn use_one(cx: &mut Resolution, user: &Character, act: &Act, entry: &Entry, usage: &Usage) -> Step<()> {
    actions::check(cx, user, 1);
    cx.require(body::arms(cx.catalogue, user) > 0, || Barred::NoArm(user.name()));
    for (spent, count) in &usage.spends {
        let name = cx.catalogue.name(spent);
        cx.require(user.count(spent) >= *count, || Barred::NoneLeft(user.name(), name.to_lowercase()));
    }
    let target = if usage.aim == Aimed::Character { cx.target(act)? } else { cx.character(user.id) };
    aid::check_beside(cx, user, &target)?;
    // Nothing is forced on an enemy who can still fend it off.
    cx.require(!target.opposes(user) || grants::forbids(cx.catalogue, &target, Forbids::Defence), || {
        Barred::Unwilling(target.name())
    });
    cx.proceed(act, || actions::forecast(user, 1))?;

    actions::pay(cx, user.id, 1);
    let potency = user.item(&entry.id).map_or(0, |item| item.mark(QUALITY));
    usage.spends.iter().for_each(|(spent, count)| cx.add_items(user.id, spent, -count));
    let on = if target.id == user.id { String::new() } else { format!(" on {}", target.name()) };
    cx.open_card(
        &[user.id, target.id],
        Wording::title(user, format!("{} uses the {}{on}", user.name(), entry.name.to_lowercase())),
    )?;
    if usage.grants != Grants::default() {
        cx.begin_effect(target.id, Effect { left: usage.lasts.map(|lasts| lasts.0), ..Effect::new(&entry.id) });
    }
    if let Some((scenery, toward)) = usage.scenery.as_ref().zip(act.to) {
        let (from, grid) = (cx.token(user)?.at, cx.grid(user));
        let centre = grid.snap(from + (toward - from).unit(), 1).centre;
        let square = Shape::new(ShapeKind::Box, [centre - Point(0.49, 0.49), centre + Point(0.49, 0.49)]);
        scenery::put(cx, user.scene, scenery.mark(entry, grid, square))?;
    }
    for outcome in &usage.does {
        let by_potency = match outcome {
            Outcome::Heal { amount: Some(amount), .. } => {
                &Outcome::Heal { amount: Some(amount + potency), die: None, own: false }
            }
            _ => outcome,
        };
        outcome::befall(cx, &Cause::by(user.id), &[target.id], std::slice::from_ref(by_potency))?;
    }
    Ok(())
}
