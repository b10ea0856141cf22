//! An attack: what it costs, its roll, and the defender's evasion.

use std::sync::Arc;

use super::casting::CASTING;
use super::condition::{ASLEEP, HIDING, HUNKERED, TAUNTED};
use super::cost::{Cost, QUICK, REACTION, THIS_TURN};
use super::feat::DARKNESS;
use super::health::DEAD;
use super::hit::{COLD_IRON, ENGAGED, FEY};
use super::roll::{DICE, DIFFICULTY, Roll};
use super::scores::{AGILITY, STAMINA};
use super::traits::{Forbid, Knack, Traits};
use super::weapon::Wielded;
use super::{condition, cost, feat, gear, health, hit, round, weapon};
use crate::catalogue::Catalogue;
use crate::effects::{Adjust, Beat, Effect, Modifier, Until};
use crate::encounter::{Act, Choice, Objection, Question, Resolution, Step, Topic, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::{Brightness, Character};
use crate::text::counted;

pub const OPPORTUNITY: Topic = Topic::new("opportunity", "Make an opportunity attack");
pub const EVADING: Topic = Topic::new("evade", "Spend a stamina to evade a hit");
pub const PROTECTING: Topic = Topic::new("protect", "Spend a stamina to protect a friend");
const ATTACKS: &str = "turn:attacks";
const FLURRIED: &str = "turn:flurried";
const EXTRA: &str = "turn:extra";
pub const DODGING: &str = "dodging";
pub const TRUE_STRIKE: &str = "true-aim";
const POINT_BLANK: Feet = Feet(15);
/// The rank at which a fighting skill loses its drawback.
pub const MASTERY: i32 = 5;

#[derive(Clone)]
pub struct Strike<'a> {
    pub attacker: CharacterId,
    pub target: CharacterId,
    pub weapon: Wielded<'a>,
    pub distance: Feet,
    pub is_off_hand: bool,
    /// Its target doesn't know that the attacker is there.
    pub is_sneaky: bool,
}

/// The first is the action. Then come a flurry, the off hand as a quick action, and one extra for a stamina.
fn price(traits: &Traits, attacker: &Character, weapon: &Wielded) -> (Cost, &'static str) {
    let is_other_hand = weapon.weapon.is_double || weapon.item.quantity > 1 || attacker.pool(&struck_pool(weapon)) == 0;
    match attacker.pool(ATTACKS) {
        0 => (Cost::action(attacker), ATTACKS),
        _ if weapon.is_unarmed() && attacker.pool(FLURRIED) < traits.rank(Knack::Flurry) => (Cost::default(), FLURRIED),
        _ if weapon.has_off_hand() && is_other_hand && attacker.pool(QUICK) > 0 => (Cost::quick(), ATTACKS),
        _ if attacker.pool(EXTRA) == 0 => (Cost::default().and_stamina(1), EXTRA),
        _ => (Cost::action(attacker), ATTACKS),
    }
}

fn struck_pool(weapon: &Wielded) -> String {
    format!("{THIS_TURN}struck:{}", weapon.entry.id)
}

/// The difficulty that not seeing the target adds.
fn blindness(cx: &Resolution, traits: &Traits, attacker: &Character, target: &Character, distance: Feet) -> i32 {
    let (Ok(eye), Ok(token)) = (cx.token(attacker), cx.token(target)) else { return 0 };
    let is_dark = cx.stage(attacker).brightness(token.at) == Brightness::Dark
        && cx.grid(attacker).squares(distance) > eye.sight_in_the_dark();
    let is_shrouded = cx.stage(attacker).layout.patches().any(|(mark, patch)| {
        patch.entry == DARKNESS && [eye.at, token.at].into_iter().any(|at| mark.shape.contains(at))
    });
    let is_unseen =
        is_shrouded || traits.forbids(Forbid::Seeing) || is_dark || (token.senses.invisible && !target.has(HIDING));
    match is_unseen && !traits.has(Knack::FeralPerception) {
        true => 2 - i32::from(traits.has(Knack::BlindFight)),
        false => 0,
    }
}

/// With cover, and with not seeing the target.
pub fn aimed(cx: &Resolution, roll: Roll, traits: &Traits, target: &Character, distance: Feet) -> Roll {
    let attacker = cx.character(roll.roller);
    let hidden =
        cx.token(&attacker).and_then(|from| Ok(cx.cover(from.at, target, cx.token(target)?.footprint()))).unwrap_or(0);
    let cover = (i32::from(hidden >= 25) + i32::from(hidden >= 55)).max(target.has(HUNKERED).into());
    let roll = roll.with("cover", if cover > 1 { "full cover" } else { "half cover" }, cover, DIFFICULTY);
    roll.with("unseen", "unseen target", blindness(cx, traits, &attacker, target, distance), DIFFICULTY)
}

impl<'a> Strike<'a> {
    pub fn new(cx: &Resolution, attacker: &Character, target: &Character, weapon: Wielded<'a>, distance: Feet) -> Self {
        let is_unnoticed = cx
            .token(attacker)
            .is_ok_and(|token| token.hidden || (token.senses.invisible && !cx.perceives(target, attacker)));
        let is_sneaky = (is_unnoticed || target.has(ASLEEP)) && !is_evasive(cx.catalogue, target);
        Self { attacker: attacker.id, target: target.id, weapon, distance, is_off_hand: false, is_sneaky }
    }

    pub fn roll(&self, cx: &Resolution) -> Roll {
        let (attacker, target, catalogue) = (cx.character(self.attacker), cx.character(self.target), cx.catalogue);
        let (traits, skill, item) =
            (Traits::of(catalogue, &attacker), self.weapon.skill(self.distance), &self.weapon.item);
        let is_deft = traits.has(Knack::Ambidextrous) || attacker.number("two-weapon-fighting") >= MASTERY;
        let is_fey = |one: &Character| Traits::of(catalogue, one).rank_of(FEY) > 0;
        let roll = Roll::own(catalogue, &attacker, &[AGILITY, skill], &["attack", &self.weapon.entry.id]);
        let mut roll = aimed(cx, roll, &traits, &target, self.distance)
            .with("off-hand", "off hand", if self.is_off_hand && !is_deft { 2 } else { 0 }, DIFFICULTY)
            .with(
                "iron-armour",
                "cold iron armour",
                (is_fey(&attacker) && gear::wears(catalogue, &target, COLD_IRON)).into(),
                DIFFICULTY,
            )
            .with("mithril", "mithril", gear::is_made_of(item, "mithril").into(), DICE)
            .with("ki", "Ki Strike", feat::ki(&attacker, &self.weapon), DICE);
        let is_true = attacker.effect(TRUE_STRIKE).is_some_and(|effect| effect.target == Some(target.id));
        let is_close = self.weapon.is_ranged(self.distance) && self.distance <= POINT_BLANK;
        let edges = [
            ("point-blank", "Point Blank", traits.has(Knack::PointBlank) && is_close),
            ("cold-iron", "cold iron", gear::is_made_of(item, COLD_IRON) && is_fey(&target)),
            ("true-strike", "True Strike", is_true),
        ];
        for (id, name, applies) in edges {
            roll = roll.with(id, name, -i32::from(applies), DIFFICULTY);
        }
        if is_evasive(catalogue, &target) {
            let helps = |modifier: &&Modifier| {
                (modifier.amount > 0) != (modifier.on == DIFFICULTY) && !modifier.id.starts_with("gm")
            };
            let omit = roll.modifiers.iter().filter(helps).map(|modifier| modifier.id.clone()).collect();
            roll.modifiers.adjust(&Adjust { omit, ..Adjust::default() }, DICE);
        }
        if is_true { roll.spending(TRUE_STRIKE) } else { roll }
    }

    /// Opens its card, spends what is thrown or shot, and resolves it.
    pub fn make(&self, cx: &mut Resolution<'a>, roll: Roll, verb: &str) -> Step<()> {
        let (attacker, target) = (cx.character(self.attacker), cx.character(self.target));
        let (Ok(to), false) = (cx.token(&target), attacker.deleted || health::is_down(&attacker)) else {
            return Ok(());
        };
        condition::unveil(cx, attacker.id);
        cx.reveal_to(&cx.character(attacker.id), &target)?;
        if !to.hidden {
            cx.face(attacker.id, to.at)?;
        }
        let title = Wording::title(&attacker, format!("{} {verb} {}", cx.character(attacker.id).name(), target.name()));
        cx.open_card(&[attacker.id, target.id], title.with_detail(&self.weapon.entry.name))?;
        match &self.weapon.weapon.ammunition {
            Some(ammunition) => cx.add_items(attacker.id, ammunition, -1),
            None if self.weapon.is_thrown(self.distance) && attacker.count(&self.weapon.entry.id) > 0 => {
                cx.let_fall(attacker.id, &self.weapon.entry.id, to.at)
            }
            None => {}
        }
        let rolled = roll.attempt(cx, "Attack", 1)?;
        let net = defend(cx, attacker.id, target.id, rolled.successes)?;
        cx.lands(Some(net).filter(|net| *net > 0))?;
        if net > 0 {
            hit::land(cx, self, net)?;
        } else {
            tell::outcome(
                cx,
                &[attacker.id, target.id],
                format!(
                    "{} misses{}",
                    attacker.name(),
                    if rolled.is_botched { ", with a critical failure" } else { "" }
                ),
            );
        }
        if cx.character(attacker.id).encounter.is_some() {
            let memory = Effect {
                target: Some(target.id),
                until: Some(Until(Beat::RoundStart, 2)),
                amount: round::number(cx, &attacker),
                ..Effect::new(ENGAGED)
            };
            cx.begin_effect(attacker.id, memory.on(&format!("{}:{}", target.id.0, round::number(cx, &attacker))));
        }
        Ok(())
    }
}

fn is_evasive(catalogue: &Catalogue, target: &Character) -> bool {
    !health::is_down(target) && Traits::of(catalogue, target).has(Knack::Evasive)
}

pub fn attack<'a>(
    cx: &mut Resolution<'a>,
    traits: &Traits,
    attacker: &Character,
    weapon: Wielded<'a>,
    act: &Act,
) -> Step<()> {
    let (name, (cost, counts)) = (attacker.name(), price(traits, attacker, &weapon));
    cx.require(attacker.encounter.is_some(), || Objection::NoFight(name));
    traits.check(cx, attacker, Forbid::Attacking);
    cx.require(attacker.pool(&gear::drawn_pool(&weapon.entry.id)) == 0, || {
        format!("{name} has only just drawn the {}.", weapon.entry.name)
    });
    if let Some(ammunition) = weapon.weapon.ammunition.as_ref().filter(|ammunition| attacker.count(ammunition) == 0) {
        cx.object(format_args!("{name} has no {}.", cx.catalogue.name(ammunition).to_lowercase()));
    }
    if act.target.is_none() {
        cost.check(cx, traits, attacker);
    }
    let target = foe(cx, attacker, act)?;
    let distance = cx.check_reach(attacker, &target, weapon.farthest())?;
    let is_untrained = attacker.number(weapon.skill(distance)) == 0 && !weapon.is_unarmed();
    let cost = cost.and_stamina(is_untrained.into());
    cost.check(cx, traits, attacker);
    let strike = Strike { is_off_hand: cost.quick, ..Strike::new(cx, attacker, &target, weapon, distance) };
    cx.proceed_cheaply()?;
    let roll = strike.roll(cx).adjusted(&act.adjust);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    cost.pay(cx, attacker.id);
    cx.tally(attacker.id, counts, 1);
    cx.tally(attacker.id, &struck_pool(&strike.weapon), 1);
    let is_exposed = strike.weapon.weapon.ammunition.is_some() && attacker.number("archery") < MASTERY;
    for watcher in if is_exposed { cx.around(attacker, Feet::HAND_TO_HAND) } else { Vec::new() } {
        let is_close = !cx.is_mapless(attacker) || (watcher.id == target.id && distance <= Feet::HAND_TO_HAND);
        if is_close && is_watching(cx, &watcher, &cx.character(attacker.id)) {
            opportunity(cx, watcher.id, attacker.id, "shoots within")?;
        }
    }
    strike.make(cx, roll, "attacks")
}

/// The target of something hostile.
pub fn foe(cx: &mut Resolution, actor: &Character, act: &Act) -> Step<Arc<Character>> {
    let target = cx.target(act)?;
    if target.id == actor.id {
        return Err(Refusal::invalid("Pick someone else.").into());
    }
    cx.require(!target.has(DEAD), || Objection::AlreadyDead(target.name()));
    let is_lost = target.has(HIDING) && !cx.perceives(actor, &target);
    cx.require(!is_lost, || format!("{} doesn't know where {} is.", actor.name(), target.name()));
    let taunter = actor.effect(TAUNTED).and_then(|effect| effect.source).map(|id| cx.character(id));
    if let Some(taunter) =
        taunter.filter(|taunter| taunter.id != target.id && !taunter.deleted && !health::is_down(taunter))
    {
        cx.object(format_args!("{} can think only of {}.", actor.name(), taunter.name()));
    }
    Ok(target)
}

pub fn is_watching(cx: &Resolution, watcher: &Character, other: &Character) -> bool {
    let is_able =
        || cost::can_react(cx.catalogue, watcher) && !Traits::of(cx.catalogue, watcher).forbids(Forbid::Attacking);
    watcher.encounter.is_some()
        && watcher.opposes(other)
        && !health::is_down(other)
        && is_able()
        && cx.perceives(watcher, other)
}

/// An attack that takes no action, with the first weapon for hand to hand that they are trained in.
pub fn free_strike<'a>(cx: &Resolution<'a>, attacker: &Character, target: &Character) -> Option<Strike<'a>> {
    let weapons = weapon::wielded(cx.catalogue, &Traits::of(cx.catalogue, attacker), attacker);
    let is_trained = |weapon: &Wielded| weapon.is_unarmed() || attacker.number(weapon.skill(Feet(0))) > 0;
    let weapon = weapons.into_iter().find(|weapon| weapon.weapon.reach > Feet(0) && is_trained(weapon))?;
    Some(Strike::new(cx, attacker, target, weapon, Feet::HAND_TO_HAND))
}

pub fn opportunity(cx: &mut Resolution, id: CharacterId, other: CharacterId, deed: &str) -> Step<()> {
    let (watcher, other) = (cx.character(id), cx.character(other));
    let Some(strike) = free_strike(cx, &watcher, &other) else { return Ok(()) };
    let roll = strike.roll(cx);
    let choices = vec![
        Choice::new("strike", &strike.weapon.entry.name, strike.weapon.entry.icon.clone()).foreseeing(roll.forecast(1)),
        Choice::new("let-go", "Let it go", icon("open-palm")).saying("Keeps the reaction"),
    ];
    let question = Question::to(id, format!("{} {deed} {}'s reach", other.name(), watcher.name()), choices);
    let answer = cx.ask(question.optional(OPPORTUNITY, "strike", "let-go").openly("to react"))?;
    if answer.choice == "strike" {
        let roll = roll.adjusted(&answer.adjust);
        cx.foresee(|| roll.forecast(1))?;
        cx.drain(id, REACTION, 1);
        strike.make(cx, roll, "takes an opportunity against")?;
    }
    Ok(())
}

pub fn evasion(cx: &Resolution, defender: &Character, attacker: CharacterId, tags: &[&str]) -> Roll {
    let traits = Traits::of(cx.catalogue, defender);
    let is_marked = defender.effect(DODGING).is_some_and(|effect| effect.target == Some(attacker));
    let is_pressed = || {
        cx.around(defender, Feet::HAND_TO_HAND).iter().any(|other| other.opposes(defender) && !health::is_down(other))
    };
    Roll::own(cx.catalogue, defender, &[AGILITY, "evasion"], &[&["defence"], tags].concat())
        .with("dodge", "Dodge", -i32::from(is_marked), DIFFICULTY)
        .with(
            "combat-caster",
            "Combat Caster",
            -i32::from(traits.has(Knack::CombatCaster) && defender.has(CASTING) && is_pressed()),
            DIFFICULTY,
        )
}

/// Asks whether to spend a point on a roll against so many successes, and gives what it rolled.
pub fn oppose(
    cx: &mut Resolution,
    roll: Roll,
    (label, pool, topic): (&str, &str, Topic),
    title: &str,
    against: i32,
) -> Step<i32> {
    let roller = cx.character(roll.roller);
    if roller.deleted || roller.pool(pool) == 0 {
        return Ok(0);
    }
    let choices = vec![
        Choice::new("roll", label, icon("dodging")).foreseeing(roll.forecast(against)),
        Choice::new("stand", "Don't", icon("open-palm")).saying(format!("Keeps the {pool}")),
    ];
    let question =
        Question::to(roller.id, title, choices).noted(format!("It takes 1 {pool}, of {}", roller.pool(pool)));
    let answer = cx.ask(question.optional(topic, "roll", "stand").openly("to defend"))?;
    if answer.choice != "roll" {
        return Ok(0);
    }
    let roll = roll.adjusted(&answer.adjust);
    cx.foresee(|| roll.forecast(against))?;
    cx.drain(roller.id, pool, 1);
    Ok(roll.attempt(cx, &format!("{}, {label}", roller.name()), against)?.successes)
}

/// What is left of an attack's successes, after its target's evasion and then a neighbour's Protection.
pub fn defend(cx: &mut Resolution, attacker: CharacterId, id: CharacterId, mut successes: i32) -> Step<i32> {
    let (target, name) = (cx.character(id), cx.character(attacker).name().to_owned());
    let title = |successes| format!("{name} hits {} with {}", target.name(), counted(successes, "success"));
    if successes > 0 && !Traits::of(cx.catalogue, &target).forbids(Forbid::Evading) {
        successes -=
            oppose(cx, evasion(cx, &target, attacker, &[]), ("Evade", STAMINA, EVADING), &title(successes), successes)?;
    }
    let can_protect = |friend: &Arc<Character>| {
        friend.id != attacker
            && !friend.opposes(&target)
            && friend.number("protection") > 0
            && !Traits::of(cx.catalogue, friend).forbids(Forbid::Evading)
    };
    for friend in cx.around(&target, Feet::HAND_TO_HAND).into_iter().filter(can_protect).collect::<Vec<_>>() {
        if successes > 0 {
            let roll = Roll::own(cx.catalogue, &friend, &[AGILITY, "protection"], &["defence"]);
            successes -= oppose(cx, roll, ("Protect", STAMINA, PROTECTING), &title(successes), successes)?;
        }
    }
    Ok(successes)
}
