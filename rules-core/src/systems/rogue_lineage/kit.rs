//! All the entries that work for a character now, gathered once so that rules can ask about them cheaply.

use super::ability::{Ability, Lapse};
use super::grants::{Forbid, Grants, Quirk};
use super::needs;
use super::scores::ALIGNMENT;
use super::usage::Power;
use crate::catalogue::{Catalogue, Entry, Found};
use crate::effects::Effect;
use crate::encounter::{Objection, Resolution};
use crate::ids::Key;
use crate::state::Character;

/// The effect that holds a card which was copied from someone else.
pub const EMULATED: &str = "emulated";

#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub entry: &'a Entry,
    pub ability: &'a Ability,
    /// It is an effect on them.
    pub is_active: bool,
}

pub struct Kit<'a>(Vec<Held<'a>>);

/// A character's race, cards and spells, with all that comes with them, whether or not they work now.
pub fn owned<'a>(catalogue: &'a Catalogue, character: &Character) -> Vec<Held<'a>> {
    let mut all: Vec<Held> = Vec::new();
    let add = |all: &mut Vec<Held<'a>>, id: &str, choice: Option<&Key>| {
        let is_new = !all.iter().any(|held| held.entry.id == id);
        if let Some(Found { entry, rules }) = catalogue.get::<Ability>(id).filter(|_| is_new) {
            let variant = choice.and_then(|choice| rules.variants.get(choice));
            all.extend([rules].into_iter().chain(variant).map(|ability| Held { entry, ability, is_active: false }));
        }
    };
    character.features.iter().for_each(|feature| add(&mut all, &feature.entry, feature.choice.as_ref()));
    if let Some(Effect { part: Some(card), cause, .. }) = character.effect(EMULATED) {
        add(&mut all, card, cause.as_ref());
    }
    let mut next = 0;
    while let Some(held) = all.get(next).copied() {
        held.ability.has.iter().for_each(|id| add(&mut all, id, None));
        next += 1;
    }
    all
}

impl<'a> Kit<'a> {
    pub fn of(catalogue: &'a Catalogue, character: &Character) -> Self {
        let mut all = owned(catalogue, character);
        let is_lapsed = |(id, lapse): &(&Key, &Lapse)| {
            let alignment = character.number(ALIGNMENT);
            needs::has_broken(character, id)
                || lapse.alignment.is_none_or(|(least, most)| !(least..=most).contains(&alignment))
        };
        let lapses = all.iter().filter_map(|held| Some((&held.entry.id, held.ability.lapses.as_ref()?)));
        for (id, lapse) in lapses.filter(is_lapsed).collect::<Vec<_>>() {
            all.retain(|held| {
                !lapse.classes.contains(&held.ability.class) || (lapse.keeps_itself && held.entry.id == *id)
            });
        }
        for item in character.items.iter().filter(|item| item.quantity > 0) {
            let found = catalogue.get::<Ability>(&item.entry).filter(|found| item.equipped || !found.is_equipment());
            all.extend(found.map(|Found { entry, rules }| Held { entry, ability: rules, is_active: false }));
        }
        for effect in &character.effects {
            let is_new = !all.iter().any(|held| held.is_active && held.entry.id == effect.entry);
            let found = catalogue.get::<Ability>(&effect.entry).filter(|_| is_new);
            all.extend(found.map(|Found { entry, rules }| Held { entry, ability: rules.while_on(), is_active: true }));
        }
        Self(all)
    }

    pub fn held(&self) -> impl Iterator<Item = Held<'a>> + '_ {
        self.0.iter().copied()
    }

    pub fn holds(&self, id: &str) -> bool {
        self.held().any(|held| held.entry.id == id && !held.is_active)
    }

    pub fn powers(&self) -> impl Iterator<Item = Power<'a>> + '_ {
        self.held().flat_map(|held| held.ability.uses.iter().map(move |usage| Power { held, usage }))
    }

    /// Each entry that changes a number, and by how much.
    pub fn parts(&self, number: fn(&Grants) -> i32) -> impl Iterator<Item = (&'a Entry, i32)> + '_ {
        self.held().filter(move |held| number(&held.ability.grants) != 0).map(move |held| {
            let is_doubled = held.is_active && self.lists(|grants| &grants.doubles, &held.entry.id);
            (held.entry, number(&held.ability.grants) * (1 + i32::from(is_doubled)))
        })
    }

    pub fn sum(&self, number: fn(&Grants) -> i32) -> i32 {
        self.parts(number).map(|(_, amount)| amount).sum()
    }

    pub fn lists(&self, list: fn(&Grants) -> &Vec<Key>, id: &str) -> bool {
        self.held().any(|held| list(&held.ability.grants).iter().any(|listed| listed == id))
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.held().any(|held| held.ability.grants.quirks.contains(&quirk))
    }

    /// The name of whatever keeps them from something.
    pub fn forbidder(&self, what: Forbid) -> Option<&'a str> {
        let bars = |forbid: &Forbid| *forbid == what || (*forbid == Forbid::Everything && what != Forbid::OtherArmour);
        self.held().find(|held| held.ability.grants.forbids.iter().any(bars)).map(|held| &*held.entry.name)
    }

    pub fn forbids(&self, what: Forbid) -> bool {
        self.forbidder(what).is_some()
    }

    /// Objects, if something keeps them from it.
    pub fn check(&self, cx: &mut Resolution, character: &Character, what: Forbid) {
        if let Some(cause) =
            self.forbidder(what).filter(|_| what == Forbid::Everything || !self.forbids(Forbid::Everything))
        {
            cx.object(Objection::Because(character.name(), cause));
        }
    }
}
