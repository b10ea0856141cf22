//! What each member sees and knows. Every secret about where things are is kept by the tests here.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::stage::Sighting;
use super::{Change, Character, Door, Lighting, Mark, Member, Purpose, Role, Seat, Stage, State, Token};
use crate::geometry::{Bitmap, Blocks, Point, Segment, Shape, ShapeKind};
use crate::ids::{CharacterId, MemberId, SceneId};
use crate::refusal::Refusal;

/// Stands in for the players before there are any.
const ANYONE: Member = Member::new(MemberId(uuid::Uuid::nil()), Role::Spectator);

/// One member's sight of their scene.
#[derive(Default)]
pub struct Vision {
    /// A token is seen if part of it is in here.
    pub sight: Bitmap,
    /// The same, one cell larger, so that the face of a wall shows.
    pub shown: Bitmap,
    pub bright: Bitmap,
    /// All that is or was shown.
    pub explored: Bitmap,
    pub floor: Bitmap,
    pub ink: Bitmap,
    /// Those in sight as they are, and the rest as they were last seen.
    pub doors: Vec<Door>,
}

impl State {
    /// The scene that a member is looking at.
    pub fn stage_of(&self, member: Member) -> Option<&Stage> {
        self.scenes.get(self.sent.get(&member.id).or(self.shown.as_ref())?)
    }

    /// A scene that a member may know of: for a player, only their own.
    pub fn stage_for(&self, member: Member, id: SceneId) -> Result<&Stage, Refusal> {
        let stage =
            if member.is_gm() { self.scenes.get(&id) } else { self.stage_of(member).filter(|own| own.scene.id == id) };
        stage.filter(|stage| !stage.deleted).ok_or(Refusal::NotFound("scene"))
    }

    /// None if nothing on their scene is kept from them.
    pub fn vision(&self, viewer: Member) -> Option<Arc<Vision>> {
        self.stage_of(viewer).filter(|stage| !viewer.is_gm() && stage.is_fogged())?;
        self.picture(viewer)
    }

    /// What to draw for a member, whether or not anything is kept from them.
    pub fn picture(&self, viewer: Member) -> Option<Arc<Vision>> {
        let stage = self.stage_of(viewer)?;
        let is_limited = !viewer.is_gm() && stage.is_fogged();
        let look = |_: &_| if is_limited { self.look(stage, viewer) } else { overview(stage, viewer) };
        Some(self.visions.get(Default::default).get((viewer.id, viewer.role), look))
    }

    pub fn has_same_visions(&self, other: &Self) -> bool {
        self.visions.is(&other.visions)
    }

    /// Whether a member sees through this token.
    pub fn is_eye(&self, viewer: Member, token: &Token) -> bool {
        let is_shared = !token.hidden && (self.settings.party_sight || viewer.role == Role::Spectator);
        self.characters[&token.id].profile.owner.is_some_and(|owner| owner == viewer.id || is_shared)
    }

    fn look(&self, stage: &Stage, viewer: Member) -> Vision {
        let (layout, is_dark) = (&stage.layout, stage.scene.lighting == Lighting::Dark);
        let bearers = stage.tokens.iter().filter(|token| is_dark && (!token.hidden || self.is_eye(viewer, token)));
        let torches = bearers.filter_map(|token| Some((token.at, token.glow()?))).collect();
        let eyes = stage.tokens.iter().filter(|token| self.is_eye(viewer, token));
        let Sighting { sight, shown, bright } = &*stage
            .sighting(eyes.map(|eye| (eye.at, eye.sight_in_the_dark(), eye.senses.echo.into())).collect(), torches);
        let memory = stage.memories.get(&viewer.id).cloned().unwrap_or_default();
        let explored = memory.explored.with(shown).with(&layout.revealed).without(&layout.covered);

        let is_in_sight = |door: &Door| is_beside(sight, door);
        let mut doors: Vec<_> = memory.doors.iter().copied().filter(|door| !is_in_sight(door)).collect();
        for door in stage.doors().iter().filter(|door| is_in_sight(door)) {
            doors.retain(|old| old.id != door.id);
            doors.extend(door.as_seen());
        }
        doors.sort_by_key(|door| door.id);
        let (floor, ink) = (stage.sketch().floor.within(&explored), stage.sketch().ink.within(&explored));
        Vision { sight: sight.clone(), shown: shown.clone(), bright: bright.clone(), explored, floor, ink, doors }
    }

    pub fn sees(&self, viewer: Member, token: &Token) -> bool {
        viewer.controls(&self.characters[&token.id]) || self.spots(viewer, self.vision(viewer).as_deref(), token)
    }

    /// Whether a token that a member doesn't play is in their `vision`.
    pub fn spots(&self, viewer: Member, vision: Option<&Vision>, token: &Token) -> bool {
        let is_in_sight = |vision: &Vision| {
            token.noticed || token.footprint().samples().iter().any(|point| vision.sight.contains(*point))
        };
        let is_detected =
            || self.tokens_on(token.scene).iter().any(|eye| eye.detects(token) && self.is_eye(viewer, eye));
        !token.hidden
            && (!token.senses.invisible || token.noticed || is_detected())
            && self.stage_of(viewer).is_some_and(|stage| stage.scene.id == token.scene)
            && vision.is_none_or(is_in_sight)
    }

    /// Whether a member may know of a character. Players know of each other's heroes even out of sight.
    pub fn knows(&self, viewer: Member, character: &Character) -> bool {
        let is_companion = character.profile.hero && character.profile.owner.is_some();
        let is_known = |token: &Token| (is_companion && !token.hidden) || self.sees(viewer, token);
        !character.deleted
            && !self.scenes[&character.scene].deleted
            && (viewer.controls(character) || self.token_of(character).is_some_and(is_known))
    }

    pub fn known(&self, viewer: Member, id: CharacterId) -> Option<&Arc<Character>> {
        self.characters.get(&id).filter(|character| self.knows(viewer, character))
    }

    /// The token of a character, if a member sees it.
    pub fn seen(&self, viewer: Member, id: CharacterId) -> Option<&Token> {
        self.token_of(self.known(viewer, id)?).filter(|token| self.sees(viewer, token))
    }

    /// A spectator sees through every hero's eyes, so one who comes late is given all that the others have explored.
    pub fn memories_for(&self, newcomer: MemberId) -> impl Iterator<Item = Change> {
        self.scenes.iter().filter(|(_, stage)| !stage.memories.is_empty()).flat_map(move |(id, stage)| {
            let memories = || stage.memories.values();
            let explored = memories().fold(Bitmap::default(), |all, memory| all.with(&memory.explored));
            let doors: BTreeMap<_, _> =
                memories().flat_map(|memory| memory.doors.iter()).map(|door| (door.id, *door)).collect();
            [Change::Explored(*id, newcomer, explored), Change::DoorsSeen(*id, newcomer, doors.into_values().collect())]
        })
    }

    pub fn can_play(&self, member: MemberId) -> bool {
        self.seats.get(&member).is_some_and(|seat| seat.role != Role::Spectator)
    }

    /// Everyone but the GMs.
    pub fn audience(&self) -> impl Iterator<Item = Member> {
        let seated = || self.seats.values().map(|seat| Seat::member(seat)).filter(|member| !member.is_gm());
        seated().chain(seated().next().is_none().then_some(ANYONE))
    }
}

/// A shut door ends sight, so it is seen if the ground just before it is.
fn is_beside(sight: &Bitmap, door: &Door) -> bool {
    let aside = (door.to - door.from).unit().turned() * 0.15;
    let along = [0.2, 0.5, 0.8].map(|along| door.from + (door.to - door.from) * along);
    along.iter().any(|point: &Point| sight.contains(*point + aside) || sight.contains(*point - aside))
}

fn overview(stage: &Stage, viewer: Member) -> Vision {
    let doors =
        stage.doors().iter().filter_map(|door| if viewer.is_gm() { Some(*door) } else { door.as_seen() }).collect();
    let drawn =
        Vision { floor: stage.sketch().floor.clone(), ink: stage.sketch().ink.clone(), doors, ..Vision::default() };
    if !stage.is_fogged() {
        return drawn;
    }
    let (explored, lamps) = (stage.whole().clone(), stage.lamps());
    let shown = explored.without(&stage.layout.covered);
    let bright = if stage.scene.lighting == Lighting::Dark { lamps.lit.within(&shown) } else { shown.clone() };
    Vision { bright: bright.without(&lamps.darkness), shown, explored, ..drawn }
}

impl State {
    /// Whether a mark on a member's scene is shown to them.
    pub fn shows_mark(&self, viewer: Member, mark: &Mark) -> bool {
        let is_secret = mark.gm_only || matches!(mark.purpose, Purpose::Zone | Purpose::Floor | Purpose::Darkness);
        viewer.is_gm()
            || (!is_secret
                && (mark.by == Some(viewer.id) || self.vision(viewer).is_none_or(|vision| vision.shows(mark))))
    }

    /// Whether an upload is the picture of a character, a prop or a page that a member knows of.
    pub fn shows_picture(&self, viewer: Member, picture: uuid::Uuid) -> bool {
        let mut marks = self.stage_of(viewer).into_iter().flat_map(|stage| stage.layout.marks.values());
        self.shows_upload(viewer, picture)
            || self.characters.values().any(|one| one.profile.picture == Some(picture) && self.knows(viewer, one))
            || marks.any(|mark| mark.picture == Some(picture) && self.shows_mark(viewer, mark))
    }

    /// The tokens that a member sees inside a shape, with no wall between them and its first point.
    pub fn caught(&self, viewer: Member, shape: &Shape) -> Vec<CharacterId> {
        let Some(stage) = self.stage_of(viewer) else { return Vec::new() };
        let source = if shape.kind == ShapeKind::Box { shape.span().at(0.5) } else { shape.anchor() };
        let knows_walls = self.vision(viewer).is_none_or(|vision| vision.explored.contains(source));
        let is_reached = |point: &Point| {
            shape.contains(*point) && !(knows_walls && stage.is_blocked(Blocks::Sight, Segment(source, *point)))
        };
        let inside = stage.tokens.iter().filter(|token| token.footprint().samples().iter().any(is_reached));
        inside.filter(|token| self.sees(viewer, token)).map(|token| token.id).collect()
    }
}

impl Vision {
    /// A light shows while it is in sight, a prop once its middle is explored, and the rest once any of it is.
    pub fn shows(&self, mark: &Mark) -> bool {
        let middle = mark.shape.span().at(0.5);
        match mark.purpose {
            Purpose::Light => self.shown.contains(middle),
            Purpose::Prop => self.explored.contains(middle),
            Purpose::Area if mark.shape.polygon().iter().any(|point| self.explored.contains(*point)) => true,
            _ => mark.shape.points.iter().chain([&middle]).any(|point| self.explored.contains(*point)),
        }
    }
}
