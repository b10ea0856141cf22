//! All that a campaign holds, in folders, in the archive or in the bin.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Campaign, cast, journal, scenes};
use crate::encounter::{Resolution, Step};
use crate::geometry::{Facing, Footprint};
use crate::ids::{CharacterId, Key, SceneId};
use crate::log::Portrait;
use crate::refusal::{Refusal, within};
use crate::state::{Brew, Change, CharacterChange, Hoard, Member, Paper, Picture, Shelf, Token};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Holding {
    /// A UUID, or an entry's id.
    pub id: String,
    /// `scene`, `character`, `entry`, `hoard`, or a paper's kind.
    pub kind: &'static str,
    pub name: String,
    #[serde(flatten)]
    pub shelf: Shelf,
    /// It is in the bin.
    pub is_deleted: bool,
    pub portrait: Option<Portrait>,
    /// A scene's.
    pub picture: Option<Picture>,
}

impl Campaign {
    /// A player's is their own notes.
    pub fn library(&self, viewer: Member) -> Vec<Holding> {
        let state = &self.state;
        let new = |id: String, kind, name: &str, shelf, is_deleted| Holding {
            id,
            kind,
            name: name.into(),
            shelf,
            is_deleted,
            portrait: None,
            picture: None,
        };
        let papers = state.desk.papers.values().filter(|paper| paper.is_kept_by(viewer));
        let mut all: Vec<_> = papers
            .map(|paper| {
                new(paper.id.to_string(), paper.content.kind(), &paper.title, paper.shelf.clone(), paper.is_deleted)
            })
            .collect();
        if viewer.is_gm() {
            let shelf = |id: Uuid| state.desk.shelves.get(&id).cloned().unwrap_or_default();
            for (id, stage) in &state.scenes {
                all.push(Holding {
                    picture: stage.scene.picture,
                    ..new(id.0.to_string(), "scene", &stage.scene.name, shelf(id.0), stage.deleted)
                });
            }
            for (id, one) in state.characters.iter().filter(|(_, one)| one.deleted || !state.scenes[&one.scene].deleted)
            {
                let is_deleted = one.deleted && !shelf(id.0).is_archived;
                all.push(Holding {
                    portrait: Some(Portrait::of(one)),
                    ..new(id.0.to_string(), "character", one.name(), shelf(id.0), is_deleted)
                });
            }
            all.extend(
                state
                    .hoards
                    .values()
                    .map(|hoard| new(hoard.id.to_string(), "hoard", &hoard.name, Shelf::default(), hoard.is_deleted)),
            );
            all.extend(
                state
                    .homebrew
                    .entries
                    .values()
                    .map(|brew| new(brew.id.to_string(), "entry", &brew.name, Shelf::default(), brew.is_deleted)),
            );
        }
        all.sort_by_cached_key(|one| (one.shelf.folder.to_lowercase(), one.name.to_lowercase()));
        all
    }
}

pub enum Thing {
    Paper(Paper),
    Scene(SceneId),
    Character(CharacterId),
    Hoard(Hoard),
    Entry(Brew),
}

impl Thing {
    pub fn find(state: &crate::state::State, by: Member, id: &str) -> Result<Self, Refusal> {
        let uuid = id.parse().unwrap_or(Uuid::nil());
        let paper = state
            .desk
            .papers
            .get(&uuid)
            .filter(|paper| paper.is_kept_by(by))
            .map(|paper| Self::Paper(Paper::clone(paper)));
        let of_the_gm = || {
            (state.scenes.contains_key(&SceneId(uuid)).then_some(Self::Scene(SceneId(uuid))))
                .or_else(|| {
                    state.characters.contains_key(&CharacterId(uuid)).then_some(Self::Character(CharacterId(uuid)))
                })
                .or_else(|| state.hoards.get(&uuid).map(|hoard| Self::Hoard(Hoard::clone(hoard))))
                .or_else(|| state.homebrew.entries.get(&Key::from(id)).map(|brew| Self::Entry(Brew::clone(brew))))
        };
        paper.or_else(|| by.is_gm().then(of_the_gm)?).ok_or(Refusal::NotFound("thing of yours"))
    }
}

fn each(cx: &mut Resolution, ids: &[String], mut change: impl FnMut(&mut Resolution, Thing) -> Step<()>) -> Step<()> {
    within("The number of things", ids.len(), 1..=1_000)?;
    ids.iter().try_for_each(|id| change(cx, Thing::find(cx.state(), cx.by, id)?))
}

/// A character leaves the map for the archive, and comes back out of it to the sender's scene.
pub fn shelve(cx: &mut Resolution, ids: &[String], folder: Option<&str>, is_archived: Option<bool>) -> Step<()> {
    let folder = folder.map(journal::folder).transpose()?;
    let moved = |old: Shelf| Shelf {
        folder: folder.clone().unwrap_or(old.folder),
        is_archived: is_archived.unwrap_or(old.is_archived),
    };
    each(cx, ids, |cx, thing| {
        let id = match thing {
            Thing::Paper(paper) => {
                cx.emit(Change::PaperSet(Arc::new(Paper { shelf: moved(paper.shelf.clone()), ..paper })));
                return Ok(());
            }
            Thing::Scene(id) => id.0,
            Thing::Character(id) => {
                is_archived.map_or(Ok(()), |is_archived| set_away(cx, id, is_archived)).map(|()| id.0)?
            }
            Thing::Hoard(_) | Thing::Entry(_) => {
                return Err(Refusal::invalid("Hoards and entries aren't kept in folders.").into());
            }
        };
        cx.emit(Change::Shelved(id, moved(cx.state().desk.shelves.get(&id).cloned().unwrap_or_default())));
        Ok(())
    })
}

/// Into the bin, or back out of it.
pub fn set_deleted(cx: &mut Resolution, ids: &[String], is_deleted: bool) -> Step<()> {
    each(cx, ids, |cx, thing| {
        match thing {
            Thing::Paper(paper) => cx.emit(Change::PaperSet(Arc::new(Paper { is_deleted, ..paper }))),
            Thing::Hoard(hoard) => cx.emit(Change::HoardSet(Arc::new(Hoard { is_deleted, ..hoard }))),
            Thing::Entry(brew) => cx.emit(Change::EntrySet(Arc::new(Brew { is_deleted, ..brew }))),
            Thing::Scene(id) => scenes::set_deleted(cx, id, is_deleted)?,
            Thing::Character(id) => {
                set_away(cx, id, is_deleted)?;
                if let Some(shelf) = cx.state().desk.shelves.get(&id.0).filter(|shelf| shelf.is_archived).cloned() {
                    cx.emit(Change::Shelved(id.0, Shelf { is_archived: false, ..shelf }));
                }
            }
        }
        Ok(())
    })
}

fn set_away(cx: &mut Resolution, id: CharacterId, is_away: bool) -> Step<()> {
    match cx.character(id).deleted {
        false if is_away => cast::remove(cx, vec![id]),
        true if !is_away => {
            cx.change(id, CharacterChange::Restored);
            let token = fresh_token(cx, &cx.character(id))?;
            cx.emit(Change::TokenPlaced(token));
            Ok(())
        }
        _ => Ok(()),
    }
}

/// On the sender's scene. Anyone but a hero is hidden, since the players may be there.
pub fn fresh_token(cx: &Resolution, character: &crate::state::Character) -> Step<Token> {
    let scene = scenes::stage(cx, None)?.scene.id;
    let width =
        cx.catalogue.get::<crate::catalogue::Template>(&character.template).and_then(|template| template.squares);
    let place = Footprint { centre: scenes::gathering_place(cx, scene), width: width.unwrap_or(1) };
    Ok(cx.settled(
        character,
        Token { hidden: !character.profile.hero, ..Token::new(character.id, scene, place, Facing::EAST) },
        0,
    )?)
}
