//! Letting time pass. More than a day is told as one summary, which the GM edits first.

use super::clock::{self, Upkeep};
use super::span::{DAY, HOUR, MINUTE, ROUND, SHIFT, STRETCH, Span, WEEK};
use crate::catalogue::Catalogue;
use crate::encounter::{Choice, Field, Form, Question, Resolution, Step, Values};
use crate::ids::icon;
use crate::log::{LineKind, Wording};
use crate::refusal::within;
use crate::state::{Change, Character};
use crate::systems::titans::body;
use crate::systems::titans::condition::{self, BLEEDING, DEAD};
use crate::systems::titans::dt::Dt;
use crate::systems::titans::harm::{self, TRAUMA};
use crate::systems::titans::hero::advance::TRAINING;
use crate::systems::titans::magic::spell;
use crate::text::listed;

const UNITS: [(&str, i32); 7] = [
    ("stretches", STRETCH),
    ("rounds", ROUND),
    ("minutes", MINUTE),
    ("hours", HOUR),
    ("shifts", SHIFT),
    ("days", DAY),
    ("weeks", WEEK),
];
const MOST_DAYS: i64 = 365;

pub fn form() -> Form {
    Form {
        id: "time",
        label: "Let time pass",
        icon: icon("sands-of-time"),
        note: "Durations run out, and hunger, poison and disease come round. No player is asked anything.",
        fields: vec![
            Field::number("count", "How many", 1..=1_000, 1),
            Field::among("unit", "Of what", &UNITS.map(|(unit, _)| unit)),
            Field::flag("resting", "They rest, and their wounds are tended", true),
            Field::flag("provided", "Food, water and shelter are at hand", true),
        ],
    }
}

pub fn pass(cx: &mut Resolution, values: &Values) -> Step<()> {
    let unit = UNITS.iter().find(|(unit, _)| *unit == values.word("unit")).map_or(STRETCH, |(_, seconds)| *seconds);
    let seconds = i64::from(values.number("count")) * i64::from(unit);
    within("The number of days that pass at once", (seconds + i64::from(DAY) - 1) / i64::from(DAY), 0..=MOST_DAYS)?;
    let (seconds, is_provided, rests) = (seconds as i32, values.flag("provided"), values.flag("resting"));
    let upkeep = Upkeep {
        resting: (!rests).then(Vec::new),
        has_food: is_provided,
        has_water: is_provided,
        is_sheltered: is_provided,
    };
    let heading = Wording::new(LineKind::Heading, format!("Time passes: {}", Span(seconds)));
    cx.unattended = true;
    cx.close_card(&[]);
    if seconds <= DAY {
        cx.tell(heading);
        return clock::run(cx, seconds, &upkeep);
    }

    let before = cx.state().clone();
    let (changes, after) = cx.rehearse(|cx| {
        for day in 0..(seconds + DAY - 1) / DAY {
            if rests && is_provided {
                nurse(cx)?;
            }
            clock::run(cx, (seconds - day * DAY).min(DAY), &upkeep)?;
        }
        Ok(())
    })?;
    let heroes: Vec<_> = before
        .characters
        .values()
        .filter(|one| one.profile.hero && !one.deleted)
        .map(|one| (one, &after.characters[&one.id]))
        .collect();
    let summary: Vec<_> =
        heroes.iter().map(|(was, is)| format!("{}: {}", was.name(), difference(cx.catalogue, was, is))).collect();
    let trauma = |hero: &Character| {
        Field::number(
            &hero.id.0.to_string(),
            format!("{}'s Trauma", hero.name()),
            0..=body::trauma(cx.catalogue, hero),
            hero.pool(TRAUMA),
        )
    };
    let fields = [Field::text("summary", "What the table is told", summary.join("\n"))]
        .into_iter()
        .chain(heroes.iter().map(|(_, is)| trauma(is)));
    let choices = vec![
        Choice::new("apply", "So be it", icon("check-mark")),
        Choice::new("cancel", "No time passes", icon("cancel")),
    ];
    let others = before
        .characters
        .values()
        .filter(|one| !one.profile.hero && one.pool(TRAUMA) != after.characters[&one.id].pool(TRAUMA));
    let others = listed(
        others.map(|was| format!("{} ({})", was.name(), difference(cx.catalogue, was, &after.characters[&was.id]))),
    );
    let answer =
        cx.ask(Question { fields: fields.collect(), ..Question::to_gm(&heading.words, choices).noted(others) })?;
    if answer.choice == "cancel" {
        return Ok(());
    }
    // What was worked out would overwrite whatever has been done since.
    let is_stale = |change: &Change| matches!(change, Change::Character(id, _) if cx.state().characters[id] != before.characters[id]);
    if cx.state().clock != before.clock || changes.iter().any(is_stale) {
        return pass(cx, values);
    }
    changes.into_iter().for_each(|change| cx.emit(change));
    for (_, hero) in heroes.iter().filter(|(_, hero)| answer.values.number(&hero.id.0.to_string()) != hero.pool(TRAUMA))
    {
        cx.set_pool(hero.id, TRAUMA, answer.values.number(&hero.id.0.to_string()));
        harm::settle(cx, hero.id);
    }
    cx.close_card(&[]);
    cx.tell(heading);
    answer
        .values
        .word("summary")
        .lines()
        .filter(|line| !line.trim().is_empty())
        .for_each(|line| cx.tell(Wording::note(line)));
    Ok(())
}

/// The party's best healer gives each of the wounded first aid, once a day.
fn nurse(cx: &mut Resolution) -> Step<()> {
    let heroes: Vec<_> = cx
        .state()
        .characters
        .values()
        .filter(|one| one.profile.hero && !one.deleted && one.encounter.is_none() && !one.has(DEAD))
        .cloned()
        .collect();
    let skills =
        heroes.iter().filter(|hero| !cx.table().is_down(hero)).map(|hero| Dt::of(cx.catalogue, hero, "first-aid"));
    let Some(dt) = skills.max_by(|a, b| a.chance(1).total_cmp(&b.chance(1))) else { return Ok(()) };
    for patient in
        heroes.iter().filter(|hero| hero.pool(TRAUMA) < body::trauma(cx.catalogue, hero) || hero.has(BLEEDING))
    {
        cx.end_effect(patient.id, BLEEDING);
        let healed = dt.throw_aside(cx, "First Aid")?.successes;
        harm::heal(cx, patient.id, healed);
    }
    Ok(())
}

fn difference(catalogue: &Catalogue, was: &Character, is: &Character) -> String {
    let only_in = |one: &Character, other: &Character, words: &str| -> Vec<_> {
        let own = one.effects.iter().filter(|effect| !other.has(&effect.entry) && effect.entry != TRAINING);
        own.filter(|effect| !spell::is_unseen(catalogue, effect))
            .map(|effect| format!("{words} {}", condition::label(catalogue, effect).to_lowercase()))
            .collect()
    };
    let trauma =
        (was.pool(TRAUMA) != is.pool(TRAUMA)).then(|| format!("Trauma {} to {}", was.pool(TRAUMA), is.pool(TRAUMA)));
    let learned = is
        .numbers
        .iter()
        .filter(|(id, level)| **level > was.number(id))
        .map(|(id, level)| format!("learned {} {level}", catalogue.name(id)));
    let used = was.items.iter().map(|item| (item, item.quantity - is.count(&item.entry))).filter(|(_, gone)| *gone > 0);
    let used = used.map(|(item, gone)| format!("used {gone} × {}", catalogue.name(&item.entry).to_lowercase()));
    let all = listed(
        trauma
            .into_iter()
            .chain(only_in(is, was, "now"))
            .chain(only_in(was, is, "no longer"))
            .chain(learned)
            .chain(used),
    );
    let lasting = condition::on(catalogue, is).filter(|(found, effect)| {
        found.entry.kind == "condition" && was.has(&effect.entry) && !spell::is_unseen(catalogue, effect)
    });
    let all =
        listed([all].into_iter().chain(lasting.map(|(found, _)| format!("still {}", found.entry.name.to_lowercase()))));
    if all.is_empty() { "no change".into() } else { all }
}
