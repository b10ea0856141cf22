//! Putting play back as it was. The difference is told in ordinary facts, so nothing is erased.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Campaign, Decision, Fact, bots};
use crate::encounter::Resolution;
use crate::ids::SceneId;
use crate::log::{Audience, LineKind, Wording};
use crate::state::{Change, Character, CharacterChange, Hoard, MapEdit, Member, Stage, State, Wall};
use crate::world::World;

/// A campaign as it was once this many decisions had been made.
pub struct Past {
    pub campaign: Campaign,
    pub moment: i64,
}

impl Campaign {
    /// Whether a rewind has undone the play of this moment.
    pub fn is_undone(&self, moment: i64) -> bool {
        self.undone.iter().any(|(after, before)| *after < moment && moment < *before)
    }

    /// What the past had undone stays undone, and all since is undone too. So going back to before a rewind takes it back.
    pub(super) fn rewind(&self, by: Member, past: &Past, words: &str, world: &mut dyn World) -> Decision {
        let undone = past.campaign.undone.iter().copied().chain([(past.moment, world.moment())]).collect();
        let mut facts = vec![Fact::Rewound(undone)];
        let (now, then) = (&self.open, &past.campaign.open);
        facts.extend(now.keys().map(|id| Fact::Finished(*id)));
        facts.extend(then.iter().filter_map(|(id, action)| {
            Some(Fact::Reopened(*id, serde_json::to_string(&action.without_deadlines()).ok()?))
        }));

        let mut cx = self.resolution(by, &[], world);
        restore(&mut cx, &self.state, &past.campaign.state);
        cx.write([(Audience::Everyone, Wording::new(LineKind::Rewind, words))]);
        let run = cx.finish();
        facts.extend(run.changes.into_iter().map(Fact::Changed));
        Decision { facts, lines: run.lines, created: None }
    }
}

/// Those where players were, are or have been in between, or where a fight was or is. The rest are only being prepared.
fn scenes_in_play(now: &State, then: &State) -> BTreeSet<SceneId> {
    let visited =
        now.scenes.iter().filter(|(id, stage)| stage.visits != then.scenes.get(*id).map_or(0, |old| old.visits));
    let mut scenes: BTreeSet<_> = visited.map(|(id, _)| *id).collect();
    for state in [now, then] {
        scenes.extend(state.audience().filter_map(|member| Some(state.stage_of(member)?.scene.id)).chain(state.shown));
        let is_playing =
            |one: &&Arc<Character>| !one.deleted && (one.encounter.is_some() || one.profile.owner.is_some());
        scenes.extend(state.characters.values().filter(is_playing).map(|one| one.scene));
    }
    scenes
}

fn restore(cx: &mut Resolution, now: &State, then: &State) {
    let scenes = scenes_in_play(now, then);
    for id in scenes.iter().filter(|id| now.scenes[*id].deleted && then.scenes.get(*id).is_some_and(|old| !old.deleted))
    {
        cx.emit(Change::SceneDeleted(*id, false));
    }
    now.encounters.keys().for_each(|id| cx.emit(Change::EncounterEnded(*id)));
    for (id, one) in &now.characters {
        match then.characters.get(id) {
            Some(old) if scenes.contains(&one.scene) || scenes.contains(&old.scene) => restore_character(cx, then, old),
            None if scenes.contains(&one.scene) && !one.deleted => cx.change(*id, CharacterChange::Deleted),
            _ => {}
        }
    }
    for (id, fight) in &then.encounters {
        cx.emit(Change::OrderSet(fight.clone()));
        then.turns.get(id).into_iter().for_each(|turn| cx.emit(Change::TurnBegan(*id, *turn)));
    }
    for stage in scenes.iter().map(|id| &now.scenes[id]) {
        restore_map(cx, stage, then.scenes.get(&stage.scene.id));
    }
    for hoard in now.hoards.values() {
        let old = then.hoards.get(&hoard.id);
        let stock =
            old.filter(|old| old.stocked.0 == hoard.stocked.0).map_or(&hoard.stocked.1, |old| &old.stock).clone();
        let restored = Hoard { stock, is_open: old.is_some_and(|old| old.is_open), ..Hoard::clone(hoard) };
        if restored != **hoard {
            cx.emit(Change::HoardSet(Arc::new(restored)));
        }
    }
    cx.emit(Change::ClockSet(then.clock));
    now.almanac.keys().chain(then.almanac.keys()).for_each(|name| cx.set_almanac(name, then.almanac(name)));
    if let Some(shown) = then.shown.filter(|shown| now.shown != Some(*shown)) {
        cx.emit(Change::SceneShown(shown));
    }
    for member in now.audience().filter(|member| now.seats.contains_key(&member.id)) {
        let scene = |state: &State| state.stage_of(member).map(|stage| stage.scene.id);
        if let Some(old) = scene(then).filter(|old| scene(cx.state()) != Some(*old)) {
            cx.emit(Change::MemberSent(member.id, old));
        }
    }
    now.retreats.keys().for_each(|member| cx.emit(Change::RetreatSet(*member, None)));
}

/// Bots stay stopped, or they would at once do again what was taken back.
fn restore_character(cx: &mut Resolution, then: &State, old: &Character) {
    let (one, mut restored) = (cx.character(old.id), Character { encounter: None, ..old.clone() });
    restored.profile.owner = old.profile.owner.filter(|owner| cx.state().can_play(*owner));
    restored.pools.entry(bots::TURNS.into()).and_modify(|turns| *turns = 0);
    if !one.deleted && (old.deleted || one.scene != old.scene) {
        cx.change(old.id, CharacterChange::Deleted);
    }
    if *cx.character(old.id) != restored {
        cx.emit(Change::CharacterMade(Arc::new(restored)));
    }
    if let Some(token) = then.token_of(old).filter(|token| cx.state().token_of(old) != Some(token)) {
        cx.emit(Change::TokenPlaced(*token));
    }
}

/// Doors, what the rules have put on the map, and fog. Walls and drawings stay.
fn restore_map(cx: &mut Resolution, stage: &Stage, old: Option<&Stage>) {
    let (id, layout) = (stage.scene.id, &stage.layout);
    let was = |wall: &Wall| {
        old?.layout
            .walls
            .get(&wall.id)
            .filter(|old| old.state != wall.state)
            .map(|old| Wall { state: old.state, ..*wall })
    };
    let conjured = |stage: &Stage| {
        stage.layout.patches().filter(|(mark, _)| mark.by.is_none()).map(|(mark, _)| mark.clone()).collect::<Vec<_>>()
    };
    let (present, past) = (conjured(stage), old.map(conjured).unwrap_or_default());
    let edit = MapEdit {
        walls: layout.walls.values().filter_map(was).collect(),
        remove: present.iter().filter(|mark| !past.contains(mark)).map(|mark| mark.id).collect(),
        marks: past.into_iter().filter(|mark| !present.contains(mark)).collect(),
    };
    if edit != MapEdit::default() {
        cx.emit(Change::MapEdited(id, Arc::new(edit)));
    }
    // Cells from before the grid was fitted anew would show the wrong ground.
    let old = old.filter(|old| old.scene.size() == stage.scene.size());
    // Fog that was painted since may hide what has been prepared since, so it stays.
    let (covered, revealed) = old.map_or((layout.covered.clone(), Default::default()), |old| {
        (old.layout.covered.with(&layout.covered), old.layout.revealed.clone())
    });
    if (&covered, &revealed) != (&layout.covered, &layout.revealed) {
        cx.emit(Change::FogPainted(id, covered, revealed));
    }
    let memories = old.map(|old| old.memories.clone()).unwrap_or_default();
    if memories != stage.memories {
        cx.emit(Change::MemoriesErased(id));
        for (member, memory) in &memories {
            cx.emit(Change::Explored(id, *member, memory.explored.clone()));
            cx.emit(Change::DoorsSeen(id, *member, memory.doors.clone()));
        }
    }
}
