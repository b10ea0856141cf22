//! What the GM does by a form.

use super::fatigue::AN_HOUR;
use super::injury::DEAD;
use super::turn::ROUND_SECONDS;
use super::{check, conviction, corruption, fatigue, growth, injury, upkeep, work};
use crate::encounter::{Direction, Field, Form, Input, Resolution, Step, Values, clock};
use crate::ids::icon;

pub const FORMS: [Direction; 6] = [
    (check::form, check::ask_for),
    (time_form, pass),
    (corruption::form, corruption::follow_nature),
    (growth::form, growth::gain_level),
    (hazard_form, hazard),
    (distraction_form, distract),
];
const A_DAY: i64 = 86_400;
/// However long it is, dying is over by then.
const MOST_ROUNDS: i32 = 50;

fn time_form() -> Form {
    let form = clock::form(
        "Arcana run out, and each day brings a point of Conviction. Rest heals, and sheds a level of fatigue an hour.",
    );
    Form { fields: [form.fields, vec![Field::flag("rest", "They rest", true)]].concat(), ..form }
}

fn pass(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (seconds, today) = (clock::announce(cx, values), cx.state().clock / A_DAY);
    for id in cx.pass_time(seconds) {
        (0..(seconds / ROUND_SECONDS).min(MOST_ROUNDS))
            .try_for_each(|_| injury::linger(cx, id).and_then(|()| work::smoulder(cx, id)))?;
        cx.close_card(&[id]);
        if values.flag("rest") && !cx.character(id).has(DEAD) {
            injury::mend(cx, id, seconds)?;
            fatigue::tire(cx, id, -(seconds / AN_HOUR));
        }
        upkeep::release(cx, id, |_| seconds >= AN_HOUR);
        cx.settle();
        upkeep::elapse(cx, id, seconds);
        work::come_down(cx, id)?;
        conviction::regain(cx, id, (cx.state().clock / A_DAY - today) as i32);
    }
    Ok(())
}

fn hazard_form() -> Form {
    let fields = vec![
        Field::new("who", "Who", Input::Characters),
        Field::number("damage", "Damage bonus", 0..=30, 2),
        Field::flag("lethal", "Lethal", true),
    ];
    Form {
        id: "hazard",
        label: "Face a hazard",
        icon: icon("hazard-sign"),
        note: "They make a Toughness save. Damage dealt from a sheet is what that save fails by.",
        fields,
    }
}

fn hazard(cx: &mut Resolution, values: &Values) -> Step<()> {
    let victims: Vec<_> = cx.characters_in(values, "who")?.iter().map(|victim| victim.id).collect();
    cx.open_card_of_any(&victims, "A hazard")?;
    cx.engage(victims[0]);
    victims.into_iter().try_for_each(|id| injury::hurt(cx, id, values.number("damage"), values.flag("lethal")))
}

fn distraction_form() -> Form {
    let note = "Whoever maintains arcana makes a Concentration check. Damage does this by itself.";
    Form {
        id: "distract",
        label: "Distract an adept",
        icon: icon("distraction"),
        note,
        fields: vec![Field::new("who", "Who", Input::Characters)],
    }
}

fn distract(cx: &mut Resolution, values: &Values) -> Step<()> {
    cx.characters_in(values, "who")?.iter().try_for_each(|adept| upkeep::distract(cx, adept.id, true))
}
