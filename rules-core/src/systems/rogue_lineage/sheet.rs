//! The character sheet.

use super::ability::Ability;
use super::advance::{EXPERIENCE, INVESTMENT, LEVEL, PICKS};
use super::kit::{Held, Kit};
use super::movement::Gait;
use super::offers::Choosable;
use super::scores::{ALIGNMENT, SCORES, STATS, STRENGTH};
use super::stats::Figure;
use super::usage::{Limit, Power};
use super::{advance, cost, kit, offers, scores, stats};
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Editable, Row, Section};
use crate::ids::Key;
use crate::state::Character;
use crate::text::listed;

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let (kit, owned) = (Kit::of(catalogue, character), kit::owned(catalogue, character));
    let offers: Vec<_> = offers::all(catalogue, &kit, character).into_iter().map(Choosable::id).collect();
    let offers_on =
        |id: &str| offers.iter().filter(|offer| offer.split(':').nth(1) == Some(id)).map(Key::from).collect::<Vec<_>>();
    let features = |kinds: &[&str]| {
        let mut rows: Vec<Row> = Vec::new();
        for held in owned.iter().filter(|held| kinds.contains(&&*held.entry.kind)) {
            match rows.last_mut().filter(|row| row.entry.as_ref() == Some(&held.entry.id)) {
                Some(row) => row.value.clone_from(&held.ability.title),
                None => rows.push(Row { offers: offers_on(&held.entry.id), ..feature(&kit, character, *held) }),
            }
        }
        rows
    };
    let gear = character.items.iter().filter_map(|item| {
        let Found { entry, rules } = catalogue.get::<Ability>(&item.entry)?;
        let left = rules
            .armour
            .iter()
            .filter(|armour| armour.durability > 0)
            .map(|armour| format!("{} left", armour.durability - item.tally));
        let offers = offers_on(&entry.id).into_iter().chain(["give".into(), "discard".into()]).collect();
        let equipped = if rules.weapon.is_some() { "in hand" } else { "worn" };
        Some(Row { offers, ..Row::item(entry, item, equipped, listed([entry.facts.clone()].into_iter().chain(left))) })
    });
    let score = |(id, label): (&str, &str)| {
        let practice = format!(
            "bid {} of {} times toward the next",
            character.pool(&scores::practice_pool(id)),
            character.number(id)
        );
        Row {
            roll: Some(id.into()),
            note: if character.profile.hero { practice } else { String::new() },
            ..Row::number(label, id, character.number(id)).about(id)
        }
    };
    vec![
        Section { title: "In a fight".into(), rows: figures(catalogue, &kit, character) },
        Section { title: "Gear".into(), rows: gear.collect() },
        Section { title: "Race".into(), rows: features(&["race", "ability"]) },
        Section { title: "Cards".into(), rows: features(&["card"]) },
        Section { title: "Spells".into(), rows: features(&["spell"]) },
        Section { title: "Scores".into(), rows: SCORES.map(score).into() },
        Section { title: "Growth".into(), rows: growth(character) },
        Section {
            title: "Before gear and cards".into(),
            rows: STATS.map(|(id, label, _)| Row::number(format!("{label}, base"), id, character.number(id))).into(),
        },
    ]
}

fn feature(kit: &Kit, character: &Character, held: Held) -> Row {
    let (entry, id) = (held.entry, &held.entry.id);
    let is_limited = |power: &Power| power.held.entry.id == *id && matches!(power.limit, Some(Limit::Rest(_)));
    let value = match kit.powers().find(is_limited).and_then(|power| cost::uses_left(power, character)) {
        _ if !kit.holds(id) => "lapsed".into(),
        Some(left) => format!("{left} left"),
        None => String::new(),
    };
    let edit =
        character.feature(id).map(|own| Editable::Feature { entry: id.clone(), choice: own.choice.clone(), value: 1 });
    Row { note: entry.facts.clone(), icon: Some(entry.icon.clone()), edit, ..Row::new(&entry.name, value).about(id) }
}

fn figures(catalogue: &Catalogue, kit: &Kit, character: &Character) -> Vec<Row> {
    let shown = |label: &str, rule: &str, figure: Figure, unit: &str| Row {
        note: Some(figure.working()).filter(|working| *working != figure.total().to_string()).unwrap_or_default(),
        ..Row::new(label, format!("{}{unit}", figure.total())).about(rule)
    };
    let speed = stats::speed(catalogue, kit, character, false);
    let [dash, sprint] = [Gait::Dash, Gait::Sprint].map(|gait| gait.length(catalogue, kit, character));
    let (swimming, climbing) = (stats::swimming(speed.total()), stats::climbing(kit, speed.total(), true));
    let burden =
        if stats::is_too_laden_to_hurry(catalogue, kit, character) { "too much to dash or sprint" } else { "" };
    vec![
        shown("Armour Class", "armour-class", stats::armour_class(catalogue, kit, character), ""),
        shown("Dodge Class", "dodge-class", stats::dodge_class(kit, character), ""),
        shown("Speed", "moving", speed, " ft"),
        Row::new("Dash and sprint", format!("{dash}, {sprint}")).about("moving"),
        Row {
            note: "climbing needs charged mana".into(),
            ..Row::new("Swim and climb", format!("{swimming} ft, {climbing} ft")).about("moving")
        },
        Row {
            note: burden.into(),
            ..Row::new(
                "Carrying",
                format!("{} of {} lb", stats::load(catalogue, character), character.number(STRENGTH)),
            )
            .about("load")
        },
    ]
}

fn growth(character: &Character) -> Vec<Row> {
    let (level, alignment) = (advance::level(character), character.number(ALIGNMENT));
    let row = |label: &str, name: &str, note: String, offer: &str| Row {
        note,
        offers: vec![offer.into()],
        ..Row::number(label, name, character.number(name)).about("growth")
    };
    let mut rows = vec![Row {
        note: scores::standing(alignment).into(),
        ..Row::number("Alignment", ALIGNMENT, alignment).about(ALIGNMENT)
    }];
    if character.profile.hero {
        rows.extend([
            Row::number("Level", LEVEL, level).about("growth"),
            row("Experience", EXPERIENCE, format!("{} for the next level", advance::to_leave(level)), "level-up"),
            row("Investment points", INVESTMENT, String::new(), "invest"),
            row("Card picks", PICKS, String::new(), "learn"),
        ]);
    }
    rows
}
