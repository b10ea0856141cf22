//! Law 4: every offer is accepted, a refused command changes nothing, and every fight ends or can go on.

use rules_core::encounter::{Act, Aim, Answer, Offer, Place, Values};
use rules_core::geometry::Point;
use rules_core::ids::CharacterId;
use rules_core::{Campaign, Command, Refusal};

use crate::bots::{Bots, Move, player_of, rolls};
use crate::game::{GM, after, decide, seating};

/// Each way of taking an offer: at every target, and to a spread of the squares.
fn takings(campaign: &Campaign, character: CharacterId, offer: &Offer) -> Vec<Act> {
    let act = Act {
        with: (offer.place == Place::Sheet).then(|| rolls(campaign, character).remove(0)),
        ..Act::new(character, &offer.id)
    };
    match offer.aim {
        // What is asked for, or pointed at, has objections of its own.
        _ if Values::default().filling(&offer.fields).is_err() => Vec::new(),
        Aim::Point if offer.id != "turn" => Vec::new(),
        Aim::Nothing => vec![act],
        Aim::Character => offer.targets.iter().map(|target| act.clone().at(*target)).collect(),
        Aim::Path => {
            offer.reach.iter().rev().step_by(17).map(|reach| Act { to: Some(reach.at), ..act.clone() }).collect()
        }
        Aim::Point => vec![Act { to: Some(Point(0.0, 0.0)), ..act }],
    }
}

fn check_offers(campaign: &Campaign, seed: u64) {
    let view = campaign.view(GM);
    let acting = view.turns.first().and_then(|turn| turn.character);
    let sampled = view
        .characters
        .iter()
        .enumerate()
        .filter(|(index, one)| Some(one.id) == acting || *index == seed as usize % 12);
    for (_, character) in sampled {
        for offer in campaign.offers(player_of(character), character.id).unwrap() {
            for act in takings(campaign, character.id, &offer) {
                let decided = decide(campaign, player_of(character), &Command::Act(act.clone()), seed);
                assert_eq!(decided.err().map(|refusal| refusal.to_string()), offer.barred, "{act:?}");
            }
        }
    }
    for prompt in &view.prompts {
        for choice in &prompt.question.choices {
            let answer = Answer::new(prompt.id, &choice.id);
            let decided = decide(campaign, GM, &Command::Answer(answer), seed);
            assert_eq!(decided.err().map(|refusal| refusal.to_string()), choice.barred, "{}", prompt.question.title);
        }
    }
}

fn can_go_on(campaign: &Campaign) -> bool {
    let view = campaign.view(GM);
    let can_end = |turn| decide(campaign, GM, &Command::EndTurn { turn }, 0).is_ok();
    view.prompts.iter().any(|prompt| prompt.question.choices.iter().any(|choice| choice.barred.is_none()))
        || (view.waits.is_empty() && view.turns.iter().all(|turn| turn.turn.is_some_and(can_end)))
}

#[test]
fn offers_are_accepted_and_fights_go_on() {
    let (mut played, mut ended, mut waived) = (0, 0, 0);
    for (system, game) in crate::games() {
        let (mut campaign, _) = seating(system);
        let mut bots = Bots::new(&campaign, game);
        while let Some(Move { by, command, seed }) = bots.next(&campaign) {
            check_offers(&campaign, seed);
            assert!(can_go_on(&campaign), "{system:?} game {game} is stuck");
            let before = campaign.clone();
            match (decide(&campaign, by, &command, seed), &command) {
                (Ok(decision), _) => {
                    let is_broken = decision
                        .lines
                        .iter()
                        .filter_map(|line| line.read_by(GM))
                        .any(|line| line.text.contains("can't go on"));
                    assert!(
                        !is_broken || campaign.open_actions().values().any(|action| action.is_request()),
                        "{system:?} game {game}: {command:?}"
                    );
                    campaign = after(&campaign, &decision);
                }
                (Err(Refusal::Rules(_)), Command::Act(act)) => {
                    let allowed = decide(&campaign, GM, &Command::Act(Act { ask_gm: true, ..act.clone() }), seed);
                    assert!(!allowed.is_err_and(|refusal| refusal.can_ask_gm()), "the GM couldn't allow {act:?}");
                    assert!(campaign == before);
                    waived += 1;
                }
                (Err(_), _) => assert!(campaign == before),
            }
        }
        played += 1;
        ended += i32::from(bots.has_ended);
    }
    assert!(ended * 10 >= played * 8 && waived > 0, "{ended} of {played} fights ended, with {waived} refusals waived");
}
