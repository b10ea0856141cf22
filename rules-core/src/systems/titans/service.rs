//! What magic only lends: a mind, a body, a weapon, or life itself. Each goes back when its effect ends.

use std::sync::Arc;

use super::body;
use super::condition::{self, DEAD};
use super::harm::TRAUMA;
use super::weapon::Weapon;
use crate::effects::Effect;
use crate::encounter::Resolution;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::{Body, Character, CharacterChange, Item, Profile};

/// Its amount is the Actions that the corpse has.
pub const ANIMATED: &str = "animated";
pub const SUMMONED: &str = "summoned";
pub const TRANSFORMED: &str = "transformed";
/// Its part is the weapon.
pub const ARMED: &str = "armed";
/// A pool that is 1 while someone lives by a spell, and a mark on an item that is there by one.
pub const CONJURED: &str = "conjured";
/// The wounds that a smaller body has no room for, which come back with their own.
const UNFELT: &str = "unfelt";

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.pool(CONJURED) > 0 && !character.has(ANIMATED) && !character.has(SUMMONED) {
        cx.set_pool(id, CONJURED, 0);
        if !character.has(DEAD) {
            cx.tell_of_any(&[id], Wording::note(format!("{} falls lifeless", character.name())));
        }
        condition::afflict(cx, id, Effect::new(DEAD));
    }
    if character.true_form.is_some() && !character.has(TRANSFORMED) {
        reshape(cx, id, None);
    }
    for item in character.items.iter().filter(|item| item.mark(CONJURED) > 0 && !character.has(ARMED)) {
        cx.edit_item(id, &item.entry, |item| {
            item.marks.remove(CONJURED);
            if item.dropped.pop().is_none() {
                (item.quantity, item.equipped) = (item.quantity - 1, item.equipped && item.quantity > 1);
            }
        });
    }
    lend(cx, &cx.character(id));
}

/// Into another body, or back. Wounds go with them, but a change of shape fells no one, and nothing picked up is lost.
pub fn reshape(cx: &mut Resolution, id: CharacterId, body: Option<Body>) {
    let before = cx.character(id);
    let wounds = body::trauma(cx.catalogue, &before) - before.pool(TRAUMA) + before.pool(UNFELT);
    cx.change(id, CharacterChange::Transformed(body.map(Arc::new)));
    let left = body::trauma(cx.catalogue, &cx.character(id)) - wounds;
    cx.set_pool(id, TRAUMA, if before.pool(TRAUMA) > 0 { left.max(1) } else { 0 });
    cx.set_pool(id, UNFELT, if cx.character(id).true_form.is_some() { (1 - left).max(0) } else { 0 });
    let is_carried = |item: &&Item| {
        before.true_form.is_some() && cx.catalogue.get::<Weapon>(&item.entry).is_none_or(|weapon| !weapon.is_natural())
    };
    for found in before.items.iter().filter(is_carried).collect::<Vec<_>>() {
        cx.edit_item(id, &found.entry, |item| {
            item.quantity += found.quantity;
            item.marks.extend(found.marks.clone());
        });
    }
}

/// A puppet is played by its master's player, and is on their side.
fn lend(cx: &mut Resolution, character: &Character) {
    let strings =
        condition::on(cx.catalogue, character).find(|(condition, _)| condition.puppet).map(|(_, effect)| effect.source);
    let own = character.profile.clone();
    let profile = match (strings, own.lent) {
        (Some(master), None) => {
            let master = master.map(|master| cx.character(master).profile.clone());
            let (owner, side) = master.map_or((None, own.side), |master| (master.owner, master.side));
            Profile { owner, side, lent: Some((own.owner, own.side)), ..own }
        }
        (None, Some((owner, side))) => Profile { owner, side, lent: None, ..own },
        _ => return,
    };
    cx.change(character.id, CharacterChange::Described(profile));
}
