//! Those whom a spell falls on: how they resist it, or defend against it.

use std::sync::Arc;

use super::casting::{Casting, RESISTANCE};
use super::spell::SpellKind;
use crate::encounter::{Resolution, Step};
use crate::log::Wording;
use crate::state::Character;
use crate::systems::titans::defence::{self, Defence, Delivery, Threat};
use crate::systems::titans::dt::Dt;
use crate::systems::titans::grants::{self, Forbids};
use crate::systems::titans::{arc, called};

type Guarded = (Vec<Arc<Character>>, Vec<Option<Defence>>);

impl Casting<'_> {
    /// Whom it falls on, and for a projectile the defence that each chooses.
    pub fn defences(self, cx: &mut Resolution, title: &str) -> Step<Guarded> {
        let (caster, all) = (cx.character(self.caster), self.victims(cx)?);
        if self.spell.kind != SpellKind::Projectile {
            return Ok((all.clone(), vec![None; all.len()]));
        }
        let (from, mut victims, mut sides) = (cx.token(&caster)?.at, Vec::new(), Vec::new());
        for victim in all {
            cx.about(&[victim.id]);
            if !defence::turns_aside(cx, from, &victim, Delivery::Spell)? {
                sides.push((victim.id, arc::side(cx, &victim, &caster, from)?));
                victims.push(victim);
            }
        }
        Ok((
            victims,
            defence::choose(
                cx,
                &sides,
                &Threat { name: self.spell.entry.name.clone(), delivery: Delivery::Spell },
                title,
            )?,
        ))
    }

    /// For each, their successes if they failed to resist. The willing roll again to fail, and a tie goes to a hero.
    pub fn resisted(self, cx: &mut Resolution, victims: &[Arc<Character>], successes: i32) -> Step<Vec<Option<i32>>> {
        let caster = cx.character(self.caster);
        let can_resist =
            |one: &Character| !cx.table().is_down(one) && !grants::forbids(cx.catalogue, one, Forbids::Rolls);
        let is_willing = |one: &Character| {
            one.profile.lent.map_or(one.profile.side, |(_, own)| own) == caster.profile.side
                && self.rules().area.is_none()
        };
        let able: Vec<_> = victims.iter().filter(|one| can_resist(one)).cloned().collect();
        let unwilling: Vec<_> = able.iter().filter(|one| !is_willing(one)).map(|one| one.id).collect();
        let mut rolled = called::roll_all(cx, &unwilling, RESISTANCE, successes, "against the spell")?.into_iter();
        let mut outcomes = Vec::new();
        for one in victims {
            cx.about(&[one.id]);
            let against = match able.iter().any(|other| other.id == one.id) {
                true if is_willing(one) => {
                    let rolled = Dt::of(cx.catalogue, &cx.character(one.id), RESISTANCE)
                        .throw_willingly(cx, "Magic, willing")?;
                    cx.tell_roll(one, &rolled.report);
                    rolled.successes
                }
                true => rolled.next().unwrap_or(0),
                false => 0,
            };
            let resists = against > successes
                || (against == successes && !is_willing(one) && one.profile.hero && !caster.profile.hero);
            if resists {
                cx.tell(Wording::outcome(format!("{} resists", one.name())));
            }
            outcomes.push((!resists).then_some(against));
        }
        Ok(outcomes)
    }
}

/// The successes of a defence against a projectile, if it failed.
pub fn fended(cx: &mut Resolution, victim: &Character, defence: Option<&Defence>, successes: i32) -> Step<Option<i32>> {
    let Some(defence) = defence else { return Ok(Some(0)) };
    cx.about(&[victim.id]);
    let rolled = defence.dt.roll_openly(cx, victim, &format!("{}, {}", victim.name(), defence.guard.label()))?;
    let against = defence.second_try(cx, victim, rolled, successes)?;
    if against > successes {
        cx.tell(Wording::outcome(format!("{} {}", victim.name(), defence.guard.verb())));
    }
    Ok((against <= successes).then_some(against))
}
