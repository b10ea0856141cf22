//! Continuing a spell, and all that ends when it does.

use std::sync::Arc;

use super::cast;
use super::casting::Casting;
use super::spell::{Aimed, Spell, SpellKind};
use crate::effects::Effect;
use crate::encounter::{Choice, Offer, Place, Question, Resolution, Step};
use crate::geometry::{Shape, ShapeKind};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::state::{Change, MapEdit, Mark, Patch, Stage};
use crate::systems::titans::actions::{self, ACTIONS};
use crate::systems::titans::deed::Plain;
use crate::systems::titans::grants::{self, Forbids, Quirk};
use crate::systems::titans::habit;
use crate::systems::titans::scenery::{self, Terrain};
use crate::systems::titans::service::TRANSFORMED;
use crate::systems::titans::time::span::MINUTE;

/// Its part is the spell, its amount the level that it works at, and its harm the level that it was cast at.
pub const CONTINUING: &str = "continuing";
/// Its part is the spell, its amount the Actions spent, and its harm the cast level.
pub const PREPARING: &str = "preparing";
/// 1 while anything may hang on their spell.
const KEEPS: &str = "keeps";
/// Outside a fight a spell is rolled for each minute, and no one keeps one up for longer than this.
const MOST_MINUTES: i32 = 10;

pub const LET_GO: Plain = Plain {
    verb: "let-go",
    applies: |_, caster| [CONTINUING, PREPARING, TRANSFORMED].iter().any(|state| caster.has(state)),
    offer: |_, _| Offer::new("let-go", "Let the spell go", icon("magic-palm"), Place::Bar).noted("Free"),
    rule: |cx, caster, act| {
        cx.proceed(act, || actions::forecast(caster, 0))?;
        cx.close_card(&[caster.id]);
        [PREPARING, TRANSFORMED].into_iter().for_each(|state| cx.end_effect(caster.id, state));
        discontinue(cx, caster.id);
        Ok(())
    },
};

/// Begins or renews the keeping of a spell. Those whom it no longer falls on are let go, and an area about the caster is lifted to be put anew.
pub fn take_up(cx: &mut Resolution, casting: Casting, affected: &[CharacterId]) {
    let Casting { caster, target, at, spell, .. } = casting;
    if casting.is_repeat && spell.level(casting.level).area.is_some() {
        release(cx, caster, affected);
    }
    if casting.is_repeat && spell.aim == Aimed::Caster {
        lift(cx, caster);
    }
    cx.begin_effect(
        caster,
        Effect {
            harm: casting.needed,
            target,
            at,
            ..Effect::new(CONTINUING).on(&spell.entry.id).with_amount(casting.level)
        },
    );
    cx.set_pool(caster, KEEPS, 1);
}

/// The spell that they keep up, if it can still reach its aim. Otherwise it ends.
fn kept<'a>(cx: &mut Resolution<'a>, caster: CharacterId) -> Step<Option<Casting<'a>>> {
    let character = cx.character(caster);
    let casting = character.effect(CONTINUING).and_then(|effect| {
        let (spell, target, at) = (cx.catalogue.get(effect.part.as_ref()?)?, effect.target, effect.at);
        Some(Casting {
            spell,
            needed: effect.harm,
            level: effect.amount,
            caster,
            target,
            at,
            words: "",
            is_repeat: true,
        })
    });
    let is_there = |casting: &Casting| {
        casting.target.is_none_or(|id| !cx.character(id).deleted && cx.character(id).scene == character.scene)
    };
    match casting.filter(is_there) {
        Some(casting) if cx.trial(|cx| casting.check_aim(cx))?.objections.is_empty() => Ok(Some(casting)),
        _ => {
            discontinue(cx, caster);
            Ok(None)
        }
    }
}

/// It must be the first Action of the turn.
pub fn offer_to_continue(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let Some(casting) = kept(cx, id)? else { return Ok(()) };
    let (dt, name) = (casting.dt(cx)?, &casting.spell.entry.name);
    let choices = vec![
        Choice::new("continue", "Continue", casting.spell.entry.icon.clone()).foreseeing(dt.forecast(casting.needed)),
        Choice::new("end", "Let it go", icon("open-palm")),
    ];
    let question = Question::to(id, format!("Continue {name}, for 1 Action?"), choices)
        .suggesting("continue")
        .openly("to continue a spell");
    let can_go_on = |cx: &Resolution| cx.character(id).pool(ACTIONS) > 0 && cx.character(id).has(CONTINUING);
    let answer =
        can_go_on(cx).then(|| cx.ask(question.optional(habit::CONTINUING_ON, "continue", "end"))).transpose()?;
    match answer.filter(|answer| answer.choice == "continue" && can_go_on(cx)).zip(kept(cx, id)?) {
        Some((answer, casting)) => {
            let dt = dt.adjusted(&answer.adjust);
            cx.foresee(|| dt.forecast(casting.needed))?;
            actions::pay_to_move(cx, id, 1);
            casting.resolve(cx, Some(dt))
        }
        None => {
            discontinue(cx, id);
            Ok(())
        }
    }
}

pub fn over_time(cx: &mut Resolution, id: CharacterId, seconds: i32) -> Step<()> {
    for _ in 0..(seconds / MINUTE).min(MOST_MINUTES) {
        let Some(casting) = kept(cx, id)? else { break };
        let dt = casting.dt(cx)?;
        casting.resolve(cx, Some(dt))?;
    }
    if seconds / MINUTE > MOST_MINUTES {
        discontinue(cx, id);
    }
    Ok(())
}

pub fn discontinue(cx: &mut Resolution, id: CharacterId) {
    let caster = cx.character(id);
    if let Some(spell) = caster.effect(CONTINUING).and_then(|effect| effect.part.as_ref()) {
        cx.end_effect(id, CONTINUING);
        cx.tell_of_any(&[id], Wording::note(format!("{}'s {} ends", caster.name(), cx.catalogue.name(spell))));
    }
    if cx.drain(id, KEEPS, 1) > 0 {
        release(cx, id, &[]);
        lift(cx, id);
    }
}

fn release(cx: &mut Resolution, caster: CharacterId, except: &[CharacterId]) {
    let is_kept = |effect: &&Effect| effect.source == Some(caster) && effect.kept.is_some();
    let others = cx.state().characters.values().filter(|one| !except.contains(&one.id));
    let held: Vec<_> =
        others.flat_map(|one| one.effects.iter().filter(is_kept).map(|effect| (one.id, effect.clone()))).collect();
    for (id, effect) in held {
        match effect.kept {
            Some(lingers @ 1..) => cx.begin_effect(id, Effect { kept: None, ..effect.lasting(lingers) }),
            _ => cx.remove_effect(id, &effect),
        }
    }
}

/// Takes what their spell made off the map, but for ice and rubble.
fn lift(cx: &mut Resolution, caster: CharacterId) {
    let scenes: Vec<_> = cx.state().scenes.keys().copied().collect();
    for scene in scenes {
        let mut edit = MapEdit::default();
        for (mark, scenery) in scenery::on(cx, scene)
            .filter(|(mark, _)| mark.patch.as_ref().is_some_and(|patch| patch.source == Some(caster)))
        {
            let rubble =
                cx.catalogue.get::<Terrain>("rubble").filter(|_| scenery.rubble && mark.shape.points.len() == 2);
            let left = match rubble {
                Some(rubble) => Some(rubble.scenery.mark(
                    rubble.entry,
                    &cx.state().scenes[&scene].scene.grid,
                    Shape { kind: ShapeKind::Line, ..mark.shape.clone() },
                )),
                None => scenery.stays.then(|| Mark {
                    patch: mark.patch.clone().map(|patch| Patch { source: None, ..patch }),
                    ..Mark::clone(mark)
                }),
            };
            match left {
                Some(left) => edit.marks.push(Arc::new(Mark { id: mark.id, ..left })),
                None => edit.remove.push(mark.id),
            }
        }
        if edit != MapEdit::default() {
            cx.emit(Change::MapEdited(scene, Arc::new(edit)));
        }
    }
}

/// What a spell left behind it, such as ice, is gone when the shift ends.
pub fn melt(cx: &mut Resolution) {
    let is_left = |patch: &Patch| patch.source.is_none() && cx.catalogue.get::<Spell>(&patch.entry).is_some();
    let left = |stage: &Stage| {
        stage.layout.patches().filter(|(_, patch)| is_left(patch)).map(|(mark, _)| mark.id).collect::<Vec<_>>()
    };
    let melting: Vec<_> = cx
        .state()
        .scenes
        .iter()
        .map(|(scene, stage)| (*scene, left(stage)))
        .filter(|(_, marks)| !marks.is_empty())
        .collect();
    for (scene, remove) in melting {
        cx.emit(Change::MapEdited(scene, Arc::new(MapEdit { remove, ..MapEdit::default() })));
    }
}

/// Trauma breaks a preparation, and a trance too unless it is a deep one.
pub fn disturb(cx: &mut Resolution, id: CharacterId) {
    let caster = cx.character(id);
    let Some(spell) = caster.effect(PREPARING).and_then(|effect| cx.catalogue.get::<Spell>(effect.part.as_ref()?))
    else {
        return;
    };
    if spell.kind != SpellKind::Ritual || !grants::has(cx.catalogue, &caster, Quirk::DeepTrance) {
        cx.end_effect(id, PREPARING);
        cx.tell_of_any(&[id], Wording::note(format!("{}'s {} is interrupted", caster.name(), spell.entry.name)));
    }
}

/// A hit breaks a continued spell or a trance, even if it does no harm.
pub fn struck(cx: &mut Resolution, id: CharacterId) {
    discontinue(cx, id);
    let spell = cx.character(id).effect(PREPARING).and_then(|effect| cx.catalogue.get::<Spell>(effect.part.as_ref()?));
    if spell.is_some_and(|spell| spell.kind == SpellKind::Ritual) {
        disturb(cx, id);
    }
}

pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let caster = cx.character(id);
    if caster.pool(KEEPS) == 0 && !caster.has(PREPARING) {
        return;
    }
    let is_able = !caster.deleted
        && !grants::forbids(cx.catalogue, &caster, Forbids::Actions)
        && cast::hindrance(cx.catalogue, &caster).is_none();
    if !is_able {
        cx.end_effect(id, PREPARING);
    }
    if !is_able || !caster.has(CONTINUING) {
        discontinue(cx, id);
    }
}
