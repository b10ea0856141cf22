//! Which function runs each command.

use super::{
    Command, OpenAction, bots, builder, cast, chat, edits, fights, homebrew, journal, library, loot, maps, scenes,
    settings, tables, undo,
};
use crate::encounter::{Act, Halt, Named, Resolution, Step, turns};
use crate::geometry::Segment;
use crate::refusal::Refusal;
use crate::state::{Content, Making};

pub fn resume(cx: &mut Resolution, action: &OpenAction) -> Step<()> {
    run(cx, &serde_json::from_str(&action.origin.command).map_err(|_| Halt::TapeBroken)?)
}

pub fn run(cx: &mut Resolution, command: &Command) -> Step<()> {
    dispatch(cx, command)?;
    cx.settle();
    Ok(())
}

fn dispatch(cx: &mut Resolution, command: &Command) -> Step<()> {
    match command {
        Command::Say { text, speaker } => chat::say(cx, text, *speaker),
        Command::SaveRolls { rolls } => chat::save_rolls(cx, rolls),
        Command::Act(deed) => act(cx, deed),
        Command::EndTurn { turn } => fights::end_turn(cx, *turn),
        Command::Answer(_) | Command::Cancel { .. } | Command::TimeOut { .. } => Err(Halt::TapeBroken),
        Command::Rewind { .. } | Command::TakeBack { .. } | Command::Replay { .. } => {
            Err(Refusal::NotFound("line").into())
        }
        Command::CopyIn { .. } => Err(Refusal::NotFound("campaign").into()),
        Command::PausePlease {} => chat::ask_for_pause(cx),
        Command::Write(draft) => journal::write(cx, draft),
        Command::WriteAll { papers } => papers.iter().try_for_each(|draft| journal::write(cx, draft)),
        Command::Show { paper, to } => journal::show(cx, *paper, to),
        Command::AddUpload { upload, name, folder, is_sound } => {
            journal::add(cx, *upload, name, folder, if *is_sound { Content::Sound {} } else { Content::Picture {} })
        }
        Command::PlaySound { channel, upload } => journal::play_sound(cx, *channel, *upload),
        Command::Shelve { ids, folder, is_archived } => library::shelve(cx, ids, folder.as_deref(), *is_archived),
        Command::Delete { ids } => library::set_deleted(cx, ids, true),
        Command::Restore { ids } => library::set_deleted(cx, ids, false),
        Command::RollTable { table, is_open } => tables::roll(cx, *table, *is_open),
        Command::PlaceEncounter { encounter, at, hidden, fight } => tables::place(cx, *encounter, *at, *hidden, *fight),
        Command::SetEntries { entries } => homebrew::set_entries(cx, entries).map(drop),
        Command::InventItem { name, summary, is_secret, character } => {
            homebrew::invent(cx, name, summary, *is_secret, *character)
        }
        Command::SetHoard(new) => loot::set_hoard(cx, new),
        Command::Take(transfer) => loot::take(cx, transfer),
        Command::Stow(transfer) => loot::stow(cx, transfer),
        Command::Split { hoard } => loot::split(cx, *hoard),
        Command::Autoplay { characters, turns } => bots::autoplay(cx, characters, *turns),
        Command::BotStep { turn } => bots::take_step(cx, *turn),
        Command::Undo {} => undo::step(cx, Making::Undo),
        Command::Redo {} => undo::step(cx, Making::Redo),

        Command::TakeHero { template, name } => builder::take_hero(cx, template, name.as_deref()),
        Command::BuildCharacter { build, ask_gm } => builder::build(cx, build, *ask_gm),
        Command::SetHabit { character, topic, habit, bid, choice, label } => edits::set_habit(
            cx,
            *character,
            topic,
            *habit,
            *bid,
            choice.as_ref().map(|id| Named::new(id, label.as_deref().unwrap_or(id))),
        ),
        Command::SetFeature { character, feature } => edits::set_feature(cx, *character, feature),
        Command::Direct { form, values } => {
            let (shape, rule) =
                cx.system.forms().iter().find(|(shape, _)| *form == shape().id).ok_or(Refusal::NotFound("form"))?;
            rule(cx, &values.filling(&shape().fields)?)
        }
        Command::AddCharacter(new) => cast::add(cx, new),
        Command::Copy { characters } => cast::copy(cx, characters),
        Command::Describe(new) => cast::describe(cx, new),
        Command::Assign { character, owner } => cast::assign(cx, *character, *owner),
        Command::RemoveCharacter { character } => cast::remove(cx, vec![*character]),
        Command::RemoveCharacters { characters } => cast::remove(cx, characters.iter().copied().collect()),
        Command::Place { character, to, scene } => cast::place(cx, *character, *to, *scene),
        Command::Hide { character, hidden } => cast::hide(cx, *character, *hidden),
        Command::EditTokens(new) => cast::edit_tokens(cx, new),

        Command::SetNumber { character, name, value } => edits::set_number(cx, *character, name, *value),
        Command::SetText { character, name, text } => edits::set_text(cx, *character, name, text),
        Command::SetSheet { sheet } => homebrew::set_sheet(cx, sheet),
        Command::SetPool { character, pool, left } => edits::set_pool(cx, *character, pool, *left),
        Command::SetItem { character, entry, quantity } => edits::set_item(cx, *character, entry, *quantity),
        Command::Damage { character, amount } => edits::damage(cx, *character, *amount),
        Command::AddCondition { character, condition, amount, part, seconds } => {
            edits::add_condition(cx, *character, condition, *amount, part.as_ref(), *seconds)
        }
        Command::RemoveCondition { character, condition, part } => {
            edits::remove_condition(cx, *character, condition, part.as_ref())
        }
        Command::ModifyNextRoll { character, modifiers } => edits::modify_next_roll(cx, *character, modifiers),

        Command::StartEncounter { characters, surprising, groups } => {
            fights::start(cx, characters.as_deref(), surprising, groups.unwrap_or(true))
        }
        Command::JoinEncounter { encounter, character } => fights::join(cx, *encounter, *character),
        Command::LeaveEncounter { character } => fights::leave(cx, *character),
        Command::Reorder { character, before } => fights::reorder(cx, *character, *before),
        Command::MergeEncounters { into, from } => fights::merge(cx, *into, *from),
        Command::EndEncounter { encounter } => fights::end(cx, *encounter),

        Command::AddScene(new) => scenes::add(cx, new),
        Command::EditScene(new) => scenes::edit(cx, new),
        Command::RemoveScene { scene } => scenes::remove(cx, *scene),
        Command::ViewScene { scene } => scenes::view(cx, *scene),
        Command::ShowScene { scene, members, at } => scenes::show(cx, *scene, members.as_deref(), *at),
        Command::AlignGrid { scene, from, to, squares } => scenes::align(cx, *scene, Segment(*from, *to), *squares),
        Command::TakeStairs { character, pin } => scenes::take_stairs(cx, *character, *pin),
        Command::EditMap(change) => maps::edit(cx, change),
        Command::Door { door, state, scene } => maps::door(cx, *scene, *door, *state),
        Command::PaintFog { scene, tool, shape } => maps::paint_fog(cx, *scene, *tool, shape.as_ref()),
        Command::ChangeSettings(new) => settings::change(cx, new),
    }
}

pub fn act(cx: &mut Resolution, act: &Act) -> Step<()> {
    let actor = cx.character(act.character);
    let offer = cx.system.offer(cx.catalogue, &actor, &act.offer);
    let offer = offer.and_then(|offer| offer.on_scene(cx.is_mapless(&actor))).ok_or(Refusal::NotFound("offer"))?;
    offer.check(act)?;
    cx.attempt(&Act { values: act.values.filling(&offer.fields)?, ..act.clone() }, &offer)?;
    cx.settle();
    turns::pass_if_down(cx, act.character)
}
