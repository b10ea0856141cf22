//! Copying things from another campaign. A scene comes without its tokens, and anything with the homebrew that it needs.

use std::collections::BTreeSet;
use std::sync::Arc;

use uuid::Uuid;

use super::library::{self, Thing};
use super::{Campaign, homebrew, journal};
use crate::catalogue::each_value;
use crate::encounter::{Resolution, Step};
use crate::ids::{CharacterId, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Brew, Change, Character, Content, MapEdit, Mark, Member, Profile, Scene};

impl Campaign {
    fn things(&self, by: Member, ids: &[String]) -> Result<Vec<Thing>, Refusal> {
        within("The number of things", ids.len(), 1..=1_000)?;
        ids.iter().map(|id| Thing::find(&self.state, by, id)).collect()
    }

    /// The uploads that these things use.
    pub fn files_of(&self, by: Member, ids: &[String]) -> Result<BTreeSet<Uuid>, Refusal> {
        let (state, mut files) = (&self.state, BTreeSet::new());
        for thing in self.things(by, ids)? {
            match thing {
                Thing::Scene(id) => {
                    files.extend(state.scenes[&id].scene.picture.map(|picture| picture.id));
                    files.extend(state.scenes[&id].layout.marks.values().filter_map(|mark| mark.picture));
                }
                Thing::Character(id) => files.extend(state.characters[&id].profile.picture),
                Thing::Paper(paper) => match &paper.content {
                    Content::Page { text } => {
                        files.extend(state.desk.papers.keys().filter(|id| text.contains(&id.to_string())))
                    }
                    _ => drop(files.insert(paper.id)),
                },
                Thing::Hoard(_) | Thing::Entry(_) => {}
            }
        }
        Ok(files)
    }

    /// The homebrew among `wanted`, and all that it leads to.
    fn brews_for(&self, mut wanted: Vec<String>) -> Vec<Brew> {
        let mut found: Vec<Brew> = Vec::new();
        while let Some(id) = wanted.pop() {
            if let Some(brew) =
                self.state.homebrew.entries.get(&*id).filter(|_| !found.iter().any(|brew| brew.id == *id))
            {
                each_value(&brew.rules, &mut |name, value| {
                    wanted.extend([name.to_owned()].into_iter().chain(value.as_str().map(String::from)))
                });
                found.push(Brew::clone(brew));
            }
        }
        found
    }
}

/// An entry that is already here under the same id is kept as it is.
pub fn copy_in(cx: &mut Resolution, source: &Campaign, is_same_game: bool, ids: &[String]) -> Step<()> {
    let (things, from) = (source.things(cx.by, ids)?, &source.state);
    let mut wanted = Vec::new();
    for thing in &things {
        match thing {
            Thing::Entry(brew) => wanted.push(brew.id.to_string()),
            Thing::Character(id) => {
                let one = &from.characters[id];
                let held =
                    one.items.iter().map(|item| &item.entry).chain(one.features.iter().map(|feature| &feature.entry));
                wanted.extend(held.chain(one.numbers.keys()).chain([&one.template]).map(ToString::to_string));
            }
            Thing::Paper(paper) => {
                if let Content::Encounter { cast } = &paper.content {
                    wanted.extend(cast.iter().map(|extra| extra.template.to_string()));
                }
            }
            Thing::Scene(_) | Thing::Hoard(_) => {}
        }
    }
    if !is_same_game && !wanted.is_empty() {
        return Err(Refusal::invalid(
            "Characters, encounters and homebrew can be copied only between campaigns of one game.",
        )
        .into());
    }
    let mut brews = source.brews_for(wanted);
    brews.retain(|brew| cx.catalogue.entry(&brew.id).is_none());
    homebrew::set_entries(cx, &brews)?;
    let mut catalogue = cx.catalogue.clone();
    brews.iter().try_for_each(|brew| catalogue.put_brew(brew))?;
    cx.with_catalogue(&catalogue, |cx| things.into_iter().try_for_each(|thing| copy(cx, source, thing)))
}

fn copy(cx: &mut Resolution, source: &Campaign, thing: Thing) -> Step<()> {
    let from = &source.state;
    let (old, new) = match thing {
        Thing::Paper(paper) => {
            let is_upload = matches!(paper.content, Content::Picture {} | Content::Sound {});
            let id = if is_upload { paper.id } else { cx.new_id()? };
            let is_needless =
                cx.state().desk.papers.contains_key(&id) || matches!(paper.content, Content::SavePoint { .. });
            return if is_needless {
                Ok(())
            } else {
                journal::add(cx, id, &paper.title, &paper.shelf.folder, paper.content)
            };
        }
        Thing::Scene(old) => {
            let (stage, id) = (&from.scenes[&old], SceneId(cx.new_id()?));
            let marks = stage
                .layout
                .marks
                .values()
                .filter(|mark| mark.patch.as_ref().is_none_or(|patch| patch.source.is_none()));
            let marks =
                marks.map(|mark| Arc::new(Mark { by: Some(cx.by.id), leads_to: None, ..Mark::clone(mark) })).collect();
            cx.emit(Change::SceneSet(Arc::new(Scene { id, ..Scene::clone(&stage.scene) })));
            cx.emit(Change::MapEdited(
                id,
                Arc::new(MapEdit { walls: stage.layout.walls.values().copied().collect(), marks, remove: Vec::new() }),
            ));
            cx.emit(Change::FogPainted(id, stage.layout.covered.clone(), Default::default()));
            (old.0, id.0)
        }
        Thing::Character(old) => {
            let (one, id) = (Character::clone(&from.characters[&old]), CharacterId(cx.new_id()?));
            let profile = Profile { owner: None, lent: None, ..one.profile.looking_like(None) };
            let copy = Character { id, profile, effects: Vec::new(), encounter: None, deleted: false, ..one };
            let token = library::fresh_token(cx, &copy)?;
            cx.bring(Character { scene: token.scene, ..copy }, token, 0)?;
            (old.0, id.0)
        }
        Thing::Hoard(_) => return Err(Refusal::invalid("A hoard can't be copied.").into()),
        Thing::Entry(_) => return Ok(()),
    };
    if let Some(shelf) = from.desk.shelves.get(&old) {
        cx.emit(Change::Shelved(new, crate::state::Shelf { is_archived: false, ..shelf.clone() }));
    }
    cx.created(new);
    Ok(())
}
