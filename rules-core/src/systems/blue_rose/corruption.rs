//! Sorcery's Corruption, and redemption.

use super::injury::DEAD;
use super::roll::{Roll, SeenBy};
use super::scores::{CONSTITUTION, CONVICTION, FORTITUDE, WILL, WISDOM};
use super::{conviction, injury, scores, upkeep};
use crate::effects::Effect;
use crate::encounter::{Field, Form, Input, Proposal, Resolution, Step, Values, tell};
use crate::ids::{CharacterId, Named, icon};
use crate::log::Wording;
use crate::state::CharacterChange;

pub const CORRUPTION: &str = "corruption";
/// The Conviction that they have forgone toward shedding a point.
pub const REDEMPTION: &str = "redemption";
const A_POINT: i32 = 10;
const EMBRACED: &str = "embraced-corruption";
const DEBILITATED: i32 = -5;
const ACTS: [(&str, i32); 4] = [("minor", 10), ("significant", 15), ("major", 20), ("mortal", 30)];

fn set(cx: &mut Resolution, id: CharacterId, name: &str, value: i32) {
    cx.change(id, CharacterChange::NumberSet(name.into(), value));
}

/// A Fortitude save, or a point. Enough of them drive someone mad, or kill.
pub fn risk(cx: &mut Resolution, id: CharacterId, difficulty: i32) -> Step<()> {
    let sinner = cx.character(id);
    let roll = Roll::of(cx.catalogue, &sinner, FORTITUDE)
        .seen_by(SeenBy::Roller)
        .again(&format!("Fortitude against Corruption {difficulty}"));
    if sinner.has(DEAD) || roll.meets(cx, difficulty)? {
        return Ok(());
    }
    set(cx, id, CORRUPTION, sinner.number(CORRUPTION) + 1);
    tell::aside(cx, id, format!("{} has {} Corruption", sinner.name(), sinner.number(CORRUPTION) + 1));
    let is_lost = |cx: &Resolution, ability| {
        scores::ability(cx.catalogue, &cx.character(id), ability) < DEBILITATED && sinner.feature(EMBRACED).is_none()
    };
    if is_lost(cx, CONSTITUTION) {
        let (summary, fate) = ("Corruption has taken the last of their Constitution".into(), Some("dies".into()));
        let verdict = cx.confirm(Proposal { victim: &sinner, damage: 0, unit: "Failed by", summary, fate })?;
        if verdict.is_some_and(|verdict| !verdict.spared) {
            injury::die(cx, id)?;
        }
    } else if is_lost(cx, WISDOM) {
        upkeep::inflict(cx, id, Effect::new("mad"));
    }
    Ok(())
}

pub fn form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Characters),
        Field::choice(
            "what",
            "What happens",
            [
                ("light", "They act on their Light nature"),
                ("shadow", "They act on their Shadow nature"),
                ("tempted", "Their Shadow nature tempts them"),
            ]
            .map(|(id, label)| Named::new(id, label)),
        ),
        Field::among("act", "In a corrupt place or with a corrupt item, the act is", &ACTS.map(|(id, _)| id))
            .optional(),
    ];
    Form {
        id: "nature",
        label: "Light and Shadow",
        icon: icon("yin-yang"),
        note: "Acting on either nature wins a point of Conviction.",
        fields,
    }
}

pub fn follow_nature(cx: &mut Resolution, values: &Values) -> Step<()> {
    for hero in cx.characters_in(values, "who")? {
        let (id, taint, what) = (hero.id, hero.number(CORRUPTION), values.word("what"));
        let agrees = |cx: &mut Resolution, title: &str, yes: &str, no: &str| {
            cx.pick(id, title, vec![no.into(), yes.into()]).map(|index| index == Some(1))
        };
        cx.open_secret_card(
            &hero,
            Wording::title(
                &hero,
                format!("{}'s {} nature", hero.name(), if what == "light" { "Light" } else { "Shadow" }),
            ),
            None,
        )?;
        cx.engage(id);
        if what == "tempted" {
            let can_refuse = hero.feature("shadow").is_none() && conviction::has_point(&hero);
            let pays = taint > 0
                && can_refuse
                && agrees(cx, "Your Shadow nature stirs", "Overcome it, for 1 Conviction", "Roll Will")?;
            cx.drain(id, CONVICTION, pays.into());
            if taint == 0
                || pays
                || Roll::of(cx.catalogue, &hero, WILL).seen_by(SeenBy::Roller).total(cx)? >= 10 + taint
            {
                tell::aside(cx, id, format!("{} is free to refuse", hero.name()));
                continue;
            }
            tell::aside(cx, id, format!("{} gives in, for the scene", hero.name()));
        }
        if what == "light" && hero.feature(EMBRACED).is_some() {
            tell::aside(cx, id, format!("The Light gives {} nothing now", hero.name()));
        } else if what == "light"
            && taint > 0
            && agrees(cx, "You have earned a point of Conviction", "Put it toward redemption", "Take it")?
        {
            let earned = hero.number(REDEMPTION) + 1;
            set(cx, id, REDEMPTION, earned % A_POINT);
            set(cx, id, CORRUPTION, taint - earned / A_POINT);
            tell::aside(cx, id, format!("{earned} of {A_POINT} toward shedding a point of Corruption"));
        } else {
            conviction::regain(cx, id, 1);
            tell::aside(cx, id, format!("{} regains Conviction", hero.name()));
        }
        if let Some((_, difficulty)) = ACTS.iter().find(|(act, _)| what != "light" && *act == values.word("act")) {
            risk(cx, id, *difficulty)?;
        }
    }
    Ok(())
}
