//! Using an arcanum: its offer, its Difficulties, and all that stands between it and each subject.

use std::sync::Arc;

use super::arcanum::{Adept, Arcanum, FAMILIARITIES, Keeping, Outcome, Range, Task, Tiring, Use, Work};
use super::fatigue::AN_HOUR;
use super::injury::{DEAD, DISABLED};
use super::roll::{Roll, SeenBy, TAKE_TEN, TAKE_TWENTY};
use super::scores::{DEXTERITY, INTELLIGENCE, WILL};
use super::traits::Forbid;
use super::turn::Time;
use super::work::{BURNING, IN_PAIN};
use super::{attack, contact, corruption, fatigue, guard, injury, traits, upkeep, work};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::effects::Effect;
use crate::encounter::{
    Act, Aim, Choice, Field, Forecast, Halt, Input, Objection, Offer, Place, Question, Resolution, Step, Topic, tell,
};
use crate::geometry::Feet;
use crate::ids::{Named, icon};
use crate::log::Wording;
use crate::state::Character;
use crate::text::{listed, titled};

pub const ACCEPTING: Topic = Topic::new("accept", "Accept a friend's arcanum with no save");
/// On an adept, for an arcanum and a subject. Its amount counts the tries in this scene, which lasts an hour.
pub const TRIES: &str = "tries";
const QUAKING: &str = "quaking";
const SIGHT: Feet = Feet(1_000);

/// One use of an arcanum, as it is being made.
pub struct Working<'a> {
    pub adept: Arc<Character>,
    pub arcanum: Found<'a, Arcanum>,
    pub usage: &'a Use,
    pub task: Option<&'a Task>,
    pub level: i32,
    pub rank: i32,
    pub extra: i32,
    pub check: Roll,
    pub total: i32,
    pub save_difficulty: i32,
    pub fatigue_difficulty: i32,
    pub is_stealthy: bool,
}

impl Use {
    pub fn has_check(&self) -> bool {
        self.difficulty.is_some() || self.opposed || !self.table.is_empty() || self.work == Work::Ward
    }

    fn is_aimed(&self) -> bool {
        !matches!(self.reach, Range::Own | Range::Afar | Range::Place)
    }

    fn is_violent(&self) -> bool {
        self.attack
            || self.condition.as_deref() == Some(IN_PAIN)
            || matches!(self.work, Work::Freeze | Work::Ignite | Work::Fan | Work::Drain | Work::Blast | Work::Grasp)
    }
}

/// Its id is the use's number, from 1, and the arcanum.
pub fn offer(catalogue: &Catalogue, adept: &Character, arcanum: Found<Arcanum>, usage: &Use, id: &str) -> Offer {
    let (entry, level) = (arcanum.entry, Adept::of(catalogue, adept).level);
    let label = usage.label.as_ref().map_or(entry.name.clone(), |label| format!("{}: {label}", entry.name));
    let mut offer = Offer::new(id, label, entry.icon.clone(), Place::Menu).under("Arcana").noted(usage.time.words());
    let tasks = usage.tasks.iter().enumerate().map(|(index, task)| Named::new(&index.to_string(), &task.label));
    let fields = [
        (!usage.tasks.is_empty()).then(|| Field::choice("task", "To", tasks)),
        usage.extra.as_ref().map(|extra| {
            Field::number("extra", &extra.label, 0..=extra.most, if extra.each == 0 { extra.most } else { 0 })
        }),
        matches!(usage.reach, Range::Familiar | Range::Afar)
            .then(|| Field::among("familiarity", "If out of sight, the subject is", &FAMILIARITIES[1..]).optional()),
        (usage.work == Work::Touch).then(|| Field::flag("stealthy", "Try to go unnoticed", false)),
        usage.asks.as_ref().map(|_| Field::text("question", "What you are after", "")),
        Some(Field::number("level", "At adept level", 1..=level, level)),
        usage.is_aimed().then(|| Field::new("others", "Also on", Input::Characters).optional()),
    ];
    offer.fields.extend(fields.into_iter().flatten());
    if usage.has_check() && !usage.attack {
        offer = offer.with_option(TAKE_TEN, "Take 10").with_option(TAKE_TWENTY, "Take 20");
    }
    match usage.reach {
        Range::Own | Range::Afar => offer,
        Range::Place => offer.aimed(Aim::Point),
        reach => Offer {
            hostile: usage.is_violent(),
            within: (reach == Range::Touch).then_some(Feet::HAND_TO_HAND),
            ..offer.aimed(Aim::Character)
        },
    }
}

fn tries_key(arcanum: &str, subject: &Character) -> String {
    format!("{arcanum}:{}", subject.id.0)
}

fn tries(adept: &Character, arcanum: &str, subject: &Character) -> i32 {
    let key = tries_key(arcanum, subject);
    adept
        .effects
        .iter()
        .find(|effect| effect.entry == TRIES && effect.part.as_deref() == Some(&key))
        .map_or(0, |effect| effect.amount)
}

/// Objects to a subject whom it can't reach.
fn check_subject(
    cx: &mut Resolution,
    adept: &Character,
    (arcanum, usage): (&Entry, &Use),
    subject: &Character,
    is_familiar: bool,
) -> Step<()> {
    let (name, is_joined) = (subject.name(), contact::joins(adept, subject));
    cx.require(!subject.has(DEAD), || Objection::AlreadyDead(name));
    cx.require(
        subject.id != adept.id || usage.work == Work::Cure || arcanum.id == "flesh-shaping",
        || "Pick someone else.",
    );
    cx.require(!usage.beasts || subject.feature("beast").is_some(), || format!("{name} isn't an animal."));
    cx.require(!usage.once || tries(adept, &arcanum.id, subject) == 0, || {
        format!("{} has been tried on {name} in this scene.", arcanum.name)
    });
    cx.require(usage.work != Work::Fan || subject.has(BURNING), || format!("{name} isn't on fire."));
    match usage.reach {
        Range::Contact => cx.require(is_joined, || format!("{} isn't in mental contact with {name}.", adept.name())),
        Range::TouchOrContact | Range::SightOrContact | Range::Familiar if is_joined => {}
        Range::Familiar if is_familiar => {}
        Range::Touch | Range::TouchOrContact => drop(cx.check_reach(adept, subject, Feet::HAND_TO_HAND)?),
        _ => drop(cx.check_reach(
            adept,
            subject,
            usage.feet_a_level.map_or(SIGHT, |feet| Feet(feet * Adept::of(cx.catalogue, adept).level)),
        )?),
    }
    Ok(())
}

pub fn perform<'a>(
    cx: &mut Resolution<'a>,
    adept: &Character,
    arcanum: Found<'a, Arcanum>,
    usage: &'a Use,
    act: &Act,
) -> Step<()> {
    let (values, entry, catalogue) = (&act.values, arcanum.entry, cx.catalogue);
    let (task, extra) =
        (values.word("task").parse().ok().and_then(|index: usize| usage.tasks.get(index)), values.number("extra"));
    let familiarity = FAMILIARITIES.iter().position(|level| *level == values.word("familiarity")).unwrap_or(0) as i32;
    let mut subjects = cx.characters_in(values, "others")?;
    subjects.retain(|other| Some(other.id) != act.target);
    let (others, seconds) = (subjects.len() as i32, task.map_or(0, |task| task.seconds));
    let is_last_resort = adept.has(DISABLED) && ["cure", "body-control"].contains(&&*entry.id);
    let time = if others > 0 {
        Time::FullRound
    } else if is_last_resort {
        Time::Standard
    } else {
        usage.time
    };
    for feat in usage.needs.iter().filter(|feat| adept.feature(feat).is_none()) {
        cx.object(format_args!("That needs {}.", catalogue.name(feat)));
    }
    time.check(cx, adept);
    let is_slow =
        seconds > 0 || act.has(TAKE_TWENTY) || act.has(TAKE_TEN) || (others > 0 && usage.time == Time::FullRound);
    cx.require(!is_slow || adept.encounter.is_none(), || "There is no time for that in a fight.");
    if usage.is_violent() {
        traits::object_if(cx, adept, Forbid::Violence);
    }
    if usage.is_aimed() {
        subjects.insert(0, cx.target(act)?);
    }
    subjects.iter().try_for_each(|subject| check_subject(cx, adept, (entry, usage), subject, familiarity > 0))?;
    let place = if usage.reach == Range::Place { Some(act.to.ok_or(Halt::Foreseen(None))?) } else { None };
    cx.proceed_cheaply()?;

    let own = Adept::of(catalogue, adept).at_level(values.number("level"));
    let is_divided = upkeep::maintained(adept).any(|held| {
        (held.cause.as_ref() != Some(&entry.id) || !usage.opposed) && (held.harm == 0 || time < Time::Standard)
    });
    let (rank, burden) = (own.rank(&entry.id), 2 * others + 2 * i32::from(is_divided));
    let stretch = usage.extra.as_ref().map_or(0, |scale| scale.each * extra) + task.map_or(0, |task| task.difficulty);
    let difficulty = usage.difficulty.map(|base| base + stretch + 5 * familiarity);
    let check = own.check(&entry.id).with("for divided attention", -burden).taking(act).own(adept, &act.adjust);
    let check = check.seen_by(if usage.blind { SeenBy::Gm } else { SeenBy::Roller });
    let is_tiring = task.is_some_and(|task| task.tiring)
        || match usage.tiring {
            Tiring::Never => false,
            Tiring::Always => true,
            Tiring::OnRetry => subjects.iter().any(|subject| tries(adept, &entry.id, subject) > 0),
            Tiring::Stretched => extra > 0,
        };
    let toll = fatigue::count(adept) + burden + if act.has(TAKE_TWENTY) { 20 } else { 0 };
    let (save_difficulty, fatigue_difficulty) = (
        if usage.work == Work::Ignite {
            15
        } else {
            own.save_difficulty() - if usage.has_check() { 0 } else { 2 * others }
        },
        10 + rank / 2 + toll,
    );
    cx.proceed(act, || {
        let forecast = if usage.has_check() { check.forecast(difficulty) } else { Forecast::saying(time.words()) };
        let save = usage.save.as_ref().map(|save| format!("{} save {save_difficulty}", titled(save)));
        let risks = [
            save,
            is_tiring.then(|| format!("fatigue save {fatigue_difficulty}")),
            arcanum.sorcery.then(|| "sorcery".into()),
        ];
        Forecast {
            summary: listed([forecast.summary.clone()].into_iter().chain(risks.into_iter().flatten())),
            ..forecast
        }
    })?;

    time.pay(cx, adept.id);
    subjects.iter().filter(|subject| subject.id != adept.id).for_each(|subject| cx.disengage(subject.id));
    let title = format!(
        "{} uses {}{}",
        adept.name(),
        entry.name,
        usage.label.as_ref().map(|label| format!(": {label}")).unwrap_or_default()
    );
    cx.open_secret_card(adept, Wording::title(adept, title), None)?;
    if adept.has(QUAKING) && !Roll::of(catalogue, adept, "concentration").seen_by(SeenBy::Roller).meets(cx, 20)? {
        tell::aside(cx, adept.id, "The heaving ground breaks it off".into());
        return Ok(());
    }
    guard::is_sensed(cx, adept, &entry.name, &subjects)?;
    let total = if usage.has_check() { Some(check.roll(cx, difficulty.unwrap_or(i32::MIN))?.total) } else { None };
    let mut working = Working {
        adept: cx.character(adept.id),
        arcanum,
        usage,
        task,
        level: own.level,
        rank,
        extra,
        check,
        total: total.unwrap_or(0),
        save_difficulty,
        fatigue_difficulty,
        is_stealthy: values.flag("stealthy"),
    };
    let is_reached = total.zip(difficulty).is_none_or(|(total, difficulty)| total >= difficulty)
        && (usage.table.is_empty() || working.row().is_some());
    if usage.work == Work::Dance {
        working.fatigue_difficulty = 10 + working.amount() + toll;
    }
    if is_reached && guard::passes_wards(cx, &working.check, total)? {
        subjects.extend(work::spread(cx, &working, place)?);
        working.reach_all(cx, &subjects, values.word("question"))?;
    } else {
        tell::aside(cx, adept.id, if usage.blind { "Nothing comes" } else { "It fails" }.into());
    }
    for subject in subjects.iter().filter(|_| usage.once || usage.hardens > 0 || usage.tiring == Tiring::OnRetry) {
        let count = Effect::new(TRIES).with_amount(tries(adept, &entry.id, subject) + 1).lasting(AN_HOUR);
        cx.begin_effect(adept.id, count.on(&tries_key(&entry.id, subject)));
    }
    if is_tiring {
        fatigue::save(cx, adept.id, working.fatigue_difficulty)?;
    }
    if arcanum.sorcery {
        corruption::risk(cx, adept.id, 10 + rank / 2)?;
    }
    if usage.is_violent() || (is_tiring && usage.work != Work::Cure) {
        injury::strain(cx, adept.id);
    }
    Ok(())
}

impl Working<'_> {
    pub fn row(&self) -> Option<&Outcome> {
        self.usage.table.iter().rfind(|row| self.total >= row.at)
    }

    /// How strong it is: by its row, or its task.
    pub fn amount(&self) -> i32 {
        let amount = self.row().map_or(self.task.map_or(0, |task| task.amount), |row| row.amount);
        if self.usage.work == Work::Dance { amount.min(self.extra.max(1)) } else { amount }
    }

    fn reach_all(&self, cx: &mut Resolution, subjects: &[Arc<Character>], question: &str) -> Step<()> {
        let mut reached = Vec::new();
        for subject in subjects.iter().map(|subject| cx.character(subject.id)).collect::<Vec<_>>() {
            if let Some(touch) = self.reach(cx, &subject)? {
                reached.push((subject, touch));
            }
        }
        if !self.usage.is_aimed() && (self.usage.radius == (0, 0) || self.usage.on_self) {
            reached = vec![(self.adept.clone(), Reached::default())];
        }
        if self.usage.keeps != Keeping::No && !reached.is_empty() {
            upkeep::maintain(
                cx,
                self.adept.id,
                &self.arcanum.entry.id,
                self.usage.keeps == Keeping::Concentration,
                self.usage.at_most,
            );
        }
        reached.iter().try_for_each(|(subject, touch)| work::apply(cx, self, subject, *touch))?;
        if !reached.is_empty() || !self.usage.is_aimed() {
            work::consult(cx, self, reached.first().map(|(subject, _)| &**subject), question)
        } else {
            Ok(())
        }
    }

    /// Past their notice, their Defense, their shield and their save, in that order.
    fn reach(&self, cx: &mut Resolution, subject: &Character) -> Step<Option<Reached>> {
        let (usage, adept) = (self.usage, cx.character(self.adept.id));
        let (is_other, is_mental) = (subject.id != adept.id, usage.opposed || usage.save.as_deref() == Some(WILL));
        let is_lurking = usage.asks.is_some() && contact::joins(&adept, subject) && !contact::joins(subject, &adept);
        let is_unnoticed =
            usage.covert || is_lurking || (self.is_stealthy && !guard::notices(cx, &self.check, subject)?);
        let mut touch = Reached { is_noticed: !is_unnoticed, ..Reached::default() };
        let failed = |cx: &mut Resolution, words: &str| {
            tell::aside(cx, adept.id, format!("{} {words}", subject.name()));
            Ok(None)
        };
        if usage.is_violent() {
            cx.reveal_to(&adept, subject)?;
        }
        if is_other && !is_unnoticed && is_mental {
            tell::aside(cx, subject.id, format!("{} feels a mind press on theirs", subject.name()));
        }
        if usage.attack {
            let ability = if usage.work == Work::Wield { INTELLIGENCE } else { DEXTERITY };
            let roll = attack::to_hit(cx.catalogue, &adept, ability)
                .with("from afar", if usage.work == Work::Wield { -4 } else { 0 });
            let Some(critical) = attack::strike(cx, &roll, subject)? else { return Ok(None) };
            touch.critical = critical;
        }
        let Some(save) = usage.save.as_deref().or(usage.opposed.then_some(WILL)).filter(|_| is_other) else {
            return Ok(Some(touch));
        };
        if !is_unnoticed && !subject.opposes(&adept) && !usage.is_violent() && usage.is_aimed() && accepts(cx, subject)?
        {
            return Ok(Some(touch));
        }
        if is_mental && !guard::pierces(cx, &self.check, subject, is_unnoticed)? {
            return failed(cx, "is shielded");
        }
        let hardened = usage.hardens * tries(&adept, &self.arcanum.entry.id, subject);
        let roll = Roll::of(cx.catalogue, subject, save).with("on guard", hardened).seen_by(if is_unnoticed {
            SeenBy::Gm
        } else {
            SeenBy::Roller
        });
        let difficulty = self.save_difficulty;
        touch.margin = if usage.opposed {
            self.check.beats(cx, self.total, &roll)?.into()
        } else {
            difficulty - roll.roll(cx, difficulty)?.total
        };
        if touch.margin > 0 || usage.work == Work::Grasp { Ok(Some(touch)) } else { failed(cx, "resists") }
    }
}

/// How it reached a subject.
#[derive(Clone, Copy, Default)]
pub struct Reached {
    pub is_noticed: bool,
    /// What their save failed by.
    pub margin: i32,
    pub critical: i32,
}

/// They choose before they know what it is.
fn accepts(cx: &mut Resolution, subject: &Character) -> Step<bool> {
    let choices = vec![
        Choice::new("accept", "Accept it", icon("open-palm")).saying("Whatever it is"),
        Choice::new("resist", "Resist", icon("shield")),
    ];
    let question = Question::to(subject.id, format!("A friend's arcanum reaches for {}", subject.name()), choices);
    Ok(!injury::is_down(subject)
        && cx.ask(question.privately().optional(ACCEPTING, "accept", "resist"))?.choice == "accept")
}
