//! Bids outside an attack: against a hidden threshold, against a hidden roll, or sealed among several.

use super::bid::{BID, Bidding, CONTESTING, Stake};
use super::grants::Forbid;
use super::kit::Kit;
use super::scores::{AGILITY, MOST_SCORE};
use super::{bid, scores};
use crate::encounter::{
    Act, Amount, Choice, Field, Forecast, Form, Halt, Input, Question, Resolution, Step, Values, tell,
};
use crate::ids::{CharacterId, Named, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::text::titled;

pub const SLEIGHT: &str = "sleight";

pub fn form() -> Form {
    Form {
        id: "bid",
        label: "Ask for a bid",
        icon: icon("two-coins"),
        note: "All bid at once. They learn only who succeeded. Against each other, a tie goes to whoever is higher in the list.",
        fields: vec![
            Field::new("who", "Who", Input::Characters),
            Field::choice(
                "score",
                "Points",
                scores::named().chain([Named::new("orderly", "Orderly"), Named::new("chaotic", "Chaotic")]),
            ),
            Field::choice(
                "against",
                "Against",
                [
                    ("threshold", "A hidden threshold"),
                    ("roll", "A hidden roll"),
                    ("opponent", "An opponent's bid"),
                    ("each-other", "Each other"),
                ]
                .map(|(id, label)| Named::new(id, label)),
            ),
            Field::number("threshold", "For a threshold: its number", 0..=MOST_SCORE, 5),
            Field::text("roll", "For a roll: its dice", "1d10"),
            Field::new("opponent", "For an opponent: who", Input::Character).optional(),
            Field::choice("opposing", "The opponent's points, if not the same", scores::named()).optional(),
            Field::flag(SLEIGHT, "It is sleight of hand", false),
        ],
    }
}

fn bidding<'a>(cx: &Resolution, stake: &'a Stake, bidder: &Character, is_sleight: bool) -> Bidding<'a> {
    let mut bidding = Bidding::new(stake, "Bid", icon("two-coins"));
    for (entry, amount) in
        Kit::of(cx.catalogue, bidder).parts(|grants| grants.sleight).filter(|_| is_sleight && stake.from[0] == AGILITY)
    {
        bidding.modifiers.add(&entry.id, &entry.name, amount, BID);
    }
    bidding
}

fn judge(cx: &mut Resolution, id: CharacterId, succeeds: bool) {
    tell::outcome(cx, &[id], format!("{} {}", cx.character(id).name(), if succeeds { "succeeds" } else { "fails" }));
}

pub fn ask_for(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (bidders, score, against) = (cx.characters_in(values, "who")?, values.word("score"), values.word("against"));
    let opponent =
        cx.characters_in(values, "opponent")?.pop().filter(|one| !bidders.iter().any(|bidder| bidder.id == one.id));
    if opponent.is_none() && (against == "opponent" || (against == "each-other" && bidders.len() < 2)) {
        return Err(Refusal::invalid("Pick someone for them to bid against.").into());
    }
    // Rolled now, so that a formula that can't be read is refused before anyone is asked. No one is told until all have bid.
    let (dice, threshold) =
        if against == "roll" { cx.roll(values.word("roll"))? } else { (Vec::new(), values.number("threshold")) };
    let stakes = [score, Some(values.word("opposing")).filter(|own| !own.is_empty()).unwrap_or(score)]
        .map(|pool| Stake { min: Some(0), ..Stake::of(pool) });
    let all = bidders.iter().map(|bidder| (bidder, &stakes[0])).chain(opponent.iter().map(|one| (one, &stakes[1])));
    let biddings: Vec<_> = all
        .map(|(bidder, stake)| {
            (bidder.id, bidding(cx, stake, bidder, values.flag(SLEIGHT) && Some(bidder) != opponent.as_ref()))
        })
        .collect();
    let (ids, title): (Vec<_>, _) =
        (bidders.iter().map(|bidder| bidder.id).collect(), format!("The GM asks for a bid of {}", titled(score)));
    cx.open_card_of_any(&ids, &title)?;
    cx.engage(ids[0]);
    let bids = bid::sealed(cx, &biddings.iter().map(|(id, bidding)| (*id, bidding)).collect::<Vec<_>>(), &title)?;

    let winner = bids.iter().position(|bid| Some(bid) == bids.iter().max());
    if opponent.is_none() && against != "each-other" {
        bid::tell_hidden(cx, &ids, Wording { dice, ..tell::figure("To meet", threshold, String::new()) });
    }
    for (index, id) in ids.iter().enumerate() {
        let needed = bids.get(ids.len()).unwrap_or(&threshold);
        judge(
            cx,
            *id,
            if against == "each-other" && opponent.is_none() { Some(index) == winner } else { bids[index] >= *needed },
        );
    }
    Ok(())
}

/// A player's own attempt. The GM sets the threshold at the same time, without seeing the bid.
pub fn attempt(cx: &mut Resolution, kit: &Kit, actor: &Character, act: &Act) -> Step<()> {
    kit.check(cx, actor, Forbid::Everything);
    let score = act.with.as_ref().ok_or(Halt::Foreseen(None))?;
    if !scores::is_score(score) {
        return Err(Refusal::NotFound("score").into());
    }
    let stake = Stake { min: Some(0), ..Stake::of(score) };
    let bidding = bidding(cx, &stake, actor, act.has(SLEIGHT));
    cx.proceed(act, || Forecast::saying(format!("A sealed {}, against the GM's threshold", stake.describe())))?;

    let title = format!("{} tries {}", actor.name(), titled(score));
    cx.open_card(&[actor.id], Wording::title(actor, &title))?;
    let setting = Choice {
        amount: Some(Amount::new("Threshold", 0..=100, 5)),
        ..Choice::new("set", "Set the threshold", icon("two-coins"))
    };
    let answers = cx.ask_all(&[bidding.question(actor, &title, CONTESTING), Question::to_gm(&title, vec![setting])])?;
    let (spent, threshold) = (bidding.spend(cx, actor.id, &answers[0]), answers[1].amount.unwrap_or(0));
    spent.tell(cx, actor.id, BID, spent.total());
    bid::tell_hidden(cx, &[actor.id], tell::figure("To meet", threshold, String::new()));
    judge(cx, actor.id, spent.total() >= threshold);
    Ok(())
}
