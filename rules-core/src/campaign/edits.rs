//! The GM's hand on a sheet, or a player's where sheets are open. Each edit is logged for those who may read that sheet.

use super::cast::named;
use crate::effects::{Added, Adjust, Effect, Modifiers};
use crate::encounter::{Amount, Habit, Named, PoolStyle, Resolution, Step, Topic};
use crate::ids::{CharacterId, Key};
use crate::log::Wording;
use crate::refusal::{Refusal, within};
use crate::state::{Character, CharacterChange, Feature};
use crate::text;

const TEXT_LIMIT: usize = 4_000;

fn editor(cx: &Resolution) -> String {
    if cx.by.is_gm() { "The GM" } else { cx.state().member_name(cx.by.id) }.into()
}

fn log_edit(cx: &mut Resolution, character: &Character, what: &str, from: i32, to: i32) {
    let note = Wording::note(format!("{} changes {}'s {what} from {from} to {to}", editor(cx), character.name()));
    cx.about(&[character.id]);
    cx.tell_secretly(character, note);
}

pub fn set_number(cx: &mut Resolution, id: CharacterId, name: &Key, value: i32) -> Step<()> {
    let before = named(cx, id)?;
    let label = cx.catalogue.entry(name).map_or_else(|| text::titled(name), |entry| entry.name.clone());
    within(&label, value, cx.system.number_range(cx.catalogue, name).ok_or(Refusal::NotFound("number"))?)?;
    cx.change(id, CharacterChange::NumberSet(name.clone(), value));
    let was = before.numbers.get(name).copied().or_else(|| cx.system.figure(cx.catalogue, &before, name));
    log_edit(cx, &before, &label, was.unwrap_or(0), value);
    cx.resize_pools(&before);
    Ok(())
}

pub fn set_text(cx: &mut Resolution, id: CharacterId, name: &Key, typed: &str) -> Step<()> {
    named(cx, id)?;
    if !cx.system.has_text(cx.catalogue, name) {
        return Err(Refusal::NotFound("field of text").into());
    }
    cx.change(id, CharacterChange::TextSet(name.clone(), text::optional("A field's text", typed, TEXT_LIMIT)?.into()));
    Ok(())
}

pub fn set_feature(cx: &mut Resolution, id: CharacterId, feature: &Feature) -> Step<()> {
    let before = named(cx, id)?;
    let had = before.features.iter().find(|old| old.entry == feature.entry && old.choice == feature.choice);
    if feature.amount != 0 || had.is_none() {
        cx.system.check_feature(cx.catalogue, feature)?;
    }
    cx.change(id, CharacterChange::FeatureSet(feature.clone()));
    log_edit(cx, &before, cx.catalogue.name(&feature.entry), had.map_or(0, |had| had.amount), feature.amount);
    if feature.amount != 0 {
        cx.system.feature_given(cx, id, feature);
    }
    cx.resize_pools(&before);
    Ok(())
}

pub fn set_habit(
    cx: &mut Resolution,
    id: CharacterId,
    topic: &str,
    habit: Habit,
    bid: Option<i32>,
    choice: Option<Named>,
) -> Step<()> {
    let topics = cx.system.topics(cx.catalogue, &cx.character(id));
    let known = topics.iter().find(|known| known.id == topic).ok_or(Refusal::NotFound("topic"))?;
    if bid.is_some() && !known.is_bid {
        return Err(Refusal::invalid("This takes no `bid`.").into());
    }
    cx.set_pool(id, &Topic::bid_pool(topic), bid.map_or(Ok(0), |bid| within("A standing bid", bid, 1..=999))?);
    if cx.character(id).standing_order(topic) != choice {
        let (choice, label) = match choice {
            Some(Named { id, label }) => {
                (text::name("A choice", &id)?, text::message("Its label", &label, 200)?.into())
            }
            None => Default::default(),
        };
        cx.change(id, CharacterChange::TextSet(Key::from(&Topic::pool(topic)), choice));
        cx.change(id, CharacterChange::TextSet(Key::from(&Topic::label_text(topic)), label));
    }
    cx.set_pool(id, &Topic::pool(topic), habit as i32);
    Ok(())
}

pub fn set_pool(cx: &mut Resolution, id: CharacterId, pool: &str, left: i32) -> Step<()> {
    let character = named(cx, id)?;
    let mut pools = cx.table().pools(&character).into_iter().chain(cx.table().plain_purse(&character));
    let pool = pools.find(|known| known.id == pool).ok_or(Refusal::NotFound("pool"))?;
    cx.store_pool(id, &pool.id, within(&pool.label, left, 0..=pool.max)?);
    log_edit(cx, &character, &pool.label, pool.left, left);
    cx.system.pool_edited(cx, id, &pool);
    Ok(())
}

pub fn set_item(cx: &mut Resolution, id: CharacterId, entry: &str, quantity: i32) -> Step<()> {
    let character = named(cx, id)?;
    let gear = cx.catalogue.entry(entry).filter(|entry| entry.is_gear());
    let gear = gear.ok_or(Refusal::NotFound("gear"))?;
    within("A quantity", quantity, 0..=999)?;
    cx.edit_item(id, entry, |item| {
        item.quantity = quantity;
        item.dropped.clear();
    });
    log_edit(cx, &character, &gear.name, character.count(entry), quantity);
    Ok(())
}

pub fn damage(cx: &mut Resolution, id: CharacterId, amount: i32) -> Step<()> {
    let character = named(cx, id)?;
    within("Damage", amount, 1..=999)?;
    cx.engage(id);
    cx.open_card(&[id], Wording::title(&character, format!("The GM deals damage to {}", character.name())))?;
    cx.system.harm(cx, id, amount)
}

pub fn add_condition(
    cx: &mut Resolution,
    id: CharacterId,
    entry: &str,
    amount: Option<i32>,
    part: Option<&Key>,
    seconds: Option<i32>,
) -> Step<()> {
    let character = named(cx, id)?;
    let left = seconds.map(|seconds| within("A duration in seconds", seconds, 1..=i32::MAX)).transpose()?;
    let shape = cx.system.condition(cx.catalogue, entry).ok_or(Refusal::NotFound("condition"))?;
    Amount::check(shape.amount.as_ref(), amount)?;
    if part.map_or(!shape.parts.is_empty(), |part| !shape.parts.contains(part)) {
        let parts = if shape.parts.is_empty() { "none".into() } else { shape.parts.join(", ") };
        return Err(Refusal::Invalid(format!("The parts that this condition can be on are: {parts}.")).into());
    }
    let amount = amount.or(shape.amount.map(|amount| amount.default)).unwrap_or(0);
    let effect = Effect { part: part.cloned(), left, ..Effect::new(entry).with_amount(amount) };
    let tags = vec![cx.table().badge(&effect).label];
    cx.about(&[id]);
    cx.tell(Wording { tags, ..Wording::note(format!("{} puts a condition on {}", editor(cx), character.name())) });
    cx.system.afflict(cx, id, effect);
    Ok(())
}

pub fn remove_condition(cx: &mut Resolution, id: CharacterId, entry: &Key, part: Option<&Key>) -> Step<()> {
    let character = named(cx, id)?;
    let effect = character.effects.iter().find(|effect| effect.entry == *entry && effect.part.as_ref() == part);
    let label = cx.table().badge(effect.ok_or(Refusal::NotFound("condition"))?).label;
    cx.change(id, CharacterChange::EffectEnded(entry.clone(), part.cloned()));
    cx.note(id, format!("{} ends a condition on {}: {label}", editor(cx), character.name()));
    // No one is on their feet with no health left.
    let is_raised = cx.table().is_down(&character) && !cx.table().is_down(&cx.character(id));
    for pool in cx.table().pools(&character).iter().filter(|pool| is_raised && pool.style == PoolStyle::Health) {
        cx.set_pool(id, &pool.id, pool.left.max(1));
    }
    cx.engage(id);
    cx.system.relieved(cx, id, entry)
}

pub fn modify_next_roll(cx: &mut Resolution, id: CharacterId, modifiers: &[Added]) -> Step<()> {
    let character = named(cx, id)?;
    let adjustable: Vec<Key> = cx.system.adjustable().iter().map(Key::from).collect();
    Adjust { add: modifiers.to_vec(), ..Adjust::default() }.check(&Modifiers::default(), &adjustable, &[])?;
    cx.change(id, CharacterChange::NextRollSet(modifiers.to_vec()));
    let listed: Vec<_> =
        modifiers.iter().map(|added| format!("{} {}", text::signed(added.amount), added.name.trim())).collect();
    let listed = if listed.is_empty() { "no modifier".into() } else { listed.join(", ") };
    cx.tell_secretly(&character, Wording::note(format!("The GM gives {}'s next roll {listed}", character.name())));
    Ok(())
}
