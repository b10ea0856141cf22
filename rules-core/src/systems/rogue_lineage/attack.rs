//! An attack: a sealed bid against a Dodge, then a bid for damage.

use super::gear::{self, Bid, Weapon};
use super::health::{self, DEAD};
use super::{ACTION, AGILITY, REACTION, check_action};
use crate::catalogue::Found;
use crate::effects::{Adjust, Modifiers};
use crate::encounter::{Act, Amount, Answer, Choice, Forecast, Objection, Proposal, Question, Resolution, Step, Topic};
use crate::ids::{CharacterId, Key, icon};
use crate::log::{LineKind, Wording};
use crate::refusal::Refusal;
use crate::state::Character;
use crate::text::titled;

pub const BID: &str = "bid";
pub const SHOW_BIDS: &str = "show-bids";
pub const DODGING: Topic = Topic { id: "dodge", label: "Dodge, with 1 point" };
const DODGE_CAP: i32 = 10;

pub fn attack(cx: &mut Resolution, attacker: &Character, act: &Act, weapon: Found<Weapon>) -> Step<()> {
    cx.require(attacker.encounter.is_some(), || Objection::NoFight(attacker.name()));
    check_action(cx, attacker);
    cx.require(attacker.pool(&weapon.hit.pool) > 0, || {
        format!("{} has no {} points left to bid.", attacker.name(), titled(&weapon.hit.pool))
    });
    let target = cx.target(act)?;
    if target.id == attacker.id {
        return Err(Refusal::invalid("Pick someone else to attack.").into());
    }
    let (from, to, distance) = (cx.token(attacker)?, cx.token(&target)?, cx.distance(attacker, &target)?);
    cx.require(cx.cover(from.at, &target, to.footprint()) < 100, || Objection::NoLineOfSight(target.name()));
    cx.require(distance <= weapon.range, || Objection::OutOfReach(target.name(), distance, weapon.range));
    cx.require(!target.has(DEAD), || Objection::AlreadyDead(target.name()));
    cx.proceed(act, || Forecast::saying(format!("A sealed {}", weapon.hit.describe())))?;

    cx.drain(attacker.id, ACTION, 1);
    cx.reveal_to(attacker, &target)?;
    if !to.hidden {
        cx.face(attacker.id, to.at)?;
    }
    let attacker = cx.character(attacker.id);
    let title = format!("{} attacks {}", attacker.name(), target.name());
    cx.open_card(&[attacker.id, target.id], Wording::title(&attacker, &title).with_detail(&weapon.entry.name))?;

    let mut questions =
        vec![bid_question(&attacker, &weapon.hit, weapon.entry.icon.clone(), &title, "Bid to hit").openly("to bid")];
    questions.extend(dodge_question(&target, &title));
    let answers = cx.ask_all(&questions)?;

    let (points, modifiers) = spend(cx, attacker.id, &weapon.hit.pool, &answers[0]);
    let bid = weapon.hit.worth(points) + modifiers.total(BID);
    tell_bid(
        cx,
        &attacker,
        bid_line("Attack bid", bid, format!("{points} {} points{}", titled(&weapon.hit.pool), modifiers.working(BID))),
    );
    let mut dodge = 0;
    if let Some(answer) = answers.get(1).filter(|answer| answer.choice == "dodge") {
        cx.drain(target.id, REACTION, 1);
        let (points, modifiers) = spend(cx, target.id, AGILITY, answer);
        dodge = points + modifiers.total(BID);
        tell_bid(cx, &target, bid_line("Dodge", dodge, format!("{points} Agility points{}", modifiers.working(BID))));
    }
    if bid - cx.character(target.id).number("dodge-class") - dodge < 1 {
        cx.tell(Wording::outcome(format!("{} misses", attacker.name())));
        return Ok(());
    }
    cx.tell(Wording::note(format!("{} hits", attacker.name())));
    damage(cx, attacker.id, target.id, weapon)
}

/// The weapon's arithmetic and its floor, then Armour Class, then durability.
fn damage(cx: &mut Resolution, attacker: CharacterId, target: CharacterId, weapon: Found<Weapon>) -> Step<()> {
    let bidder = cx.character(attacker);
    let title = format!("{} hits {}", bidder.name(), cx.character(target).name());
    let answer = cx.ask(
        bid_question(&bidder, &weapon.damage, weapon.entry.icon.clone(), &title, "Bid for damage")
            .openly("to bid for damage"),
    )?;
    let (points, modifiers) = spend(cx, attacker, &weapon.damage.pool, &answer);
    let dealt = (weapon.damage.worth(points) + modifiers.total(BID)).max(0);
    cx.tell(bid_line(
        "Damage",
        dealt,
        format!("{points} points: {}{}", weapon.damage.describe(), modifiers.working(BID)),
    ));

    let victim = cx.character(target);
    let armour =
        gear::armour(cx.catalogue, &victim).filter(|(_, durability)| *durability > 0).map(|(armour, _)| armour);
    let damage = (dealt - victim.number("armour-class") - armour.map_or(0, |armour| armour.armour_class)).max(0);
    let fate = health::would_kill(&victim, damage).then(|| "dies".into());
    let Some(verdict) =
        cx.confirm(Proposal { victim: &victim, damage, unit: "Damage", summary: format!("{damage} damage"), fate })?
    else {
        cx.tell(Wording::outcome(format!("{} is unharmed", victim.name())));
        return Ok(());
    };
    if damage < dealt {
        cx.tell_secretly(&victim, Wording::note(format!("Armour Class takes off {}", dealt - damage)));
    }
    if let Some(armour) = armour.filter(|_| damage < dealt) {
        cx.edit_item(target, &armour.entry.id, |item| item.tally = (item.tally + armour.wear).min(armour.durability));
    }
    health::suffer(cx, target, verdict.damage, verdict.spared);
    Ok(())
}

fn bid_choice(bidder: &Character, choice: Choice, amount: Amount, summary: String) -> Choice {
    let forecast = Forecast {
        modifiers: modifiers(bidder, &Adjust::default()),
        adjustable: vec![BID.into()],
        ..Forecast::saying(summary)
    };
    Choice { amount: Some(amount), ..choice.foreseeing(forecast) }
}

fn bid_question(bidder: &Character, bid: &Bid, icon: Key, title: &str, label: &str) -> Question {
    let choice = bid_choice(bidder, Choice::new("bid", label, icon), bid.amount(bidder), bid.describe());
    Question::to(bidder.id, title, vec![choice]).noted(format!(
        "{} {} points left",
        bidder.pool(&bid.pool),
        titled(&bid.pool)
    ))
}

fn dodge_question(target: &Character, title: &str) -> Option<Question> {
    (target.pool(REACTION) > 0 && health::down_with(target).is_none()).then(|| {
        let most = target.pool(AGILITY).min(DODGE_CAP);
        let amount = Amount::new("Agility points", most.min(1)..=most, 1);
        let dodge =
            bid_choice(target, Choice::new("dodge", "Dodge", icon("dodging")), amount, "Uses the Reaction".into());
        let dodge =
            Choice { barred: (most == 0).then(|| format!("{} has no Agility points left.", target.name())), ..dodge };
        let stand = Choice::new("stand", "Don't dodge", icon("open-palm")).saying("Keeps the Reaction");
        Question::to(target.id, title, vec![dodge, stand])
            .optional(DODGING, "dodge", "stand")
            .noted("Their bid is sealed until you answer")
            .openly("to react")
    })
}

fn modifiers(bidder: &Character, adjust: &Adjust) -> Modifiers {
    let mut modifiers = Modifiers::default();
    modifiers.add_named("gm", &bidder.next_roll, BID);
    modifiers.adjust(adjust, BID);
    modifiers
}

/// Takes the points bid, or as many as are still there.
fn spend(cx: &mut Resolution, id: CharacterId, pool: &str, answer: &Answer) -> (i32, Modifiers) {
    let modifiers = modifiers(&cx.character(id), &answer.adjust);
    cx.spend_next_roll(id);
    (cx.drain(id, pool, answer.amount.unwrap_or(0)), modifiers)
}

fn bid_line(label: &str, worth: i32, working: String) -> Wording {
    Wording { label: label.into(), ..Wording::new(LineKind::Roll, worth.to_string()).with_detail(working) }
}

fn tell_bid(cx: &mut Resolution, bidder: &Character, line: Wording) {
    if cx.house_rule(SHOW_BIDS) { cx.tell(line) } else { cx.tell_secretly(bidder, line) }
}
