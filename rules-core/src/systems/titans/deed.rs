//! All that a character can do: each deed's id, its offer, and the rule that runs it.

use super::aid::AID;
use super::armour::Armour;
use super::check::CHECKS;
use super::flight::LEAPS;
use super::hero::advance::ADVANCEMENT;
use super::hero::craft::CRAFT;
use super::hero::trade::TRADE;
use super::item::{self, Goods, Usage};
use super::magic::keep::LET_GO;
use super::magic::spell::{self, Spell};
use super::magic::{cast, charm};
use super::mount::HORSEMANSHIP;
use super::movement::MOVES;
use super::scenery::SMASH;
use super::strike::{Strike, Style};
use super::surprise::SNEAK_ATTACK;
use super::tactic::TACTICS;
use super::time::survival::EAT;
use super::vehicle::{self, DRIVING};
use super::wait::WATCH;
use super::weapon::{Missile, Weapon};
use super::{actions, attack, gear};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::{Act, Offer, Place, Resolution, Step};
use crate::ids::{Key, icon};
use crate::state::{Character, Item};

pub type Rule = fn(&mut Resolution, &Character, &Act) -> Step<()>;

/// A deed that is done with no particular weapon, item or spell.
pub struct Plain {
    pub verb: &'static str,
    /// Whether it is worth listing at all.
    pub applies: fn(&Catalogue, &Character) -> bool,
    pub offer: fn(&Catalogue, &Character) -> Offer,
    pub rule: Rule,
}

const IMPROVISE: Plain = Plain {
    verb: "improvise",
    applies: |_, _| true,
    offer: |_, _| {
        Offer::new("improvise", "Something else", icon("hourglass"), Place::Menu)
            .noted("Spends 1 Action")
            .under("Tactics")
    },
    rule: |cx, actor, act| {
        actions::check(cx, actor, 1);
        cx.proceed(act, || actions::forecast(actor, 1))?;
        actions::pay(cx, actor.id, 1);
        cx.note(actor.id, format!("{} spends an Action", actor.name()));
        Ok(())
    },
};

const PLAIN: [&[Plain]; 12] = [
    &MOVES,
    &[LET_GO],
    &AID,
    &LEAPS,
    &TACTICS,
    &[WATCH, SNEAK_ATTACK, SMASH, IMPROVISE],
    &HORSEMANSHIP,
    &DRIVING,
    &TRADE,
    &[EAT, CRAFT],
    &ADVANCEMENT,
    &CHECKS,
];

#[derive(Clone, Copy)]
pub enum Deed<'a> {
    Plain(&'static Plain),
    Strike(Strike<'a>),
    Cast(Found<'a, Spell>),
    /// The spell in an enchanted item.
    Invoke(&'a Entry, Found<'a, Spell>),
    Load(Found<'a, Weapon>, &'a Missile),
    Ready(&'a Entry),
    Pair(&'a Entry),
    Stow(&'a Entry),
    PickUp(&'a Entry),
    Use(&'a Entry, &'a Usage),
}

impl<'a> Deed<'a> {
    pub fn all(catalogue: &'a Catalogue, character: &Character) -> Vec<Self> {
        let plain = |tables: &[&'static [Plain]]| -> Vec<_> {
            tables
                .iter()
                .copied()
                .flatten()
                .filter(|plain| (plain.applies)(catalogue, character))
                .map(Self::Plain)
                .collect()
        };
        if vehicle::is_one(character) {
            return vec![Self::Plain(&MOVES[0])];
        }
        let (mut deeds, (loads, gear)): (_, (Vec<_>, Vec<_>)) = (
            plain(&PLAIN[..1]),
            character
                .items
                .iter()
                .flat_map(|item| Self::with(catalogue, character, item))
                .partition(|deed| matches!(deed, Self::Load(..))),
        );
        deeds.extend(loads);
        deeds.extend(Strike::all(catalogue, character).into_iter().map(Self::Strike));
        deeds.extend(spell::known(catalogue, character).map(Self::Cast));
        deeds.extend(plain(&PLAIN[1..]));
        deeds.extend(gear);
        deeds
    }

    /// All that can be done with an item, but attack.
    pub fn with(catalogue: &'a Catalogue, character: &Character, item: &Item) -> Vec<Self> {
        let Some((entry, rules)) = catalogue.find(&item.entry) else { return Vec::new() };
        let weapon = catalogue.get::<Weapon>(&item.entry).filter(|weapon| !weapon.is_natural());
        let mut deeds = Vec::from_iter((!item.dropped.is_empty()).then_some(Self::PickUp(entry)));
        if item.quantity == 0 {
            return deeds;
        }
        if weapon.is_some() || rules.is::<Armour>() {
            deeds.push(if item.equipped { Self::Stow(entry) } else { Self::Ready(entry) });
        }
        match weapon {
            Some(weapon) if item.equipped => {
                deeds.extend(weapon.rules.missile.as_ref().map(|missile| Self::Load(weapon, missile)))
            }
            Some(weapon) => deeds.extend(gear::can_pair(catalogue, character, &weapon).then_some(Self::Pair(entry))),
            None => deeds.extend(
                rules
                    .downcast_ref::<Goods>()
                    .and_then(|goods| goods.usage.as_ref())
                    .map(|usage| Self::Use(entry, usage)),
            ),
        }
        deeds.extend(charm::spell_in(catalogue, item).map(|(spell, _)| Self::Invoke(entry, spell)));
        deeds
    }

    pub fn find(catalogue: &'a Catalogue, character: &Character, id: &str) -> Option<Self> {
        let Some((verb, entry)) = id.split_once(':') else {
            let plain = PLAIN.into_iter().flatten().find(|plain| plain.verb == id);
            return plain.filter(|plain| (plain.applies)(catalogue, character)).map(Self::Plain);
        };
        let is_it = |deed: &Self| deed.words() == (verb, Some(entry));
        match verb {
            "cast" => catalogue.get(entry).filter(|_| spell::is_known(catalogue, character, entry)).map(Self::Cast),
            _ if Style::ALL.iter().any(|style| style.words().0 == verb) => {
                Strike::all(catalogue, character).into_iter().map(Self::Strike).find(is_it)
            }
            _ => Self::with(catalogue, character, character.item(entry)?).into_iter().find(is_it),
        }
    }

    /// An id is a verb, and for some the entry that it is done with: `attack:dory`.
    fn words(&self) -> (&'static str, Option<&'a str>) {
        let (verb, entry) = match *self {
            Self::Plain(plain) => return (plain.verb, None),
            Self::Strike(strike) => (strike.style.words().0, strike.weapon.entry),
            Self::Cast(spell) => ("cast", spell.entry),
            Self::Invoke(entry, _) => ("invoke", entry),
            Self::Load(weapon, _) => ("load", weapon.entry),
            Self::Ready(entry) => ("ready", entry),
            Self::Pair(entry) => ("pair", entry),
            Self::Stow(entry) => ("stow", entry),
            Self::PickUp(entry) => ("pick-up", entry),
            Self::Use(entry, _) => ("use", entry),
        };
        (verb, Some(&entry.id))
    }

    pub fn id(&self) -> Key {
        match self.words() {
            (verb, Some(entry)) => Key::from(&format!("{verb}:{entry}")),
            (verb, None) => verb.into(),
        }
    }

    pub fn offer(self, catalogue: &Catalogue, character: &Character) -> Offer {
        let id = self.id();
        let with = |verb: &str, entry: &Entry, place| {
            Offer::new(&id, format!("{verb} {}", entry.name.to_lowercase()), entry.icon.clone(), place)
                .noted("1 Action")
                .under("Gear")
        };
        match self {
            Self::Plain(plain) => (plain.offer)(catalogue, character),
            Self::Strike(strike) => attack::offer(&id, strike, catalogue, character),
            Self::Cast(spell) => cast::offer(&id, spell, catalogue, character),
            Self::Invoke(entry, spell) => charm::offer(&id, entry, spell),
            Self::Load(weapon, _) => {
                Offer::new(&id, "Load", icon("quiver"), Place::BarIfPossible).noted(&weapon.entry.name).under("Attacks")
            }
            Self::Ready(entry) if entry.kind == "weapon" && gear::in_hand(catalogue, character).is_none() => {
                with("Ready", entry, Place::BarIfPossible)
            }
            Self::Ready(entry) => with("Ready", entry, Place::Menu),
            Self::Pair(entry) => with("Also hold", entry, Place::Menu),
            Self::Stow(entry) => with("Put away", entry, Place::Menu).noted("Free"),
            Self::PickUp(entry) => with("Pick up", entry, Place::BarIfPossible),
            Self::Use(entry, usage) => item::offer(&id, entry, usage),
        }
    }

    pub fn perform(self, cx: &mut Resolution, actor: &Character, act: &Act) -> Step<()> {
        match self {
            Self::Plain(plain) => (plain.rule)(cx, actor, act),
            Self::Strike(strike) => attack::attack(cx, actor, act, strike).map(drop),
            Self::Cast(spell) => cast::cast(cx, actor, act, spell),
            Self::Invoke(entry, spell) => charm::invoke(cx, actor, act, entry, spell),
            Self::Load(weapon, missile) => gear::load(cx, actor, act, weapon, missile),
            Self::Ready(entry) => gear::ready(cx, actor, act, entry),
            Self::Pair(entry) => gear::pair(cx, actor, act, entry),
            Self::Stow(entry) => gear::stow(cx, actor, act, entry),
            Self::PickUp(entry) => gear::pick_up(cx, actor, act, entry),
            Self::Use(entry, usage) => item::use_one(cx, actor, act, entry, usage),
        }
    }
}
