//! The pages of the builder.

use super::advance::{ATTRIBUTE_POINTS, SKILL_POINTS};
use super::build::{self, HIGHEST_LEVEL};
use super::trade;
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Amount, Page, Pick, Picking};
use crate::state::Character;
use crate::systems::titans::dt::Dt;
use crate::systems::titans::magic::spell::{self, Realm, Spell};
use crate::systems::titans::skill::{Attribute, Skill};
use crate::systems::titans::traits::{NATIVE_TONGUE, Trait};
use crate::text::{counted, listed};

pub fn pages(catalogue: &Catalogue, hero: &Character) -> Vec<Page> {
    let features = |kind: &'static str, group: &'static str| {
        let all = catalogue.all::<Trait>().filter(move |found| found.entry.kind == kind && !found.withheld);
        all.map(move |found| feature(catalogue, found, group))
    };
    let level = |id: &str, group: &str| level(catalogue, hero, id, group);
    let kept = |id: &str, label: &str, note: &str| Pick {
        id: id.into(),
        label: label.into(),
        group: "Kept for later".into(),
        note: note.into(),
        how: Picking::Number { min: 0, max: 20 },
    };
    let tongue = catalogue.get(NATIVE_TONGUE).map(|found| feature(catalogue, found, "Language"));
    let attributes = Attribute::ALL.map(|attribute| level(attribute.key(), "Attributes"));
    let generals = || catalogue.all::<Skill>().filter(|skill| skill.general.is_none());
    let under = |general: Found<'_, Skill>| {
        let own = catalogue.all::<Skill>().filter(|skill| skill.general.as_ref() == Some(&general.entry.id));
        own.map(|skill| level(&skill.entry.id, &general.entry.name)).collect::<Vec<_>>()
    };
    let skills = generals().map(|skill| level(&skill.entry.id, "General skills")).chain(generals().flat_map(under));
    let is_open = |id: &str| spell::is_open(catalogue, hero, id);
    let realms =
        catalogue.all::<Realm>().filter(|realm| is_open(&realm.entry.id)).map(|realm| level(&realm.entry.id, "Realms"));
    let spells = catalogue.all::<Spell>().filter(|spell| is_open(&spell.realm) || is_open(&spell.entry.id));
    let (sources, gifts): (Vec<_>, Vec<_>) = features("trait", "Traits")
        .partition(|pick| catalogue.get::<Trait>(&pick.id).is_some_and(|found| found.opens_magic));
    let magic = sources
        .into_iter()
        .map(|pick| Pick { group: "The source of magic".into(), ..pick })
        .chain(features("expression", "Expression"));
    let magic = magic.chain(realms).chain(spells.map(|spell| level(&spell.entry.id, catalogue.name(&spell.realm))));
    let wares = [("weapon", "Weapons"), ("armour", "Armour and shields"), ("item", "Goods")].into_iter().flat_map(
        |(kind, group)| {
            catalogue.entries().filter(move |entry| entry.kind == kind).filter_map(move |entry| {
                let fitted = trade::offered(catalogue, hero, &entry.id)?;
                let note = listed(
                    [entry.facts.clone()]
                        .into_iter()
                        .chain((fitted.made_for > 0).then(|| format!("{} made to fit", trade::oriki(fitted.tenths)))),
                );
                Some(Pick {
                    id: entry.id.clone(),
                    label: entry.name.clone(),
                    group: group.into(),
                    note,
                    how: Picking::Item,
                })
            })
        },
    );

    let page = |title, note, picks: Vec<Pick>| Page { title, note, picks };
    let spare_points = kept(ATTRIBUTE_POINTS, "Attribute points", "Toward a later level");
    vec![
        page(
            "People",
            "Any people can take any trait, and one language comes free. Background development points (BDP) buy traits, skills and magic. Whatever a total leaves unspent swells the next.",
            features("people", "People").chain(tongue).collect(),
        ),
        page(
            "Attributes",
            "A level costs that many points. Each point left over becomes 10 BDP.",
            attributes.into_iter().chain([spare_points]).collect(),
        ),
        page(
            "Traits",
            "Traits cost BDP. One vulnerability gives some back.",
            gifts.into_iter().chain(features("vulnerability", "Vulnerabilities")).collect(),
        ),
        page(
            "Skills",
            "None starts above level 3. An untrained skill is rolled as its general one.",
            skills.chain([kept(SKILL_POINTS, "Skill points", "1 BDP each")]).collect(),
        ),
        page("Magic", "Ichor opens a realm, and a level in the realm casts all of its spells.", magic.collect()),
        page("Shop", "Each BDP left over becomes 10 oriki. What isn't spent stays in the purse.", wares.collect()),
    ]
}

fn level(catalogue: &Catalogue, hero: &Character, id: &str, group: &str) -> Pick {
    let (now, is_attribute) = (hero.number(id), Attribute::named(id).is_some());
    let is_barred = now == 0 && catalogue.get::<Skill>(id).is_some_and(|skill| skill.restricted);
    let roll =
        (!is_attribute).then(|| if is_barred { "restricted".into() } else { Dt::of(catalogue, hero, id).formula() });
    let next = (now < HIGHEST_LEVEL).then(|| format!("next level {}", build::price(catalogue, id, now, now + 1)));
    let how = Picking::Number { min: build::least(catalogue, &hero.features, id), max: HIGHEST_LEVEL };
    Pick {
        id: id.into(),
        label: catalogue.name(id).into(),
        group: group.into(),
        note: listed(roll.into_iter().chain(next)),
        how,
    }
}

fn feature(catalogue: &Catalogue, found: Found<Trait>, group: &str) -> Pick {
    let (entry, range) = (found.entry, found.amounts());
    let amounts = match found.reward {
        Some([attributes, points]) if attributes > 0 => {
            vec![format!("For {points} BDP"), format!("For {}", counted(attributes, "attribute point"))]
        }
        _ => Vec::new(),
    };
    let label = found.amount.as_ref().map_or("Reward", |bounds| &bounds.label);
    let amount = (range.start() < range.end()).then(|| Amount::new(label, range.clone(), *range.start()));
    let typical: Vec<_> = found.typical.iter().map(|id| catalogue.name(id)).collect();
    let note = listed(
        [entry.facts.clone()]
            .into_iter()
            .chain((!typical.is_empty()).then(|| format!("Often: {}", typical.join("; ")))),
    );
    let how = Picking::Feature {
        amount,
        amounts,
        choices: found.choices(catalogue),
        repeats: found.opens_magic,
        alone: entry.kind != "trait",
    };
    Pick { id: entry.id.clone(), label: entry.name.clone(), group: group.into(), note, how }
}
