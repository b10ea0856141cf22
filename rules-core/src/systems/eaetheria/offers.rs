//! All that a character might do, and which rule runs each.

use super::casting::{CASTING, CONCENTRATING, Casting, HELD_SPELL, TIED};
use super::condition::{GRAPPLED, HIDING, HUNKERED, INVISIBLE, PRONE, WITHDRAWN};
use super::cost::Cost;
use super::feat::{FEATS, RAGING};
use super::gear::{Gear, OUTFITTING};
use super::improvise::DISCOVERED;
use super::movement::DISENGAGED;
use super::roll::Roll;
use super::scores::AGILITY;
use super::shape::SHAPED;
use super::spell::Known;
use super::traits::{Held, Knack, Traits};
use super::weapon::Wielded;
use super::work::FLAME;
use super::xp::SPELL_COST;
use super::{
    Eaetheria, attack, casting, check, condition, contest, feat, gear, improvise, movement, scores, spell, weapon,
    work, xp,
};
use crate::catalogue::Catalogue;
use crate::effects::{Beat, Effect, Until};
use crate::encounter::trade::Market;
use crate::encounter::{Act, Aim, Forecast, Halt, Offer, Place, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::refusal::Refusal;
use crate::state::Character;

/// The effects that their bearer can end at will, and what that is called.
const ENDINGS: [(&str, &str); 9] = [
    (PRONE, "Stand up"),
    (RAGING, "End the rage"),
    (WITHDRAWN, "Come out of the shell"),
    (SHAPED, "Take your own shape"),
    (HIDING, "Stop hiding"),
    (INVISIBLE, "Reappear"),
    (CONCENTRATING, "Stop concentrating"),
    (TIED, "Untie the weave"),
    (CASTING, "Break off the spell"),
];

/// Their ids. Those with a colon are a verb and an entry.
pub fn ids(catalogue: &Catalogue, traits: &Traits, character: &Character) -> Vec<String> {
    let mut ids = vec!["move".to_owned()];
    ids.extend(
        weapon::wielded(catalogue, traits, character).iter().map(|weapon| format!("attack:{}", weapon.entry.id)),
    );
    ids.extend(spell::known(catalogue, character).iter().map(|known| format!("cast:{}", known.id)));
    ids.extend(
        traits
            .0
            .iter()
            .filter(|held| held.rules.knack.is_some_and(|knack| FEATS.contains(&knack)))
            .map(|held| format!("use:{}", held.entry.id)),
    );
    ids.extend(ENDINGS.iter().filter(|(effect, _)| character.has(effect)).map(|(effect, _)| format!("end:{effect}")));
    for (item, gear) in character
        .items
        .iter()
        .filter(|item| item.quantity > 0)
        .filter_map(|item| Some((item, catalogue.get::<Gear>(&item.entry)?)))
    {
        let verb = if gear.heals > 0 {
            "drink"
        } else if item.equipped {
            "stow"
        } else {
            "equip"
        };
        ids.extend(
            (gear.heals > 0 || (gear.is_equipment() && gear.entry.kind != "manoeuvre"))
                .then(|| format!("{verb}:{}", item.entry)),
        );
    }
    let sometimes = [
        ("improvise", scores::schools(catalogue).any(|school| character.number(&school.id) > 0)),
        ("keep-spell", character.has(DISCOVERED)),
        ("release", character.has(HELD_SPELL)),
        ("hurl", character.has(FLAME)),
        ("escape", character.has(GRAPPLED)),
        ("hunker", character.item("tower-shield").is_some_and(|shield| shield.equipped)),
        ("pick-up", character.items.iter().any(|item| !item.dropped.is_empty())),
        ("learn", character.profile.hero),
    ];
    let always = [
        "grapple",
        "disarm",
        "disengage",
        "hide",
        "search",
        "first-aid",
        "check",
        "buy",
        "sell",
        "give",
        "pay",
        "discard",
    ];
    ids.extend(sometimes.into_iter().filter(|(_, applies)| *applies).map(|(id, _)| id).chain(always).map(String::from));
    ids
}

fn weapon<'a>(catalogue: &'a Catalogue, traits: &Traits, character: &Character, id: &str) -> Option<Wielded<'a>> {
    weapon::wielded(catalogue, traits, character).into_iter().find(|weapon| weapon.entry.id == id)
}

fn known(catalogue: &Catalogue, character: &Character, id: &str) -> Option<Known> {
    spell::known(catalogue, character).into_iter().find(|known| known.id == id)
}

fn feat<'a, 'b>(traits: &'b Traits<'a>, id: &str) -> Option<(&'b Held<'a>, Knack)> {
    traits.0.iter().find(|held| held.entry.id == id).and_then(|held| Some((held, held.rules.knack?)))
}

pub fn offer(catalogue: &Catalogue, traits: &Traits, character: &Character, id: &str) -> Option<Offer> {
    let new = |label: &str, picture: Key, place| Offer::new(id, label, picture, place);
    let tactic =
        |label: &str, picture: Key, cost: Cost| new(label, picture, Place::Menu).under("Tactics").noted(cost.words());
    let (verb, named) = id.split_once(':').unwrap_or((id, ""));
    let (entry, action, close) = (catalogue.entry(named), Cost::action(character), Feet::HAND_TO_HAND);
    Some(match verb {
        "move" => new("Move", icon("boot-prints"), Place::Bar)
            .aimed(Aim::Path)
            .noted(scores::speed(catalogue, traits, character).0.to_string()),
        "attack" => {
            let weapon = weapon(catalogue, traits, character, named)?;
            let roll = Roll::new(catalogue, character, &[AGILITY, weapon.skill(close)], &["attack", named]);
            new(&weapon.entry.name, weapon.entry.icon.clone(), Place::Bar)
                .against_a_foe()
                .within(weapon.farthest())
                .noted(roll.formula())
        }
        "cast" => casting::offer(catalogue, traits, character, Some(&known(catalogue, character, named)?)),
        "improvise" => casting::offer(catalogue, traits, character, None),
        "use" => feat(traits, named).map(|(held, knack)| feat::offer(catalogue, held, knack, character))?,
        "end" => new(ENDINGS.iter().find(|(effect, _)| *effect == named)?.1, entry?.icon.clone(), Place::BarIfPossible)
            .under("Effects"),
        "drink" => new(&entry?.name, entry?.icon.clone(), Place::Menu)
            .under("Gear")
            .aimed(Aim::Character)
            .within(close)
            .noted("Quick"),
        "equip" | "stow" => new(
            &format!("{} {}", if verb == "stow" { "Put away" } else { "Ready" }, entry?.name),
            entry?.icon.clone(),
            Place::Menu,
        )
        .under("Gear"),
        "keep-spell" => {
            new(&format!("Learn {}", improvise::discovered(character)?.title), icon("spell-book"), Place::BarIfPossible)
                .under("Growth")
                .noted(format!("{SPELL_COST} experience"))
        }
        "release" => new(
            &format!("Release {}", Casting::on(character, HELD_SPELL)?.spell.title),
            icon("magic-swirl"),
            Place::Bar,
        )
        .aimed(Aim::Character),
        "hurl" => new("Hurl the flame", icon("fireball"), Place::Bar).against_a_foe().within(Feet(30)),
        "escape" => new("Break free", icon("breaking-chain"), Place::Bar).noted(action.words()),
        "pick-up" => new("Pick up", icon("grab"), Place::BarIfPossible).under("Gear"),
        "grapple" => tactic("Grapple", icon("grab"), action.and_stamina(1)).against_a_foe().within(close),
        "disarm" => tactic("Disarm", icon("sword-break"), action.and_stamina(1)).against_a_foe().within(close),
        "disengage" => tactic("Disengage", icon("run"), contest::nimble(traits, character)),
        "hide" => tactic("Hide", icon("hidden"), contest::nimble(traits, character)),
        "search" => tactic("Search", icon("magnifying-glass"), Cost::quick()),
        "hunker" => tactic("Hunker down", icon("shield"), action),
        "first-aid" => tactic("First aid", icon("first-aid-kit"), action).aimed(Aim::Character).within(close),
        "check" => check::offer(),
        "learn" => xp::offer(character),
        "buy" if character.pool(OUTFITTING) > 0 => {
            Offer { place: Place::BarIfPossible, ..<Eaetheria as Market>::offer(id, character) }
        }
        _ => <Eaetheria as Market>::offer(id, character),
    })
}

pub fn take(cx: &mut Resolution, actor: &Character, act: &Act) -> Step<()> {
    let (catalogue, gone) = (cx.catalogue, || Refusal::NotFound("offer"));
    let (traits, (verb, named)) =
        (&Traits::of(catalogue, actor), act.offer.split_once(':').unwrap_or((&act.offer, "")));
    let gear = || catalogue.get::<Gear>(named).filter(|_| actor.count(named) > 0).ok_or_else(gone);
    match verb {
        "move" => movement::walk(cx, traits, actor, act),
        "attack" => attack::attack(cx, traits, actor, weapon(catalogue, traits, actor, named).ok_or_else(gone)?, act),
        "cast" => casting::begin(cx, traits, actor, Some(known(catalogue, actor, named).ok_or_else(gone)?), act),
        "improvise" => casting::begin(cx, traits, actor, None, act),
        "use" => feat(traits, named)
            .ok_or_else(gone)
            .map_err(Halt::from)
            .and_then(|(held, knack)| feat::perform(cx, traits, actor, held, knack, act)),
        "drink" => gear::drink(cx, traits, actor, gear()?, act),
        "equip" | "stow" => gear::equip(cx, traits, actor, gear()?, act),
        "keep-spell" => improvise::keep(cx, actor, act),
        "release" => work::release(cx, traits, actor, act),
        "hurl" => work::hurl(cx, traits, actor, act),
        "escape" => contest::escape(cx, traits, actor, act),
        "pick-up" => gear::pick_up(cx, traits, actor, act),
        "grapple" | "disarm" => contest::wrestle(cx, traits, actor, act),
        "hide" => contest::hide(cx, traits, actor, act),
        "search" => contest::search(cx, traits, actor, act),
        "first-aid" => contest::first_aid(cx, traits, actor, act),
        "check" => check::attempt(cx, traits, actor, act),
        "learn" => xp::learn(cx, traits, actor, act),
        "end" | "disengage" | "hunker" => change_stance(cx, traits, actor, verb, named, act),
        _ => <Eaetheria as Market>::trade(cx, actor, act),
    }
}

fn change_stance(
    cx: &mut Resolution,
    traits: &Traits,
    actor: &Character,
    verb: &str,
    effect: &str,
    act: &Act,
) -> Step<()> {
    let cost = match (verb, effect) {
        ("disengage", _) => contest::nimble(traits, actor),
        ("hunker", _) => Cost::action(actor),
        (_, PRONE | WITHDRAWN) => Cost::quick(),
        _ => Cost::default(),
    };
    cost.check(cx, traits, actor);
    cx.proceed(act, || Forecast::saying(cost.words()))?;

    cost.pay(cx, actor.id);
    cx.close_card(&[actor.id]);
    match (verb, actor.effect(effect)) {
        ("disengage", _) => {
            cx.tally(actor.id, DISENGAGED, 1);
            tell::note(cx, &[actor.id], format!("{} disengages", actor.name()));
        }
        ("hunker", _) => {
            condition::inflict(cx, actor.id, Effect { until: Some(Until(Beat::TurnStart, 1)), ..Effect::new(HUNKERED) })
        }
        _ if effect == CASTING => casting::abandon(cx, actor.id),
        (_, effect) => effect.into_iter().for_each(|effect| condition::expire(cx, actor.id, effect)),
    }
    Ok(())
}
