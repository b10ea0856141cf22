//! Law 1: a first view plus its updates equals a fresh view, for every viewer.

use std::collections::HashMap;

use rules_core::view::Touched;
use serde_json::{Value, json};

use crate::bots::{Bots, Move};
use crate::game::{MEMBERS, after, decide, seating};

/// As the API's description says to apply an update. Lists have no order.
fn apply(view: &mut Value, update: &Value) {
    let listed = |name: &str| update[name].as_array().cloned().unwrap_or_default();
    for (name, part) in view.as_object_mut().unwrap() {
        if let Value::Array(things) = part {
            let gone: Vec<_> = listed(name).iter().map(|thing| thing["id"].clone()).chain(listed("removed")).collect();
            things.retain(|thing| !gone.contains(&thing["id"]));
            things.extend(listed(name));
            things.sort_by_cached_key(|thing| thing["id"].to_string());
        } else if !update[name].is_null() {
            *part = update[name].clone();
        }
    }
}

#[test]
fn a_first_view_plus_its_updates_is_a_fresh_view() {
    for (system, game) in crate::games() {
        let (mut campaign, _) = seating(system);
        let (mut bots, mut views) = (Bots::new(&campaign, game), MEMBERS.map(|member| json!(campaign.view(member))));
        while let Some(Move { by, command, seed }) = bots.next(&campaign) {
            let Ok(decision) = decide(&campaign, by, &command, seed) else { continue };
            let next = after(&campaign, &decision);
            let (touched, mut by_audience) = (Touched::by(&decision, &campaign, &next), HashMap::new());
            for (member, view) in MEMBERS.into_iter().zip(&mut views) {
                let update = json!(touched.update(member));
                assert_eq!(
                    &update,
                    by_audience.entry(touched.audience(member)).or_insert(update.clone()),
                    "game {game}: {command:?}"
                );
                let mut fresh = json!(next.view(member));
                apply(&mut fresh, &Value::Null);
                apply(view, &update);
                assert_eq!(*view, fresh, "{system:?} game {game}, {member:?}, after {command:?}");
            }
            campaign = next;
        }
    }
}
