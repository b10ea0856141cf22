//! What each traveller does with a shift.

use std::sync::Arc;

use super::clock;
use super::journey::Journey;
use super::span::{self, DAY};
use super::survival::{DOUBTFUL_FOOD, RATIONS, RAW_FOOD};
use crate::catalogue::Template;
use crate::encounter::{Answer, Choice, Question, Resolution, Step};
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::systems::titans::called::{self, Degree};
use crate::systems::titans::dt::Dt;
use crate::systems::titans::harm::{self, TRAUMA};
use crate::systems::titans::objection::Barred;
use crate::systems::titans::outcome::{self, Cause, Outcome};
use crate::systems::titans::strike::Strike;
use crate::systems::titans::surprise::SENSES;
use crate::systems::titans::{body, habit, item, mount, vehicle};

/// In the almanac: the last day on which a camp was made, from 1.
const CAMPED: &str = "camped";
const MOST_COOKED: i32 = 12;
/// What a hunter is after.
const QUARRY: &str = "boar";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    March,
    Ride,
    Drive,
    Watch,
    Navigate,
    Fuel,
    Forage,
    Hunt,
    Fish,
    Camp,
    Cook,
    Rest,
    Sleep,
}

use Task::*;

impl Task {
    /// Its id, its label, and the skill that it rolls.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        [
            ("march", "March", ""),
            ("ride", "Ride", ""),
            ("drive", "Drive", "drive"),
            ("watch", "Keep watch", "sight"),
            ("navigate", "Navigate", "navigation"),
            ("fuel", "Gather fuel", "foraging"),
            ("forage", "Forage", "foraging"),
            ("hunt", "Hunt", "tracking"),
            ("fish", "Fish", "fishing"),
            ("camp", "Make camp", "survival"),
            ("cook", "Cook", "cooking"),
            ("rest", "Rest", ""),
            ("sleep", "Sleep", ""),
        ][self as usize]
    }

    fn icon(self) -> Key {
        match self {
            March | Ride | Drive => icon("boot-prints"),
            Watch => icon("eye-target"),
            Navigate => icon("compass"),
            Fuel => icon("wood-pile"),
            Forage => icon("berry-bush"),
            Hunt => icon("deer-track"),
            Fish => icon("fishing-pole"),
            Camp => icon("camping-tent"),
            Cook => icon("cooking-pot"),
            Rest | Sleep => icon("night-sleep"),
        }
    }
}

/// Asks all who are on their feet at once. Each is suggested what they are best at, of what most needs doing.
pub fn choose(cx: &mut Resolution, journey: &Journey, moves: bool) -> Step<Vec<(CharacterId, Task)>> {
    let party = journey.party.iter().map(|id| cx.character(*id));
    let (able, carried): (Vec<_>, Vec<_>) =
        party.partition(|one| !cx.table().is_down(one) && !mount::is_beast(one) && !vehicle::is_one(one));
    let has_raw_food = able.iter().any(|one| one.count(RAW_FOOD) > 0);
    // The tasks on offer, those that need one doer in order of need, and what the rest do.
    let (open, needed, usual): (&[Task], &[Task], _) = match (moves, journey.means) {
        (true, "walking") => (&[March, Navigate, Watch, Forage, Hunt], &[Navigate, Watch], March),
        (true, "horseback") => (&[Ride, Navigate, Watch], &[Navigate, Watch], Ride),
        (true, _) => (&[Drive, Watch, Rest, Sleep], &[Drive, Watch], Rest),
        _ => {
            let open = &[Camp, Watch, Fuel, Forage, Hunt, Fish, Cook, Rest, Sleep];
            if span::shift_of_day(cx.state()) == 3 {
                (open, &[], Sleep)
            } else {
                (open, &[Camp, Cook][..1 + usize::from(has_raw_food)], Forage)
            }
        }
    };
    let mut suggested = vec![usual; able.len()];
    for task in needed {
        let chance = |index: &usize| Dt::of(cx.catalogue, &able[*index], task.words().2).chance(1);
        let best = (0..able.len())
            .rev()
            .filter(|index| suggested[*index] == usual)
            .max_by(|a, b| chance(a).total_cmp(&chance(b)));
        best.into_iter().for_each(|index| suggested[index] = *task);
    }
    let question = |(one, usual): (&Arc<Character>, &Task)| {
        let choice = |task: &Task| {
            let (id, label, skill) = task.words();
            let odds =
                if skill.is_empty() { String::new() } else { Dt::of(cx.catalogue, one, skill).forecast(1).summary };
            let barred = item::missing_tool(cx.catalogue, one, skill)
                .map(|tool| Barred::NoTool(one.name(), tool.to_lowercase()).to_string());
            Choice { barred, ..Choice::new(id, label, task.icon()).saying(odds) }
        };
        let question =
            Question::to(one.id, format!("{}'s task for this shift", one.name()), open.iter().map(choice).collect());
        let usual = usual.words().0;
        question.noted(clock::words(cx.catalogue, cx.state())).suggesting(usual).openly("to pick a task").optional(
            habit::TRAVELLING,
            usual,
            usual,
        )
    };
    let questions: Vec<_> = able.iter().zip(&suggested).map(question).collect();
    let task = |answer: Answer| open.iter().copied().find(|task| answer.choice == task.words().0).unwrap_or(usual);
    let chosen = able.iter().map(|one| one.id).zip(cx.ask_all(&questions)?.into_iter().map(task));
    Ok(chosen.chain(carried.iter().map(|one| (one.id, Rest))).collect())
}

/// All that is gathered, built or cooked. Says whether they have a camp.
pub fn work(cx: &mut Resolution, journey: &Journey, roster: &[(CharacterId, Task)]) -> Step<bool> {
    let (scarcity, today) = (journey.values.number("scarcity"), span::elapsed(cx.state(), DAY) + 1);
    // The cook comes last, to have the fire and the catch.
    for wanted in [Fuel, Forage, Hunt, Fish, Camp, Cook] {
        for worker in
            roster.iter().filter(|(_, task)| *task == wanted).map(|(id, _)| cx.character(*id)).collect::<Vec<_>>()
        {
            let ((_, label, skill), id) = (wanted.words(), worker.id);
            cx.open_card(&[id], Wording::title(&worker, format!("{}: {label}", worker.name())))?;
            if wanted == Cook && cx.state().almanac(CAMPED) < today {
                cx.tell(Wording::outcome("There is no campfire to cook on"));
                continue;
            }
            let (degree, successes) =
                called::test(cx, id, skill, if matches!(wanted, Camp | Cook) { 1 } else { scarcity }, label)?;
            let (found, quantity) = match (wanted, degree) {
                (Cook, _) => {
                    (if degree > Degree::Partial { RATIONS } else { DOUBTFUL_FOOD }, take_raw_food(cx, journey))
                }
                (_, Degree::Failure) => ("", 0),
                (Fuel, _) => ("wood", if degree == Degree::Partial { 1 } else { 2 }),
                (Forage, _) => (
                    if called::test(cx, id, skill, 1, "to know that it is safe")?.0 > Degree::Partial {
                        RATIONS
                    } else {
                        DOUBTFUL_FOOD
                    },
                    successes,
                ),
                (Hunt, _) => (RAW_FOOD, stalk(cx, &worker)?),
                (Fish, _) => (RAW_FOOD, successes),
                _ => {
                    cx.set_almanac(CAMPED, today);
                    cx.tell(Wording::outcome("There is shelter, and a fire"));
                    continue;
                }
            };
            match quantity {
                0 => cx.tell(Wording::outcome("Nothing comes of it")),
                _ => outcome::befall(cx, &Cause::default(), &[id], &[Outcome::Give { item: found.into(), quantity }])?,
            }
        }
    }
    Ok(cx.state().almanac(CAMPED) == today)
}

fn take_raw_food(cx: &mut Resolution, journey: &Journey) -> i32 {
    journey.party.iter().fold(0, |taken, id| {
        let more = cx.character(*id).count(RAW_FOOD).min(MOST_COOKED - taken);
        cx.add_items(*id, RAW_FOOD, -more);
        taken + more
    })
}

/// Sneaking up, the blow, and the butchering. Gives the rations.
fn stalk(cx: &mut Resolution, hunter: &Character) -> Step<i32> {
    let quarry =
        cx.catalogue.get::<Template>(QUARRY).ok_or(Refusal::NotFound("creature"))?.character(hunter.id, hunter.scene);
    let roll = |cx: &mut Resolution, skill: &str| -> Step<i32> {
        let rolled = Dt::of(cx.catalogue, &quarry, skill)
            .throw_aside(cx, &format!("The {QUARRY}'s {}", cx.catalogue.name(skill)))?;
        cx.tell_roll(hunter, &rolled.report);
        Ok(rolled.successes)
    };
    let alertness = roll(cx, called::likeliest(cx.catalogue, &quarry, &SENSES))?;
    if !called::resist(cx, hunter.id, "sneak", alertness, "to get close")? {
        let strikes =
            Strike::all(cx.catalogue, hunter).into_iter().map(|strike| strike.roll(cx.catalogue, hunter, None));
        let (dt, dodged) =
            (strikes.max_by(|a, b| a.chance(1).total_cmp(&b.chance(1))).unwrap_or_default(), roll(cx, "dodge")?);
        if called::attempt(cx, hunter.id, dt, "Attack", dodged)? < dodged.max(1) {
            return Ok(0);
        }
    }
    Ok(called::roll_all(cx, &[hunter.id], "butchery", 1, "to dress the kill")?[0] * body::size(cx.catalogue, &quarry))
}

/// Each shift wears a vehicle, the more so when it is damaged or off the road.
pub fn drive(cx: &mut Resolution, driver: CharacterId, is_off_road: bool) -> Step<()> {
    let Some(vehicle) = mount::steed(cx, &cx.character(driver)).filter(|steed| vehicle::is_one(steed)) else {
        return Ok(());
    };
    let needed = body::trauma(cx.catalogue, &vehicle) - vehicle.pool(TRAUMA) + 1 + if is_off_road { 2 } else { 0 };
    if called::resist(cx, driver, "drive", needed, "to spare the vehicle")? {
        Ok(())
    } else {
        harm::hurt(cx, vehicle.id, 1, " from wear", None)
    }
}

/// Says whether there was a threat.
pub fn look_out(cx: &mut Resolution, journey: &Journey, roster: &[(CharacterId, Task)]) -> Step<bool> {
    let threat = journey.values.number("threat");
    if threat > 0 {
        cx.open_card_of_any(&journey.party, "A threat")?;
        let lookout = roster.iter().find(|(_, task)| *task == Watch).map(|(id, _)| cx.character(*id));
        let spots = |lookout: Arc<Character>| {
            called::resist(cx, lookout.id, called::likeliest(cx.catalogue, &lookout, &SENSES[..2]), threat, "on watch")
        };
        let words =
            if lookout.map_or(Ok(false), spots)? { "They see it before it sees them" } else { "It sees them first" };
        cx.tell_of_any(&journey.party, Wording::outcome(words));
    }
    Ok(threat > 0)
}
