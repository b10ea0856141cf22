//! Stocking hoards, and taking, buying, stowing and sharing out what is in them or on a body.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::cast::named;
use crate::encounter::trade::Purse;
use crate::encounter::{Resolution, Step, tell};
use crate::ids::{CharacterId, Key};
use crate::refusal::{Refusal, within};
use crate::state::{Change, Character, Hoard, HoardKind, Item, Stock};
use crate::text;

/// What is left out stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoardChange {
    /// Left out for a new one.
    hoard: Option<Uuid>,
    name: Option<String>,
    kind: Option<HoardKind>,
    is_open: Option<bool>,
    /// In the game's smallest coin.
    coins: Option<i32>,
    /// Each sets how many there are of one entry.
    #[serde(default)]
    items: Vec<Ware>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    entry: Key,
    quantity: i32,
    /// A merchant's, for one, in the smallest coin. If left out, the game's own.
    price: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Transfer {
    pub character: CharacterId,
    /// A hoard's id, or a body's.
    hoard: Uuid,
    /// With none, it is coins.
    entry: Option<Key>,
    quantity: i32,
}

pub fn set_hoard(cx: &mut Resolution, new: &HoardChange) -> Step<()> {
    let mut hoard = match new.hoard {
        Some(id) => Hoard::clone(cx.state().hoards.get(&id).ok_or(Refusal::NotFound("hoard"))?),
        None => {
            within("The number of hoards", cx.state().hoards.len() + 1, 1..=2_000)?;
            let (id, name, stock) = (cx.new_id()?, "A chest".into(), Stock::default());
            Hoard {
                id,
                name,
                kind: HoardKind::Chest,
                is_open: false,
                is_deleted: false,
                stock,
                stocked: Default::default(),
            }
        }
    };
    if new.kind == Some(HoardKind::Body) {
        return Err(Refusal::invalid("A hoard is a chest, a merchant or a stash.").into());
    }
    let is_opened = new.is_open == Some(true) && !hoard.is_open;
    hoard.name = text::name("Its name", new.name.as_ref().unwrap_or(&hoard.name))?;
    (hoard.kind, hoard.is_open) = (new.kind.unwrap_or(hoard.kind), new.is_open.unwrap_or(hoard.is_open));
    hoard.stock.coins = within("Its coins", new.coins.unwrap_or(hoard.stock.coins), 0..=Purse::LIMIT)?;
    for Ware { entry, quantity, price } in &new.items {
        cx.catalogue.entry(entry).filter(|entry| entry.is_gear()).ok_or(Refusal::NotFound("gear"))?;
        within("A price", price.unwrap_or(0), 0..=Purse::LIMIT)?;
        let held = slot(&mut hoard.stock, entry);
        (held.0.quantity, held.1) = (within("A quantity", *quantity, 0..=999)?, *price);
    }
    hoard.stock.items.retain(|(item, _)| item.quantity > 0);
    within("The number of things in a hoard", hoard.stock.items.len(), 0..=300)?;
    if new.coins.is_some() || !new.items.is_empty() {
        hoard.stocked = (hoard.stocked.0 + 1, hoard.stock.clone());
    }
    if is_opened {
        tell::note(cx, &[], format!("{} is open, under Loot", hoard.name));
    }
    cx.created(hoard.id);
    cx.emit(Change::HoardSet(Arc::new(hoard)));
    Ok(())
}

fn slot<'a>(stock: &'a mut Stock, entry: &Key) -> &'a mut (Item, Option<i32>) {
    let place = stock.items.iter().position(|(item, _)| item.entry == *entry).unwrap_or_else(|| {
        stock.items.push((Item { entry: entry.clone(), quantity: 0, ..Item::default() }, None));
        stock.items.len() - 1
    });
    &mut stock.items[place]
}

fn find(cx: &Resolution, id: Uuid) -> Result<Hoard, Refusal> {
    let body = || cx.table().body(cx.state().known(cx.by, CharacterId(id))?);
    let hoard = cx.state().hoards.get(&id).filter(|hoard| !hoard.is_deleted && (hoard.is_open || cx.by.is_gm()));
    hoard.map(|hoard| Hoard::clone(hoard)).or_else(body).ok_or(Refusal::NotFound("hoard or body"))
}

fn save(cx: &mut Resolution, mut hoard: Hoard) {
    if hoard.kind == HoardKind::Body {
        let id = CharacterId(hoard.id);
        cx.set_pool(id, cx.system.purse().pool, hoard.stock.coins);
        for (left, _) in &hoard.stock.items {
            cx.edit_item(id, &left.entry, |item| {
                (item.quantity, item.equipped) = (left.quantity, item.equipped && left.quantity > 0)
            });
        }
    } else {
        hoard.stock.items.retain(|(item, _)| item.quantity > 0);
        cx.emit(Change::HoardSet(Arc::new(hoard)));
    }
}

fn hands(cx: &Resolution, transfer: &Transfer) -> Result<(Arc<Character>, Hoard), Refusal> {
    let (character, hoard) = (named(cx, transfer.character)?, find(cx, transfer.hoard)?);
    within("A quantity", transfer.quantity, 1..=if transfer.entry.is_some() { 999 } else { Purse::LIMIT })?;
    match character.name() {
        _ if hoard.id == character.id.0 => Err(Refusal::invalid("Pick someone else.")),
        _ if hoard.kind == HoardKind::Merchant && transfer.entry.is_none() => {
            Err(Refusal::invalid("A merchant deals only in goods."))
        }
        name if !cx.by.is_gm() && character.encounter.is_some() => {
            Err(Refusal::Invalid(format!("{name} is in a fight. This can wait.")))
        }
        name if !cx.by.is_gm() && cx.table().is_down(&character) => Err(Refusal::Invalid(format!("{name} is down."))),
        _ => Ok((character, hoard)),
    }
}

/// Its name inside a sentence: "from a chest".
fn mentioned(hoard: &Hoard) -> String {
    match hoard.name.split_once(' ') {
        Some((article @ ("A" | "An" | "The"), rest)) => format!("{} {rest}", article.to_lowercase()),
        _ => hoard.name.clone(),
    }
}

fn announce(cx: &mut Resolution, hoard: &Hoard, who: &[CharacterId], words: String) {
    let body = (hoard.kind == HoardKind::Body).then_some(CharacterId(hoard.id));
    match hoard.is_open {
        true => tell::note(cx, &[who, body.as_slice()].concat(), words),
        false => cx.write([(crate::log::Audience::GMS, crate::log::Wording::note(words))]),
    }
}

/// From a merchant, it is bought.
pub fn take(cx: &mut Resolution, transfer: &Transfer) -> Step<()> {
    let ((taker, mut hoard), count, purse) = (hands(cx, transfer)?, transfer.quantity, cx.system.purse());
    let (place, is_sale) = (mentioned(&hoard), hoard.kind == HoardKind::Merchant);
    let what = match &transfer.entry {
        None if count > hoard.stock.coins => {
            return Err(Refusal::Invalid(format!("There is only {}.", purse.sum(hoard.stock.coins))).into());
        }
        None => {
            hoard.stock.coins -= count;
            cx.add_to_pool(taker.id, purse.pool, count);
            format!("takes {} from {place}", purse.sum(count))
        }
        Some(entry) => {
            let (item, own_price) = slot(&mut hoard.stock, entry);
            if count > item.quantity {
                return Err(Refusal::Invalid(format!("There are only {} of that left.", item.quantity)).into());
            }
            let bill = if is_sale { cx.table().price(entry, *own_price).saturating_mul(count) } else { 0 };
            if bill > taker.pool(purse.pool) {
                let (bill, has) = (purse.sum(bill), purse.sum(taker.pool(purse.pool)));
                return Err(Refusal::Invalid(format!("That costs {bill}, and {} has {has}.", taker.name())).into());
            }
            item.quantity -= count;
            cx.drain(taker.id, purse.pool, bill);
            cx.edit_item(taker.id, entry, |own| own.take_in(item, count));
            let goods = format!("{count} × {} from {place}", cx.catalogue.name(entry));
            if is_sale { format!("buys {goods}, for {}", purse.sum(bill)) } else { format!("takes {goods}") }
        }
    };
    announce(cx, &hoard, &[taker.id], format!("{} {what}", taker.name()));
    save(cx, hoard);
    Ok(())
}

/// To a merchant, it is sold, for half of what they would ask.
pub fn stow(cx: &mut Resolution, transfer: &Transfer) -> Step<()> {
    let ((giver, mut hoard), count, purse) = (hands(cx, transfer)?, transfer.quantity, cx.system.purse());
    let (place, is_sale) = (mentioned(&hoard), hoard.kind == HoardKind::Merchant);
    let what = match &transfer.entry {
        _ if hoard.kind == HoardKind::Body => return Err(Refusal::invalid("Put it in a chest or the stash.").into()),
        None if count > giver.pool(purse.pool) => {
            return Err(
                Refusal::Invalid(format!("{} has only {}.", giver.name(), purse.sum(giver.pool(purse.pool)))).into()
            );
        }
        None => {
            hoard.stock.coins =
                within("Its coins", hoard.stock.coins + cx.drain(giver.id, purse.pool, count), 0..=Purse::LIMIT)?;
            format!("puts {} in {place}", purse.sum(count))
        }
        Some(entry) => {
            let own = giver.item(entry).filter(|own| own.quantity >= count && cx.table().is_loose(own));
            let own =
                own.ok_or_else(|| Refusal::Invalid(format!("{} hasn't that many to part with.", giver.name())))?;
            let (item, own_price) = slot(&mut hoard.stock, entry);
            let takings = if is_sale { cx.table().price(entry, *own_price).saturating_mul(count) / 2 } else { 0 };
            item.take_in(&Item { quantity: own.quantity - count, ..own.clone() }, count);
            cx.edit_item(giver.id, entry, |own| {
                (own.quantity, own.equipped) = (own.quantity - count, own.equipped && own.quantity > count)
            });
            cx.add_to_pool(giver.id, purse.pool, takings);
            let goods = format!("{count} × {}", cx.catalogue.name(entry));
            if is_sale {
                format!("sells {goods} to {place}, for {}", purse.sum(takings))
            } else {
                format!("puts {goods} in {place}")
            }
        }
    };
    announce(cx, &hoard, &[giver.id], format!("{} {what}", giver.name()));
    save(cx, hoard);
    Ok(())
}

/// Equally among the players' living heroes. What doesn't divide stays.
pub fn split(cx: &mut Resolution, id: Uuid) -> Step<()> {
    let (mut hoard, purse) = (find(cx, id)?, cx.system.purse());
    let shares = |one: &&Arc<Character>| {
        one.profile.hero
            && one.profile.owner.is_some()
            && !one.has("dead")
            && cx.state().token_of(one).is_some_and(|token| !token.hidden)
    };
    let party: Vec<_> = cx.state().characters.values().filter(shares).map(|one| one.id).collect();
    let share = hoard
        .stock
        .coins
        .checked_div(party.len() as i32)
        .filter(|share| *share > 0 && hoard.kind != HoardKind::Merchant);
    let share = share.ok_or_else(|| Refusal::invalid("There aren't enough coins there to share out."))?;
    for hero in &party {
        hoard.stock.coins -= share;
        cx.add_to_pool(*hero, purse.pool, share);
    }
    announce(
        cx,
        &hoard,
        &[],
        format!("The party shares the coins from {}: {} each", mentioned(&hoard), purse.sum(share)),
    );
    save(cx, hoard);
    Ok(())
}
