//! Rests, and time outside a fight.

use super::ability::Ability;
use super::cost::SINCE_REST;
use super::health::HEALTH;
use super::kit::Kit;
use super::moment::Moment;
use super::round::ROUND_SECONDS;
use super::{condition, gear, health, round, stats};
use crate::catalogue::Found;
use crate::effects::{Beat, Effect};
use crate::encounter::{
    Choice, Field, Form, Input, Pool, PoolStyle, Question, Resolution, Step, Topic, Values, clock, tell,
};
use crate::ids::{CharacterId, icon};

pub const MENDING: Topic = Topic::new("long-rest", "After a long rest, take my hit points");
const SHORT_REST: i32 = 3_600;
const LONG_REST: i32 = 8 * 3_600;
/// More rounds than this pass as a stretch of time.
const MOST_ROUNDS: i32 = 10;

pub fn form() -> Form {
    Form {
        id: "rest",
        label: "Rest",
        icon: icon("campfire"),
        note: "A short rest gives back half of the points spent. A long one gives them all, and either all hit points or a cure.",
        fields: vec![Field::new("who", "Who", Input::Characters), Field::among("length", "Length", &["short", "long"])],
    }
}

pub fn time_form() -> Form {
    clock::form("Up to 10 rounds are played out, with fires and stances. Any longer, and those simply end.")
}

fn elapse(cx: &mut Resolution, seconds: i32) {
    for id in cx.pass_time(seconds) {
        let is_fleeting = |effect: &&Effect| {
            let ticks =
                |found: Found<Ability>| found.while_on().uses.iter().any(|usage| usage.when.contains(&Moment::Round));
            effect.until.is_some() || cx.catalogue.get(&effect.entry).is_some_and(ticks)
        };
        let mut spent: Vec<_> = cx.character(id).effects.iter().filter(is_fleeting).cloned().collect();
        spent.extend(cx.count_seconds(id, seconds));
        spent.iter().for_each(|effect| cx.remove_effect(id, effect));
    }
}

pub fn pass(cx: &mut Resolution, values: &Values) -> Step<()> {
    let seconds = clock::announce(cx, values);
    if seconds > MOST_ROUNDS * ROUND_SECONDS || values.word("unit") != "rounds" {
        elapse(cx, seconds);
        return Ok(());
    }
    for _ in 0..seconds / ROUND_SECONDS {
        let idle = cx.pass_time(ROUND_SECONDS);
        round::upkeep(cx, &idle)?;
        for id in idle {
            [Beat::TurnStart, Beat::TurnEnd].into_iter().for_each(|beat| round::count_turn(cx, id, beat));
        }
        cx.settle();
    }
    Ok(())
}

pub fn rest(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (ids, is_long) = (clock::sleepers(cx, values)?, values.word("length") == "long");
    cx.open_card_of_any(&ids, if is_long { "A long rest" } else { "A short rest" })?;
    elapse(cx, if is_long { LONG_REST } else { SHORT_REST });
    for &id in &ids {
        for Pool { id: pool, left, max, .. } in
            cx.table().pools(&cx.character(id)).into_iter().filter(|pool| pool.style == PoolStyle::Points)
        {
            cx.set_pool(id, &pool, if is_long { max } else { left + (max - left + 1).max(0) / 2 });
        }
        tell::note(
            cx,
            &[id],
            format!(
                "{} gets back {} points",
                cx.character(id).name(),
                if is_long { "all their" } else { "half of their spent" }
            ),
        );
    }
    if is_long { mend(cx, &ids) } else { Ok(()) }
}

/// Each takes all their hit points or one cure. Only those with a condition are asked.
fn mend(cx: &mut Resolution, ids: &[CharacterId]) -> Step<()> {
    let question = |id: &CharacterId| {
        let sleeper = cx.character(*id);
        let ailments = sleeper
            .effects
            .iter()
            .filter(|effect| condition::is_ailment(cx.catalogue, effect))
            .map(|effect| cx.table().badge(effect));
        let cures: Vec<_> =
            ailments.map(|badge| Choice::new(&badge.entry, format!("Cure {}", badge.label), badge.icon)).collect();
        let cure = cures.first()?.id.clone();
        let choices = [Choice::new(HEALTH, "All my hit points", icon("heart-plus"))].into_iter().chain(cures).collect();
        Some(
            Question::to(*id, format!("What does {}'s rest mend?", sleeper.name()), choices)
                .optional(MENDING, HEALTH, &cure)
                .openly("to choose"),
        )
    };
    let questions: Vec<_> = ids.iter().filter_map(question).collect();
    let answers = cx.ask_all(&questions)?;
    for &id in ids {
        let sleeper = cx.character(id);
        for (pool, used) in sleeper.pools.iter().filter(|(pool, _)| pool.starts_with(SINCE_REST)) {
            cx.set_pool(id, pool, (used - 1).max(0));
        }
        let missing = stats::most_health(&Kit::of(cx.catalogue, &sleeper), &sleeper) - sleeper.pool(HEALTH);
        match questions
            .iter()
            .zip(&answers)
            .find(|(question, _)| question.character == Some(id))
            .map(|(_, answer)| &*answer.choice)
        {
            None | Some(HEALTH) => health::heal(cx, id, missing, "Rest"),
            Some(ailment) => condition::end(cx, id, ailment)?,
        }
        if let Some(worn) = gear::worn(cx.catalogue, &sleeper).filter(|worn| worn.armour.is_living) {
            gear::wear(cx, id, (worn.left - worn.armour.durability).min(0), Some("Rest"));
        }
    }
    Ok(())
}
