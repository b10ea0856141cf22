//! Leaving the ground: jumping, flying and falling.

use super::body::{self, Location};
use super::called::{self, Degree};
use super::condition::{self, KNOCKED_DOWN};
use super::deed::Plain;
use super::dt::Dt;
use super::grants::{self, Flight, Forbids};
use super::mount::RIDING;
use super::skill::Attribute;
use super::tactic::IN_COVER;
use super::{actions, harm, vehicle};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Amount, Forecast, Halt, Objection, Offer, Place, Resolution, Step};
use crate::geometry::{Feet, Ground};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::{Change, Character, Token};

pub const FLYING: &str = "flying";
const HARDEST: i32 = 5;

pub const LEAPS: [Plain; 2] = [
    Plain {
        verb: "jump",
        applies: |_, jumper| !jumper.has(FLYING) && !jumper.has(RIDING) && !vehicle::is_one(jumper),
        offer: |catalogue, jumper| {
            let note = format!("{}, or more with a roll", body::jump(catalogue, jumper));
            Offer::new("jump", "Jump", icon("jump-across"), Place::Menu).aimed(Aim::Point).noted(note).under("Moving")
        },
        rule: jump,
    },
    Plain {
        verb: "fly",
        applies: |catalogue, flier| means(catalogue, flier).is_some(),
        offer: |catalogue, flier| {
            let ceiling =
                means(catalogue, flier).and_then(|(_, flight)| flight.ceiling).map_or(1_000, |ceiling| ceiling.0);
            let (label, usual) = if flier.has(FLYING) { ("Climb or land", 0) } else { ("Take off", 10) };
            let offer = Offer::new("fly", label, icon("feathered-wing"), Place::BarIfPossible)
                .noted("1 Action")
                .under("Moving");
            Offer { amount: Some(Amount::new("Height in feet", 0..=ceiling, usual)), ..offer }
        },
        rule: fly,
    },
];

/// What they fly by, and whether it is a spell.
fn means(catalogue: &Catalogue, flier: &Character) -> Option<(bool, Flight)> {
    let all = grants::of(catalogue, flier).filter_map(|granted| Some((granted.entry.kind == "spell", granted.flight?)));
    all.into_iter().find(|(is_spell, _)| *is_spell || body::ruined(catalogue, flier, &Location::WINGS) == 0)
}

pub fn speed(catalogue: &Catalogue, flier: &Character) -> Feet {
    let own = means(catalogue, flier)
        .map(|(_, flight)| flight.speed + flight.speed_per_finesse * Attribute::Finesse.of(flier));
    let scaled = |speed: Feet| Feet(grants::scaled(catalogue, flier, speed.0, |grants| grants.speed));
    own.filter(|speed| *speed > Feet(0)).map_or(body::movement(catalogue, flier), scaled)
}

fn rise_to(cx: &mut Resolution, id: CharacterId, elevation: Feet) {
    if let Ok(token) = cx.token(&cx.character(id)) {
        cx.emit(Change::TokenPlaced(Token { elevation, ..token }));
    }
    if elevation > Feet(0) { cx.begin_effect(id, Effect::new(FLYING)) } else { cx.end_effect(id, FLYING) }
}

fn fly(cx: &mut Resolution, flier: &Character, act: &Act) -> Step<()> {
    let (from, to) = (cx.token(flier)?.elevation, Feet(act.amount.unwrap_or(0)));
    let (climb, most) = (Feet((to - from).0.abs()), speed(cx.catalogue, flier));
    actions::check_fleeing(cx, flier, 1);
    actions::check_free(cx, flier, Forbids::Moving);
    // The offer is tried with its usual height, which must not hide the others.
    let to = if climb > most && flier.encounter.is_some() { from + most * (to - from).0.signum() } else { to };
    cx.proceed(act, || Forecast::saying(format!("To {to} · {}", actions::forecast(flier, 1).summary)))?;

    actions::pay_to_move(cx, flier.id, 1);
    rise_to(cx, flier.id, to);
    cx.note(
        flier.id,
        if to > Feet(0) { format!("{} flies at {to}", flier.name()) } else { format!("{} lands", flier.name()) },
    );
    Ok(())
}

/// Each foot past their usual jump is a level of difficulty. A failure comes down short.
fn jump(cx: &mut Resolution, jumper: &Character, act: &Act) -> Step<()> {
    actions::check_fleeing(cx, jumper, 1);
    actions::check_free(cx, jumper, Forbids::Moving);
    let (token, easy) = (cx.token(jumper)?, body::jump(cx.catalogue, jumper));
    let ground = Ground { difficult: Vec::new(), ..cx.known_ground(jumper, &token) };
    let end = ground.grid.snap(act.to.ok_or(Halt::Foreseen(None))?, token.width);
    if !ground.holds(end) || end.centre == token.at {
        return Err(Refusal::invalid("Pick another place on the map to jump to.").into());
    }
    let (mut steps, grid) = (ground.straight(token.footprint(), end.centre), ground.grid.clone());
    drop(ground);
    let length = grid.feet(steps.last().map_or(0, |step| step.cost));
    let (extra, dt) = ((length - easy).0, Dt::of(cx.catalogue, jumper, "jumping").adjusted(&act.adjust));
    cx.require(extra <= HARDEST, || {
        Objection::TooFar(jumper.name(), length.to_string(), (easy + Feet(HARDEST)).to_string())
    });
    cx.proceed(act, || if extra > 0 { dt.forecast(extra) } else { Forecast::saying(format!("{length} · no roll")) })?;

    actions::pay_to_move(cx, jumper.id, 1);
    cx.open_card(&[jumper.id], Wording::title(jumper, format!("{} jumps {length}", jumper.name())))?;
    if extra > 0 {
        let successes = called::attempt(cx, jumper.id, dt, "Jumping", extra)?;
        let degree = Degree::of(cx.catalogue, jumper, successes, extra);
        cx.tell(Wording::outcome(degree.name()));
        steps.retain(|step| degree > Degree::Failure || grid.feet(step.cost) <= easy);
    }
    cx.end_effect(jumper.id, IN_COVER);
    cx.walk(jumper, &steps, false)?;
    condition::loosen_grapples(cx, jumper.id);
    Ok(())
}

/// 1 Trauma for each whole 10 ft.
pub fn fall(cx: &mut Resolution, id: CharacterId, height: Feet) -> Step<()> {
    if cx.character(id).has(FLYING) {
        rise_to(cx, id, Feet(0));
    }
    cx.begin_effect(id, Effect::new(KNOCKED_DOWN));
    harm::hurt(cx, id, height.0 / 10, &format!(" from a fall of {height}"), None)
}

/// After a wound, a flier rolls against its Trauma: Flight with wings, and Pain by a spell.
pub fn stay_aloft(cx: &mut Resolution, id: CharacterId, trauma: i32) -> Step<()> {
    let flier = cx.character(id);
    let Some((is_spell, _)) = means(cx.catalogue, &flier).filter(|_| flier.has(FLYING) && !cx.table().is_down(&flier))
    else {
        return Ok(());
    };
    let (degree, _) =
        called::test(cx, id, if is_spell { "pain-resistance" } else { "flight" }, trauma, "to stay aloft")?;
    let height = cx.token(&cx.character(id))?.elevation;
    match degree {
        Degree::Failure => fall(cx, id, height)?,
        Degree::Partial if !is_spell => {
            rise_to(cx, id, Feet(height.0 / 2));
            cx.tell(Wording::outcome(format!("{} drops to {}", flier.name(), Feet(height.0 / 2))));
        }
        _ => {}
    }
    Ok(())
}

/// Whoever loses their wings, their spell or their senses falls.
pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let flier = cx.character(id);
    if !flier.has(FLYING) || (means(cx.catalogue, &flier).is_some() && !cx.table().is_down(&flier)) {
        return;
    }
    let height = cx.token(&flier).map_or(Feet(0), |token| token.elevation);
    rise_to(cx, id, Feet(0));
    cx.about(&[id]);
    harm::take_at_once(cx, id, height.0 / 10, &format!(" from a fall of {height}"));
}
