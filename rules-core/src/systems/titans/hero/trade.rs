//! Prices, and what it takes to hand something over.

use crate::catalogue::{Catalogue, Entry};
use crate::encounter::trade::{Market, Price, gear_in};
use crate::encounter::{Resolution, Step, Values};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::systems::titans::armour::Armour;
use crate::systems::titans::body::{self, Location};
use crate::systems::titans::deed::Plain;
use crate::systems::titans::grants::{self, Quirk};
use crate::systems::titans::item::{Goods, MADE_FOR, QUALITY};
use crate::systems::titans::magic::charm;
use crate::systems::titans::service::CONJURED;
use crate::systems::titans::weapon::Weapon;
use crate::systems::titans::{Titans, actions, mount};

/// The purse, in tenths of an oriki.
pub const TENTHS: &str = "tenths";

/// Something as a shop would sell it to one buyer.
pub struct Ware {
    pub tenths: i32,
    pub bundle: i32,
    /// The Size that it has to be made for, or 0 if it comes off the shelf.
    pub made_for: i32,
}

pub fn oriki(tenths: i32) -> String {
    (f64::from(tenths) / 10.0).to_string()
}

/// The Size that armour must be made for to fit someone, and its price in hundredths of the usual.
pub fn fitting(catalogue: &Catalogue, wearer: &Character, armour: &Armour) -> (i32, i32) {
    let needs = |part, quirk| armour.covers.contains(&part) && grants::has(catalogue, wearer, quirk);
    match body::size(catalogue, wearer) {
        size @ 3.. => (size, 200),
        _ if armour.shield.is_some() => (0, 100),
        1 => (1, 125),
        _ if needs(Location::Head, Quirk::CustomHelmet) || needs(Location::LeftLeg, Quirk::CustomGreaves) => (2, 125),
        _ => (0, 100),
    }
}

pub fn offered(catalogue: &Catalogue, buyer: &Character, id: &str) -> Option<Ware> {
    let (entry, rules) = catalogue.find(id)?;
    if let Some(armour) = rules.downcast_ref::<Armour>() {
        let (made_for, hundredths) = fitting(catalogue, buyer, armour);
        return Some(Ware { tenths: (armour.cost * hundredths + 9) / 10, bundle: 1, made_for });
    }
    let weapon = rules
        .downcast_ref::<Weapon>()
        .filter(|weapon| !weapon.is_natural() && entry.kind == "weapon")
        .map(|weapon| (weapon.cost * 10, 1));
    let goods = rules
        .downcast_ref::<Goods>()
        .filter(|goods| !goods.priceless)
        .map(|goods| ((goods.cost * 10.0).round() as i32, goods.bundle));
    weapon.or(goods).map(|(tenths, bundle)| Ware { tenths, bundle, made_for: 0 })
}

/// The weapon, armour or goods that the value `item` names. Without one, a trial ends here.
pub fn ware<'a>(cx: &Resolution<'a>, values: &Values) -> Step<&'a Entry> {
    let is_natural = |entry: &Entry| cx.catalogue.get::<Weapon>(&entry.id).is_some_and(|weapon| weapon.is_natural());
    Ok(Some(gear_in(cx, values)?).filter(|entry| !is_natural(entry)).ok_or(Refusal::NotFound("entry"))?)
}

/// Armour comes made to fit. Of a stack, only the best one's quality is kept.
pub fn receive(cx: &mut Resolution, owner: &Character, entry: &Entry, count: i32, quality: i32) {
    let made_for = offered(cx.catalogue, owner, &entry.id).map_or(0, |ware| ware.made_for);
    cx.edit_item(owner.id, &entry.id, |item| {
        let quality = if item.quantity > 0 { quality.max(item.mark(QUALITY)) } else { quality };
        item.marks.extend([(QUALITY.into(), quality), (MADE_FOR.into(), made_for)]);
        item.marks.retain(|_, value| *value != 0);
        item.quantity += count;
    });
}

pub const TRADE: [Plain; 5] = [
    Plain {
        verb: "buy",
        applies: |_, trader| !mount::is_beast(trader),
        offer: |_, trader| <Titans as Market>::offer("buy", trader),
        rule: Titans::trade,
    },
    Plain {
        verb: "sell",
        applies: |_, trader| !mount::is_beast(trader),
        offer: |_, trader| <Titans as Market>::offer("sell", trader),
        rule: Titans::trade,
    },
    Plain {
        verb: "give",
        applies: |_, _| true,
        offer: |_, trader| <Titans as Market>::offer("give", trader),
        rule: Titans::trade,
    },
    Plain {
        verb: "discard",
        applies: |_, _| true,
        offer: |_, trader| <Titans as Market>::offer("discard", trader),
        rule: Titans::trade,
    },
    Plain {
        verb: "pay",
        applies: |_, trader| !mount::is_beast(trader),
        offer: |_, trader| <Titans as Market>::offer("pay", trader),
        rule: Titans::trade,
    },
];

impl Market for Titans {
    const PURSE: &'static str = TENTHS;
    const COIN: &'static str = "oriki";
    const A_COIN: i32 = 10;

    fn price(catalogue: &Catalogue, customer: &Character, id: &str) -> Option<Price> {
        offered(catalogue, customer, id).map(|Ware { tenths, bundle, .. }| Price { buying: tenths, resale: 50, bundle })
    }

    fn check_hands(cx: &mut Resolution, owner: &Character, is_handed: bool) {
        if is_handed { actions::check(cx, owner, 1) } else { actions::check_lying(cx, owner, 0) }
    }

    fn spend_hands(cx: &mut Resolution, id: CharacterId) -> Step<()> {
        actions::pay(cx, id, 1);
        Ok(())
    }

    fn check_parting(
        cx: &mut Resolution,
        owner: &Character,
        entry: &Entry,
        count: i32,
        taker: Option<&Character>,
    ) -> Step<()> {
        let last = owner.item(&entry.id).filter(|item| item.quantity == count);
        if cx.catalogue.get::<Weapon>(&entry.id).is_some_and(|weapon| weapon.is_natural()) {
            return Err(Refusal::invalid("That is part of their body.").into());
        }
        if last.is_some_and(|item| item.mark(CONJURED) > 0) {
            return Err(Refusal::invalid("That is conjured, and would vanish in other hands.").into());
        }
        match taker.filter(|_| last.is_some_and(|item| charm::spell_in(cx.catalogue, item).is_some())) {
            Some(taker) => Ok(charm::check_room(cx.catalogue, taker, entry)?),
            None => Ok(()),
        }
    }

    fn receive(cx: &mut Resolution, owner: &Character, entry: &Entry, count: i32) {
        receive(cx, owner, entry, count, 0);
    }
}

pub fn is_bound(catalogue: &Catalogue, item: &crate::state::Item) -> bool {
    item.mark(CONJURED) > 0 || catalogue.get::<Weapon>(&item.entry).is_some_and(|weapon| weapon.is_natural())
}
