//! What magic only lends: a mind, a body, a weapon, or life itself. Each goes back when its effect ends.

use super::condition::{self, DEAD};
use crate::effects::Effect;
use crate::encounter::Resolution;
use crate::ids::CharacterId;
use crate::state::{Character, CharacterChange, Profile};

/// Its amount is the Actions that the corpse has.
pub const ANIMATED: &str = "animated";
pub const SUMMONED: &str = "summoned";
pub const TRANSFORMED: &str = "transformed";
/// Its part is the weapon.
pub const ARMED: &str = "armed";
/// A pool that is 1 while someone lives by a spell, and a mark on an item that is there by one.
pub const CONJURED: &str = "conjured";

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.pool(CONJURED) > 0 && !character.has(ANIMATED) && !character.has(SUMMONED) {
        cx.set_pool(id, CONJURED, 0);
        condition::afflict(cx, id, Effect::new(DEAD));
    }
    if character.true_form.is_some() && !character.has(TRANSFORMED) {
        cx.change(id, CharacterChange::Transformed(None));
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
