//! The character sheet.

use super::arc::Side;
use super::armour::{self, Armour};
use super::body::{self, LEGS, Location, SIZE};
use super::dt::Dt;
use super::skill::{Attribute, Skill};
use super::strike::Strike;
use super::weapon::Weapon;
use crate::catalogue::Catalogue;
use crate::encounter::{BodyPart, Row, Section};
use crate::state::{Character, Item};
use crate::text::{counted, titled};

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let number = |key: &str| Row::number(titled(key), key, character.number(key));
    let attributes = Attribute::ALL.iter().map(|attribute| number(attribute.key()));
    let measures = vec![
        number(SIZE),
        Row::number("Legs", LEGS, body::legs(character)),
        Row::new("Movement", body::movement(catalogue, character)),
        Row::new("Jump", body::jump(character)),
        Row::new("Vertical reach", format!("{} ft", body::vertical_reach(character))),
    ];
    let skills = |general: bool| {
        let listed = catalogue.all::<Skill>().filter(|skill| skill.general.is_none() == general);
        let rows = listed.filter(|skill| general || character.number(&skill.entry.id) > 0).map(|skill| {
            let (id, dt) = (&skill.entry.id, Dt::of(catalogue, character, &skill.entry.id));
            Row {
                value: dt.formula(),
                note: dt.working(),
                roll: Some(id.clone()),
                ..Row::number(&skill.entry.name, id, character.number(id))
            }
        });
        rows.collect()
    };
    vec![
        Section { title: "Attributes", rows: attributes.collect() },
        Section { title: "Body", rows: measures },
        Section {
            title: "Gear",
            rows: character.items.iter().filter_map(|item| gear_row(catalogue, character, item)).collect(),
        },
        Section { title: "Specialized skills", rows: skills(false) },
        Section { title: "General skills", rows: skills(true) },
    ]
}

fn gear_row(catalogue: &Catalogue, character: &Character, item: &Item) -> Option<Row> {
    let entry = catalogue.entry(&item.entry)?;
    let mut facts = Vec::new();
    let mut state = "worn";
    if let Some(weapon) = catalogue.get::<Weapon>(&item.entry) {
        let strike = Strike::with(weapon).next()?;
        facts.extend([
            format!("damage {}", strike.base_damage(catalogue, character)),
            strike.range(character).to_string(),
            weapon.critical.name().into(),
        ]);
        facts.extend(
            weapon.needs_trait.clone().or(Some(worth(weapon.slots, weapon.cost)).filter(|_| !weapon.is_natural())),
        );
        facts.extend((!item.dropped.is_empty()).then(|| format!("{} on the ground", item.dropped.len())));
        let is_loaded = weapon.missile.as_ref().is_some_and(|missile| item.tally >= missile.load_actions);
        state = if weapon.is_natural() {
            ""
        } else if is_loaded {
            "loaded"
        } else {
            "in hand"
        };
    }
    if let Some(armour) = catalogue.get::<Armour>(&item.entry) {
        facts.extend(armour.shield.map(|shield| format!("blocks with {}DT", shield.dice)));
        facts.extend((!armour.covers.is_empty()).then(|| format!("rating {}", armour.rating)));
        facts.push(worth(armour.slots, armour.cost));
        state = if armour.takes_a_hand() { "in hand" } else { state };
    }
    Some(Row::item(entry, item, state, facts.join(" · ")))
}

fn worth(slots: i32, cost: i32) -> String {
    format!("{}, {cost} oriki", counted(slots, "slot"))
}

pub fn body_chart(catalogue: &Catalogue, character: &Character) -> Vec<BodyPart> {
    let part = |location: Location| BodyPart {
        id: location.key().into(),
        label: titled(location.key()),
        armour: armour::over(catalogue, character, location, Side::Front).map_or(0, |armour| armour.rating),
        injury: location.ruin(catalogue, character).map(|limb| limb.word()),
    };
    Location::ALL.map(part).into()
}
