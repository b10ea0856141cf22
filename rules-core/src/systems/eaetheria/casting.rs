//! Casting a spell, over as many rounds as its caster commits to.

use serde::{Deserialize, Serialize};

use super::alter::Alterations;
use super::cost::{ACTION, Cost};
use super::roll::{DIFFICULTY, Roll, Rolled};
use super::scores::{INTELLIGENCE, MANA, MOST_DOTS, WILLPOWER};
use super::spell::{Known, Spell};
use super::traits::{Forbid, Traits};
use super::{alter, attack, condition, counter, health, improvise, luck, scores, work};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Amount, Choice, Field, Offer, Place, Question, Resolution, Step, Topic, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key, Named, icon};
use crate::log::Wording;
use crate::state::Character;
use crate::text::{counted, titled};

/// The effects of being in the middle of a spell, and of holding one back. Each has the [`Casting`] as its cause, in JSON.
pub const CASTING: &str = "casting";
pub const HELD_SPELL: &str = "held-spell";
pub const CONCENTRATING: &str = "concentrating";
pub const TIED: &str = "tied";
pub const POWERING: Topic = Topic::new("powered", "Spend mana to reroll a powered spell's dice");
const QUICK_SPELL_COST: i32 = 2;
const IMPROVISED_RANGE: Feet = Feet(60);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Casting {
    pub spell: Spell,
    pub targets: Vec<CharacterId>,
    pub alterations: Alterations,
    pub is_improvised: bool,
    rounds_left: i32,
    /// The mana that lowers its difficulty.
    eased: i32,
    pub successes: i32,
    /// Those of the latest round, which damage eats into.
    latest: i32,
    /// The feet to its first target, as it began.
    pub distance: Feet,
}

impl Casting {
    pub fn on(character: &Character, effect: &str) -> Option<Self> {
        serde_json::from_str(character.effect(effect)?.cause.as_ref()?).ok()
    }

    pub fn effect(&self, entry: &str) -> Effect {
        Effect {
            cause: Some(Key::from(&serde_json::to_string(self).unwrap_or_default())),
            amount: self.successes,
            ..Effect::new(entry)
        }
    }

    fn roll(&self, catalogue: &Catalogue, caster: &Character) -> Roll {
        Roll::own(catalogue, caster, &[INTELLIGENCE, &self.spell.school], &["cast"]).with(
            "mana",
            "for mana",
            -self.eased,
            DIFFICULTY,
        )
    }
}

pub fn offer(catalogue: &Catalogue, traits: &Traits, caster: &Character, known: Option<&Known>) -> Offer {
    let spell = known.map(|known| &known.spell);
    let trained = || scores::schools(catalogue).filter(|school| caster.number(&school.id) > 0);
    let most_rounds = spell.map_or_else(
        || trained().map(|school| caster.number(&school.id)).max().unwrap_or(1),
        |spell| caster.number(&spell.school),
    );
    let mut offer = match known {
        Some(Known { id, icon, spell }) => {
            Offer::new(&format!("cast:{id}"), &spell.title, icon.clone(), Place::Menu).noted(titled(&spell.school))
        }
        None => Offer::new("improvise", "Improvise", icon("magic-swirl"), Place::Menu)
            .noted("1 mana")
            .asking(Field::text("wish", "What you want it to do", ""))
            .asking(Field::choice("school", "School", trained().map(|school| Named::new(&school.id, &school.name)))),
    };
    offer = offer.under("Spells").asking(Field::number("rounds", "Rounds of casting", 1..=most_rounds.max(1), 1));
    offer = offer.asking(Field::number("mana", "Mana, for 1 less difficulty each", 0..=6, 0));
    offer.fields.extend(alter::fields(traits, spell));
    let is_stretchy = traits.rank_of("extend-distance") > 0;
    match spell {
        Some(spell) if spell.range == Feet(0) => offer,
        Some(spell) => Offer {
            hostile: spell.is_hostile(),
            within: (!spell.grows && !is_stretchy).then_some(spell.range),
            ..offer.aimed(Aim::Character)
        },
        None => offer.aimed(Aim::Character),
    }
}

pub fn begin(cx: &mut Resolution, traits: &Traits, caster: &Character, known: Option<Known>, act: &Act) -> Step<()> {
    let (name, values, is_improvised) = (caster.name(), &act.values, known.is_none());
    let wished = || Spell {
        title: values.word("wish").into(),
        school: values.word("school").into(),
        range: IMPROVISED_RANGE,
        ..Spell::default()
    };
    let (spell, alterations, rounds) =
        (known.map_or_else(wished, |known| known.spell), Alterations::read(values), values.number("rounds"));
    let is_quick = caster.has(CASTING) && traits.rank_of("quick-spell") > 0;
    let mut mana = i32::from(is_improvised) + values.number("mana") + alterations.mana();
    let price = |mana| {
        if is_quick { Cost::quick().and_mana(mana + QUICK_SPELL_COST) } else { Cost::action(caster).and_mana(mana) }
    };
    traits.check(cx, caster, Forbid::Casting);
    cx.require(is_quick || !caster.has(CASTING), || format!("{name} is in the middle of another spell."));
    let rank = caster.number(&spell.school).min(if is_quick { 1 } else { MOST_DOTS });
    cx.require(rounds <= rank, || format!("{name} can spend {} on {}.", counted(rank, "round"), titled(&spell.school)));
    if act.target.is_none() && spell.range > Feet(0) {
        price(mana).check(cx, traits, caster);
    }

    let first = match spell.range {
        Feet(0) => cx.character(caster.id),
        _ if spell.is_hostile() => attack::foe(cx, caster, act)?,
        _ => cx.target(act)?,
    };
    let mut targets = vec![first];
    targets
        .extend(cx.characters_in(values, "double-spell")?.into_iter().filter(|second| Some(second.id) != act.target));
    let mut distances = Vec::new();
    for target in &targets {
        let is_unbounded = spell.grows || traits.rank_of("extend-distance") > 0;
        distances.push(cx.check_reach(caster, target, if is_unbounded { Feet(1_000) } else { spell.range })?);
    }
    mana += if spell.grows {
        0
    } else {
        distances.iter().map(|distance| alter::stretching(spell.range, *distance)).max().unwrap_or(0)
    };
    let cost = price(if targets.len() > 1 { mana + mana.max(1) } else { mana });
    cost.check(cx, traits, caster);
    cx.proceed_cheaply()?;
    let (targets, eased) = (targets.iter().map(|target| target.id).collect(), values.number("mana"));
    let mut casting = Casting {
        spell,
        targets,
        alterations,
        is_improvised,
        rounds_left: rounds,
        eased,
        distance: distances[0],
        ..Casting::default()
    };
    let roll = casting.roll(cx.catalogue, caster).adjusted(&act.adjust);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    if is_improvised && !improvise::ask_gm(cx, caster, &mut casting)? {
        return Ok(());
    }
    cost.pay(cx, caster.id);
    if !casting.alterations.is_hidden {
        condition::unveil(cx, caster.id);
    }
    weave(cx, caster.id, casting, roll, is_quick)
}

/// At the start of their turn, a caster goes on with the spell that they committed to. It takes their action.
pub fn go_on(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let caster = cx.character(id);
    let Some(casting) = Casting::on(&caster, CASTING) else { return Ok(()) };
    if caster.pool(ACTION) == 0 || Traits::of(cx.catalogue, &caster).forbids(Forbid::Casting) {
        abandon(cx, id);
        return Ok(());
    }
    cx.drain(id, ACTION, 1);
    let roll = casting.roll(cx.catalogue, &caster);
    weave(cx, id, casting, roll, false)
}

pub fn abandon(cx: &mut Resolution, id: CharacterId) {
    cx.end_effect(id, CASTING);
    cx.note(id, format!("{} breaks off their spell: a critical failure", cx.character(id).name()));
}

/// One round's roll, or outside a fight each round's in turn.
fn weave(cx: &mut Resolution, id: CharacterId, mut casting: Casting, mut roll: Roll, is_quick: bool) -> Step<()> {
    let (caster, is_hidden) = (cx.character(id), casting.alterations.is_hidden);
    let title = |what: &str| {
        Wording::title(
            &caster,
            format!("{} {} {what}", caster.name(), if casting.successes > 0 { "goes on with" } else { "casts" }),
        )
    };
    let (secret, open) = (title(&casting.spell.title), title("a spell"));
    cx.open_secret_card(&caster, secret, (!is_hidden).then_some(open))?;
    loop {
        let rolled = power(cx, &casting, &roll)?;
        casting.latest = counter::offer(cx, id, &casting, rolled.successes)?;
        (casting.successes, casting.rounds_left) = (casting.successes + casting.latest, casting.rounds_left - 1);
        if !is_quick {
            cx.end_effect(id, CASTING);
        }
        if casting.latest == 0 {
            let words = format!(
                "{}'s spell {}",
                caster.name(),
                if rolled.successes > 0 {
                    "is countered"
                } else if rolled.is_botched {
                    "fails critically"
                } else {
                    "fails"
                }
            );
            if is_hidden {
                tell::aside(cx, id, words)
            } else {
                tell::outcome(cx, &[id], words)
            }
            return Ok(());
        } else if casting.rounds_left <= 0 {
            return work::finish(cx, id, casting);
        } else if cx.character(id).encounter.is_some() {
            cx.begin_effect(id, Effect { source: Some(id), harm: is_hidden.into(), ..casting.effect(CASTING) });
            tell::aside(
                cx,
                id,
                format!(
                    "{} so far, with {} to go",
                    counted(casting.successes, "success"),
                    counted(casting.rounds_left, "round")
                ),
            );
            return Ok(());
        }
        roll = casting.roll(cx.catalogue, &cx.character(id));
    }
}

/// Rolls, with what Powered Spell rerolls.
fn power(cx: &mut Resolution, casting: &Casting, roll: &Roll) -> Step<Rolled> {
    let roll = &Roll { is_secret: casting.alterations.is_hidden, ..roll.clone() };
    let rolled = roll.attempt(cx, "Casting", 1)?;
    let most = luck::failures(&rolled).min(cx.character(roll.roller).pool(MANA));
    if !casting.alterations.is_powered || most == 0 {
        return Ok(rolled);
    }
    let reroll = Choice {
        amount: Some(Amount::new("Dice", 1..=most, most)),
        ..Choice::new("reroll", "Reroll", icon("rolling-dices")).saying("1 mana for each die")
    };
    let question = Question::to(
        roll.roller,
        format!("Powered Spell: {}", counted(rolled.successes, "success")),
        vec![reroll, Choice::new("keep", "Let it stand", icon("check-mark"))],
    );
    let Some(dice) = cx.ask(question.optional(POWERING, "reroll", "keep"))?.amount else { return Ok(rolled) };
    let dice = cx.drain(roll.roller, MANA, dice);
    luck::reroll(cx, roll, "Casting", rolled, dice)
}

/// Damage comes off the latest round's successes, and tests concentration.
pub fn jolt(cx: &mut Resolution, id: CharacterId, levels: i32) -> Step<()> {
    let caster = cx.character(id);
    if let Some((mut casting, old)) = Casting::on(&caster, CASTING).zip(caster.effect(CASTING)) {
        let lost = levels.min(casting.latest);
        (casting.latest, casting.successes) = (casting.latest - lost, casting.successes - lost);
        if casting.latest > 0 {
            cx.begin_effect(id, Effect { source: Some(id), harm: old.harm, ..casting.effect(CASTING) });
            tell::aside(cx, id, format!("The blow costs the spell {}", counted(lost, "success")));
        } else {
            cx.end_effect(id, CASTING);
            if casting.alterations.is_hidden {
                tell::aside(cx, id, "The spell is lost".into())
            } else {
                tell::outcome(cx, &[id], format!("{}'s spell is lost", caster.name()))
            }
        }
    }
    if caster.has(CONCENTRATING)
        && !health::is_down(&caster)
        && Roll::new(cx.catalogue, &caster, &[WILLPOWER], &[]).attempt(cx, "Concentration", 1)?.successes == 0
    {
        cx.end_effect(id, CONCENTRATING);
        tell::outcome(cx, &[id], format!("{} loses concentration", caster.name()));
    }
    Ok(())
}
