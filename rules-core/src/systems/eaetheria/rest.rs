//! Rests, and time outside a fight.

use super::condition::BLEEDING;
use super::cost::{SINCE_BREATHER, TODAY};
use super::roll::Roll;
use super::scores::{ENDURANCE, HEALTH, INTELLIGENCE, MANA, MIGHT, STAMINA, WILLPOWER};
use super::traits::{Forbid, Traits};
use super::{condition, health, scores};
use crate::encounter::{Field, Form, Input, Resolution, Step, Values, clock, tell};
use crate::ids::icon;
use crate::text::{counted, titled};

pub const INTELLIGENT_REST: &str = "intelligent-rest";
const LENGTHS: [(&str, i32); 3] = [("short", 600), ("long", 8 * 3_600), ("days", 86_400)];

pub fn form() -> Form {
    Form {
        id: "rest",
        label: "Rest",
        icon: icon("campfire"),
        note: "A short rest rolls for stamina and mana, and a long one restores both. Each easy day heals a level, or two with good care.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::among("length", "Length", &LENGTHS.map(|(id, _)| id)),
            Field::number("days", "For days: how many", 1..=60, 1),
            Field::new("carer", "Tended by", Input::Character).optional(),
        ],
    }
}

fn elapse(cx: &mut Resolution, seconds: i32) {
    for id in cx.pass_time(seconds) {
        let mut spent = cx.count_seconds(id, seconds);
        spent.extend(cx.character(id).effects.iter().filter(|effect| effect.until.is_some()).cloned());
        spent.extend([BLEEDING, "poisoned"].iter().filter_map(|wound| cx.character(id).effect(wound).cloned()));
        spent.iter().for_each(|effect| condition::expire(cx, id, effect));
    }
}

pub fn pass(cx: &mut Resolution, values: &Values) -> Step<()> {
    let seconds = clock::announce(cx, values);
    elapse(cx, seconds);
    Ok(())
}

pub fn rest(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (sleepers, length, carer) =
        (clock::sleepers(cx, values)?, values.word("length"), cx.characters_in(values, "carer")?.pop());
    let days = if length == "days" { values.number("days") } else { 0 };
    cx.open_card_of_any(
        &sleepers,
        &if days > 0 { format!("{} of rest", counted(days, "day")) } else { format!("A {length} rest") },
    )?;
    elapse(cx, LENGTHS.iter().find(|(id, _)| *id == length).map_or(0, |(_, seconds)| seconds * days.max(1)));
    for id in sleepers {
        let sleeper = cx.character(id);
        cx.clear_pools(id, SINCE_BREATHER);
        if length == "short" {
            let mind = if cx.house_rule(INTELLIGENT_REST) { INTELLIGENCE } else { WILLPOWER };
            for (pool, scores) in [(STAMINA, [MIGHT, ENDURANCE]), (MANA, [mind, "arcana"])] {
                if cx.table().pools(&sleeper).iter().any(|known| known.id == pool && known.left < known.max) {
                    let regained = Roll::new(cx.catalogue, &sleeper, &scores, &[])
                        .successes(cx, &format!("{}, {}", sleeper.name(), titled(pool)))?;
                    scores::restore(cx, id, pool, regained);
                }
            }
            continue;
        }
        cx.clear_pools(id, TODAY);
        scores::restore(cx, id, STAMINA, i32::MAX);
        scores::restore(cx, id, MANA, i32::MAX);
        tell::note(cx, &[id], format!("{} has all their stamina and mana", sleeper.name()));
        let traits = Traits::of(cx.catalogue, &sleeper);
        let (mut healed, missing) = (0, scores::most_health(&traits, &sleeper) - sleeper.pool(HEALTH));
        for _ in 0..if traits.forbids(Forbid::NaturalHealing) { 0 } else { days } {
            if let Some(carer) = carer.as_ref().filter(|carer| carer.id != id && healed + 1 < missing) {
                healed += i32::from(
                    Roll::new(cx.catalogue, carer, &[INTELLIGENCE, "firstaid"], &[]).successes(cx, "FirstAid")? >= 2,
                );
            }
            healed += 1;
        }
        if healed.min(missing) > 0 {
            health::heal(cx, id, healed, "Rest");
        }
    }
    Ok(())
}
