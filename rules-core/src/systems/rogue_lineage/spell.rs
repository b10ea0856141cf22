//! Casting: a bid against a hidden difficulty, and the backfire.

use schemars::JsonSchema;
use serde::Deserialize;

use super::bid;
use super::bid::{Bidding, Stake};
use super::condition::MANA;
use super::deed::{Deed, Taken};
use super::grants::Forbid;
use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::scores::SPELLCASTING;
use super::usage::Power;
use super::weapon::TOME;
use crate::effects::Modifiers;
use crate::encounter::{Resolution, Step, Topic, tell};
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;

pub const CASTING: Topic = Topic::new("cast", "Bid what is sure to cast the spell");
const CURSE: &str = "curse";

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spell {
    pub difficulty: String,
    /// The most that it can roll.
    pub hardest: i32,
    pub is_curse: bool,
    pub is_snap: bool,
    /// Only a card teaches it.
    pub is_class_locked: bool,
    pub backfire: Vec<Deed>,
}

pub fn check(cx: &mut Resolution, kit: &Kit, caster: &Character, power: Power) {
    kit.check(cx, caster, Forbid::Casting);
    cx.require(caster.has(MANA), || format!("{} must charge their mana first.", caster.name()));
    cx.require(power.casts.is_some() || kit.holds(TOME), || format!("{} needs a Tome in hand to cast.", caster.name()));
}

/// Says whether it works. The difficulty is rolled once the bid is in, so that the GM's own casters don't know it either.
pub fn cast<'a>(cx: &mut Resolution<'a>, taken: &Taken<'a>, is_innate: bool) -> Step<bool> {
    let (id, held) = (taken.user, taken.power.held);
    cx.end_effect(id, MANA);
    let Some(spell) = held.ability.spell.as_ref().filter(|_| !is_innate) else { return Ok(true) };
    let title = format!("{} casts {}", cx.character(id).name(), held.entry.name);
    let runes = Occasion::new(Moment::Cast, &title).offer(cx, id)?;
    let (caster, mut easing) = (cx.character(id), Modifiers::default());
    let eased = Kit::of(cx.catalogue, &caster)
        .parts(|grants| grants.eases)
        .map(|(entry, by)| (&*entry.name, by))
        .collect::<Vec<_>>();
    for (name, by) in eased.into_iter().chain(runes.iter().map(|rune| (rune.power.name(), rune.power.reduces))) {
        easing.add("", name, -by, "");
    }

    let (stake, sure) = (Stake { min: Some(0), ..Stake::of(SPELLCASTING) }, (spell.hardest + easing.total("")).max(0));
    let says = format!("Against a hidden {}{}. {sure} is sure", spell.difficulty, easing.working(""));
    let bidding = Bidding { says, ..Bidding::new(&stake, "Bid to cast", held.entry.icon.clone()) };
    let mut question = bidding.question(&caster, &title, CASTING);
    question
        .choices
        .iter_mut()
        .flat_map(|choice| &mut choice.amount)
        .for_each(|amount| amount.default = sure.min(amount.max));
    let answer = cx.ask(question)?;
    let spent = bidding.spend(cx, id, &answer);
    spent.tell(cx, id, "to cast", spent.total());

    let (dice, rolled) = cx.roll(&spell.difficulty)?;
    let difficulty = (rolled + easing.total("")).max(0);
    bid::tell_hidden(
        cx,
        &[id],
        Wording {
            dice,
            ..tell::figure("Difficulty", difficulty, format!("{}{}", spell.difficulty, easing.working("")))
        },
    );
    if spent.total() < difficulty {
        return backfire(cx, taken).map(|()| false);
    }
    tell::outcome(cx, &[id], format!("{} takes effect", held.entry.name));
    Ok(true)
}

fn backfire<'a>(cx: &mut Resolution<'a>, taken: &Taken<'a>) -> Step<()> {
    let held = taken.power.held;
    tell::outcome(cx, &[taken.user], format!("{} backfires", held.entry.name));
    held.ability.spell.iter().try_for_each(|spell| taken.run(cx, &spell.backfire, taken.user))
}

/// Those of a spell's targets whom nothing shields from it.
pub fn unwarded<'a>(cx: &mut Resolution<'a>, taken: &Taken<'a>, targets: Vec<CharacterId>) -> Step<Vec<CharacterId>> {
    let (held, mut open) = (taken.power.held, Vec::new());
    let is_curse = held.ability.spell.as_ref().is_some_and(|spell| spell.is_curse);
    for id in targets {
        let (target, name) = (cx.character(id), &held.entry.name);
        let occasion = Occasion::new(Moment::Spelled, format!("{name} is about to touch {}", target.name()));
        let is_immune = is_curse && Kit::of(cx.catalogue, &target).lists(|grants| &grants.immune, CURSE);
        let wards = if is_immune || id == taken.user {
            Vec::new()
        } else {
            occasion.tagged(is_curse.then(|| CURSE.into())).offer(cx, id)?
        };
        if is_immune || wards.iter().any(|ward| ward.power.negates) {
            tell::outcome(cx, &[id], format!("{name} doesn't touch {}", target.name()));
        } else {
            open.push(id);
        }
        if wards.iter().any(|ward| ward.power.reflects) {
            backfire(cx, taken)?;
        }
    }
    Ok(open)
}
