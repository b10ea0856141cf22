//! Buying, selling, giving and throwing away.

use std::sync::Arc;

use crate::catalogue::{Catalogue, Entry};
use crate::encounter::{Act, Aim, Amount, Field, Forecast, Offer, Place, Resolution, Step, Values};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::systems::titans::armour::Armour;
use crate::systems::titans::body::{self, Location};
use crate::systems::titans::deed::Plain;
use crate::systems::titans::grants::{self, Quirk};
use crate::systems::titans::item::{Goods, MADE_FOR, QUALITY};
use crate::systems::titans::magic::charm;
use crate::systems::titans::objection::Barred;
use crate::systems::titans::service::CONJURED;
use crate::systems::titans::weapon::Weapon;
use crate::systems::titans::{actions, aid, mount};

/// The purse, in tenths of an oriki.
pub const TENTHS: &str = "tenths";
pub const SHOP_OPEN: &str = "shop-open";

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

pub fn item_field() -> Field {
    Field::entry("item", "Item", &["weapon", "armour", "item"])
}

/// The weapon, armour or goods that the value `item` names. Without one, a trial ends here.
pub fn ware<'a>(cx: &Resolution<'a>, values: &Values) -> Step<&'a Entry> {
    let weapon =
        cx.entry_in::<Weapon>(values, "item").ok().filter(|weapon| !weapon.is_natural()).map(|weapon| weapon.entry);
    let worn = weapon.or(cx.entry_in::<Armour>(values, "item").ok().map(|armour| armour.entry));
    worn.map_or_else(|| cx.entry_in::<Goods>(values, "item").map(|goods| goods.entry), Ok)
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

fn offer(id: &str, label: &str, icon: Key) -> Offer {
    Offer::new(id, label, icon, Place::Menu).under("Gear").asking(item_field()).asking(Field::number(
        "quantity",
        "How many",
        1..=999,
        1,
    ))
}

pub const TRADE: [Plain; 5] = [
    Plain {
        verb: "buy",
        applies: |_, trader| !mount::is_beast(trader),
        offer: |_, buyer| offer("buy", "Buy", icon("two-coins")).noted(format!("{} oriki", oriki(buyer.pool(TENTHS)))),
        rule: buy,
    },
    Plain {
        verb: "sell",
        applies: |_, trader| !mount::is_beast(trader),
        offer: |_, _| offer("sell", "Sell", icon("pay-money")).noted("At half price"),
        rule: sell,
    },
    Plain {
        verb: "give",
        applies: |_, _| true,
        offer: |_, _| {
            offer("give", "Give", icon("present")).aimed(Aim::Character).within(Feet::HAND_TO_HAND).noted("1 Action")
        },
        rule: give,
    },
    Plain {
        verb: "discard",
        applies: |_, _| true,
        offer: |_, _| offer("discard", "Use up or drop", icon("trash-can")).noted("Free"),
        rule: discard,
    },
    Plain {
        verb: "pay",
        applies: |_, trader| !mount::is_beast(trader),
        offer: |_, _| {
            let offer = Offer::new("pay", "Pay someone", icon("receive-money"), Place::Menu)
                .aimed(Aim::Character)
                .within(Feet::HAND_TO_HAND);
            Offer { amount: Some(Amount::new("Oriki", 1..=100_000, 1)), ..offer.under("Gear") }
        },
        rule: pay,
    },
];

fn check_shop(cx: &mut Resolution, customer: &Character) {
    cx.require(customer.encounter.is_none(), || Barred::NotInAFight);
    cx.require(cx.house_rule(SHOP_OPEN) || cx.by.is_gm(), || Barred::NoShop);
}

/// The item and how many, which they must have.
fn own<'a>(cx: &mut Resolution<'a>, owner: &Character, act: &Act) -> Step<(&'a Entry, i32)> {
    let (entry, count) = (ware(cx, &act.values)?, act.values.number("quantity"));
    match owner.count(&entry.id) {
        has if has < count => Err(Refusal::Invalid(format!("{} has {has} of that.", owner.name())).into()),
        has if has == count && owner.item(&entry.id).is_some_and(|item| item.mark(CONJURED) > 0) => {
            Err(Refusal::invalid("That is conjured, and would vanish in other hands.").into())
        }
        _ => Ok((entry, count)),
    }
}

fn part_with(cx: &mut Resolution, id: CharacterId, entry: &str, count: i32) {
    cx.edit_item(id, entry, |item| {
        (item.quantity, item.equipped) = (item.quantity - count, item.equipped && item.quantity > count)
    });
}

fn buy(cx: &mut Resolution, buyer: &Character, act: &Act) -> Step<()> {
    check_shop(cx, buyer);
    let (entry, count) = (ware(cx, &act.values)?, act.values.number("quantity"));
    let ware = offered(cx.catalogue, buyer, &entry.id)
        .ok_or_else(|| Refusal::Invalid(format!("No shop sells {}.", entry.name)))?;
    let bill = ware.tenths * count;
    cx.require(bill <= buyer.pool(TENTHS), || Barred::TooDear(oriki(bill), buyer.name(), oriki(buyer.pool(TENTHS))));
    cx.proceed(act, || Forecast::saying(format!("{} for {} oriki", count * ware.bundle, oriki(bill))))?;

    cx.drain(buyer.id, TENTHS, bill);
    receive(cx, buyer, entry, count * ware.bundle, 0);
    cx.note(
        buyer.id,
        format!("{} buys {} × {}, for {} oriki", buyer.name(), count * ware.bundle, entry.name, oriki(bill)),
    );
    Ok(())
}

fn sell(cx: &mut Resolution, seller: &Character, act: &Act) -> Step<()> {
    check_shop(cx, seller);
    let (entry, count) = own(cx, seller, act)?;
    let price = offered(cx.catalogue, seller, &entry.id).map_or(0, |ware| ware.tenths * count / ware.bundle / 2);
    cx.proceed(act, || Forecast::saying(format!("For {} oriki", oriki(price))))?;

    part_with(cx, seller.id, &entry.id, count);
    cx.add_to_pool(seller.id, TENTHS, price);
    cx.note(seller.id, format!("{} sells {count} × {}, for {} oriki", seller.name(), entry.name, oriki(price)));
    Ok(())
}

fn recipient(cx: &mut Resolution, giver: &Character, act: &Act) -> Step<Arc<Character>> {
    actions::check(cx, giver, 1);
    let other = cx.target(act)?;
    if other.id == giver.id {
        return Err(Refusal::invalid("Pick someone else to give it to.").into());
    }
    aid::check_beside(cx, giver, &other).map(|()| other)
}

/// What sets a stack apart goes with the last of it.
fn give(cx: &mut Resolution, giver: &Character, act: &Act) -> Step<()> {
    let other = recipient(cx, giver, act)?;
    let (entry, count) = own(cx, giver, act)?;
    let marks =
        giver.item(&entry.id).filter(|item| item.quantity == count).map(|item| item.marks.clone()).unwrap_or_default();
    if giver.item(&entry.id).is_some_and(|item| item.quantity == count && charm::spell_in(cx.catalogue, item).is_some())
    {
        charm::check_room(cx.catalogue, &other, entry)?;
    }
    cx.proceed(act, || actions::forecast(giver, 1))?;

    actions::pay(cx, giver.id, 1);
    part_with(cx, giver.id, &entry.id, count);
    cx.edit_item(other.id, &entry.id, |item| {
        item.quantity += count;
        item.marks.extend(marks);
    });
    cx.close_card(&[giver.id, other.id]);
    cx.tell(Wording::note(format!("{} gives {} {count} × {}", giver.name(), other.name(), entry.name)));
    Ok(())
}

fn pay(cx: &mut Resolution, payer: &Character, act: &Act) -> Step<()> {
    let (other, sum) = (recipient(cx, payer, act)?, act.amount.unwrap_or(1) * 10);
    cx.require(sum <= payer.pool(TENTHS), || Barred::TooDear(oriki(sum), payer.name(), oriki(payer.pool(TENTHS))));
    cx.proceed(act, || actions::forecast(payer, 1))?;

    actions::pay(cx, payer.id, 1);
    let paid = cx.drain(payer.id, TENTHS, sum);
    cx.add_to_pool(other.id, TENTHS, paid);
    cx.close_card(&[payer.id, other.id]);
    cx.tell(Wording::note(format!("{} pays {} {} oriki", payer.name(), other.name(), oriki(paid))));
    Ok(())
}

fn discard(cx: &mut Resolution, owner: &Character, act: &Act) -> Step<()> {
    actions::check_lying(cx, owner, 0);
    let (entry, count) = own(cx, owner, act)?;
    cx.proceed(act, || actions::forecast(owner, 0))?;

    part_with(cx, owner.id, &entry.id, count);
    cx.note(owner.id, format!("{} is rid of {count} × {}", owner.name(), entry.name));
    Ok(())
}
