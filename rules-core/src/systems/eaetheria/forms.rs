//! What the GM does by a form.

use super::gear::{ELEMENTS, Gear};
use super::health::Harm;
use super::scores::COPPER;
use super::xp::EXPERIENCE;
use super::{check, health, rest, xp};
use crate::encounter::{Direction, Field, Form, Input, Resolution, Step, Values, clock};
use crate::ids::icon;
use crate::refusal::Refusal;
use crate::text::signed;

pub const FORMS: [Direction; 6] = [
    (check::form, check::ask_for),
    (rest::form, rest::rest),
    (|| clock::form("Spells and other timed effects run out."), rest::pass),
    (award_form, award),
    (material_form, give),
    (hazard_form, hazard),
];

fn award_form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Characters),
        Field::number(EXPERIENCE, "Experience, each", 0..=10_000, 0),
        Field::number("gold", "Gold, each", -100_000..=100_000, 0),
    ];
    Form {
        id: "award",
        label: "Experience and gold",
        icon: icon("laurels-trophy"),
        note: "They spend experience from their sheets.",
        fields,
    }
}

fn award(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (experience, gold) = (values.number(EXPERIENCE), values.number("gold"));
    for hero in cx.characters_in(values, "who")? {
        xp::spend(cx, hero.id, -experience);
        cx.set_pool(hero.id, COPPER, hero.pool(COPPER).saturating_add(gold * 100).max(0));
        let gains = [(experience, "experience"), (gold, "gold")].into_iter().filter(|(amount, _)| *amount != 0);
        let gains: Vec<_> = gains.map(|(amount, what)| format!("{} {what}", signed(amount))).collect();
        if !gains.is_empty() {
            cx.note(hero.id, format!("{}: {}", hero.name(), gains.join(", ")));
        }
    }
    Ok(())
}

fn material_form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Character),
        Field::entry("item", "Item", &["weapon", "armour"]),
        Field::entry("material", "Made of", &["material"]),
        Field::among("element", "For a dragon's: its element", &ELEMENTS),
    ];
    Form {
        id: "material",
        label: "Give special gear",
        icon: icon("anvil-impact"),
        note: "If they have the item already, theirs becomes of this material.",
        fields,
    }
}

fn give(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (owner, gear) = (
        cx.characters_in(values, "who")?.pop().ok_or(Refusal::NotFound("character"))?,
        cx.entry_in::<Gear>(values, "item")?,
    );
    let material = Some(cx.any_entry_in(values, "material")?)
        .filter(|entry| entry.kind == "material")
        .ok_or(Refusal::NotFound("material"))?;
    if gear.armour.is_none() && (gear.weapon.is_none() || material.id == "silk") {
        return Err(Refusal::Invalid(format!("A {} can't be made of {}.", gear.entry.name, material.name)).into());
    }
    let element = ELEMENTS
        .iter()
        .position(|element| *element == values.word("element"))
        .filter(|_| material.id == "dragonhide")
        .unwrap_or(0);
    cx.edit_item(owner.id, &gear.entry.id, |item| {
        (item.quantity, item.marks) = (item.quantity.max(1), [(material.id.clone(), element as i32 + 1)].into())
    });
    cx.note(owner.id, format!("{} has a {} of {}", owner.name(), gear.entry.name, material.name));
    Ok(())
}

fn hazard_form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Characters),
        Field::number("levels", "Levels of damage", 1..=99, 3),
        Field::among("element", "Element", &ELEMENTS).optional(),
        Field::flag("bashing", "Bashing", false),
    ];
    Form {
        id: "hazard",
        label: "Face a hazard",
        icon: icon("hazard-sign"),
        note: "They roll to resist it, as they don't against damage dealt from a sheet.",
        fields,
    }
}

fn hazard(cx: &mut Resolution, values: &Values) -> Step<()> {
    let victims: Vec<_> = cx.characters_in(values, "who")?.iter().map(|victim| victim.id).collect();
    let harm =
        Harm { is_bashing: values.flag("bashing"), ..Harm::new(values.number("levels"), values.word("element")) };
    cx.open_card_of_any(&victims, "A hazard")?;
    cx.engage(victims[0]);
    victims.into_iter().try_for_each(|id| health::hurt(cx, id, &harm).map(drop))
}
