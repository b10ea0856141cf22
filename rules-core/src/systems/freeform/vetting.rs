//! Checking a design. Each refusal names the part at fault.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::design::{Button, Design, Shift, SlotKind, VERSION};
use super::figures::{MARGIN, NUMBERS, SHIFTABLE, TARGET};
use crate::dice::{Dialect, Expression};
use crate::ids::Key;
use crate::refusal::{Refusal, within};
use crate::text;

const PART_LIMIT: usize = 200;
const FORMULA_LIMIT: usize = 200;
/// The ids that every freeform campaign has a use for.
const TAKEN: [&str; 4] = ["sheet", "dead", "anyone", MARGIN];

/// What a formula may hold.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Figure,
    Roll,
    Goal,
    Outcome,
}

fn of(label: &str) -> impl Fn(Refusal) -> Refusal {
    move |fault| Refusal::Invalid(format!("{label}: {fault}"))
}

/// The places of the fields that have formulas, each after all that it reads. Pools come as early as they can.
pub fn vet(design: &Design) -> Result<Vec<usize>, Refusal> {
    if design.version > VERSION {
        return Err(Refusal::invalid("That sheet is from a newer Astragal. Upgrade this server to use it."));
    }
    text::name("A sheet's name", &design.name)?;
    check_names(design)?;
    if let Some(second) = design.fields.iter().filter(|slot| slot.kind == SlotKind::Health).nth(1) {
        return Err(Refusal::Invalid(format!("{}: only one pool can be health.", second.label)));
    }
    let mut needs = Vec::new();
    for slot in &design.fields {
        within("Its start", slot.start, NUMBERS).map_err(of(&slot.label))?;
        let formula =
            if slot.kind.has_formula() { text::message("Its formula", &slot.formula, FORMULA_LIMIT) } else { Ok("") };
        needs.push(formula.and_then(|formula| reads(design, formula, Scope::Figure)).map_err(of(&slot.label))?);
    }
    reads(design, &design.initiative, Scope::Roll).map_err(of("Initiative"))?;
    reads(design, &design.speed, Scope::Figure).map_err(of("Speed"))?;
    design.buttons.iter().try_for_each(|button| check_button(design, button).map_err(of(&button.label)))?;
    for condition in &design.conditions {
        within("Its rounds", condition.rounds, 0..=1_000).map_err(of(&condition.label))?;
        check_shifts(design, &condition.modifiers).map_err(of(&condition.label))?;
    }
    for one in &design.characters {
        for (id, value) in &one.numbers {
            let slot = design.slot(id).filter(|slot| slot.kind == SlotKind::Number);
            let slot = slot.ok_or_else(|| Refusal::Invalid(format!("{}: there is no number “{id}”.", one.label)))?;
            within(&slot.label, *value, NUMBERS).map_err(of(&one.label))?;
        }
    }

    let (pools, rest): (Vec<_>, Vec<_>) = (0..needs.len()).partition(|place| design.fields[*place].kind.is_pool());
    let mut order = Vec::new();
    pools.into_iter().chain(rest).try_for_each(|place| visit(design, &needs, place, &mut Vec::new(), &mut order))?;
    order.retain(|place| design.fields[*place].kind.has_formula());
    Ok(order)
}

pub fn check_shifts(design: &Design, shifts: &[Shift]) -> Result<(), Refusal> {
    within("The number of its modifiers", shifts.len(), 0..=20)?;
    for shift in shifts {
        let is_button = design.buttons.iter().any(|button| button.id == shift.on);
        let is_figure = design.slot(&shift.on).is_some_and(|slot| slot.kind != SlotKind::Text);
        if !is_button && !is_figure && !SHIFTABLE.contains(&&*shift.on) {
            return Err(Refusal::Invalid(format!("there is no “{}” to modify.", shift.on)));
        }
        within("A modifier", shift.by, NUMBERS)?;
    }
    Ok(())
}

fn check_names(design: &Design) -> Result<(), Refusal> {
    let blank = Key::default();
    let fields = design.fields.iter().map(|slot| (&slot.id, &slot.label, &blank, &slot.section));
    let buttons = design.buttons.iter().map(|one| (&one.id, &one.label, &one.icon, &one.section));
    let conditions = design.conditions.iter().map(|one| (&one.id, &one.label, &one.icon, &one.summary));
    let characters = design.characters.iter().map(|one| (&one.id, &one.label, &one.icon, &one.summary));
    let parts: Vec<_> = fields.chain(buttons).chain(conditions).chain(characters).collect();
    within("The number of fields, buttons, conditions and characters", parts.len(), 0..=PART_LIMIT)?;
    let mut seen = BTreeSet::new();
    for (id, label, icon, words) in parts {
        text::name(&format!("The label of “{id}”"), label)?;
        text::id(id).and_then(|()| text::icon(icon)).map_err(of(label))?;
        text::optional("Its description", words, 500).map_err(of(label))?;
        // `speed` and `initiative` are natural names for a field, which a modifier then means.
        let is_reserved = TAKEN.contains(&&**id) || id.starts_with(TARGET) || id.ends_with("-max") || *id == "rolls";
        if is_reserved || !seen.insert(id) {
            return Err(Refusal::Invalid(format!("{label}: the name “{id}” is taken. Give it another.")));
        }
    }
    Ok(())
}

fn check_button(design: &Design, button: &Button) -> Result<(), Refusal> {
    reads(design, &button.roll, Scope::Roll)?;
    reads(design, &button.goal, Scope::Goal)?;
    [&button.damage, &button.healing].iter().try_for_each(|roll| reads(design, roll, Scope::Outcome).map(drop))?;
    let has = |formula: &str| !formula.trim().is_empty();
    let changes_health = has(&button.damage) || has(&button.healing);
    let faults = [
        (!has(&button.roll) && has(&button.goal), "A goal needs a roll."),
        (!has(&button.roll) && !button.has_outcome() && button.spends.is_empty(), "It does nothing. Give it a roll."),
        (changes_health && design.health().is_none(), "Damage and healing need a field that is health."),
        (
            !button.condition.is_empty() && !design.conditions.iter().any(|one| one.id == button.condition),
            "Its condition isn't on this sheet.",
        ),
        (
            !button.spends.is_empty() && !design.slot(&button.spends).is_some_and(|slot| slot.kind.is_pool()),
            "What it spends isn't a pool on this sheet.",
        ),
    ];
    faults.iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(Refusal::invalid(fault)))
}

/// The places of the fields that a formula reads.
fn reads(design: &Design, formula: &str, scope: Scope) -> Result<Vec<usize>, Refusal> {
    if text::optional("A formula", formula, FORMULA_LIMIT)?.is_empty() {
        return Ok(Vec::new());
    }
    let places = RefCell::new(Vec::new());
    let sheet = |name: &str| {
        let of_target = name.strip_prefix(TARGET).filter(|_| matches!(scope, Scope::Goal | Scope::Outcome));
        if name != MARGIN || scope != Scope::Outcome {
            places.borrow_mut().push(design.source_of(of_target.unwrap_or(name))?);
        }
        Some(1)
    };
    let expression = Expression::parse(formula, &Dialect { roll20_habits: false, sheet: &sheet })?;
    // In the chat, trailing words are a label. Here they are a field without its @, which would be lost in silence.
    if !expression.label.is_empty() {
        return Err(Refusal::Invalid(format!("I can't read “{}”. A field is written as @name.", expression.label)));
    }
    if expression.has_dice() && matches!(scope, Scope::Figure | Scope::Goal) {
        return Err(Refusal::invalid("This formula can't roll dice. Put them in a button's roll."));
    }
    Ok(places.into_inner())
}

fn visit(
    design: &Design,
    needs: &[Vec<usize>],
    place: usize,
    path: &mut Vec<usize>,
    order: &mut Vec<usize>,
) -> Result<(), Refusal> {
    if let Some(start) = path.iter().position(|earlier| *earlier == place) {
        let between: Vec<_> = path[start + 1..].iter().map(|place| &*design.fields[*place].label).collect();
        let through = if between.is_empty() { String::new() } else { format!(", through {}", between.join(" and ")) };
        return Err(Refusal::Invalid(format!("{} refers to itself{through}.", design.fields[place].label)));
    }
    if !order.contains(&place) {
        path.push(place);
        needs[place].iter().try_for_each(|needed| visit(design, needs, *needed, path, order))?;
        order.extend(path.pop());
    }
    Ok(())
}
