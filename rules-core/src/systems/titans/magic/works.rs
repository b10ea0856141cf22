//! The things that only one or two spells do.

use schemars::JsonSchema;
use serde::Deserialize;

use super::charm;
use super::keep::CONTINUING;
use super::spell::Spell;
use crate::catalogue::Template;
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, initiative};
use crate::geometry::Point;
use crate::ids::{CharacterId, Key};
use crate::log::{Audience, LineKind, Wording};
use crate::refusal::Refusal;
use crate::state::{Body, Change, Character, CharacterChange, Item, Token};
use crate::systems::titans::body::{self, RESIZED, SIZE};
use crate::systems::titans::condition::{self, DEAD, Nature};
use crate::systems::titans::gear;
use crate::systems::titans::harm::TRAUMA;
use crate::systems::titans::item::Goods;
use crate::systems::titans::mount::{self, RIDING};
use crate::systems::titans::outcome::Cause;
use crate::systems::titans::service::{self, ANIMATED, ARMED, CONJURED, SUMMONED, TRANSFORMED};
use crate::systems::titans::time::span::{STRETCH, Span};
use crate::systems::titans::time::weather;
use crate::systems::titans::weapon::Weapon;
use crate::text::listed;

/// On a caster. Its part is the item.
const IMPRINTED: &str = "imprinted";

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Work {
    Resurrect {
        within: Span,
    },
    /// Ends one spell on them, or every one.
    Dispel {
        #[serde(default)]
        all: bool,
    },
    Disenchant,
    /// Swaps their conditions with the caster's.
    Transfer,
    /// A weapon of the caster's choosing is in their hand.
    Arm,
    /// The caster says whether they grow or shrink.
    Resize {
        by: i32,
    },
    Teleport,
    Summon {
        creature: Key,
        size: i32,
    },
    /// A corpse fights for the caster, with this many Actions.
    Animate {
        actions: i32,
    },
    /// A beast of at most this Size serves the caster.
    Befriend {
        size: i32,
    },
    Transform {
        creature: Key,
    },
    Words {
        manner: Manner,
    },
    /// Tells the caster which of these conditions, or with `magic` which spells, are on them, and with `amounts` how strong.
    Detect {
        conditions: Vec<Key>,
        #[serde(default)]
        amounts: bool,
    },
    Foretell {
        shifts: i32,
    },
    /// Sets the weather's step, if it is already at least `needs`.
    Weather {
        step: i32,
        #[serde(default)]
        needs: i32,
    },
    /// With no `lasts`, for good.
    Imprint {
        lasts: Option<Span>,
    },
    Recall,
    /// Puts one of the caster's spells in an item.
    Enchant {
        uses: Option<i32>,
        #[serde(default)]
        daily: bool,
        lasts: Option<Span>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Manner {
    /// Only the target hears it.
    Whisper,
    /// It comes from the target's mouth.
    Tongue,
    /// All in the area sense it.
    Mirage,
}

/// Each is done once, as the spell is cast.
pub fn work(cx: &mut Resolution, cause: &Cause, caster: CharacterId, ids: &[CharacterId], work: &Work) -> Step<()> {
    let caster = cx.character(caster);
    match work {
        _ if cause.is_repeat => {}
        Work::Summon { creature, size } => summon(cx, cause, &caster, creature, *size)?,
        Work::Words { manner: Manner::Mirage } if !cause.words.is_empty() => {
            cx.tell_of_any(&[ids, &[caster.id]].concat(), Wording::note(cause.words));
        }
        Work::Foretell { shifts } => {
            let foreseen = weather::foretell(cx, *shifts)?;
            cx.tell_secretly(&caster, Wording::outcome("The shifts to come").with_detail(listed(foreseen)));
        }
        Work::Weather { step, needs } if weather::step(cx.state()) >= *needs => weather::change(cx, *step, ""),
        Work::Weather { .. } => cx.tell(Wording::outcome("There are too few clouds")),
        Work::Imprint { lasts } => {
            if let Some(item) = pick_item(cx, caster.id, &caster, "Which is imprinted?", |_| true)? {
                cx.begin_effect(
                    caster.id,
                    Effect { left: lasts.map(|lasts| lasts.0), ..Effect::new(IMPRINTED).on(&item) },
                );
            }
        }
        Work::Recall => recall(cx, &caster)?,
        Work::Enchant { uses, daily, lasts } => charm::forge(cx, &caster, *uses, *daily, *lasts)?,
        _ => ids.iter().try_for_each(|id| {
            let one = cx.character(*id);
            cx.about(&[*id]);
            work_on(cx, cause, &caster, &one, work)
        })?,
    }
    Ok(())
}

fn work_on(cx: &mut Resolution, cause: &Cause, caster: &Character, one: &Character, work: &Work) -> Step<()> {
    let (id, catalogue) = (one.id, cx.catalogue);
    let is_spell = |effect: &&Effect| {
        effect.entry == CONTINUING || effect.cause.as_ref().is_some_and(|cause| catalogue.get::<Spell>(cause).is_some())
    };
    let result = match work {
        Work::Resurrect { .. } => {
            cx.end_effect(id, DEAD);
            cx.set_pool(id, TRAUMA, body::trauma(catalogue, one));
            "lives again".into()
        }
        Work::Dispel { all } => {
            let spells: Vec<_> = one.effects.iter().filter(is_spell).collect();
            let labels = spells.iter().filter(|_| !all).map(|effect| condition::label(catalogue, effect)).collect();
            let picked = cx.pick(caster.id, "Which is dispelled?", labels)?;
            let ended = spells.iter().enumerate().filter(|(index, _)| *all || picked == Some(*index));
            ended.for_each(|(_, effect)| cx.remove_effect(id, effect));
            if spells.is_empty() { "is under no spell" } else { "is freed of the magic" }.into()
        }
        Work::Disenchant => match pick_item(cx, caster.id, one, "Which loses its magic?", |item| {
            charm::spell_in(catalogue, item).is_some()
        })? {
            Some(item) => {
                charm::strip(cx, id, &item);
                format!("is left with a plain {}", catalogue.name(&item).to_lowercase())
            }
            None => "carries nothing enchanted".into(),
        },
        Work::Transfer => {
            let ailments = |of: &Character| -> Vec<_> {
                condition::on(catalogue, of)
                    .filter(|(found, _)| found.nature != Nature::Other)
                    .map(|(_, effect)| effect.clone())
                    .collect()
            };
            let swaps = [(caster.id, ailments(caster), id), (id, ailments(one), caster.id)];
            swaps
                .iter()
                .for_each(|(from, effects, _)| effects.iter().for_each(|effect| cx.remove_effect(*from, effect)));
            swaps
                .into_iter()
                .for_each(|(_, effects, to)| effects.into_iter().for_each(|effect| condition::afflict(cx, to, effect)));
            "trades ailments with the caster".into()
        }
        Work::Arm => {
            let weapons: Vec<_> =
                catalogue.all::<Weapon>().filter(|weapon| !weapon.is_natural() && weapon.missile.is_none()).collect();
            let index =
                cx.pick(caster.id, "Which weapon?", weapons.iter().map(|weapon| weapon.entry.name.clone()).collect())?;
            let weapon = weapons[index.unwrap_or(0)].entry;
            cx.begin_effect(id, cause.effect(ARMED).on(&weapon.id));
            cx.edit_item(id, &weapon.id, |item| {
                item.quantity += i32::from(item.marks.insert(CONJURED.into(), 1).is_none())
            });
            gear::equip(cx, &cx.character(id), &weapon.id);
            format!("holds a conjured {}", weapon.name.to_lowercase())
        }
        Work::Resize { by } => {
            let grows = cx.pick(caster.id, "Larger or smaller?", vec!["Larger".into(), "Smaller".into()])? == Some(0);
            cx.begin_effect(id, cause.effect(RESIZED).with_amount(if grows { *by } else { -by }));
            format!("is now of Size {}", body::size(catalogue, &cx.character(id)))
        }
        Work::Teleport => {
            move_to(cx, one, cause.at)?;
            "vanishes, and is elsewhere".into()
        }
        Work::Animate { actions } => {
            cx.end_effect(id, DEAD);
            cx.set_pool(id, TRAUMA, body::trauma(catalogue, one));
            serve(cx, caster, id, cause.effect(ANIMATED).with_amount(*actions))?;
            "rises".into()
        }
        Work::Befriend { size } if body::size(catalogue, one) > *size => "is too large to heed it".into(),
        Work::Befriend { .. } => {
            cx.begin_effect(id, cause.effect("befriended"));
            "becomes a companion".into()
        }
        Work::Transform { creature } => {
            let shape = catalogue.get::<Template>(creature).ok_or(Refusal::NotFound("creature"))?;
            let body =
                Body { numbers: shape.numbers.clone(), features: shape.features.clone(), items: shape.items.clone() };
            service::reshape(cx, id, Some(body));
            cx.begin_effect(
                id,
                Effect { source: Some(caster.id), ..Effect::new(TRANSFORMED).on(creature).lasting(STRETCH) },
            );
            format!("becomes a {}", shape.entry.name.to_lowercase())
        }
        Work::Words { manner } if !cause.words.is_empty() => {
            let said = |speaker: &Character| Wording {
                label: speaker.name().into(),
                ..Wording::new(LineKind::Speech, cause.words)
            };
            match manner {
                Manner::Whisper if !cx.perceives(one, caster) => {
                    cx.tell_secretly(one, Wording { label: "A whisper".into(), ..said(caster) })
                }
                Manner::Whisper => cx.write([(
                    Audience::GmsAnd([caster, one].iter().filter_map(|one| one.profile.owner).collect()),
                    said(caster),
                )]),
                _ => cx.tell(said(one)),
            }
            return Ok(());
        }
        Work::Detect { conditions, amounts } => {
            let seeks_magic = conditions.iter().any(|sought| sought == "magic");
            let found = one
                .effects
                .iter()
                .filter(|effect| conditions.contains(&effect.entry) || (seeks_magic && is_spell(effect)));
            let name = |effect: &Effect| {
                if *amounts { condition::label(catalogue, effect) } else { catalogue.name(&effect.entry).into() }
            };
            let charms = one.items.iter().filter(|item| seeks_magic && charm::spell_in(catalogue, item).is_some());
            let all = listed(found.map(name).chain(charms.map(|item| catalogue.name(&item.entry).into())));
            cx.tell_secretly(
                caster,
                Wording::outcome(format!("On {}: {}", one.name(), if all.is_empty() { "nothing" } else { &all })),
            );
            return Ok(());
        }
        _ => return Ok(()),
    };
    cx.tell(Wording::outcome(format!("{} {result}", one.name())));
    Ok(())
}

pub fn pick_item(
    cx: &mut Resolution,
    chooser: CharacterId,
    owner: &Character,
    title: &str,
    fits: impl Fn(&Item) -> bool,
) -> Step<Option<Key>> {
    let items: Vec<_> = owner.items.iter().filter(|item| fits(item)).collect();
    let index = cx.pick(chooser, title, items.iter().map(|item| cx.catalogue.name(&item.entry).into()).collect())?;
    Ok(index.map(|index| items[index].entry.clone()))
}

fn move_to(cx: &mut Resolution, one: &Character, at: Option<Point>) -> Step<()> {
    let token = cx.token(one)?;
    if let Some(arrived) = at.and_then(|at| cx.settled(one, Token { at, ..token }, 0).ok()) {
        cx.end_effect(one.id, RIDING);
        cx.emit(Change::TokenMoved(one.id, arrived.at, token.facing));
        mount::follow(cx, one.id);
        condition::loosen_grapples(cx, one.id);
    }
    Ok(())
}

fn summon(cx: &mut Resolution, cause: &Cause, caster: &Character, creature: &str, size: i32) -> Step<()> {
    let id = cx.summon(cx.catalogue.get(creature).ok_or(Refusal::NotFound("creature"))?, caster)?;
    cx.change(id, CharacterChange::NumberSet(SIZE.into(), size));
    move_to(cx, &cx.character(id), cause.at)?;
    serve(cx, caster, id, cause.effect(SUMMONED))
}

/// It lives by the spell, and joins its master's fight.
fn serve(cx: &mut Resolution, master: &Character, id: CharacterId, effect: Effect) -> Step<()> {
    cx.begin_effect(id, effect);
    cx.set_pool(id, CONJURED, 1);
    let fight =
        cx.state().encounter_of(&cx.character(master.id)).filter(|_| cx.character(id).encounter.is_none()).cloned();
    fight.map_or(Ok(()), |fight| initiative::join(cx, &fight, id))
}

/// From the ground, or from the pack.
fn recall(cx: &mut Resolution, caster: &Character) -> Step<()> {
    let is_imprinted = |item: &Item| {
        caster.effects.iter().any(|effect| effect.entry == IMPRINTED && effect.part.as_ref() == Some(&item.entry))
    };
    let Some(item) = pick_item(cx, caster.id, caster, "Which is recalled?", is_imprinted)? else {
        cx.tell(Wording::outcome("Nothing of theirs is imprinted"));
        return Ok(());
    };
    cx.edit_item(caster.id, &item, |item| item.quantity += i32::from(item.dropped.pop().is_some()));
    if cx.catalogue.get::<Goods>(&item).is_none() {
        gear::equip(cx, &cx.character(caster.id), &item);
    }
    cx.tell(Wording::outcome(format!(
        "The {} is in {}'s hand",
        cx.catalogue.name(&item).to_lowercase(),
        caster.name()
    )));
    Ok(())
}
