//! What an arcanum does once it has got through.

use std::sync::Arc;

use super::arcanum::{Arcanum, Keeping, Work};
use super::injury::DEAD;
use super::roll::{Roll, SeenBy};
use super::scores::{FORTITUDE, REFLEX, WILL};
use super::turn::{ROUND_SECONDS, Time};
use super::wield::{Reached, Working};
use super::{attack, contact, fatigue, guard, injury, traits, upkeep};
use crate::effects::Effect;
use crate::encounter::{Act, Choice, Field, Forecast, Question, Resolution, Step, tell};
use crate::geometry::{Facing, Feet, Footprint, Point};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::{Character, Colour, Patch};
use crate::text::{counted, listed};

/// Dazed by an arcanum, which is not the injury.
pub const REELING: &str = "reeling";
/// Its amount is its damage. A fanned one is kept up, and allows no save.
pub const BURNING: &str = "burning";
pub const IN_PAIN: &str = "in-pain";
pub const DANCING: [&str; 2] = ["dancing-attack", "dancing-defense"];
/// The Difficulty of a save against fatigue that is owed for an Enhance Other.
pub const COMEDOWN: &str = "comedown";
const MUD: &str = "mire";

/// Those whom its area catches. It mires the ground, if it does that.
pub fn spread(cx: &mut Resolution, working: &Working, place: Option<Point>) -> Step<Vec<Arc<Character>>> {
    let (usage, adept) = (working.usage, &working.adept);
    let radius = Feet(usage.radius.0 + usage.radius.1 * working.level);
    if radius == Feet(0) || usage.on_self {
        return Ok(Vec::new());
    }
    let centre = place.unwrap_or(cx.token(adept)?.at);
    if usage.mires && !cx.is_mapless(adept) {
        let patch = Patch { entry: MUD.into(), difficult: true, ..Patch::default() };
        cx.lay_disc(adept, centre, radius, Colour(0x5a6b35), patch)?;
    }
    let mut caught = if cx.is_mapless(adept) {
        cx.caught_in_words(&working.arcanum.entry.name)?
    } else {
        cx.near(adept, Footprint { centre, width: 1 }, radius, true)
    };
    caught.retain(|one| one.id != adept.id && !one.has(DEAD) && (usage.save.is_some() || usage.condition.is_some()));
    Ok(caught)
}

pub fn apply(cx: &mut Resolution, working: &Working, subject: &Character, reached: Reached) -> Step<()> {
    let (usage, adept, id, rank) = (working.usage, &working.adept, subject.id, working.rank);
    let mut amount = working.amount();
    match usage.work {
        // Armour is no help against it, so the damage makes up for what that adds to the save.
        Work::Freeze => injury::hurt(
            cx,
            id,
            rank / 2 + traits::in_use(cx.catalogue, subject).map(|armour| armour.toughness).sum::<i32>(),
            true,
        )?,
        Work::Ignite => {
            amount = 2;
            injury::hurt(cx, id, amount, true)?;
        }
        Work::Fan => amount = 2 + working.extra / 2,
        Work::Light => amount = 20 + 10 * working.extra,
        Work::Cure if !injury::recover(cx, id, working.total) && id == adept.id => injury::strain(cx, id),
        Work::Drain if !injury::is_down(subject) => {
            [(id, 1), (adept.id, -1)].into_iter().for_each(|(id, levels)| fatigue::tire(cx, id, levels))
        }
        Work::Harm | Work::Blast => {
            injury::fail_by(cx, id, reached.margin, usage.work == Work::Harm)?;
            upkeep::distract(cx, id, true)?;
        }
        Work::Grasp => {
            injury::hurt(cx, id, if reached.margin > 0 { (rank + 4) / 5 } else { ((rank + 4) / 10).max(1) }, true)?
        }
        Work::Hurl => {
            injury::hurt(cx, id, amount * working.task.map_or(1, |task| task.amount) + reached.critical, true)?
        }
        Work::Wield => {
            injury::hurt(cx, id, attack::weapons(cx.catalogue, adept)[0].damage.unwrap_or(0) + reached.critical, true)?
        }
        Work::Touch => contact::open(cx, adept, subject, reached.is_noticed),
        Work::Unshape => unshape(cx, working, subject),
        Work::SenseMinds => sense_minds(cx, working)?,
        Work::Ward => amount = working.total,
        Work::Dance => cx.end_effect(id, DANCING[1]),
        Work::Plain | Work::Cure | Work::Drain => {}
    }
    let conditions: Vec<_> =
        usage.condition.iter().chain(working.task.iter().flat_map(|task| &task.conditions)).collect();
    let (bearer, seconds) = (if usage.on_self { adept.id } else { id }, usage.lasts.0 + usage.lasts.1 * rank);
    // The turn that an adept spends on themselves isn't one of its rounds.
    let left = (seconds > 0).then(|| seconds + ROUND_SECONDS * i32::from(cx.state().has_turn(&cx.character(bearer))));
    let harm = match usage.work {
        Work::Ward => usage.radius.1 * working.level,
        _ if working.arcanum.entry.id == "enhance-other" => working.fatigue_difficulty,
        _ if usage.has_check() => working.total,
        _ => working.save_difficulty,
    };
    let (left, kept) = if usage.keeps == Keeping::No { (left, None) } else { (None, Some(seconds)) };
    for condition in &conditions {
        let (source, cause, amount) =
            (Some(adept.id), Some(working.arcanum.entry.id.clone()), amount / conditions.len() as i32);
        if amount > 0 || usage.table.is_empty() {
            upkeep::inflict(
                cx,
                bearer,
                Effect { source, target: Some(id), cause, amount, harm, left, kept, ..Effect::new(condition) },
            );
        }
    }
    Ok(())
}

/// Ends each psychic arcanum on them whose result, or save Difficulty, the check meets.
fn unshape(cx: &mut Resolution, working: &Working, subject: &Character) {
    let is_psychic = |effect: &&Effect| {
        effect
            .cause
            .as_ref()
            .and_then(|id| cx.catalogue.get::<Arcanum>(id))
            .is_some_and(|found| found.talents.iter().any(|talent| talent == "psychic"))
    };
    let is_lifted = |effect: &&Effect| effect.source != Some(subject.id) && working.total >= effect.harm;
    let lifted: Vec<_> = subject.effects.iter().filter(is_psychic).filter(is_lifted).collect();
    lifted.iter().for_each(|effect| cx.remove_effect(subject.id, effect));
    tell::aside(
        cx,
        working.adept.id,
        format!("{} lifted from {}", counted(lifted.len() as i32, "influence"), subject.name()),
    );
}

fn sense_minds(cx: &mut Resolution, working: &Working) -> Step<()> {
    let (adept, mut found) = (&working.adept, Vec::new());
    let token = cx.token(adept)?;
    for mind in cx
        .near(adept, token.footprint(), Feet(working.amount()), true)
        .iter()
        .filter(|mind| mind.id != adept.id && !mind.has(DEAD))
    {
        if guard::shield(cx.catalogue, mind).map_or(Ok(0), |shield| shield.seen_by(SeenBy::Gm).total(cx))?
            <= working.total
        {
            let there = cx.token(mind)?;
            let place = format!(
                ", about {} {}",
                cx.grid(adept).distance(token.footprint(), there.footprint(), Feet(0)),
                Facing::bearing(token.at, there.at).to_lowercase()
            );
            found.push(format!(
                "{}{}",
                if mind.feature("beast").is_some() { "An animal" } else { "A person" },
                if cx.is_mapless(adept) { "" } else { &place }
            ));
        }
    }
    tell::aside(cx, adept.id, if found.is_empty() { "No mind is near".into() } else { found.join("; ") });
    Ok(())
}

/// Tells the row that was reached, and has the GM answer a player in private.
pub fn consult(cx: &mut Resolution, working: &Working, subject: Option<&Character>, question: &str) -> Step<()> {
    let (adept, usage) = (&working.adept, working.usage);
    let reached = working
        .row()
        .and_then(|row| row.says.clone())
        .or(working.task.filter(|task| task.conditions.is_empty()).map(|task| task.label.clone()));
    if let Some(reached) = reached.as_ref().filter(|_| !usage.blind || adept.profile.owner.is_none()) {
        tell::aside(cx, adept.id, reached.clone());
    }
    let Some(asks) = usage.asks.as_ref().filter(|_| adept.profile.owner.is_some()) else { return Ok(()) };
    let on = subject
        .filter(|subject| subject.id != adept.id)
        .map(|subject| format!(" on {}", subject.name()))
        .unwrap_or_default();
    let asking = Question::to_gm(
        format!("{}'s {}{on}", adept.name(), working.arcanum.entry.name),
        vec![Choice::new("tell", "Tell them", icon("talk"))],
    );
    let note =
        listed(reached.into_iter().chain((!question.trim().is_empty()).then(|| format!("“{}”", question.trim()))));
    let answer = cx.ask(asking.privately().noted(note).asking(Field::text("answer", asks, "")))?;
    let words = answer.values.word("answer").trim();
    tell::aside(cx, adept.id, if words.is_empty() { "The GM tells you aloud" } else { words }.into());
    Ok(())
}

/// At the start of a turn: flames, pain, and the end of an Enhance Other.
pub fn smoulder(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let victim = cx.character(id);
    if let Some(flames) = victim.effect(BURNING) {
        cx.open_card(&[id], Wording::title(&victim, format!("{} is on fire", victim.name())))?;
        match flames.kept.is_none() && Roll::of(cx.catalogue, &victim, REFLEX).meets(cx, 15)? {
            true => cx.end_effect(id, BURNING),
            false => injury::hurt(cx, id, if flames.kept.is_some() { flames.amount } else { 2 }, true)?,
        }
    }
    if let Some(pain) = cx.character(id).effect(IN_PAIN) {
        cx.close_card(&[id]);
        if Roll::of(cx.catalogue, &victim, WILL).meets(cx, pain.harm)? {
            cx.end_effect(id, IN_PAIN);
        }
    }
    come_down(cx, id)
}

pub fn come_down(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let difficulty = cx.drain(id, COMEDOWN, i32::MAX);
    if difficulty > 0
        && !Roll::of(cx.catalogue, &cx.character(id), FORTITUDE)
            .again("Fortitude against fatigue")
            .meets(cx, difficulty)?
    {
        fatigue::tire(cx, id, 1);
    }
    Ok(())
}

pub fn dance_bonus(dancer: &Character) -> i32 {
    DANCING.iter().filter_map(|half| dancer.effect(half)).map(|half| half.amount).sum()
}

/// Moves a Battle Dance's bonus between attack and Defense.
pub fn shift(cx: &mut Resolution, dancer: &Character, act: &Act) -> Step<()> {
    Time::Free.check(cx, dancer);
    cx.require(dancer.pool("round:shifted") == 0, || "The dance has already shifted this round.");
    cx.proceed(act, || Forecast::saying("Free"))?;

    let (old, defense) = (
        DANCING.iter().find_map(|half| dancer.effect(half)).ok_or(Refusal::NotFound("offer"))?,
        act.amount.unwrap_or(0),
    );
    cx.tally(dancer.id, "round:shifted", 1);
    for (half, amount) in DANCING.into_iter().zip([dance_bonus(dancer) - defense, defense]) {
        if amount > 0 {
            cx.begin_effect(dancer.id, Effect { entry: half.into(), amount, ..old.clone() })
        } else {
            cx.end_effect(dancer.id, half)
        }
    }
    Ok(())
}
