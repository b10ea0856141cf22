//! The character sheet.

use super::arc::Side;
use super::armour::{self, Armour};
use super::body::{self, LEGS, Location, SIZE};
use super::deed::Deed;
use super::dt::Dt;
use super::hero::advance::{self, ATTRIBUTE_POINTS, SKILL_POINTS};
use super::hero::trade::{self, TENTHS};
use super::item::{self, MADE_FOR, QUALITY};
use super::magic::charm;
use super::magic::spell::{self, Realm};
use super::mount::{self, BOND};
use super::skill::{Attribute, Skill};
use super::strike::Strike;
use super::traits::{self, Trait};
use super::vehicle::{self, HULL, PLANKING};
use super::weapon::Weapon;
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::{BodyPart, Editable, Row, Section};
use crate::ids::Key;
use crate::state::{Character, Feature, Item};
use crate::text::{counted, listed, signed, titled};

pub fn sections(catalogue: &Catalogue, character: &Character) -> Vec<Section> {
    let number = |key: &str| Row::number(titled(key), key, character.number(key));
    let gear = Section {
        title: "Gear".into(),
        rows: character.items.iter().filter_map(|item| gear_row(catalogue, character, item)).collect(),
    };
    if vehicle::is_one(character) {
        let rows = [HULL, PLANKING, "speed", "passengers", "capacity", "beasts"].map(number).into();
        return vec![Section { title: "Vehicle".into(), rows }, gear];
    }
    let attribute = |attribute: Attribute| Row {
        offers: improvable(character, ATTRIBUTE_POINTS),
        ..number(attribute.key()).about(attribute.key())
    };
    let (mut general, mut special, mut untrained) = (Vec::new(), Vec::new(), Vec::new());
    for skill in catalogue.all::<Skill>() {
        match skill.general {
            None => general.push(skill_row(catalogue, character, skill.entry)),
            Some(_) if character.number(&skill.entry.id) > 0 => {
                special.push(skill_row(catalogue, character, skill.entry))
            }
            Some(_) if skill.restricted => {}
            Some(_) => untrained.push(skill_row(catalogue, character, skill.entry)),
        }
    }
    let realms = catalogue.all::<Realm>().filter(|realm| spell::is_open(catalogue, character, &realm.entry.id));
    let realms = realms.map(|realm| Row { roll: None, ..skill_row(catalogue, character, realm.entry) });
    let spells = spell::known(catalogue, character).map(|spell| {
        let mut row = Row { roll: None, ..skill_row(catalogue, character, spell.entry) };
        row.offers.insert(0, Deed::Cast(spell).id());
        row
    });
    let mut sections = vec![
        Section { title: "Attributes".into(), rows: Attribute::ALL.map(attribute).into() },
        Section { title: "Body".into(), rows: measures(catalogue, character) },
        Section {
            title: "Traits".into(),
            rows: traits::of(catalogue, character)
                .map(|(found, feature)| trait_row(catalogue, found, feature))
                .collect(),
        },
        gear,
        Section { title: "Magic".into(), rows: realms.chain(spells).collect() },
        Section { title: "Specialized skills".into(), rows: special },
        Section { title: "General skills".into(), rows: general },
        Section { title: "Untrained skills".into(), rows: untrained },
    ];
    sections.retain(|section| !section.rows.is_empty() || section.title == "Gear");
    sections
}

fn measures(catalogue: &Catalogue, character: &Character) -> Vec<Row> {
    let shown = |label: &str, key: &str, value: i32| Row {
        value: value.to_string(),
        ..Row::number(label, key, character.numbers.get(key).copied().unwrap_or(2))
    };
    let points = |label: &str, pool| Row::new(label, character.pool(pool)).about("experience");
    let mut rows = vec![
        shown("Size", SIZE, body::size(catalogue, character)).about(SIZE),
        shown("Legs", LEGS, body::legs(catalogue, character)),
        Row::new("Movement", body::movement(catalogue, character)).about("movement"),
        Row::new("Jump", body::jump(catalogue, character)).about("jump"),
        Row::new("Vertical reach", format!("{} ft", body::vertical_reach(catalogue, character))).about("jump"),
        Row::new("Slots", format!("{} of {}", item::load(catalogue, character), item::capacity(character)))
            .about("carrying"),
        Row {
            offers: vec!["buy".into(), "pay".into()],
            ..Row::new("Oriki", trade::oriki(character.pool(TENTHS))).about("oriki")
        },
    ];
    rows.extend(
        character
            .profile
            .hero
            .then(|| [points("Skill points", SKILL_POINTS), points("Attribute points", ATTRIBUTE_POINTS)])
            .into_iter()
            .flatten(),
    );
    rows.extend(mount::is_beast(character).then(|| {
        let bond = character.number(BOND);
        Row {
            value: ["Untamed", "Tame", "Familiar"][bond.clamp(0, 2) as usize].into(),
            ..Row::number("Bond", BOND, bond)
        }
    }));
    rows
}

fn improvable(character: &Character, pool: &str) -> Vec<Key> {
    Vec::from_iter((character.pool(pool) > 0).then(|| "improve".into()))
}

fn skill_row(catalogue: &Catalogue, character: &Character, entry: &Entry) -> Row {
    let (id, dt) = (&entry.id, Dt::of(catalogue, character, &entry.id));
    let used = if advance::is_used(character, id) { " · used" } else { "" };
    let row = Row::number(&entry.name, id, character.number(id)).about(id);
    Row {
        value: dt.formula(),
        note: dt.working() + used,
        roll: Some(id.clone()),
        offers: improvable(character, SKILL_POINTS),
        ..row
    }
}

fn trait_row(catalogue: &Catalogue, found: Found<Trait>, feature: &Feature) -> Row {
    let choice = feature
        .choice
        .as_ref()
        .map(|choice| catalogue.entry(choice).map_or(titled(choice), |entry| entry.name.clone()));
    let amount = found.amount.as_ref().map(|bounds| format!("{} {}", bounds.label, feature.amount));
    let edit =
        Editable::Feature { entry: feature.entry.clone(), choice: feature.choice.clone(), value: feature.amount };
    Row {
        edit: Some(edit),
        ..Row::new(&found.entry.name, listed(choice.into_iter().chain(amount))).about(&feature.entry)
    }
}

fn gear_row(catalogue: &Catalogue, character: &Character, item: &Item) -> Option<Row> {
    let entry = catalogue.entry(&item.entry)?;
    let (mut facts, mut state) = (vec![entry.facts.clone()], "worn");
    let weapon = catalogue.get::<Weapon>(&item.entry);
    if let Some(weapon) = weapon {
        let strike = Strike::with(weapon).next()?;
        let damage = format!("damage {}", strike.base_damage(catalogue, character));
        facts = vec![damage, strike.range(character).to_string(), weapon.critical.name().into()];
        facts.extend(
            (!weapon.is_natural()).then(|| format!("{} · {} oriki", counted(weapon.slots, "slot"), weapon.cost)),
        );
        let is_loaded = weapon.missile.as_ref().is_some_and(|missile| item.tally >= missile.load_actions);
        state = if weapon.is_natural() {
            ""
        } else if is_loaded {
            "loaded"
        } else {
            "in hand"
        };
    } else if catalogue.get::<Armour>(&item.entry).is_some_and(|armour| armour.takes_a_hand()) {
        state = "in hand";
    }
    facts.extend((!item.dropped.is_empty()).then(|| format!("{} on the ground", item.dropped.len())));
    facts.extend((item.mark(QUALITY) != 0).then(|| format!("quality {}", signed(item.mark(QUALITY)))));
    facts.extend((item.mark(MADE_FOR) != 0).then(|| "made to measure".into()));
    facts.extend(charm::describe(catalogue, item));
    let mut offers: Vec<_> = Deed::with(catalogue, character, item).iter().map(Deed::id).collect();
    offers.extend(
        ["give", "sell", "discard"]
            .into_iter()
            .filter(|_| !weapon.is_some_and(|weapon| weapon.is_natural()))
            .map(Key::from),
    );
    Some(Row { offers, ..Row::item(entry, item, state, listed(facts)) })
}

pub fn body_chart(catalogue: &Catalogue, character: &Character) -> Vec<BodyPart> {
    let part = |location: Location| BodyPart {
        id: location.key().into(),
        label: titled(location.key()),
        armour: armour::over(catalogue, character, location, Side::Front).map_or(0, |(_, rating)| rating),
        injury: location.ruin(catalogue, character).map(|limb| limb.word()),
    };
    Location::of(catalogue, character).into_iter().filter(|_| !vehicle::is_one(character)).map(part).collect()
}
