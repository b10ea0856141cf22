//! The game's time, for systems that keep it only outside fights.

use super::{Field, Form, Resolution, Step, Values};
use crate::ids::{CharacterId, icon};
use crate::log::{LineKind, Wording};
use crate::refusal::Refusal;
use crate::state::{Change, State};
use crate::text::counted;

const UNITS: [(&str, i32); 4] = [("rounds", 6), ("minutes", 60), ("hours", 3_600), ("days", 86_400)];

pub fn form(note: &'static str) -> Form {
    let fields = vec![
        Field::number("count", "How many", 1..=1_000, 1),
        Field::among("unit", "Of", &UNITS.map(|(unit, _)| unit)),
    ];
    Form { id: "time", label: "Time passes", icon: icon("hourglass"), note, fields }
}

/// Tells the table how long the form says, and gives that in seconds.
pub fn announce(cx: &mut Resolution, values: &Values) -> i32 {
    let (count, unit) = (values.number("count"), values.word("unit"));
    cx.close_card(&[]);
    cx.tell(Wording::new(LineKind::Heading, format!("Time passes: {}", counted(count, unit.trim_end_matches('s')))));
    count * UNITS.iter().find(|(name, _)| *name == unit).map_or(0, |(_, seconds)| *seconds)
}

pub fn words(state: &State) -> String {
    let minutes = state.clock / 60;
    if minutes == 0 {
        String::new()
    } else {
        format!("Day {}, {}h {:02} in", minutes / 1_440 + 1, minutes / 60 % 24, minutes % 60)
    }
}

/// The living among those whom a form names as `who`. None can be in a fight.
pub fn sleepers(cx: &Resolution, values: &Values) -> Step<Vec<CharacterId>> {
    let all = cx.characters_in(values, "who")?;
    match all.iter().find(|sleeper| sleeper.encounter.is_some()) {
        Some(fighter) => Err(Refusal::Invalid(format!("{} is in a fight. End it first.", fighter.name())).into()),
        None => Ok(all.iter().filter(|sleeper| !sleeper.has("dead")).map(|sleeper| sleeper.id).collect()),
    }
}

impl Resolution<'_> {
    /// Moves the clock on, and gives those for whom that time passes: all but who is in a fight.
    pub fn pass_time(&mut self, seconds: i32) -> Vec<CharacterId> {
        self.emit(Change::ClockSet(self.state().clock + i64::from(seconds)));
        self.state()
            .characters
            .values()
            .filter(|one| !one.deleted && one.encounter.is_none())
            .map(|one| one.id)
            .collect()
    }
}
