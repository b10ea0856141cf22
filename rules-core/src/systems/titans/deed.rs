//! All that a character can do: each deed's id, its offer, and the rule that runs it.

use super::actions::{self, CONCENTRATED};
use super::armour::Armour;
use super::attack::{KNOCKOUT, attack};
use super::check::{Check, check};
use super::condition::KNOCKED_DOWN;
use super::strike::{Strike, Style};
use super::weapon::{Missile, Weapon};
use super::{aid, body, gear, movement};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::{Act, Aim, Amount, Offer, Place, Resolution, Step};
use crate::ids::{Key, icon};
use crate::state::Character;

#[derive(Clone, Copy)]
pub enum Deed<'a> {
    Move,
    Turn,
    StandUp,
    Strike(Strike<'a>),
    Load(Found<'a, Weapon>, &'a Missile),
    Ready(&'a Entry),
    Stow(&'a Entry),
    PickUp(&'a Entry),
    Bandage,
    Finish,
    Improvise,
    Check(Check),
}

impl<'a> Deed<'a> {
    pub fn all(catalogue: &'a Catalogue, character: &Character) -> Vec<Self> {
        let mut deeds = vec![Self::Move];
        deeds.extend(character.has(KNOCKED_DOWN).then_some(Self::StandUp));
        let mut gear = Vec::new();
        for item in &character.items {
            let weapon = catalogue.get::<Weapon>(&item.entry).filter(|weapon| !weapon.is_natural());
            let Some(entry) =
                weapon.map(|weapon| weapon.entry).or(catalogue.get::<Armour>(&item.entry).map(|armour| armour.entry))
            else {
                continue;
            };
            if let Some(weapon) =
                weapon.filter(|weapon| item.quantity > 0 && (item.equipped || weapon.is_quick_to_draw()))
            {
                deeds.extend(weapon.rules.missile.as_ref().map(|missile| Self::Load(weapon, missile)));
                deeds.extend(Strike::with(weapon).map(Self::Strike));
            }
            gear.extend((item.quantity > 0).then_some(if item.equipped {
                Self::Stow(entry)
            } else {
                Self::Ready(entry)
            }));
            gear.extend((!item.dropped.is_empty()).then_some(Self::PickUp(entry)));
        }
        deeds.extend(gear::natural_weapons(catalogue, character).into_iter().flat_map(Strike::with).map(Self::Strike));
        deeds.extend([Self::Bandage, Self::Finish, Self::Turn, Self::Improvise]);
        deeds.extend(gear);
        deeds.extend([Check::Difficulty, Check::Opposed, Check::Quantity].map(Self::Check));
        deeds
    }

    pub fn find(catalogue: &'a Catalogue, character: &Character, id: &str) -> Option<Self> {
        let wanted = id.split_once(':').map_or((id, None), |(verb, entry)| (verb, Some(entry)));
        if wanted == Self::Move.words() {
            return Some(Self::Move);
        }
        Self::all(catalogue, character).into_iter().find(|deed| deed.words() == wanted)
    }

    /// An id is a verb, and for some the entry that it is done with: `attack:dory`.
    fn words(&self) -> (&'static str, Option<&'a str>) {
        match *self {
            Self::Move => ("move", None),
            Self::Turn => ("turn", None),
            Self::StandUp => ("stand-up", None),
            Self::Strike(strike) => (strike.style.words().0, Some(&strike.weapon.entry.id)),
            Self::Load(weapon, _) => ("load", Some(&weapon.entry.id)),
            Self::Ready(entry) => ("ready", Some(&entry.id)),
            Self::Stow(entry) => ("stow", Some(&entry.id)),
            Self::PickUp(entry) => ("pick-up", Some(&entry.id)),
            Self::Bandage => ("bandage", None),
            Self::Finish => ("finish", None),
            Self::Improvise => ("improvise", None),
            Self::Check(Check::Difficulty) => ("check", None),
            Self::Check(Check::Opposed) => ("opposed-check", None),
            Self::Check(Check::Quantity) => ("quantity-check", None),
        }
    }

    pub fn id(&self) -> Key {
        match self.words() {
            (verb, Some(entry)) => Key::from(&format!("{verb}:{entry}")),
            (verb, None) => verb.into(),
        }
    }

    pub fn offer(self, catalogue: &Catalogue, character: &Character) -> Offer {
        let id = self.id();
        let offer = |label: &str, icon, place| Offer::new(&id, label, icon, place);
        let with = |verb: &str, entry: &Entry, place| {
            offer(&format!("{verb} {}", entry.name.to_lowercase()), entry.icon.clone(), place)
        };
        let concentrating = |offer: Offer| offer.with_option(CONCENTRATED, "Concentrate: 2 Actions, reroll misses");
        let is_unarmed = || gear::in_hand(catalogue, character).is_none();
        match self {
            Self::Move => {
                let pace = body::movement(catalogue, character);
                offer("Move", icon("boot-prints"), Place::Bar).aimed(Aim::Path).noted(format!("{pace} an Action"))
            }
            Self::Turn => offer("Turn to face", icon("look-at"), Place::Menu).aimed(Aim::Point).noted("Free"),
            Self::StandUp => offer("Stand up", icon("body-balance"), Place::Bar).noted("1 Action"),
            Self::Strike(strike) => concentrating(strike_offer(&id, strike, catalogue, character))
                .with_option(KNOCKOUT, "Knock out, don't kill"),
            Self::Load(weapon, _) => offer("Load", icon("quiver"), Place::BarIfPossible).noted(&weapon.entry.name),
            Self::Ready(entry) if entry.kind == "weapon" && is_unarmed() => {
                with("Ready", entry, Place::BarIfPossible).noted("1 Action")
            }
            Self::Ready(entry) => with("Ready", entry, Place::Menu).noted("1 Action"),
            Self::Stow(entry) => with("Put away", entry, Place::Menu).noted("Free"),
            Self::PickUp(entry) => with("Pick up", entry, Place::BarIfPossible).noted("1 Action"),
            Self::Bandage => concentrating(offer("Bandage", icon("bandage-roll"), Place::BarIfPossible))
                .aimed(Aim::Character)
                .noted(format!("{} left", character.count(aid::BANDAGES))),
            Self::Finish => {
                offer("Finishing blow", icon("decapitation"), Place::BarIfPossible).against_a_foe().noted("1 Action")
            }
            Self::Improvise => offer("Something else", icon("hourglass"), Place::Menu).noted("Spends 1 Action"),
            Self::Check(kind) => {
                let roll = |label| concentrating(offer(label, icon("d12"), Place::Sheet));
                match kind {
                    Check::Difficulty => Offer { amount: Some(Amount::new("Difficulty", 1..=5, 1)), ..roll("Check") },
                    Check::Opposed => roll("Opposed").aimed(Aim::Character),
                    Check::Quantity => roll("Quantity"),
                }
            }
        }
    }

    pub fn perform(self, cx: &mut Resolution, actor: &Character, act: &Act) -> Step<()> {
        match self {
            Self::Move => movement::walk(cx, actor, act),
            Self::Turn => movement::turn(cx, actor, act),
            Self::StandUp => movement::stand_up(cx, actor, act),
            Self::Strike(strike) => attack(cx, actor, act, strike).map(drop),
            Self::Load(weapon, missile) => gear::load(cx, actor, act, weapon, missile),
            Self::Ready(entry) => gear::ready(cx, actor, act, entry),
            Self::Stow(entry) => gear::stow(cx, actor, act, entry),
            Self::PickUp(entry) => gear::pick_up(cx, actor, act, entry),
            Self::Bandage => aid::bandage(cx, actor, act),
            Self::Finish => aid::finish(cx, actor, act),
            Self::Check(kind) => check(cx, actor, act, kind),
            Self::Improvise => {
                actions::check(cx, actor, 1);
                cx.proceed(act, || actions::forecast(actor, 1))?;
                actions::pay(cx, actor.id, 1);
                cx.note(actor.id, format!("{} spends an Action", actor.name()));
                Ok(())
            }
        }
    }
}

fn strike_offer(id: &str, strike: Strike, catalogue: &Catalogue, character: &Character) -> Offer {
    let (weapon, held) = (strike.weapon, gear::in_hand(catalogue, character));
    let is_main = match held {
        Some(held) => held.entry.id == weapon.entry.id,
        None => {
            gear::natural_weapons(catalogue, character).first().is_some_and(|first| first.entry.id == weapon.entry.id)
        }
    };
    let or_menu = |wanted: bool, place| if wanted { place } else { Place::Menu };
    let is_backup = !weapon.bare_hands && (weapon.is_natural() || held.is_none_or(|held| held.missile.is_some()));
    let (label, icon, place) = match strike.style {
        Style::Melee if !is_main => {
            (weapon.entry.name.clone(), weapon.entry.icon.clone(), or_menu(is_backup, Place::BarIfPossible))
        }
        Style::Melee | Style::Shoot => (weapon.entry.name.clone(), weapon.entry.icon.clone(), Place::Bar),
        Style::Charge => {
            (format!("Charge with {}", strike.name()), icon("charging-bull"), or_menu(is_main, Place::BarIfPossible))
        }
        Style::Throw => (
            format!("Throw {}", strike.name()),
            icon("thrown-spear"),
            or_menu(weapon.damage.thrown.is_some(), Place::Bar),
        ),
        Style::QuickShot => ("Quick shot".into(), weapon.entry.icon.clone(), Place::BarIfPossible),
    };
    let note = format!(
        "{} · damage {}",
        strike.roll(catalogue, character).formula(),
        strike.base_damage(catalogue, character)
    );
    Offer::new(id, label, icon, place).against_a_foe().noted(note)
}
