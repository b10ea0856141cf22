//! Improvised spells: the player says what they want, the GM picks what that is in the rules, and it can be learnt.

use super::casting::Casting;
use super::condition::{AFRAID, ASLEEP, INVISIBLE, PRONE, STUNNED};
use super::gear::ELEMENTS;
use super::spell::{OWN_SPELL, Spell, Work};
use super::xp;
use super::xp::SPELL_COST;
use crate::encounter::{Act, Answer, Choice, Field, Forecast, Question, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::refusal::Refusal;
use crate::state::{Character, CharacterChange, Feature};
use crate::text::{self, titled};

/// The last spell that they improvised with success, which is its cause.
pub const DISCOVERED: &str = "discovered";
const CONDITIONS: [&str; 8] = ["blind", STUNNED, AFRAID, ASLEEP, PRONE, INVISIBLE, "held", "glowing"];
const DURATIONS: [(&str, i32); 5] =
    [("rounds", 6), ("minutes", 60), ("tens-of-minutes", 600), ("hours", 3_600), ("concentration", 0)];

/// What the GM picks from: its id, what it does, and the condition that it gives.
const WORKS: [(&str, &str, Work, &str); 9] = [
    ("harm", "A level of damage for each success", Work::Damage, ""),
    ("heal", "A level healed for each success", Work::Heal, ""),
    ("ward", "A die to resist damage for each success", Work::Condition, "warded"),
    ("strengthen", "A die on every roll for each success", Work::Condition, "bolstered"),
    ("weaken", "A die off every roll for each success", Work::Condition, "weakened"),
    ("condition", "The condition picked above", Work::Condition, ""),
    ("push", "5 ft away for each success", Work::Push, ""),
    ("drain", "A point of mana for each success", Work::Drain, ""),
    ("story", "You tell what its successes do", Work::Story, ""),
];

/// The usual work of each school, and how it is resisted.
fn usual(school: &str) -> &'static str {
    match school {
        "abjuration" => "ward",
        "evocation" => "harm",
        "necromancy" => "heal",
        "transmutation" => "strengthen",
        "charm" | "illusion" => "condition",
        _ => "story",
    }
}

/// Says whether the GM allows it at all.
pub fn ask_gm(cx: &mut Resolution, caster: &Character, casting: &mut Casting) -> Step<bool> {
    let (wish, school) = (casting.spell.title.clone(), casting.spell.school.clone());
    let target = cx.character(casting.targets[0]);
    let resists = match (target.opposes(caster), &*school) {
        (false, _) => ["nothing", "evasion", "willpower", "endurance"],
        (true, "evocation" | "conjuration") => ["evasion", "willpower", "endurance", "nothing"],
        (true, _) => ["willpower", "evasion", "endurance", "nothing"],
    };
    let choices = WORKS.iter().map(|(id, says, ..)| Choice::new(id, titled(id), icon("magic-swirl")).saying(*says));
    let choices = choices.chain([Choice::new("no", "That can't be done", icon("cancel"))]).collect();
    let question =
        Question::to_gm(format!("{} improvises {} on {}", caster.name(), titled(&school), target.name()), choices)
            .noted(&wish)
            .suggesting(usual(&school))
            .asking(Field::text("title", "Call it", text::name("", &wish).unwrap_or("Improvised spell".into())))
            .asking(Field::among("resisted", "Resisted by", &resists))
            .asking(Field::among("element", "Damage", &ELEMENTS))
            .asking(Field::among("condition", "Condition", &CONDITIONS))
            .asking(Field::among("lasts", "Each success of duration is one of", &DURATIONS.map(|(id, _)| id)))
            .asking(Field::number("radius", "It also catches all within (ft)", 0..=60, 0));
    let Answer { choice, values, .. } = cx.ask(question)?;
    let Some((_, _, work, given)) = WORKS.into_iter().find(|(id, ..)| choice == *id) else {
        tell::aside(cx, caster.id, format!("The GM says that {} can't do that", titled(&school)));
        return Ok(false);
    };
    let is_lasting = matches!(work, Work::Condition | Work::Story);
    casting.spell = Spell {
        title: text::name("", values.word("title")).unwrap_or("Improvised spell".into()),
        radius: Feet(values.number("radius")),
        work,
        element: if work == Work::Damage { values.word("element").into() } else { Key::default() },
        condition: if choice == "condition" { values.word("condition").into() } else { given.into() },
        resisted_by: serde_json::from_value(values.word("resisted").into()).unwrap_or_default(),
        seconds: DURATIONS
            .iter()
            .find(|(id, _)| is_lasting && *id == values.word("lasts"))
            .map_or(0, |(_, seconds)| *seconds),
        concentration: is_lasting && values.word("lasts") == "concentration",
        ..casting.spell.clone()
    };
    Ok(true)
}

pub fn discovered(caster: &Character) -> Option<Spell> {
    Spell::from_key(caster.effect(DISCOVERED)?.cause.as_ref()?)
}

/// It costs what any spell does, and from then on needs no mana and no ruling.
pub fn keep(cx: &mut Resolution, caster: &Character, act: &Act) -> Step<()> {
    let spell = discovered(caster).ok_or(Refusal::NotFound("offer"))?;
    xp::check_spending(cx, caster, SPELL_COST);
    cx.proceed(act, || Forecast::saying(format!("{SPELL_COST} experience")))?;

    xp::spend(cx, caster.id, SPELL_COST);
    cx.end_effect(caster.id, DISCOVERED);
    cx.change(
        caster.id,
        CharacterChange::FeatureSet(Feature { entry: OWN_SPELL.into(), amount: 1, choice: Some(spell.to_key()) }),
    );
    cx.note(caster.id, format!("{} learns {}", caster.name(), spell.title));
    Ok(())
}
