//! Pressing a button: its roll, its goal, and what then happens to each target.

use std::sync::Arc;

use super::design::Button;
use super::figures::{self, DAMAGE, Figures, MARGIN, ROLL, TARGET};
use super::{content, health, turn};
use crate::dice::{Dialect, Expression};
use crate::effects::{Effect, Modifiers};
use crate::encounter::{
    Act, Field, Forecast, Input, Objection, Offer, Place, Resolution, RollReport, Step, TARGETS, tell,
};
use crate::ids::icon;
use crate::log::Wording;
use crate::state::Character;
use crate::text::{listed, signed};

impl Button {
    pub fn has_outcome(&self) -> bool {
        !(self.damage.trim().is_empty() && self.healing.trim().is_empty() && self.condition.is_empty())
    }

    fn reads_a_target(&self) -> bool {
        self.goal.to_lowercase().contains("@target_")
    }

    pub fn offer(&self, figures: &Figures) -> Offer {
        let (id, picture) = (format!("roll:{}", self.id), content::or(&self.icon, icon("rolling-dices")));
        let offer = Offer::new(&id, &self.label, picture, Place::Menu).noted(self.shown(figures));
        match self.has_outcome() || self.reads_a_target() {
            true => Offer {
                place: Place::Bar,
                hostile: !self.damage.trim().is_empty(),
                ..offer.asking(Field::new(TARGETS, "Targets", Input::Characters))
            },
            false => offer.under("Rolls").asking(Field::flag("secret", "Only the GM and I see it", false)),
        }
    }

    /// Its first formula, with this character's numbers in it.
    pub fn shown(&self, figures: &Figures) -> String {
        let formula = [&self.roll, &self.damage, &self.healing].into_iter().find(|formula| !formula.trim().is_empty());
        let goal = figures.work_out(&self.goal).ok().filter(|_| !self.goal.trim().is_empty());
        let goal = goal.map(|goal| format!(" {} {goal}", if self.rolls_under { '≤' } else { '≥' }));
        formula.map_or("Use".into(), |formula| filled_in(formula, figures)) + &goal.unwrap_or_default()
    }
}

/// "1d20 + @strength" becomes "1d20 + 3".
pub fn filled_in(formula: &str, figures: &Figures) -> String {
    let mut pieces = formula.trim().split('@');
    let first = pieces.next().unwrap_or_default().to_owned();
    let filled = pieces.fold(first, |words, piece| {
        let (name, rest) =
            piece.split_at(piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len()));
        let value = figures.get(&name.to_lowercase().replace('_', "-"));
        format!("{words}{}{rest}", value.map_or_else(|| name.replace('_', " "), |value| value.to_string()))
    });
    filled.replace("+ -", "− ")
}

/// The sheets that a button's formulas read.
struct Sheets<'a> {
    own: &'a Figures<'a>,
    target: Option<Figures<'a>>,
    margin: i32,
}

impl Sheets<'_> {
    fn get(&self, name: &str) -> Option<i32> {
        match name.strip_prefix(TARGET) {
            Some(name) => self.target.as_ref()?.get(name),
            None => self.own.get(name).or((name == MARGIN).then_some(self.margin)),
        }
    }

    fn parse(&self, formula: &str) -> Step<Expression> {
        Ok(Expression::parse(formula, &Dialect { roll20_habits: false, sheet: &|name| self.get(name) })?)
    }

    /// The roll, with the modifiers to `on`.
    fn roll(&self, cx: &mut Resolution, formula: &str, modifiers: &Modifiers, on: &str) -> Step<(i32, RollReport)> {
        let (dice, total) = cx.throw(&self.parse(formula)?)?;
        let total = figures::bounded(total + i64::from(modifiers.total(on)));
        let working = format!("{}{}", filled_in(formula, self.own), modifiers.working(on));
        Ok((
            total,
            RollReport { dice, working, result: total.to_string(), total: Some(total), ..RollReport::default() },
        ))
    }
}

pub fn roll_for(cx: &mut Resolution, own: &Figures, formula: &str, modifiers: &Modifiers) -> Step<(i32, RollReport)> {
    Sheets { own, target: None, margin: 0 }.roll(cx, formula, modifiers, ROLL)
}

/// The chance is given only where the member may know the goal.
fn forecast(
    cx: &Resolution,
    button: &Button,
    own: &Figures,
    targets: &[Arc<Character>],
    modifiers: &Modifiers,
) -> Forecast {
    let known = targets.first().filter(|target| targets.len() == 1 && cx.by.controls(target));
    let sheets = Sheets { own, target: known.map(|target| Figures::of(cx.catalogue, target)), margin: 0 };
    let bonus = modifiers.total(ROLL);
    let chance = || {
        let goal = i64::from(figures::worked_out(&button.goal, &|name| sheets.get(name)).ok()?);
        let meets = |total: i64| {
            if button.rolls_under { total <= goal + i64::from(bonus) } else { total + i64::from(bonus) >= goal }
        };
        let odds = sheets.parse(&button.roll).ok()?.odds().ok()?;
        let chance: f64 = odds.iter().filter(|(total, _)| meets(*total)).map(|(_, chance)| chance).sum();
        Some(format!("{:.0}% to succeed", chance.abs() * 100.0))
    };
    let has_roll = !button.roll.trim().is_empty();
    let adjustable = [(has_roll, ROLL), (!button.damage.trim().is_empty(), DAMAGE)];
    Forecast {
        modifiers: modifiers.clone(),
        adjustable: adjustable.iter().filter(|(applies, _)| *applies).map(|(_, on)| on.into()).collect(),
        ..Forecast::saying(listed(
            [button.shown(own)].into_iter().chain((bonus != 0).then(|| signed(bonus))).chain(chance()),
        ))
    }
}

pub fn press(cx: &mut Resolution, actor: &Character, button: &Button, act: &Act) -> Step<()> {
    let (own, name, is_secret) = (Figures::of(cx.catalogue, actor), actor.name(), act.values.flag("secret"));
    let has_roll = !button.roll.trim().is_empty();
    cx.require(!button.has_outcome() || !cx.table().is_down(actor), || Objection::Prevented(name, "down".into()));
    let cost = own.design.slot(&button.spends).zip(own.get(&button.spends));
    if let Some((pool, left)) = cost {
        cx.require(left > 0, || format!("{name} has no {} left.", pool.label));
    }
    let targets = cx.characters_in(&act.values, TARGETS)?;
    cx.proceed_cheaply()?;
    let mut modifiers = own.modifiers(&["rolls", &button.id][..if has_roll { 2 } else { 0 }], ROLL);
    if !button.damage.trim().is_empty() {
        own.apart_from_fields(DAMAGE, DAMAGE)
            .iter()
            .for_each(|one| modifiers.add(&format!("{}-damage", one.id), &one.name, one.amount, DAMAGE));
    }
    let usually = if has_roll { ROLL } else { DAMAGE };
    modifiers.add_named("gm", &actor.next_roll, usually);
    modifiers.adjust(&act.adjust, usually);
    let is_wanted = cx.is_on_trial() || !act.adjust.is_empty();
    let foreseen = is_wanted.then(|| forecast(cx, button, &own, &targets, &modifiers));
    cx.proceed(act, || foreseen.unwrap_or_default())?;

    cx.spend_next_roll(actor.id);
    if let Some((pool, left)) = cost {
        cx.store_pool(actor.id, &pool.id, (left - 1).max(0));
    }
    targets
        .iter()
        .filter(|target| target.id != actor.id)
        .try_for_each(|target| cx.reveal_to(actor, target).map(drop))?;
    let (actor, deed) = (cx.character(actor.id), if has_roll { "rolls" } else { "uses" });
    let title = Wording::title(&actor, format!("{} {deed} {}", actor.name(), button.label));
    if is_secret {
        cx.open_secret_card(&actor, title, None)?
    } else {
        cx.open_card(&[actor.id], title)?
    }
    let mut sheets = Sheets { own: &own, target: None, margin: 0 };
    let mut total = 0;
    if has_roll {
        let none = Modifiers::default();
        let (rolled, report) =
            sheets.roll(cx, &button.roll, if button.rolls_under { &none } else { &modifiers }, ROLL)?;
        let to_goal = Some(modifiers.working(ROLL)).filter(|working| button.rolls_under && !working.is_empty());
        let working =
            listed([report.working.clone()].into_iter().chain(to_goal.map(|working| format!("goal{working}"))));
        let report = RollReport { label: button.label.clone(), working, ..report };
        if is_secret {
            cx.tell_roll_secretly(&actor, &report)
        } else {
            cx.tell_roll(&actor, &report)
        }
        total = rolled;
    }
    let is_applicable = has_roll && button.goal.trim().is_empty() && !button.has_outcome();
    health::remember(cx, actor.id, if is_applicable { total } else { 0 });

    for target in targets.iter().map(Some).chain(targets.is_empty().then_some(None)) {
        sheets.target = target.map(|target| Figures::of(cx.catalogue, target));
        let about: Vec<_> = [actor.id].into_iter().chain(target.map(|target| target.id)).collect();
        if !button.goal.trim().is_empty() {
            let goal = figures::worked_out(&button.goal, &|name| sheets.get(name))?;
            sheets.margin = if button.rolls_under { goal + modifiers.total(ROLL) - total } else { total - goal };
            let against = target.map(|target| format!(" against {}", target.name())).unwrap_or_default();
            let words = format!("{} {}{against}", actor.name(), if sheets.margin >= 0 { "succeeds" } else { "fails" });
            if is_secret { tell::aside(cx, actor.id, words) } else { tell::outcome(cx, &about, words) }
        }
        cx.lands(Some(sheets.margin).filter(|margin| *margin >= 0))?;
        let Some(target) = target.filter(|_| sheets.margin >= 0) else { continue };
        for (label, formula, on, sign) in [("Damage", &button.damage, DAMAGE, 1), ("Healing", &button.healing, "", -1)]
        {
            if !formula.trim().is_empty() {
                let (amount, report) = sheets.roll(cx, formula, &modifiers, on)?;
                cx.about(&about);
                cx.tell_roll(&actor, &RollReport { label: label.into(), ..report });
                health::change(cx, target.id, sign * amount.max(0))?;
            }
        }
        if !button.condition.is_empty() {
            turn::afflict(cx, target.id, Effect::new(&button.condition));
            cx.about(&[target.id]);
            cx.tell(Wording {
                tags: vec![cx.catalogue.name(&button.condition).into()],
                ..Wording::note(target.name())
            });
        }
    }
    Ok(())
}
