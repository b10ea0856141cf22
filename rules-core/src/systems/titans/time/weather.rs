//! The weather's twelve steps, its disasters, and the season's heat or cold.

use schemars::JsonSchema;
use serde::Deserialize;

use super::span::{self, SHIFT};
use crate::catalogue::{Catalogue, Found};
use crate::dice::under;
use crate::encounter::{Field, Form, Input, Resolution, Step, Values};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::state::State;
use crate::systems::titans::condition::{self, Condition};
use crate::systems::titans::grants::Grants;

/// In the almanac: the step, or 0 while no weather is kept; which disaster it is; and 1 for cold or 2 for heat.
const WEATHER: &str = "weather";
const DISASTER: &str = "disaster";
const CLIMATE: &str = "climate";
const WORST: i32 = 12;
const DISASTERS: [&str; 6] = ["hurricane", "blizzard", "sand-storm", "earthquake", "forest-fire", "eruption"];
const CLIMATES: [&str; 3] = ["mild", "cold", "hot"];

/// What makes a condition a kind of weather.
#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    steps: [i32; 2],
    /// The Endurance that it takes to march in it at full speed.
    pub march: i32,
    /// It matters only in the evening and the night.
    nightly: bool,
}

pub fn step(state: &State) -> i32 {
    state.almanac(WEATHER)
}

pub fn is_disaster(state: &State) -> bool {
    step(state) == WORST
}

fn at_step<'a>(catalogue: &'a Catalogue, state: &State, step: i32) -> Option<Found<'a, Condition>> {
    let covers =
        |found: &Found<Condition>| found.sky.as_ref().is_some_and(|sky| (sky.steps[0]..=sky.steps[1]).contains(&step));
    match step {
        0 => None,
        WORST => catalogue.get(DISASTERS[state.almanac(DISASTER) as usize]),
        _ => catalogue.all().find(covers),
    }
}

pub fn current<'a>(catalogue: &'a Catalogue, state: &State) -> Option<Found<'a, Condition>> {
    at_step(catalogue, state, step(state))
}

pub fn words(catalogue: &Catalogue, state: &State) -> impl Iterator<Item = String> {
    let climate =
        Some(state.almanac(CLIMATE)).filter(|climate| *climate > 0).map(|climate| CLIMATES[climate as usize].into());
    current(catalogue, state).map(|found| found.entry.name.clone()).into_iter().chain(climate)
}

/// The skill that the season calls for, and the condition that a failure brings.
pub fn climate(state: &State) -> Option<(&'static str, &'static str)> {
    [None, Some(("cold-resistance", "hypothermic")), Some(("heat-resistance", "heat-stroke"))]
        [state.almanac(CLIMATE) as usize]
}

/// Heavy rain lasts only a shift.
fn after(step: i32, face: i32) -> i32 {
    match (step, face) {
        (10 | 11, _) => 9,
        (_, 1) => step - 2,
        (_, ..=5) => step - 1,
        (_, ..=11) => step + 1,
        _ => step + 2,
    }
    .clamp(1, WORST)
}

/// The die of a shift to come, which is kept once someone has foreseen it.
fn omen(cx: &mut Resolution, shift: i32, is_kept: bool) -> Step<i32> {
    let name = format!("omen:{shift}");
    let face = match cx.state().almanac(&name) {
        0 => cx.die(under::SIDES)?,
        face => face,
    };
    cx.set_almanac(&name, if is_kept { face } else { 0 });
    Ok(face)
}

/// As a shift begins.
pub fn turn(cx: &mut Resolution) -> Step<()> {
    let now = step(cx.state());
    if now > 0 {
        let face = omen(cx, span::elapsed(cx.state(), SHIFT), false)?;
        change(cx, after(now, face), "");
    }
    Ok(())
}

pub fn foretell(cx: &mut Resolution, shifts: i32) -> Step<Vec<String>> {
    let (now, mut step, mut foreseen) = (span::elapsed(cx.state(), SHIFT), step(cx.state()).max(1), Vec::new());
    cx.set_almanac(WEATHER, step);
    for shift in 1..=shifts {
        step = after(step, omen(cx, now + shift, true)?);
        foreseen.extend(
            at_step(cx.catalogue, cx.state(), step)
                .map(|found| if step == WORST { "Disaster".into() } else { found.entry.name.clone() }),
        );
    }
    Ok(foreseen)
}

/// A disaster that isn't named is the season's own.
pub fn change(cx: &mut Resolution, step: i32, disaster: &str) {
    let was: Vec<_> = words(cx.catalogue, cx.state()).collect();
    let named = DISASTERS.iter().position(|known| *known == disaster).map(|index| index as i32);
    cx.set_almanac(DISASTER, named.unwrap_or(cx.state().almanac(CLIMATE)));
    cx.set_almanac(WEATHER, step);
    if let Some(found) = current(cx.catalogue, cx.state()).filter(|found| was.first() != Some(&found.entry.name)) {
        cx.close_card(&[]);
        cx.tell(Wording::note(format!("The weather: {}", found.entry.name)).with_detail(&found.entry.summary));
    }
}

pub fn shelter(cx: &mut Resolution, ids: &[CharacterId]) {
    ids.iter().for_each(|id| condition::end_where(cx, *id, |found| found.sky.is_some()));
}

/// Puts them out in it, until they take shelter or an hour passes.
pub fn expose(cx: &mut Resolution, ids: &[CharacterId]) {
    shelter(cx, ids);
    let is_felt = |found: &Found<Condition>| {
        found.sky.as_ref().is_some_and(|sky| !sky.nightly || span::shift_of_day(cx.state()) >= 2)
    };
    if let Some(found) = current(cx.catalogue, cx.state())
        .filter(|found| is_felt(found) && (found.grants != Grants::default() || found.ordeal.is_some()))
    {
        ids.iter().for_each(|id| condition::afflict(cx, *id, condition::usual(cx.catalogue, &found.entry.id)));
    }
}

pub fn form() -> Form {
    Form {
        id: "weather",
        label: "Set the weather",
        icon: icon("raining"),
        note: "1 to 4 is fair, 5 cloudy, 7 foggy, 9 light rain, 10 heavy rain and 12 a disaster. It then changes each shift. At 0, none is kept.",
        fields: vec![
            Field::number("step", "Step", 0..=WORST, 3),
            Field::among("disaster", "The disaster, at 12", &DISASTERS),
            Field::among("climate", "The season", &CLIMATES),
            Field::new("who", "Out in it now", Input::Characters).optional(),
        ],
    }
}

pub fn set(cx: &mut Resolution, values: &Values) -> Step<()> {
    let out: Vec<_> = cx.characters_in(values, "who")?.iter().map(|one| one.id).collect();
    let everyone: Vec<_> = cx.state().characters.keys().copied().collect();
    cx.set_almanac(CLIMATE, CLIMATES.iter().position(|known| *known == values.word("climate")).unwrap_or(0) as i32);
    change(cx, values.number("step"), values.word("disaster"));
    shelter(cx, &everyone);
    expose(cx, &out);
    Ok(())
}
