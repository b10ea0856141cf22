//! The entries that follow from a design.

use schemars::JsonSchema;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::design::{Design, Shift};
use super::vetting;
use crate::catalogue::{Automation, Catalogue, Entry, Rules, Template};
use crate::ids::{Key, icon};
use crate::refusal::Refusal;
use crate::text::{counted, listed, signed};

const SHEET: &str = "sheet";
const HERO_COLOURS: [&str; 4] = ["#4fb3a9", "#d9a441", "#8fb8ff", "#c792ea"];

/// What every campaign has, whatever its sheet.
static BASE: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::default()
        .with::<Condition>("condition", include_str!("../../../content/freeform/conditions.toml"))
        .with::<Gear>("item", "")
        .with::<Template>("extra", include_str!("../../../content/freeform/extras.toml"))
        .with::<Template>("enemy", "")
        .with::<Template>("hero", "")
});

/// A design that has been vetted.
#[derive(Debug)]
pub struct Plan {
    pub design: Design,
    /// The places of the fields with formulas, in the order to work them out.
    pub order: Vec<usize>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub modifiers: Vec<Shift>,
    /// It ends after so many of its bearer's turns. At 0, it lasts until someone ends it.
    pub rounds: i32,
    /// Its bearer is out of the fight.
    pub fells: bool,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    /// They count while it is carried.
    pub modifiers: Vec<Shift>,
}

impl Rules for Plan {
    fn automation(&self) -> Automation {
        Automation::None
    }
}

fn in_words(modifiers: &[Shift]) -> impl Iterator<Item = String> {
    modifiers.iter().map(|shift| format!("{} {}", signed(shift.by), shift.on.replace('-', " ")))
}

impl Rules for Condition {
    fn fault(&self, catalogue: &Catalogue) -> Option<String> {
        vetting::check_shifts(&plan(catalogue).design, &self.modifiers).err().map(|fault| fault.to_string())
    }

    fn written(&self) -> Option<serde_json::Map<String, serde_json::Value>> {
        crate::catalogue::as_written(self)
    }

    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        let (rounds, down) =
            ((self.rounds > 0).then(|| counted(self.rounds, "round")), self.fells.then(|| "down".into()));
        listed(in_words(&self.modifiers).chain(rounds).chain(down))
    }
}

impl Rules for Gear {
    fn fault(&self, catalogue: &Catalogue) -> Option<String> {
        vetting::check_shifts(&plan(catalogue).design, &self.modifiers).err().map(|fault| fault.to_string())
    }

    fn automation(&self) -> Automation {
        Automation::of(!self.modifiers.is_empty())
    }

    fn facts(&self) -> String {
        listed(in_words(&self.modifiers))
    }
}

pub fn plan(catalogue: &Catalogue) -> &Plan {
    catalogue.get(SHEET).expect("a freeform catalogue is made from a sheet").rules
}

pub fn or(picked: &Key, usual: Key) -> Key {
    if picked.is_empty() { usual } else { picked.clone() }
}

pub fn catalogue(design: Design) -> Result<Catalogue, Refusal> {
    let (order, mut catalogue) = (vetting::vet(&design)?, BASE.clone());
    for one in &design.conditions {
        let entry = Entry::new(&one.id, "condition", &one.label, &one.summary, or(&one.icon, icon("aura")));
        catalogue
            .put(entry, Box::new(Condition { modifiers: one.modifiers.clone(), rounds: one.rounds, fells: one.fells }));
    }
    for (one, colour) in design.characters.iter().zip(HERO_COLOURS.iter().cycle()) {
        let kind = if one.is_hero { "hero" } else { "enemy" };
        let entry = Entry::new(&one.id, kind, &one.label, &one.summary, or(&one.icon, icon("person")));
        let (colour, numbers) = (one.is_hero.then(|| Key::from(colour)), Arc::new(one.numbers.clone()));
        catalogue.put(
            Entry { is_secret: !one.is_hero, ..entry },
            Box::new(Template { colour, numbers, ..Template::default() }),
        );
    }
    let summary = format!("This campaign is played on the sheet “{}”, which its GM can change.", design.name);
    catalogue
        .put(Entry::new(SHEET, "rule", "The sheet", &summary, icon("scroll-quill")), Box::new(Plan { design, order }));
    Ok(catalogue)
}
