//! A character's sheet, laid out as the design says, and adding experience to it.

use super::design::{Slot, SlotKind};
use super::figures::{Figures, ROLL};
use crate::catalogue::Catalogue;
use crate::encounter::{Editable, Field, Form, Input, Resolution, Row, Section, Step, Values};
use crate::ids::icon;
use crate::refusal::Refusal;
use crate::state::{Character, CharacterChange, Item};

const EXPERIENCE: &str = "experience";

fn row(figures: &Figures, slot: &Slot) -> Option<Row> {
    let (value, shifts) = (figures.get(&slot.id).unwrap_or(0), figures.modifiers(&[&slot.id], ROLL).working(ROLL));
    match slot.kind {
        SlotKind::Number => {
            let row = Row::number(&slot.label, &slot.id, figures.written(slot));
            Some(Row { value: value.to_string(), note: shifts.trim().into(), ..row })
        }
        SlotKind::Formula => {
            let fault = figures.work_out(&slot.formula).err().map(|fault| fault.to_string());
            Some(Row {
                note: fault.unwrap_or_else(|| format!("{}{shifts}", slot.formula)),
                ..Row::new(&slot.label, value)
            })
        }
        SlotKind::Text => {
            let value = figures.character.texts.get(&slot.id).cloned().unwrap_or_default();
            Some(Row {
                edit: Some(Editable::Text { name: slot.id.clone(), value: value.clone() }),
                ..Row::new(&slot.label, value)
            })
        }
        // Every sheet lists its pools by itself.
        SlotKind::Pool | SlotKind::Health => None,
    }
}

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let figures = Figures::of(catalogue, character);
    let fields =
        figures.design.fields.iter().filter_map(|slot| Some((&*slot.section, "Character", row(&figures, slot)?)));
    let buttons = figures.design.buttons.iter().map(|button| {
        let roll = Some(format!("roll:{}", button.id).as_str().into());
        (&*button.section, "Rolls", Row { roll, ..Row::new(&button.label, button.shown(&figures)) })
    });
    let carried = |item: &Item| {
        catalogue.entry(&item.entry).map(|entry| ("", "Gear", Row::item(entry, item, "", entry.facts.clone())))
    };
    let mut sections: Vec<Section> = Vec::new();
    for (title, usual, row) in fields.chain(buttons).chain(character.items.iter().filter_map(carried)) {
        let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or(usual);
        match sections.iter_mut().find(|section| section.title == title) {
            Some(section) => section.rows.push(row),
            None => sections.push(Section { title: title.into(), rows: vec![row] }),
        }
    }
    sections
}

pub fn award_form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Characters),
        Field::number(EXPERIENCE, "Experience, each", -100_000..=100_000, 0),
    ];
    Form {
        id: "award",
        label: "Experience",
        icon: icon("laurels-trophy"),
        note: "It is added to the number @experience.",
        fields,
    }
}

pub fn award(cx: &mut Resolution, values: &Values) -> Step<()> {
    for hero in cx.characters_in(values, "who")? {
        let own = Figures::of(cx.catalogue, &hero);
        let slot = own.design.slot(EXPERIENCE).filter(|slot| slot.kind == SlotKind::Number);
        let slot =
            slot.ok_or_else(|| Refusal::invalid("This sheet has no number called Experience. Add one under Design."))?;
        let total = super::figures::bounded((own.written(slot) + values.number(EXPERIENCE)).into());
        cx.change(hero.id, CharacterChange::NumberSet(EXPERIENCE.into(), total));
        cx.note(hero.id, format!("{} gains {} experience", hero.name(), values.number(EXPERIENCE)));
    }
    Ok(())
}
