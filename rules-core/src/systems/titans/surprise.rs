//! Sneak attacks and ambushes, which start a fight.

use std::sync::Arc;

use super::condition::{self, DEAD};
use super::deed::Plain;
use super::dt::Dt;
use super::objection::Barred;
use super::{actions, called};
use crate::effects::Effect;
use crate::encounter::{
    Act, Choice, Field, Form, Input, Objection, Offer, Place, Question, Resolution, Step, Values, initiative,
};
use crate::ids::icon;
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;

/// They are hit with no roll, until the first blow or their first turn.
pub const UNAWARE: &str = "unaware";
pub const SENSES: [&str; 3] = ["sight", "sound", "smell"];

pub const SNEAK_ATTACK: Plain = Plain {
    verb: "sneak-attack",
    applies: |_, character| character.encounter.is_none(),
    offer: |_, _| {
        Offer::new("sneak-attack", "Sneak attack", icon("backstab"), Place::Menu)
            .against_a_foe()
            .noted("Sneak against their senses")
            .under("Tactics")
    },
    rule: sneak_attack,
};

fn sneak_attack(cx: &mut Resolution, sneak: &Character, act: &Act) -> Step<()> {
    actions::check(cx, sneak, 0);
    let target = cx.target(act)?;
    cx.require(target.opposes(sneak) && !target.has(DEAD), || Barred::NoFoe(target.name()));
    cx.require(target.encounter.is_none(), || Objection::NoFight(sneak.name()));
    let dt = Dt::of(cx.catalogue, sneak, "sneak").adjusted(&act.adjust);
    cx.proceed(act, || dt.forecast(1))?;

    let choices =
        vec![Choice::new("roll", "Roll it", icon("d12")), Choice::new("no", "They have been seen", icon("cancel"))];
    let terms = cx.ask(
        Question::to_gm(format!("{} sneaks up on {}", sneak.name(), target.name()), choices)
            .asking(Field::among("sense", "Noticed by", &SENSES))
            .asking(Field::number("modifier", "The sneak's advantage", -10..=10, 0))
            .asking(Field::flag("unaware", "The target expects no harm at all", true)),
    )?;
    let is_open = [sneak.id, target.id].iter().all(|id| cx.character(*id).encounter.is_none());
    if terms.choice == "no" || !is_open {
        cx.tell_secretly(sneak, Wording::note(format!("{} can't take {} by surprise", sneak.name(), target.name())));
        return Ok(());
    }
    cx.open_card(
        &[sneak.id, target.id],
        Wording::title(sneak, format!("{} sneaks up on {}", sneak.name(), target.name())),
    )?;
    let sense = terms.values.word("sense");
    let alertness = Dt::of(cx.catalogue, &target, sense).roll_openly(cx, &target, cx.catalogue.name(sense))?;
    let dt = dt.modified("gm-terms", "the GM's terms", terms.values.number("modifier"));
    let is_unseen = called::attempt(cx, sneak.id, dt, "Sneak", alertness)? >= alertness.max(1);
    cx.tell(Wording::outcome(format!(
        "{} {}",
        target.name(),
        if is_unseen { "is taken by surprise" } else { "notices" }
    )));
    if is_unseen && terms.values.flag("unaware") {
        condition::afflict(cx, target.id, Effect::new(UNAWARE));
    }
    // The fight takes in the sneak's friends, and whichever of the other side they know of.
    let state = cx.state();
    let present = state.tokens_on(sneak.scene).iter().map(|token| cx.character(token.id));
    let joins = |one: &Arc<Character>| {
        [sneak.id, target.id].contains(&one.id)
            || (cx.perceives(&cx.character(sneak.id), one) && !cx.table().is_down(one))
    };
    let all: Vec<_> = present.filter(|one| one.encounter.is_none()).filter(joins).map(|one| one.id).collect();
    let first = Vec::from_iter(all.iter().copied().filter(|id| is_unseen && *id == sneak.id));
    if all.is_empty() { Ok(()) } else { initiative::start(cx, &all, &first, true) }
}

pub fn ambush_form() -> Form {
    Form {
        id: "ambush",
        label: "Spring an ambush",
        icon: icon("backstab"),
        note: "Each victim's keenest sense is rolled against the worst Sneak among the ambushers.",
        fields: vec![
            Field::new("ambushers", "Ambushers, in the order that they strike", Input::Characters),
            Field::new("victims", "Victims", Input::Characters),
            Field::number("modifier", "The victims' advantage", -10..=10, 0),
        ],
    }
}

pub fn ambush(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (ambushers, victims) = (cx.characters_in(values, "ambushers")?, cx.characters_in(values, "victims")?);
    let check = |cx: &Resolution| {
        let all = ambushers.iter().chain(&victims).map(|one| cx.character(one.id));
        let is_taken = all.into_iter().any(|one| one.encounter.is_some() || one.deleted);
        match is_taken || victims.iter().any(|victim| ambushers.iter().any(|other| other.id == victim.id)) {
            true => Err(Refusal::invalid("An ambush is between two sides that aren't yet in a fight.")),
            false => Ok(()),
        }
    };
    check(cx)?;
    let sneaking = |one: &Character| Dt::of(cx.catalogue, one, "sneak");
    let clumsiest = ambushers
        .iter()
        .min_by(|a, b| sneaking(a).chance(1).total_cmp(&sneaking(b).chance(1)))
        .ok_or(Refusal::NotFound("character"))?;
    let dt = sneaking(clumsiest);
    let ids = |side: &[Arc<Character>]| side.iter().map(|one| one.id).collect::<Vec<_>>();
    cx.open_card_of_any(&ids(&victims), "An ambush")?;
    let stealth = dt.roll_openly(cx, clumsiest, "Sneak")?;
    let watch = |victim: &Arc<Character>| {
        let dt = Dt::of(cx.catalogue, victim, called::likeliest(cx.catalogue, victim, &SENSES));
        (victim.id, dt.modified("gm-terms", "the GM's terms", values.number("modifier")))
    };
    let rolls: Vec<_> = victims.iter().map(watch).collect();
    let rolled = called::attempt_all(cx, &rolls, "Awareness", stealth)?;
    let spotters: Vec<_> = victims
        .iter()
        .zip(rolled)
        .filter(|(_, successes)| *successes >= stealth.max(1))
        .map(|(victim, _)| victim.id)
        .collect();
    if check(cx).is_err() {
        return Ok(());
    }
    ambushers.iter().try_for_each(|one| cx.reveal(&cx.character(one.id)))?;
    let first = if spotters.is_empty() { ids(&ambushers) } else { spotters };
    initiative::start(cx, &[ids(&ambushers), ids(&victims)].concat(), &first, true)
}
