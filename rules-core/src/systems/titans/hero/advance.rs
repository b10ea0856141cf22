//! Experience: awards, the mark on a skill that was used, levels and training.

use super::build::{self, HIGHEST_LEVEL, STARTING_CAP};
use super::trade::{self, TENTHS};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Field, Forecast, Form, Input, Offer, Place, Resolution, Step, Values};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::refusal::Refusal;
use crate::state::{Character, CharacterChange};
use crate::systems::titans::deed::Plain;
use crate::systems::titans::dt::Dt;
use crate::systems::titans::favor::{FAVOR, MOST_FAVOR};
use crate::systems::titans::harm::TRAUMA;
use crate::systems::titans::magic::spell::Realm;
use crate::systems::titans::objection::Barred;
use crate::systems::titans::skill::{Attribute, Basis, Skill};
use crate::systems::titans::time::span::{DAY, SHIFT, Span, WEEK};
use crate::systems::titans::{actions, aid, body, mount};
use crate::text::{counted, listed, signed};

pub const SKILL_POINTS: &str = "skill-points";
pub const ATTRIBUTE_POINTS: &str = "attribute-points";
/// Its part is the skill, and its amount the level that it leads to. Only restful time counts toward it.
pub const TRAINING: &str = "training";
const TRAINING_TIMES: [i32; 3] = [SHIFT, DAY, WEEK];

pub const ADVANCEMENT: [Plain; 2] = [
    Plain {
        verb: "improve",
        applies: |_, hero| hero.pool(SKILL_POINTS) + hero.pool(ATTRIBUTE_POINTS) > 0,
        offer: |_, hero| {
            let offer = Offer::new("improve", "Raise a level", icon("upgrade"), Place::Menu).under("Experience");
            let offer = offer.noted(format!("{} SP · {} AP", hero.pool(SKILL_POINTS), hero.pool(ATTRIBUTE_POINTS)));
            offer.asking(Field::entry(
                "item",
                "Attribute, skill, realm or spell",
                &["attribute", "skill", "realm", "spell"],
            ))
        },
        rule: improve,
    },
    Plain {
        verb: "teach",
        applies: |_, teacher| teacher.encounter.is_none() && !mount::is_beast(teacher),
        offer: |_, _| {
            let offer = Offer::new("teach", "Teach", icon("teacher"), Place::Menu)
                .aimed(Aim::Character)
                .within(Feet::HAND_TO_HAND);
            offer.noted("Up to 2 levels below your own").under("Experience").asking(Field::entry(
                "skill",
                "Skill",
                &["skill"],
            ))
        },
        rule: teach,
    },
];

fn used(id: &str) -> String {
    format!("used:{id}")
}

pub fn is_used(hero: &Character, id: &str) -> bool {
    hero.pool(&used(id)) > 0
}

/// A success marks the skill or spell, and the general skill or realm that it rests on.
pub fn mark_used(cx: &mut Resolution, id: CharacterId, dt: &Dt) {
    if cx.character(id).profile.hero {
        dt.skills().for_each(|skill| cx.set_pool(id, &used(skill), 1));
    }
}

fn pool_for(id: &str) -> &'static str {
    if Attribute::named(id).is_some() { ATTRIBUTE_POINTS } else { SKILL_POINTS }
}

/// Why they can't now buy the next level.
fn hindrance(catalogue: &Catalogue, hero: &Character, id: &str) -> Option<String> {
    let (name, level, pool) = (catalogue.name(id), hero.number(id), pool_for(id));
    let cost = build::price(catalogue, id, level, level + 1);
    let is_new_realm = level == 0 && catalogue.get::<Realm>(id).is_some();
    match () {
        _ if level >= HIGHEST_LEVEL => Some(format!("{name} is as high as it goes.")),
        _ if level == 0 && catalogue.get::<Skill>(id).is_some() => {
            Some(format!("{name} is new to them, and takes a trainer."))
        }
        _ if pool == SKILL_POINTS && !is_used(hero, id) && !is_new_realm => {
            Some(format!("{name} must first be used with success."))
        }
        _ if hero.pool(pool) < cost => {
            Some(format!("Level {} takes {cost} points, and {} has {}.", level + 1, hero.name(), hero.pool(pool)))
        }
        _ => build::against_level(catalogue, hero, id, level + 1),
    }
}

fn improve(cx: &mut Resolution, hero: &Character, act: &Act) -> Step<()> {
    cx.require(hero.encounter.is_none() && hero.true_form.is_none(), || Barred::NotInAFight);
    let id = act.values.word("item");
    if Attribute::named(id).is_none() && Basis::of(cx.catalogue, id).is_none() {
        return cx.entry_in::<Skill>(&act.values, "item").map(drop);
    }
    hindrance(cx.catalogue, hero, id).into_iter().for_each(|why| cx.object(why));
    let level = (hero.number(id) + 1).min(10);
    let cost = build::price(cx.catalogue, id, level - 1, level);
    cx.proceed(act, || Forecast::saying(format!("Level {level}, for {}", counted(cost, "point"))))?;

    cx.drain(hero.id, pool_for(id), cost);
    cx.set_pool(hero.id, &used(id), 0);
    cx.change(hero.id, CharacterChange::NumberSet(id.into(), level));
    let gained = body::trauma(cx.catalogue, &cx.character(hero.id)) - body::trauma(cx.catalogue, hero);
    cx.add_to_pool(hero.id, TRAUMA, if hero.pool(TRAUMA) > 0 { gained } else { 0 });
    cx.note(hero.id, format!("{} raises {} to level {level}", hero.name(), cx.catalogue.name(id)));
    Ok(())
}

fn against_training(catalogue: &Catalogue, pupil: &Character, skill: Found<Skill>, highest: i32) -> Option<String> {
    let (id, name) = (&skill.entry.id, &skill.entry.name);
    match () {
        _ if skill.general.is_none() => Some("No trainer raises a general skill.".into()),
        _ if skill.birthright && pupil.number(id) == 0 => {
            Some(format!("{name} is a birthright, and can't be learned."))
        }
        _ if pupil.has(TRAINING) => Some(format!("{} is already learning something.", pupil.name())),
        _ if pupil.number(id) >= highest.min(STARTING_CAP) => {
            Some(format!("This trainer can take {} no further in {name}.", pupil.name()))
        }
        _ => build::against_level(catalogue, pupil, id, pupil.number(id) + 1),
    }
}

fn begin_training(cx: &mut Resolution, pupil: &Character, skill: &Entry) {
    let level = (pupil.number(&skill.id) + 1).min(HIGHEST_LEVEL);
    let time = TRAINING_TIMES[(level as usize).min(TRAINING_TIMES.len()) - 1];
    cx.begin_effect(pupil.id, Effect::new(TRAINING).on(&skill.id).with_amount(level).lasting(time));
    cx.note(pupil.id, format!("{} starts to learn {} {level}, which takes {}", pupil.name(), skill.name, Span(time)));
}

fn teach(cx: &mut Resolution, teacher: &Character, act: &Act) -> Step<()> {
    actions::check(cx, teacher, 0);
    let pupil = cx.target(act)?;
    cx.require(pupil.profile.hero && pupil.id != teacher.id, || Barred::NoPupil(pupil.name()));
    aid::check_beside(cx, teacher, &pupil)?;
    let skill = cx.entry_in::<Skill>(&act.values, "skill")?;
    against_training(cx.catalogue, &pupil, skill, teacher.number(&skill.entry.id) - 2)
        .into_iter()
        .for_each(|why| cx.object(why));
    cx.proceed(act, || actions::forecast(teacher, 0))?;
    begin_training(cx, &pupil, skill.entry);
    Ok(())
}

pub fn trainer_form() -> Form {
    Form {
        id: "trainer",
        label: "Hire a trainer",
        icon: icon("teacher"),
        note: "Level 1 takes a shift of restful time, level 2 a day, and level 3 a week.",
        fields: vec![
            Field::new("who", "Pupil", Input::Character),
            Field::entry("skill", "Skill", &["skill"]),
            Field::number("fee", "Fee in oriki", 0..=100_000, 0),
        ],
    }
}

pub fn hire_trainer(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (pupil, skill) = (
        cx.characters_in(values, "who")?.pop().ok_or(Refusal::NotFound("character"))?,
        cx.entry_in::<Skill>(values, "skill")?,
    );
    let fee = values.number("fee") * 10;
    let too_dear = (fee > pupil.pool(TENTHS))
        .then(|| Barred::TooDear(trade::oriki(fee), pupil.name(), trade::oriki(pupil.pool(TENTHS))).to_string());
    if let Some(why) = against_training(cx.catalogue, &pupil, skill, STARTING_CAP).or(too_dear) {
        return Err(Refusal::Invalid(why).into());
    }
    cx.drain(pupil.id, TENTHS, fee);
    begin_training(cx, &pupil, skill.entry);
    Ok(())
}

/// Each field, its pool, its label, and how many of the pool one in the field is.
const AWARDS: [(&str, &str, &str, i32); 4] = [
    (SKILL_POINTS, SKILL_POINTS, "Skill points", 1),
    (ATTRIBUTE_POINTS, ATTRIBUTE_POINTS, "Attribute points", 1),
    (FAVOR, FAVOR, "Favor", 1),
    ("oriki", TENTHS, "Oriki", 10),
];

pub fn award_form() -> Form {
    let amounts = AWARDS.map(|(id, _, label, _)| Field::number(id, label, -100_000..=100_000, 0));
    Form {
        id: "award",
        label: "Award",
        icon: icon("laurels-trophy"),
        note: "A skill point for each hour played, and an attribute point for a milestone. Less than 0 takes away.",
        fields: [Field::new("who", "To each of", Input::Characters)].into_iter().chain(amounts).collect(),
    }
}

pub fn award(cx: &mut Resolution, values: &Values) -> Step<()> {
    let given: Vec<_> = AWARDS.into_iter().filter(|(id, ..)| values.number(id) != 0).collect();
    if given.is_empty() {
        return Err(Refusal::invalid("Give some points, Favor or oriki.").into());
    }
    for hero in cx.characters_in(values, "who")? {
        for (id, pool, _, unit) in &given {
            let most = if *pool == FAVOR { MOST_FAVOR } else { 100_000_000 };
            cx.set_pool(hero.id, pool, (hero.pool(pool) + values.number(id) * unit).clamp(0, most));
        }
        let words = listed(given.iter().map(|(id, _, label, _)| format!("{label} {}", signed(values.number(id)))));
        cx.note(hero.id, format!("{}: {words}", hero.name()));
    }
    Ok(())
}
