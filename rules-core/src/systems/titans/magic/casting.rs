//! A spell being cast or continued: its aim, the roll, a surge, and what it then does.

use std::sync::Arc;

use super::cast::SPOILED;
use super::spell::{Aimed, Impact, Level, Spell, SpellKind};
use super::{keep, opposition};
use crate::catalogue::Found;
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Area, Choice, Field, Halt, Objection, Placed, Question, Resolution, Step};
use crate::geometry::{Blocks, Feet, Footprint, Point, Segment};
use crate::ids::{CharacterId, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::{Character, Patch};
use crate::systems::titans::blow::CRITICAL_MARGIN;
use crate::systems::titans::condition::DEAD;
use crate::systems::titans::dt::{Case, Dt};
use crate::systems::titans::grants::{self, Forbids, Grants, Quirk};
use crate::systems::titans::objection::Barred;
use crate::systems::titans::outcome::{self, Cause};
use crate::systems::titans::time::span::{self, DAY, MINUTE};
use crate::systems::titans::wound::{self, Hit};
use crate::systems::titans::{actions, arc, called, harm, light, scenery, strike};
use crate::text::listed;

pub const RESISTANCE: &str = "magic-resistance";

#[derive(Clone, Copy)]
pub struct Casting<'a> {
    pub spell: Found<'a, Spell>,
    /// The successes that it needs, and the level that it works at, which a surge raises.
    pub needed: i32,
    pub level: i32,
    pub caster: CharacterId,
    pub target: Option<CharacterId>,
    pub at: Option<Point>,
    pub words: &'a str,
    /// It is being continued.
    pub is_repeat: bool,
}

impl<'a> Casting<'a> {
    /// Without its aim, a trial ends here.
    pub fn declare(
        cx: &mut Resolution,
        caster: &Character,
        act: &'a Act,
        spell: Found<'a, Spell>,
        level: i32,
    ) -> Step<Self> {
        let target = match spell.aim {
            Aimed::Caster => Some(caster.id),
            Aimed::Character => Some(cx.target(act)?.id),
            Aimed::Point => None,
            Aimed::CharacterAndPoint => {
                Some(cx.characters_in(&act.values, "who")?.pop().map_or(caster.id, |who| who.id))
            }
        };
        let at = (spell.aim.aim() == Aim::Point).then(|| act.to.ok_or(Halt::Foreseen(None))).transpose()?;
        let at = at.map(|at| cx.grid(caster).snap(at, 1).centre);
        let size = cx.stage(caster).scene.size();
        if at.is_some_and(|at| !(0.0..size.0).contains(&at.0) || !(0.0..size.1).contains(&at.1)) {
            return Err(Refusal::invalid("That is off the map.").into());
        }
        let casting = Self {
            spell,
            needed: level,
            level,
            caster: caster.id,
            target,
            at,
            words: act.values.word("words"),
            is_repeat: false,
        };
        casting.check_aim(cx)?;
        Ok(casting)
    }

    pub fn rules(self) -> &'a Level {
        self.spell.rules.level(self.level)
    }

    pub fn check_aim(self, cx: &mut Resolution) -> Step<()> {
        let (caster, rules) = (cx.character(self.caster), self.spell.rules.level(self.needed));
        let from = cx.token(&caster)?;
        let check = |cx: &mut Resolution, name: &str, distance: Feet, is_hidden: bool| {
            let range = rules.range.map(|range| range.max(Feet::HAND_TO_HAND)).filter(|range| distance > *range);
            range.into_iter().for_each(|range| cx.object(Objection::OutOfReach(name, distance, range)));
            cx.require(rules.blind || !is_hidden, || Objection::NoLineOfSight(name));
            if !rules.blind && distance > Feet::HAND_TO_HAND {
                actions::check_free(cx, &caster, Forbids::Sight);
            }
        };
        if let Some(target) = self.target.filter(|_| self.spell.aim != Aimed::Caster).map(|id| cx.character(id)) {
            // A corpse that it has raised is no longer one, so a spell that is continued doesn't look again.
            rules
                .misfit(cx.catalogue, &target)
                .filter(|_| !self.is_repeat)
                .into_iter()
                .for_each(|fit| cx.object(Barred::Misfit(fit, target.name())));
            cx.require(rules.strike.is_none() || target.id != caster.id, || Barred::NoFoe(target.name()));
            let is_hidden = target.id != caster.id && cx.cover(from.at, &target, cx.token(&target)?.footprint()) >= 100;
            let distance =
                if self.is_repeat && cx.is_mapless(&caster) { Feet(0) } else { cx.distance(&caster, &target)? };
            check(cx, target.name(), distance, is_hidden);
        }
        // Once it is there, a spell's own wall doesn't hide its place from the caster.
        let is_placed = rules.range != Some(Feet(0)) && !rules.area.as_ref().is_some_and(Area::is_from_caster);
        if let Some(at) = self.at.filter(|_| is_placed) {
            let distance = cx.grid(&caster).distance(from.footprint(), Footprint { centre: at, width: 1 }, Feet(0));
            let is_unknown = !cx.known_ground(&caster, &from).is_known.as_ref()(at);
            check(
                cx,
                "That place",
                distance,
                !self.is_repeat && (is_unknown || cx.stage(&caster).is_blocked(Blocks::Sight, Segment(from.at, at))),
            );
        }
        Ok(())
    }

    pub fn dt(self, cx: &Resolution) -> Step<Dt> {
        let caster = cx.character(self.caster);
        let tags = Vec::from_iter(caster.feature("incantations").map(|_| "incantations"));
        let mut dt = Dt::in_case(cx.catalogue, &caster, &self.spell.entry.id, Case { tags: &tags, distance: None });
        dt.concentrated = self.spell.kind == SpellKind::Ritual;
        if let Some(target) = self
            .target
            .filter(|_| self.spell.kind == SpellKind::Projectile && !cx.is_mapless(&caster))
            .map(|id| cx.character(id))
        {
            let from = cx.token(&caster)?.at;
            let seen = light::visibility(cx, &caster, from, &target, cx.distance(&caster, &target)?)?;
            dt.modify(
                "cover",
                "cover",
                -strike::shelter(&target, cx.cover(from, &target, cx.token(&target)?.footprint()), false),
            );
            dt.modify("light", seen.why, seen.disadvantage);
        }
        Ok(dt)
    }

    pub fn placed(self, cx: &Resolution) -> Step<Option<Placed<'a>>> {
        let (caster, rules) = (cx.character(self.caster), self.rules());
        let Some(area) = rules.area.as_ref().filter(|_| !cx.is_mapless(&caster)) else { return Ok(None) };
        let from = cx.token(&caster)?.at;
        let aim = match (self.at, self.target) {
            (Some(_), _) if rules.range == Some(Feet(0)) && !area.is_from_caster() => from,
            (Some(at), _) => at,
            (None, target) => cx.token(&cx.character(target.unwrap_or(caster.id)))?.at,
        };
        Ok(Some(area.place(cx.grid(&caster), from, aim, self.at.is_none())))
    }

    pub fn victims(self, cx: &Resolution) -> Step<Vec<Arc<Character>>> {
        let (caster, rules) = (cx.character(self.caster), self.rules());
        let is_spared = |one: &Character| {
            (one.id == caster.id && !rules.catches_caster) || (rules.foes_only && !one.opposes(&caster))
        };
        let mut all = match self.placed(cx)? {
            Some(placed) => placed.caught(cx, &caster),
            None => Vec::from_iter(self.target.map(|id| cx.character(id))),
        };
        if rules.area.is_some() {
            all.retain(|one| !is_spared(one) && rules.misfit(cx.catalogue, one).is_none());
        }
        all.truncate(
            rules.strike.as_ref().and_then(|impact| impact.strikes).map_or(usize::MAX, |strikes| strikes as usize),
        );
        Ok(all)
    }

    /// With no roll, it is an item's spell, which has just the successes that it needs.
    pub fn resolve(mut self, cx: &mut Resolution, dt: Option<Dt>) -> Step<()> {
        let (caster, name, kind) = (cx.character(self.caster), &self.spell.entry.name, self.spell.kind);
        let target = self.target.filter(|id| *id != caster.id).map(|id| cx.character(id));
        let on = target.as_ref().map(|target| format!(" on {}", target.name())).unwrap_or_default();
        let title = format!("{} {} {name}{on}", caster.name(), if self.is_repeat { "continues" } else { "casts" });
        if let Some(target) =
            target.as_ref().filter(|target| target.opposes(&caster) && !self.spell.unseen && !self.rules().speaks())
        {
            cx.reveal_to(&caster, target)?;
        }
        let subjects: Vec<_> = [caster.id].into_iter().chain(target.as_ref().map(|target| target.id)).collect();
        cx.open_card(&subjects, Wording::title(&caster, &title).with_detail(format!("cast level {}", self.needed)))?;
        let is_mirror =
            |target: &Arc<Character>| grants::most(cx.catalogue, target, |grants| grants.reflects) >= self.level;
        if let Some(mirror) = target.filter(|target| kind != SpellKind::Ritual && !self.is_repeat && is_mirror(target))
        {
            cx.tell(Wording::note(format!("{} turns it back on its caster", mirror.name())));
            self.target = Some(caster.id);
        }

        let (victims, guards) = self.defences(cx, &title)?;
        cx.about(&subjects);
        let Some(successes) = self.roll(cx, dt)? else { return Ok(()) };
        let (mut affected, mut best) = (Vec::new(), self.needed);
        let outcomes = match kind {
            SpellKind::Directed => self.resisted(cx, &victims, successes)?,
            _ => victims
                .iter()
                .zip(&guards)
                .map(|(victim, guard)| opposition::fended(cx, victim, guard.as_ref(), successes))
                .collect::<Step<_>>()?,
        };
        for (victim, against) in victims.iter().zip(outcomes) {
            affected.extend(against.map(|_| victim.id));
            best = best.max(against.unwrap_or(0));
        }
        cx.about(&subjects);
        if affected.is_empty() && kind == SpellKind::Directed && self.rules().area.is_none() {
            keep::discontinue(cx, caster.id);
            return Ok(());
        }
        let can_surge = !self.spell.steady && !self.is_repeat && self.level < self.spell.levels.len() as i32;
        if can_surge && successes - best >= CRITICAL_MARGIN {
            self.level += 1;
            cx.tell(Wording::note(format!("Surge: it works at level {}", self.level)));
            if matches!(kind, SpellKind::Indirect | SpellKind::Ritual) {
                affected = self.victims(cx)?.iter().map(|victim| victim.id).collect();
            }
        }
        self.take_effect(cx, &affected)
    }

    /// Its successes, if they are enough. A failed cast costs its level in Trauma, and a failed continuation only the spell.
    fn roll(self, cx: &mut Resolution, dt: Option<Dt>) -> Step<Option<i32>> {
        let (caster, Some(dt)) = (cx.character(self.caster), dt) else { return Ok(Some(self.needed)) };
        let sapped = grants::quirk(cx.catalogue, &caster, Quirk::Sapped).map(|sap| sap.amount);
        if !sapped.map_or(Ok(true), |level| called::resist(cx, caster.id, RESISTANCE, level, "against the sap"))? {
            cx.tell(Wording::outcome(format!("{}'s magic is sapped", caster.name())));
            keep::discontinue(cx, caster.id);
            return Ok(None);
        }
        let successes = called::attempt(cx, caster.id, dt, &self.spell.entry.name, self.needed)?;
        if successes >= self.needed {
            return Ok(Some(successes));
        }
        if self.is_repeat {
            keep::discontinue(cx, caster.id);
            return Ok(None);
        }
        if self.spell.kind == SpellKind::Ritual {
            cx.set_pool(
                caster.id,
                &format!("{SPOILED}{}", self.spell.entry.id),
                span::elapsed(cx.state(), MINUTE) + DAY / MINUTE,
            );
        }
        harm::hurt(cx, caster.id, self.backlash(cx), " as the spell fails", None).map(|()| None)
    }

    pub fn backlash(self, cx: &Resolution) -> i32 {
        self.needed * if grants::has(cx.catalogue, &cx.character(self.caster), Quirk::Backfires) { 2 } else { 1 }
    }

    fn take_effect(self, cx: &mut Resolution, affected: &[CharacterId]) -> Step<()> {
        let (caster, rules, entry) = (cx.character(self.caster), self.rules(), self.spell.entry);
        let bond = Effect {
            source: Some(caster.id),
            cause: rules.is_lasting().then(|| entry.id.clone()),
            kept: rules.continued.then(|| rules.lingers.map_or(0, |lingers| lingers.0)),
            left: rules.lasts.map(|lasts| lasts.0).filter(|_| !rules.continued),
            ..Effect::default()
        };
        if rules.continued {
            keep::take_up(cx, self, affected);
        }
        let is_placed_anew = !self.is_repeat || self.spell.aim == Aimed::Caster;
        if let Some((scenery, placed)) = rules.scenery.as_ref().zip(self.placed(cx)?).filter(|_| is_placed_anew) {
            let mut mark = scenery.mark(entry, cx.grid(&caster), placed.shape);
            mark.patch = mark.patch.map(|patch| Patch {
                level: self.level,
                source: rules.continued.then_some(caster.id),
                ..patch
            });
            scenery::put(cx, caster.scene, mark)?;
        }
        let cause = Cause { by: Some(caster.id), bond, at: self.at, words: self.words, is_repeat: self.is_repeat };
        let is_shown = rules.grants != Grants::default()
            || (rules.is_lasting() && rules.area.is_none() && rules.does.is_empty() && rules.strike.is_none());
        for id in affected.iter().filter(|_| is_shown) {
            cx.begin_effect(*id, cause.effect(&entry.id).with_amount(self.level));
        }
        if !self.is_repeat && rules.strike.is_none() {
            cx.tell(Wording::outcome(format!("{} takes effect", entry.name)).with_detail(&rules.says));
        }
        if let Some(impact) = &rules.strike {
            affected.iter().try_for_each(|id| self.strike(cx, impact, *id, affected.len() as i32))?;
        }
        outcome::befall(cx, &cause, affected, &rules.does)?;
        rules.ruled.as_ref().filter(|_| !self.is_repeat).map_or(Ok(()), |question| self.ask_gm(cx, question))
    }

    fn strike(self, cx: &mut Resolution, impact: &Impact, id: CharacterId, struck: i32) -> Step<()> {
        let (caster, victim, is_aimed_at) = (cx.character(self.caster), cx.character(id), self.target == Some(id));
        cx.about(&[id]);
        keep::struck(cx, id);
        if let Some(element) =
            impact.element.as_deref().filter(|element| grants::is_immune(cx.catalogue, &victim, element))
        {
            return harm::hurt(cx, id, 0, "", Some(element));
        }
        let side = arc::side(cx, &victim, &caster, cx.token(&caster)?.at)?;
        let hit = Hit::by(caster.id, id, side, impact.splash.filter(|_| !is_aimed_at).unwrap_or(impact.damage));
        for _ in 0..=impact.strikes.filter(|_| is_aimed_at).map_or(0, |strikes| strikes - struck) {
            if !cx.character(id).has(DEAD) {
                let trauma = wound::wound(cx, &hit)?;
                wound::follow(cx, &hit, trauma, &impact.when_hit, &impact.when_wounded)?;
            }
        }
        Ok(())
    }

    fn ask_gm(self, cx: &mut Resolution, question: &str) -> Step<()> {
        let caster = cx.character(self.caster);
        let choices = vec![
            Choice::new("table", "Tell the table", icon("conversation")),
            Choice::new("caster", "Tell only the caster", icon("secret-book")),
        ];
        let title = format!("{}'s {}, at level {}", caster.name(), self.spell.entry.name, self.level);
        let asked = Question::to_gm(title, choices).noted(listed([self.rules().says.clone(), self.words.into()]));
        let answer = cx.ask(asked.asking(Field::text("answer", question, "")))?;
        let words = Wording::outcome(answer.values.word("answer"));
        cx.about(&[caster.id]);
        match &*answer.choice {
            _ if words.words.is_empty() => {}
            "caster" => cx.tell_secretly(&caster, words),
            _ => cx.tell(words),
        }
        Ok(())
    }
}
