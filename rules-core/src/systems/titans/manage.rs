//! The Manage Conditions phase, which starts every turn.

use super::condition::{self, EachTurn, Forbids, GRAPPLED, INCAPACITATED, STUNNED};
use super::dt::{self, Dt};
use super::{actions, harm};
use crate::effects::Effect;
use crate::encounter::{Resolution, Step};
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;
use crate::text::counted;

/// Says whether the character can then do anything with the turn.
pub fn conditions(cx: &mut Resolution, id: CharacterId) -> Step<bool> {
    let mut due: Vec<_> = condition::on(cx.catalogue, &cx.character(id))
        .filter_map(|(condition, effect)| Some((condition.each_turn?, effect.entry.clone())))
        .collect();
    due.sort();
    for (step, entry) in due {
        let character = cx.character(id);
        let Some(effect) = character.effect(&entry).filter(|_| !character.has(INCAPACITATED)) else { continue };
        let is_down = cx.table().is_down(&character);
        match step {
            EachTurn::CountDown => count_down(cx, &character, effect),
            EachTurn::Bleed => {
                cx.open_card(&[id], Wording::title(&character, format!("{} bleeds", character.name())))?;
                let knockout = character.pool(harm::WANTED_ALIVE) > 0;
                harm::inflict(cx, id, harm::Wound { knockout, ..harm::Wound::plain(effect.amount, " from bleeding") })?;
            }
            EachTurn::ShakeOffStun if is_down => drop(serve_stun(cx, id)),
            EachTurn::ShakeOffStun => shake_off_stun(cx, &character, effect.amount)?,
            EachTurn::BreakGrapple if is_down || character.has(STUNNED) => {}
            EachTurn::BreakGrapple => break_grapple(cx, &character, effect.source)?,
        }
    }
    let character = cx.character(id);
    let is_able = condition::forbidding(cx.catalogue, &character, Forbids::Actions).is_none();
    if is_able && character.pool(actions::ACTIONS) == 0 {
        cx.note(id, format!("{} has no Actions left for this turn", character.name()));
    }
    Ok(is_able && character.pool(actions::ACTIONS) > 0)
}

fn count_down(cx: &mut Resolution, character: &Character, effect: &Effect) {
    if effect.amount > 1 {
        return cx.begin_effect(character.id, effect.clone().with_amount(effect.amount - 1));
    }
    cx.end_effect(character.id, &effect.entry);
    cx.note(
        character.id,
        format!("{} is no longer {}", character.name(), cx.catalogue.name(&effect.entry).to_lowercase()),
    );
}

fn shake_off_stun(cx: &mut Resolution, character: &Character, owed: i32) -> Step<()> {
    let (id, name) = (character.id, character.name());
    cx.open_card(
        &[id],
        Wording::title(character, format!("{name} fights the stun")).with_detail(format!("difficulty {owed}")),
    )?;
    if dt::resist(cx, id, "concentration", owed, "to shake off the stun")? {
        cx.end_effect(id, STUNNED);
        cx.tell(Wording::outcome(format!("{name} recovers")));
    } else {
        let lost = serve_stun(cx, id);
        cx.tell(Wording::outcome(format!("{name} loses {}", counted(lost, "Action"))));
    }
    Ok(())
}

/// Gives this turn's Actions to a stun, as far as they go. Says how many that was.
pub fn serve_stun(cx: &mut Resolution, id: CharacterId) -> i32 {
    let Some(owed) = cx.character(id).effect(STUNNED).map(|stun| stun.amount) else { return 0 };
    let lost = cx.drain(id, actions::ACTIONS, owed);
    if lost == owed {
        cx.end_effect(id, STUNNED);
    } else if lost > 0 {
        cx.begin_effect(id, Effect::new(STUNNED).with_amount(owed - lost));
    }
    lost
}

/// With Might, or with Contortion if that is trained and likelier. A grapple that the GM began takes one success.
fn break_grapple(cx: &mut Resolution, held: &Character, holder: Option<CharacterId>) -> Step<()> {
    let subjects: Vec<_> =
        [held.id].into_iter().chain(holder.filter(|id| cx.perceives(held, &cx.character(*id)))).collect();
    cx.open_card(&subjects, Wording::title(held, format!("{} struggles to break free", held.name())))?;
    let grip = match holder.map(|holder| cx.character(holder)) {
        Some(holder) => Dt::of(cx.catalogue, &holder, "unarmed")
            .called_for(cx, holder.id, "Unarmed, to keep hold", 1)?
            .roll_openly(cx, &holder, "Hold")?,
        None => 1,
    };
    let fails = |skill| Dt::of(cx.catalogue, held, skill).forecast(1).odds[0];
    let skill =
        if held.number("contortion") > 0 && fails("contortion") < fails("might") { "contortion" } else { "might" };
    let is_free = dt::resist(cx, held.id, skill, grip, "to break free")?;
    if is_free {
        cx.end_effect(held.id, GRAPPLED);
    }
    cx.tell(Wording::outcome(format!("{} {}", held.name(), if is_free { "breaks free" } else { "is still held" })));
    Ok(())
}
