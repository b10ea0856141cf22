//! What the GM does by a form.

use super::ability::Ability;
use super::advance::EXPERIENCE;
use super::damage::{Harm, Kind, Part};
use super::scores::{ALIGNMENT, MOST_SCORE, TOXICITY};
use super::{advance, check, damage, fall, needs, rest, scores};
use crate::encounter::{Direction, Field, Form, Input, Resolution, Step, Values, tell};
use crate::ids::{Named, icon};
use crate::refusal::Refusal;

pub const FORMS: [Direction; 6] = [
    (check::form, check::ask_for),
    (rest::form, rest::rest),
    (rest::time_form, rest::pass),
    (award_form, award),
    (story_form, tick),
    (hazard_form, hazard),
];

fn award_form() -> Form {
    Form {
        id: "award",
        label: "Experience and alignment",
        icon: icon("laurels-trophy"),
        note: "Alignment goes up for orderly deeds, and down for chaotic ones.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::number(EXPERIENCE, "Experience", 0..=1_000_000, 0),
            Field::flag("shared", "Share it among them", false),
            Field::number(ALIGNMENT, "Alignment", -500..=500, 0),
            Field::flag("repair", "A blacksmith repairs their armour", false),
        ],
    }
}

fn award(cx: &mut Resolution, values: &Values) -> Step<()> {
    let heroes = cx.characters_in(values, "who")?;
    let each = values.number(EXPERIENCE) / if values.flag("shared") { heroes.len() as i32 } else { 1 };
    for hero in heroes {
        if each > 0 {
            let total = hero.number(EXPERIENCE) + each;
            scores::set(cx, hero.id, EXPERIENCE, total);
            let enough = if total >= advance::to_leave(advance::level(&hero)) { ", enough for a level" } else { "" };
            cx.note(hero.id, format!("{} gains {each} experience{enough}", hero.name()));
        }
        if values.number(ALIGNMENT) != 0 {
            scores::align(cx, hero.id, values.number(ALIGNMENT));
        }
        for item in hero.items.iter().filter(|item| item.tally > 0 && values.flag("repair")) {
            cx.edit_item(hero.id, &item.entry, |item| item.tally = 0);
            cx.note(hero.id, format!("A blacksmith repairs {}'s {}", hero.name(), cx.catalogue.name(&item.entry)));
        }
    }
    Ok(())
}

fn story_form() -> Form {
    Form {
        id: "story",
        label: "Tick a card's story",
        icon: icon("scroll-unfurled"),
        note: "Some cards need a quest or an oath. A broken oath stops its class's cards, until you tick it again.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::entry("card", "Card", &["card"]),
            Field::choice(
                "state",
                "Its story",
                [("1", "Is told"), ("0", "Is not told yet"), ("-1", "Its oath is broken")]
                    .map(|(id, label)| Named::new(id, label)),
            ),
        ],
    }
}

fn tick(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (card, state) = (cx.entry_in::<Ability>(values, "card")?, values.word("state").parse().unwrap_or(0));
    if card.needs.story.is_none() {
        return Err(Refusal::Invalid(format!("{} needs no story.", card.entry.name)).into());
    }
    for hero in cx.characters_in(values, "who")? {
        cx.set_pool(hero.id, &needs::story_pool(&card.entry.id), state);
        let words = ["has broken the oath of", "has yet to earn", "has done what it takes for"][(state + 1) as usize];
        tell::aside(cx, hero.id, format!("{} {words} {}", hero.name(), card.entry.name));
    }
    Ok(())
}

fn hazard_form() -> Form {
    let kinds = [
        "fall",
        "fire",
        "cold",
        "poison",
        "lightning",
        "thunder",
        "wind",
        "sword",
        "spear",
        "dagger",
        "fist",
        "orderly",
        "chaotic",
        TOXICITY,
    ];
    Form {
        id: "hazard",
        label: "Face a hazard",
        icon: icon("hazard-sign"),
        note: "Armour and cards count against this, as they don't against damage dealt from a sheet.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::among("kind", "Hazard", &kinds),
            Field::number("amount", "How much, or the feet fallen", 1..=MOST_SCORE, 5),
        ],
    }
}

fn hazard(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (victims, kind, amount) = (cx.characters_in(values, "who")?, values.word("kind"), values.number("amount"));
    cx.open_card_of_any(&victims.iter().map(|victim| victim.id).collect::<Vec<_>>(), "A hazard")?;
    cx.engage(victims[0].id);
    for victim in victims {
        match serde_json::from_value(kind.into()) {
            Ok(Kind::Fall) => {
                fall::rise(cx, victim.id, amount);
                fall::land(cx, victim.id, true)?;
            }
            Ok(kind) => damage::hurt(cx, victim.id, Harm::new(vec![Part::new(kind, amount, "")]))?,
            Err(_) => scores::add(cx, victim.id, TOXICITY, amount, "A hazard"),
        }
    }
    Ok(())
}
