//! Buying, selling, giving, paying and throwing away. A system says what things cost, and what handing one over takes.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Act, Aim, Amount, Field, Forecast, Objection, Offer, Place, Resolution, Step, Values, tell};
use crate::catalogue::{Catalogue, Entry};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::refusal::Refusal;
use crate::state::{Character, Item};

/// The house rule under which players buy and sell without asking.
pub const SHOP_OPEN: &str = "shop-open";
const GEAR: [&str; 3] = ["weapon", "armour", "item"];

pub struct Price {
    /// In the purse's smallest coin, for a bundle.
    pub buying: i32,
    /// The hundredths of that which it sells for.
    pub resale: i32,
    pub bundle: i32,
}

/// How a game counts money.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Purse {
    #[serde(skip)]
    pub pool: &'static str,
    /// The coin that sums are told in, and how many of the smallest make one.
    pub coin: &'static str,
    pub a_coin: i32,
}

impl Purse {
    pub const LIMIT: i32 = 100_000_000;
    /// For a game with no money of its own.
    pub const PLAIN: Self = Self { pool: "loot:coins", coin: "coins", a_coin: 1 };

    /// "2.5 oriki"
    pub fn sum(self, amount: i32) -> String {
        format!("{} {}", f64::from(amount) / f64::from(self.a_coin), self.coin)
    }
}

pub trait Market: Sized {
    /// The pool that holds money, the coin that prices are told in, and how many of the smallest make one.
    const PURSE: &'static str = "";
    const COIN: &'static str = "";
    const A_COIN: i32 = 1;

    fn price(_catalogue: &Catalogue, _customer: &Character, _id: &str) -> Option<Price> {
        None
    }

    fn has_shop(cx: &Resolution, _customer: &Character) -> bool {
        cx.house_rule(SHOP_OPEN) || cx.by.is_gm()
    }

    /// Objects unless they can now hand something over, or with no `is_handed` let go of it.
    fn check_hands(cx: &mut Resolution, owner: &Character, is_handed: bool);
    fn spend_hands(cx: &mut Resolution, id: CharacterId) -> Step<()>;
    /// Objects to their parting with so many of something.
    fn check_parting(
        cx: &mut Resolution,
        owner: &Character,
        entry: &Entry,
        count: i32,
        taker: Option<&Character>,
    ) -> Step<()>;

    fn receive(cx: &mut Resolution, owner: &Character, entry: &Entry, count: i32) {
        cx.add_items(owner.id, &entry.id, count);
    }

    fn purse() -> Purse {
        Purse { pool: Self::PURSE, coin: Self::COIN, a_coin: Self::A_COIN }
    }

    fn sum(amount: i32) -> String {
        Self::purse().sum(amount)
    }

    /// `verb` is `buy`, `sell`, `give`, `discard` or `pay`.
    fn offer(verb: &str, trader: &Character) -> Offer {
        let new = |label: &str, picture| Offer::new(verb, label, picture, Place::Menu).under("Gear");
        let goods = |offer: Offer| offer.asking(item_field()).asking(Field::number("quantity", "How many", 1..=999, 1));
        let handed = |offer: Offer| offer.aimed(Aim::Character).within(Feet::HAND_TO_HAND);
        match verb {
            "buy" => goods(new("Buy", icon("two-coins"))).noted(Self::sum(trader.pool(Self::PURSE))),
            "sell" => goods(new("Sell", icon("pay-money"))).noted("At half price"),
            "give" => handed(goods(new("Give", icon("present")))),
            "discard" => goods(new("Use up or drop", icon("trash-can"))).noted("Free"),
            _ => Offer {
                amount: Some(Amount::new(&crate::text::titled(Self::COIN), 1..=100_000, 1)),
                ..handed(new("Pay someone", icon("receive-money")))
            },
        }
    }

    fn trade(cx: &mut Resolution, trader: &Character, act: &Act) -> Step<()> {
        match &*act.offer {
            "buy" => buy::<Self>(cx, trader, act),
            "sell" => sell::<Self>(cx, trader, act),
            "give" => give::<Self>(cx, trader, act),
            "discard" => discard::<Self>(cx, trader, act),
            _ => pay::<Self>(cx, trader, act),
        }
    }
}

pub fn item_field() -> Field {
    Field::entry("item", "Item", &GEAR)
}

/// The gear that the value `item` names. Without one, a trial ends here.
pub fn gear_in<'a>(cx: &Resolution<'a>, values: &Values) -> Step<&'a Entry> {
    Ok(Some(cx.any_entry_in(values, "item")?).filter(|entry| entry.is_gear()).ok_or(Refusal::NotFound("entry"))?)
}

fn check_shop<M: Market>(cx: &mut Resolution, customer: &Character) {
    cx.require(customer.encounter.is_none(), || "There is no shopping in a fight.");
    cx.require(M::has_shop(cx, customer), || "The GM says whether a shop is at hand.");
}

fn check_purse<M: Market>(cx: &mut Resolution, payer: &Character, bill: i32) {
    let purse = payer.pool(M::PURSE);
    cx.require(bill <= purse, || format!("That costs {}, and {} has {}.", M::sum(bill), payer.name(), M::sum(purse)));
}

/// The item and how many, which they must have.
fn own<'a, M: Market>(
    cx: &mut Resolution<'a>,
    owner: &Character,
    act: &Act,
    taker: Option<&Character>,
) -> Step<(&'a Entry, i32)> {
    let (entry, count) = (gear_in(cx, &act.values)?, act.values.number("quantity"));
    if owner.count(&entry.id) < count {
        return Err(Refusal::Invalid(format!("{} has {} of that.", owner.name(), owner.count(&entry.id))).into());
    }
    M::check_parting(cx, owner, entry, count, taker).map(|()| (entry, count))
}

fn part_with(cx: &mut Resolution, id: CharacterId, entry: &str, count: i32) {
    cx.edit_item(id, entry, |item| {
        (item.quantity, item.equipped) = (item.quantity - count, item.equipped && item.quantity > count)
    });
}

fn buy<M: Market>(cx: &mut Resolution, buyer: &Character, act: &Act) -> Step<()> {
    check_shop::<M>(cx, buyer);
    let (entry, bundles) = (gear_in(cx, &act.values)?, act.values.number("quantity"));
    let price = M::price(cx.catalogue, buyer, &entry.id)
        .ok_or_else(|| Refusal::Invalid(format!("No shop sells {}.", entry.name)))?;
    let (bill, count) = (price.buying.saturating_mul(bundles), bundles * price.bundle);
    check_purse::<M>(cx, buyer, bill);
    cx.proceed(act, || Forecast::saying(format!("{count} for {}", M::sum(bill))))?;

    cx.drain(buyer.id, M::PURSE, bill);
    M::receive(cx, buyer, entry, count);
    cx.note(buyer.id, format!("{} buys {count} × {}, for {}", buyer.name(), entry.name, M::sum(bill)));
    Ok(())
}

fn sell<M: Market>(cx: &mut Resolution, seller: &Character, act: &Act) -> Step<()> {
    check_shop::<M>(cx, seller);
    let (entry, count) = own::<M>(cx, seller, act, None)?;
    let takings = M::price(cx.catalogue, seller, &entry.id).map_or(0, |price| {
        (i64::from(price.buying) * i64::from(count * price.resale) / i64::from(price.bundle * 100)).min(i32::MAX.into())
            as i32
    });
    cx.proceed(act, || Forecast::saying(format!("For {}", M::sum(takings))))?;

    part_with(cx, seller.id, &entry.id, count);
    cx.add_to_pool(seller.id, M::PURSE, takings);
    cx.note(seller.id, format!("{} sells {count} × {}, for {}", seller.name(), entry.name, M::sum(takings)));
    Ok(())
}

fn recipient<M: Market>(cx: &mut Resolution, giver: &Character, act: &Act) -> Step<Arc<Character>> {
    M::check_hands(cx, giver, true);
    let other = cx.target(act)?;
    if other.id == giver.id {
        return Err(Refusal::invalid("Pick someone else to give it to.").into());
    }
    cx.require(giver.encounter.is_some() || other.encounter.is_none(), || Objection::NoFight(giver.name()));
    cx.check_reach(giver, &other, Feet::HAND_TO_HAND).map(|_| other)
}

fn give<M: Market>(cx: &mut Resolution, giver: &Character, act: &Act) -> Step<()> {
    let other = recipient::<M>(cx, giver, act)?;
    let (entry, count) = own::<M>(cx, giver, act, Some(&other))?;
    let rest =
        giver.item(&entry.id).map(|item| Item { quantity: item.quantity - count, ..item.clone() }).unwrap_or_default();
    cx.proceed(act, || Forecast::saying(format!("{count} × {}", entry.name)))?;

    part_with(cx, giver.id, &entry.id, count);
    cx.edit_item(other.id, &entry.id, |item| item.take_in(&rest, count));
    cx.close_card(&[]);
    tell::note(cx, &[giver.id, other.id], format!("{} gives {} {count} × {}", giver.name(), other.name(), entry.name));
    M::spend_hands(cx, giver.id)
}

fn pay<M: Market>(cx: &mut Resolution, payer: &Character, act: &Act) -> Step<()> {
    let (other, sum) = (recipient::<M>(cx, payer, act)?, act.amount.unwrap_or(1) * M::A_COIN);
    check_purse::<M>(cx, payer, sum);
    cx.proceed(act, || Forecast::saying(M::sum(sum)))?;

    let paid = cx.drain(payer.id, M::PURSE, sum);
    cx.add_to_pool(other.id, M::PURSE, paid);
    cx.close_card(&[]);
    tell::note(cx, &[payer.id, other.id], format!("{} pays {} {}", payer.name(), other.name(), M::sum(paid)));
    M::spend_hands(cx, payer.id)
}

fn discard<M: Market>(cx: &mut Resolution, owner: &Character, act: &Act) -> Step<()> {
    M::check_hands(cx, owner, false);
    let (entry, count) = own::<M>(cx, owner, act, None)?;
    cx.proceed(act, || Forecast::saying("Free"))?;

    part_with(cx, owner.id, &entry.id, count);
    cx.note(owner.id, format!("{} is rid of {count} × {}", owner.name(), entry.name));
    Ok(())
}
