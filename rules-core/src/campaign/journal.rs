//! Writing, sharing and reading papers, and playing sounds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Campaign, tables};
use crate::catalogue::Template;
use crate::encounter::{Resolution, Step};
use crate::log::{Audience, Wording};
use crate::refusal::{Refusal, within};
use crate::state::{Change, Channel, Content, Member, Paper, Readers, Shelf, Sound};
use crate::text;
use crate::view::PaperView;

const PAGE_LIMIT: usize = 50_000;
const PAPER_LIMIT: usize = 10_000;
const NOTE_LIMIT: usize = 500;

/// What is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    /// Left out for a new one.
    pub paper: Option<Uuid>,
    pub title: Option<String>,
    pub folder: Option<String>,
    pub content: Option<Content>,
    /// The edition that was read. If someone has saved another since, this is refused, so that theirs isn't lost.
    pub edition: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct PaperText {
    #[serde(flatten)]
    pub head: PaperView,
    pub content: Content,
}

impl Campaign {
    pub fn paper(&self, viewer: Member, id: Uuid) -> Result<PaperText, Refusal> {
        let paper = self.state.paper(viewer, id).ok_or(Refusal::NotFound("page"))?;
        Ok(PaperText { head: PaperView::of(paper, viewer), content: paper.content_for(viewer) })
    }
}

/// One that the sender can change.
pub fn own(cx: &Resolution, id: Uuid) -> Result<Paper, Refusal> {
    let paper = cx.state().paper(cx.by, id).ok_or(Refusal::NotFound("page"))?;
    if paper.is_kept_by(cx.by) {
        Ok(Paper::clone(paper))
    } else {
        Err(Refusal::Invalid(format!("“{}” is not yours to change.", paper.title)))
    }
}

/// A path, with no stray spaces or slashes.
pub fn folder(typed: &str) -> Result<String, Refusal> {
    let parts = text::optional("A folder", typed, 200)?.split('/').filter(|part| !part.trim().is_empty());
    Ok(parts.map(|part| text::name("A folder's name", part)).collect::<Result<Vec<_>, _>>()?.join("/"))
}

fn check(cx: &Resolution, content: &Content) -> Result<(), Refusal> {
    match content {
        Content::Page { text } => text::optional("A page", text, PAGE_LIMIT).map(drop),
        _ if !cx.by.is_gm() => Err(Refusal::GmOnly),
        Content::Table { roll, rows } => tables::check(roll, rows).and(tables::check_dice(roll, rows)),
        Content::Encounter { cast } => {
            for extra in cast {
                cx.catalogue.get::<Template>(&extra.template).ok_or(Refusal::NotFound("ready-made character"))?;
                within("How many", extra.count, 1..=100)?;
            }
            within("The number in an encounter", cast.iter().map(|extra| extra.count).sum(), 0..=100).map(drop)
        }
        Content::Picture {} | Content::Sound {} | Content::SavePoint { .. } => Ok(()),
    }
}

pub fn write(cx: &mut Resolution, draft: &Draft) -> Step<()> {
    let Some(old) = draft.paper.map(|id| own(cx, id)).transpose()? else {
        let content = draft.content.clone().unwrap_or(Content::Page { text: String::new() });
        if matches!(content, Content::Picture {} | Content::Sound {}) {
            return Err(Refusal::invalid("Pictures and sounds are sent to the campaign's `uploads`.").into());
        }
        let id = cx.new_id()?;
        return add(
            cx,
            id,
            draft.title.as_deref().unwrap_or_default(),
            draft.folder.as_deref().unwrap_or_default(),
            content,
        );
    };
    if draft.edition.is_some_and(|read| read != old.edition) {
        return Err(Refusal::Outdated(old.title).into());
    }
    let content = draft.content.clone().unwrap_or_else(|| old.content.clone());
    if content.kind() != old.content.kind() {
        return Err(Refusal::Invalid(format!("“{}” is a {}, and stays one.", old.title, old.content.kind())).into());
    }
    check(cx, &content)?;
    let shelf = Shelf { folder: folder(draft.folder.as_ref().unwrap_or(&old.shelf.folder))?, ..old.shelf };
    let (title, open_edition) = (
        text::name("A title", draft.title.as_ref().unwrap_or(&old.title))?,
        old.open_edition + u32::from(content.open() != old.content.open()),
    );
    cx.emit(Change::PaperSet(Arc::new(Paper { title, content, shelf, edition: old.edition + 1, open_edition, ..old })));
    Ok(())
}

pub fn add(cx: &mut Resolution, id: Uuid, title: &str, path: &str, content: Content) -> Step<()> {
    let (author, papers) = (Some(cx.by.id).filter(|_| !cx.by.is_gm()), &cx.state().desk.papers);
    if papers.contains_key(&id) {
        return Err(Refusal::invalid("That is already here.").into());
    }
    let count = papers.values().filter(|paper| paper.author == author).count();
    within(
        "The number of your pages and uploads",
        count + 1,
        1..=if author.is_some() { NOTE_LIMIT } else { PAPER_LIMIT },
    )?;
    check(cx, &content)?;
    let (title, shelf) = (text::name("A title", title)?, Shelf { folder: folder(path)?, is_archived: false });
    let paper = Paper {
        id,
        title,
        content,
        author,
        shelf,
        readers: Readers::default(),
        is_deleted: false,
        edition: 1,
        open_edition: 1,
    };
    cx.emit(Change::PaperSet(Arc::new(paper)));
    cx.created(id);
    Ok(())
}

/// Those who couldn't read it before are told of it, with a line that opens it.
pub fn show(cx: &mut Resolution, id: Uuid, readers: &Readers) -> Step<()> {
    let old = own(cx, id)?;
    if readers.members.iter().any(|member| !cx.state().seats.contains_key(member)) {
        return Err(Refusal::NotFound("member").into());
    }
    if !matches!(old.content, Content::Page { .. } | Content::Picture {}) {
        return Err(Refusal::invalid("Only pages and pictures can be shown.").into());
    }
    let paper = Paper { readers: readers.clone(), ..old.clone() };
    let seated = cx.state().seats.values().map(|seat| seat.member());
    let told: Vec<_> =
        seated.filter(|member| paper.is_read_by(*member) && !old.is_read_by(*member)).map(|member| member.id).collect();
    if !told.is_empty() {
        let words = format!("{} shows “{}”", cx.state().member_name(cx.by.id), paper.title);
        let audience =
            if readers.everyone { Audience::Everyone } else { Audience::Only([told, vec![cx.by.id]].concat()) };
        cx.write([(audience, Wording { paper: Some(id), ..Wording::note(words) })]);
    }
    cx.emit(Change::PaperSet(Arc::new(paper)));
    Ok(())
}

pub fn play_sound(cx: &mut Resolution, channel: Channel, upload: Option<Uuid>) -> Step<()> {
    if let Some(id) = upload.filter(|id| !own(cx, *id).is_ok_and(|paper| paper.content == Content::Sound {})) {
        return Err(Refusal::Invalid(format!("{id} is no sound that has been uploaded.")).into());
    }
    let others = cx.state().desk.sounds.iter().filter(|sound| sound.channel != channel).cloned();
    let sounds = others.chain(upload.map(|upload| Sound { channel, upload, since: cx.now() })).collect();
    cx.emit(Change::SoundsSet(sounds));
    Ok(())
}
