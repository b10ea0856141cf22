//! All that a character might do, and which rule runs each.

use super::ability::Ability;
use super::advance::{INVESTMENT, PICKS};
use super::attack::CHANCING;
use super::bid::{CONTESTING, DODGING, HITTING, WOUNDING};
use super::check::SLEIGHT;
use super::deed::Deed;
use super::fall::AIRBORNE;
use super::kit::{Held, Kit};
use super::movement::Gait;
use super::rest::MENDING;
use super::scores::MOST_SCORE;
use super::spell::CASTING;
use super::stats::CARRYING;
use super::step::SIDESTEPPING;
use super::tempo::ECONOMISING;
use super::usage::Power;
use super::weapon::Armed;
use super::{RogueLineage, advance, attack, carry, check, fall, gear, madness, movement, perform, scores, weapon};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::trade::Market;
use crate::encounter::{Act, Aim, Amount, Field, Forecast, Offer, Place, Resolution, Step, Topic};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::state::Character;
use crate::text::counted;

#[derive(Clone, Copy)]
pub enum Choosable<'a> {
    Plain(&'static str),
    Attack(Armed<'a>),
    Use(Power<'a>),
    End(Held<'a>),
    /// It goes on, or if it is on comes off.
    Equip(Found<'a, Ability>, bool),
    PickUp(Found<'a, Ability>),
}

fn basics(catalogue: &Catalogue) -> impl Iterator<Item = Power<'_>> {
    let found = ["charge-mana", "mana-run", "search"].into_iter().filter_map(|id| catalogue.get::<Ability>(id));
    found.map(|Found { entry, rules }| Power {
        held: Held { entry, ability: rules, is_active: false },
        usage: &rules.uses[0],
    })
}

pub fn all<'a>(catalogue: &'a Catalogue, kit: &Kit<'a>, character: &Character) -> Vec<Choosable<'a>> {
    let mut all = vec![Choosable::Plain("move")];
    all.extend(weapon::wielded(catalogue, character).map(Choosable::Attack));
    all.extend(
        kit.powers()
            .chain(basics(catalogue))
            .filter(|power| perform::is_offered(*power, character))
            .map(Choosable::Use),
    );
    all.extend(kit.held().filter(|held| held.is_active && held.ability.dismiss.is_some()).map(Choosable::End));
    all.extend(["dash", "sprint", "jump", "climb", "check", "give", "discard"].map(Choosable::Plain));
    all.extend((!character.has(CARRYING)).then_some(Choosable::Plain("carry")));
    all.extend(character.has(AIRBORNE).then_some(Choosable::Plain("land")));
    all.extend(["level-up", "invest", "learn"].into_iter().filter(|_| character.profile.hero).map(Choosable::Plain));
    for (item, gear) in character.items.iter().filter_map(|item| Some((item, catalogue.get::<Ability>(&item.entry)?))) {
        all.extend((gear.is_equipment() && item.quantity > 0).then_some(Choosable::Equip(gear, item.equipped)));
        all.extend((!item.dropped.is_empty()).then_some(Choosable::PickUp(gear)));
    }
    all
}

pub fn find<'a>(catalogue: &'a Catalogue, kit: &Kit<'a>, character: &Character, id: &str) -> Option<Choosable<'a>> {
    let named = id.split(':').nth(1).unwrap_or(id);
    all(catalogue, kit, character).into_iter().find(|one| one.subject() == named && one.id() == id)
}

impl<'a> Choosable<'a> {
    fn subject(self) -> &'a str {
        match self {
            Self::Plain(id) => id,
            Self::Attack(Armed { entry, .. }) | Self::End(Held { entry, .. }) => &entry.id,
            Self::Use(power) => &power.held.entry.id,
            Self::Equip(gear, _) | Self::PickUp(gear) => &gear.entry.id,
        }
    }

    pub fn id(self) -> String {
        let verb = match self {
            Self::Plain(id) => return id.into(),
            Self::Use(power) => return perform::offer_id(power),
            Self::Attack(_) => "attack",
            Self::End(_) => "end",
            Self::Equip(_, false) => "equip",
            Self::Equip(_, true) => "stow",
            Self::PickUp(_) => "pick-up",
        };
        format!("{verb}:{}", self.subject())
    }

    pub fn offer(self, catalogue: &Catalogue, kit: &Kit, character: &Character) -> Offer {
        let of = |verb: &str, entry: &Entry, place| {
            Offer::new(&self.id(), format!("{verb}{}", entry.name), entry.icon.clone(), place)
        };
        match self {
            Self::Plain(id) => plain(catalogue, kit, character, id),
            Self::Use(power) => perform::offer(catalogue, kit, power),
            Self::Attack(weapon) => of("", weapon.entry, Place::Bar)
                .against_a_foe()
                .within(attack::farthest(kit, weapon))
                .noted(weapon.hit.stake().describe()),
            Self::End(held) => {
                let takes: Vec<_> = held.ability.dismiss.iter().flatten().map(|tempo| tempo.name()).collect();
                of("End ", held.entry, Place::BarIfPossible).under("Effects").noted(takes.join(" or "))
            }
            Self::Equip(gear, is_on) => {
                of(if is_on { "Put away " } else { "Equip " }, gear.entry, Place::Menu).under("Gear")
            }
            Self::PickUp(gear) => of("Pick up ", gear.entry, Place::Bar).under("Gear"),
        }
    }

    pub fn take(self, cx: &mut Resolution<'a>, kit: &Kit<'a>, actor: &Character, act: &Act) -> Step<()> {
        madness::check_rage(cx, actor, act);
        match self {
            Self::Attack(weapon) => attack::attack(cx, kit, actor, weapon, act),
            Self::Use(power) => perform::perform(cx, kit, actor, power, act),
            Self::End(held) => perform::dismiss(cx, kit, actor, held, act),
            Self::Equip(gear, _) => gear::equip(cx, kit, actor, gear, act),
            Self::PickUp(gear) => gear::pick_up(cx, kit, actor, gear, act),
            Self::Plain("move") => movement::run(cx, kit, actor, act),
            Self::Plain("dash") => movement::hurry(cx, kit, actor, Gait::Dash, act),
            Self::Plain("sprint") => movement::hurry(cx, kit, actor, Gait::Sprint, act),
            Self::Plain("jump") => movement::jump(cx, kit, actor, act),
            Self::Plain("climb") => movement::climb(cx, kit, actor, act),
            Self::Plain("carry") => carry::pick_up(cx, kit, actor, act),
            Self::Plain("check") => check::attempt(cx, kit, actor, act),
            Self::Plain("level-up") => advance::level_up(cx, actor, act),
            Self::Plain("invest") => advance::invest(cx, actor, act),
            Self::Plain("learn") => advance::learn(cx, actor, act),
            Self::Plain("land") => {
                cx.proceed(act, Forecast::default)?;
                cx.close_card(&[actor.id]);
                fall::land(cx, actor.id, true)
            }
            Self::Plain(_) => <RogueLineage as Market>::trade(cx, actor, act),
        }
    }
}

fn plain(catalogue: &Catalogue, kit: &Kit, character: &Character, id: &str) -> Offer {
    let new = |label: &str, picture: Key, group| Offer::new(id, label, picture, Place::Menu).under(group);
    let length = |gait: Gait| gait.length(catalogue, kit, character);
    let growth = |label, picture, is_due: bool| Offer {
        place: if is_due { Place::BarIfPossible } else { Place::Menu },
        ..new(label, picture, "Growth")
    };
    match id {
        "move" => Offer::new(id, "Move", icon("boot-prints"), Place::Bar)
            .aimed(Aim::Path)
            .noted(format!("{} a turn", length(Gait::Run))),
        "dash" => Offer { place: Place::BarIfPossible, ..new("Dash", icon("run"), "Moving") }
            .aimed(Aim::Point)
            .noted(format!("Secondary Action, {}", length(Gait::Dash))),
        "sprint" => {
            new("Sprint", icon("sprint"), "Moving").aimed(Aim::Point).noted(format!("Action, {}", length(Gait::Sprint)))
        }
        "jump" => Offer {
            amount: Some(Amount::new("Feet up", 0..=length(Gait::Run).0, 0)),
            ..new("Jump", icon("jump-across"), "Moving")
        }
        .aimed(Aim::Point)
        .noted("Out of the turn's running"),
        "climb" => Offer {
            amount: Some(Amount::new("Feet up or down", -60..=60, 5)),
            ..new("Climb", icon("mountain-climbing"), "Moving")
        }
        .noted("With charged mana"),
        "land" => Offer::new(id, "Come down", icon("falling"), Place::Bar)
            .noted(format!("From {} ft", fall::height(character))),
        "carry" => {
            new("Carry someone", icon("weight-lifting-up"), "Basics").aimed(Aim::Character).within(Feet::HAND_TO_HAND)
        }
        "check" => Offer::new(id, "Bid", icon("two-coins"), Place::Sheet).with_option(SLEIGHT, "Sleight of hand"),
        "give" | "discard" => <RogueLineage as Market>::offer(id, character),
        "level-up" => growth("Level up", icon("upgrade"), true),
        "invest" => growth("Invest", icon("muscle-up"), true)
            .asking(Field::choice("score", "Score", scores::named()))
            .asking(Field::number("points", "Points", 1..=MOST_SCORE, 1))
            .noted(counted(character.number(INVESTMENT), "point")),
        _ => growth("Take a card", icon("card-pick"), false)
            .asking(Field::entry("item", "Card", &["card"]))
            .noted(counted(character.number(PICKS), "pick")),
    }
}

/// The optional questions: those that all have, and one for each card that asks.
pub fn topics<'a>(kit: &Kit<'a>) -> Vec<Topic<'a>> {
    let mut topics = vec![HITTING, WOUNDING, DODGING, CONTESTING, CASTING, CHANCING, ECONOMISING, MENDING];
    for held in kit.held() {
        let uses = held.ability.uses.iter().chain(held.ability.active.iter().flat_map(|active| &active.uses));
        for usage in uses.filter(|usage| !usage.when.is_empty() || usage.reach > Feet(0)) {
            let topic = if usage.gains.iter().any(|deed| matches!(deed, Deed::Sidestep(_))) {
                SIDESTEPPING
            } else {
                Power { held, usage }.topic()
            };
            let is_new = !topics.iter().any(|known| known.id == topic.id);
            topics.extend((is_new && (!usage.is_automatic() || topic == SIDESTEPPING)).then_some(topic));
        }
    }
    topics
}
