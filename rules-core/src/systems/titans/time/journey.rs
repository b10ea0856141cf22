//! A journey, a shift at a time: what slows the party, and how far it gets.

use super::clock::{self, Upkeep};
use super::span::{self, SHIFT};
use super::tasks::{self, Task};
use super::weather;
use crate::catalogue::Found;
use crate::effects::Effect;
use crate::encounter::{Field, Form, Input, Resolution, Step, Values};
use crate::geometry::{Feet, Grid, Ground, Point};
use crate::ids::{CharacterId, SceneId, icon};
use crate::log::{LineKind, Wording};
use crate::refusal::Refusal;
use crate::state::{Change, Token};
use crate::systems::titans::called::{self, Degree};
use crate::systems::titans::manage::{self, Period};
use crate::systems::titans::scenery::Terrain;
use crate::systems::titans::vehicle::LAME;
use crate::systems::titans::{condition, mount};

/// In the almanac: the shifts travelled since dawn, and the hundredths of a shift already spent on the next square.
pub const MARCHED: &str = "marched";
const UNDER_WAY: &str = "under-way";
const MILE: i32 = 5_280;
const EASY_SHIFTS: i32 = 2;

pub struct Journey<'a> {
    pub party: Vec<CharacterId>,
    pub means: &'a str,
    pub values: &'a Values,
}

pub fn form() -> Form {
    Form {
        id: "journey",
        label: "Travel",
        icon: icon("journey"),
        note: "Each traveller picks a task for each shift. On a map in miles, the party moves, and the land painted there sets its pace.",
        fields: vec![
            Field::new("who", "The party", Input::Characters),
            Field::number("shifts", "Shifts", 1..=4, 4),
            Field::among("pace", "Pace", &["two-shifts-a-day", "forced-march", "halt"]),
            Field::among("means", "By", &["walking", "horseback", "carriage", "boat"]),
            Field::new("toward", "Toward", Input::Point).optional(),
            Field::entry("land", "The land, where none is painted", &["land"]).optional(),
            Field::number("scarcity", "Difficulty of finding food and fuel", 1..=5, 1),
            Field::number("threat", "Difficulty of spotting a threat (0 for none)", 0..=5, 0),
            Field::flag("water", "There is water on the way", true),
        ],
    }
}

pub fn travel(cx: &mut Resolution, values: &Values) -> Step<()> {
    let party = cx.characters_in(values, "who")?;
    if let Some(fighter) = party.iter().find(|one| one.encounter.is_some()) {
        return Err(Refusal::Invalid(format!("{} is in a fight. End it first.", fighter.name())).into());
    }
    if !values.word("land").is_empty() && cx.entry_in::<Terrain>(values, "land")?.miles.is_empty() {
        return Err(Refusal::NotFound("land").into());
    }
    let journey = Journey { party: party.iter().map(|one| one.id).collect(), means: values.word("means"), values };
    for _ in 0..values.number("shifts") {
        let is_off = |id: &CharacterId| cx.character(*id).deleted || cx.character(*id).encounter.is_some();
        if journey.party.iter().any(is_off) || !journey.shift(cx)? {
            break;
        }
    }
    Ok(())
}

impl Journey<'_> {
    /// Says whether the journey can go on: a threat or a disaster hands it back to the GM.
    fn shift(&self, cx: &mut Resolution) -> Step<bool> {
        let (shift, is_stormbound) = (span::shift_of_day(cx.state()), weather::is_disaster(cx.state()));
        let moves = match self.values.word("pace") {
            "forced-march" => true,
            "halt" => false,
            _ => shift < 3 && cx.state().almanac(MARCHED) < EASY_SHIFTS,
        } && !is_stormbound
            && !self.has_arrived(cx);
        cx.close_card(&[]);
        cx.tell_of_any(&self.party, Wording::new(LineKind::Heading, clock::words(cx.catalogue, cx.state())));
        cx.unattended = false;
        let roster = tasks::choose(cx, self, moves)?;
        cx.unattended = true;
        weather::expose(cx, &self.party);
        if is_stormbound {
            self.party.iter().try_for_each(|id| manage::ordeals(cx, *id, Period::Turn))?;
        }
        if moves {
            let share = self.headway(cx, &roster)?;
            self.advance(cx, share, roster.iter().any(|(_, task)| matches!(task, Task::Forage | Task::Hunt)))?;
            cx.set_almanac(MARCHED, cx.state().almanac(MARCHED) + 1);
        }
        let has_camp = tasks::work(cx, self, &roster)?;
        let is_threatened = tasks::look_out(cx, self, &roster)?;
        let resting = roster.iter().filter(|(_, task)| matches!(task, Task::Rest | Task::Sleep)).map(|(id, _)| *id);
        let at_home = cx.state().characters.keys().copied().filter(|id| !self.party.contains(id));
        let has_tent = self.party.iter().any(|id| cx.character(*id).count("tent") > 0);
        let upkeep = Upkeep {
            resting: Some(resting.chain(at_home).collect()),
            has_water: self.values.flag("water"),
            is_sheltered: !moves && (has_camp || has_tent),
            ..Upkeep::default()
        };
        weather::shelter(cx, &self.party);
        clock::run(cx, SHIFT - (cx.state().clock % i64::from(SHIFT)) as i32, &upkeep)?;
        Ok(!is_threatened && !is_stormbound)
    }

    fn leader(&self, cx: &Resolution) -> Step<Token> {
        cx.token(&cx.character(self.party[0]))
    }

    fn has_arrived(&self, cx: &Resolution) -> bool {
        let goal = self.values.point("toward").zip(self.leader(cx).ok());
        goal.is_some_and(|(goal, token)| {
            cx.state().scenes[&token.scene].scene.grid.snap(goal, token.width).centre == token.at
        })
    }

    /// The fastest of the lands painted at a place, so that a road crosses woods.
    fn land<'a>(&self, cx: &Resolution<'a>, scene: SceneId, at: Point) -> Step<Found<'a, Terrain>> {
        let here = cx.state().scenes[&scene].layout.patches().filter(|(mark, _)| mark.shape.contains(at));
        let painted = here
            .filter_map(|(_, patch)| cx.catalogue.get::<Terrain>(&patch.entry))
            .filter(|land| !land.miles.is_empty());
        let usual = cx.catalogue.get(self.values.word("land")).or(cx.catalogue.get("open-land"));
        Ok(painted
            .max_by_key(|land| (land.entry.id == "road", land.miles.get(self.means).copied()))
            .or(usual)
            .ok_or(Refusal::NotFound("land"))?)
    }

    pub fn is_off_road(&self, cx: &Resolution) -> Step<bool> {
        let token = self.leader(cx)?;
        Ok(self.means != "boat" && self.land(cx, token.scene, token.at)?.entry.id != "road")
    }

    /// The hundredths of a shift's distance that they make.
    fn headway(&self, cx: &mut Resolution, roster: &[(CharacterId, Task)]) -> Step<i32> {
        let active: Vec<_> =
            roster.iter().filter(|(_, task)| !matches!(task, Task::Rest | Task::Sleep)).map(|(id, _)| *id).collect();
        let (strain, is_off_road) = (cx.state().almanac(MARCHED) + 1 - EASY_SHIFTS, self.is_off_road(cx)?);
        let doing = |wanted| roster.iter().find(|(_, task)| *task == wanted).map(|(id, _)| *id);
        cx.open_card_of_any(&self.party, "The party travels")?;
        let stop = |cx: &mut Resolution, why: &str| {
            cx.tell_of_any(&self.party, Wording::outcome(why));
            Ok(0)
        };
        let is_driven = matches!(self.means, "carriage" | "boat");
        if active.is_empty() || (is_driven && doing(Task::Drive).is_none()) {
            return stop(cx, "No one takes them on");
        }
        if strain > 0 && !is_driven && !self.press_on(cx, &active, strain)? {
            return stop(cx, "They can go no farther, and wait for the stragglers");
        }
        if let Some(driver) = doing(Task::Drive).filter(|_| self.means == "carriage") {
            tasks::drive(cx, driver, is_off_road)?;
        }
        let guide = doing(Task::Drive).or(doing(Task::Navigate));
        if is_off_road
            && !guide.map_or(Ok(false), |guide| called::resist(cx, guide, "navigation", 1, "to find the way"))?
        {
            return stop(cx, "They lose their way, and are no nearer");
        }
        let rain = weather::current(cx.catalogue, cx.state())
            .and_then(|found| Some(found.rules.sky.as_ref()?.march))
            .filter(|march| *march > 0);
        let is_slowed = match rain.filter(|_| self.means == "walking") {
            Some(needed) => called::roll_all(cx, &active, "endurance", needed, "to march in the rain")?
                .iter()
                .any(|rolled| *rolled < needed),
            None => false,
        };
        Ok(if is_slowed { 50 } else { 100 })
    }

    /// A third shift is of difficulty 1, and a fourth 2. On foot, each critical success makes up for a failure.
    fn press_on(&self, cx: &mut Resolution, active: &[CharacterId], strain: i32) -> Step<bool> {
        let rides = self.means == "horseback";
        let rolled = called::roll_all(cx, active, if rides { "riding" } else { "endurance" }, strain, "to press on")?;
        let degrees: Vec<_> = active
            .iter()
            .zip(rolled)
            .map(|(id, rolled)| Degree::of(cx.catalogue, &cx.character(*id), rolled, strain))
            .collect();
        for (id, degree) in active.iter().zip(&degrees).filter(|(_, degree)| rides && **degree <= Degree::Partial) {
            if let Some(steed) = mount::steed(cx, &cx.character(*id)) {
                condition::contract(
                    cx,
                    steed.id,
                    Effect::new(if *degree == Degree::Failure { LAME } else { "exhausted" }),
                )?;
            }
        }
        let count = |wanted| degrees.iter().filter(|degree| **degree == wanted).count();
        Ok(count(Degree::Failure) <= if rides { 0 } else { count(Degree::Critical) })
    }

    fn advance(&self, cx: &mut Resolution, share: i32, is_foraging: bool) -> Step<()> {
        let (lead, leader) = (self.leader(cx)?, cx.character(self.party[0]));
        let (grid, size) = (cx.grid(&leader).clone(), cx.stage(&leader).scene.size());
        let miles_at = |cx: &Resolution, at| -> Step<i32> {
            let miles = &self.land(cx, lead.scene, at)?.rules.miles;
            let own = miles.get(self.means).copied().unwrap_or(0);
            Ok(miles.get("foraging").filter(|_| is_foraging).map_or(own, |slowed| own.min(*slowed)))
        };
        let is_overland = grid.feet(Grid::SQUARE) >= Feet(MILE / 10);
        let goal = self
            .values
            .point("toward")
            .filter(|goal| is_overland && (0.0..size.0).contains(&goal.0) && (0.0..size.1).contains(&goal.1));
        let Some(goal) = goal else {
            let miles = f64::from(miles_at(cx, lead.at)? * share) / 100.0;
            cx.tell_of_any(&self.party, Wording::outcome(format!("They cover {miles} miles")));
            return Ok(());
        };
        let ground = Ground { difficult: Vec::new(), ..cx.ground(&leader, &lead, |_, _| false) };
        let steps = ground.straight(lead.footprint(), grid.snap(goal, lead.width).centre);
        drop(ground);
        let (mut left, mut walked, mut covered) = (share + cx.state().almanac(UNDER_WAY), 0, 0);
        for step in &steps {
            let (length, miles) =
                (i64::from(grid.feet(step.cost - covered).0), i64::from(miles_at(cx, step.place.centre)?));
            let time = (length * 100).checked_div(miles * i64::from(MILE)).map(|time| time as i32);
            let Some(time) = time.filter(|time| *time <= left) else {
                left = time.map_or(0, |_| left);
                break;
            };
            (left, walked, covered) = (left - time, walked + 1, step.cost);
        }
        cx.set_almanac(UNDER_WAY, if walked == steps.len() { 0 } else { left });
        cx.walk(&leader, &steps[..walked], true)?;
        let arrived = self.leader(cx)?;
        for id in self.party[1..]
            .iter()
            .filter(|id| walked > 0 && cx.character(**id).scene == lead.scene)
            .copied()
            .collect::<Vec<_>>()
        {
            cx.emit(Change::TokenMoved(id, arrived.at, arrived.facing));
        }
        self.party.iter().for_each(|id| mount::follow(cx, *id));
        let words = match walked {
            _ if walked == steps.len() => format!("They cover {}, and arrive", grid.words(covered)),
            0 if left == 0 => "They can't cross the land ahead that way".into(),
            0 => "They are partway to the next place".into(),
            _ => format!("They cover {}", grid.words(covered)),
        };
        cx.tell_of_any(&self.party, Wording::outcome(words));
        Ok(())
    }
}
