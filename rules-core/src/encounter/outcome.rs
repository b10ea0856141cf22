//! The GM's say over a wound, before the table learns of it.

use super::{Amount, Choice, Question, Resolution, Step};
use crate::ids::icon;
use crate::log::{Audience, Wording};
use crate::state::Character;

/// What the rules would do to someone.
pub struct Proposal<'a> {
    pub victim: &'a Character,
    pub damage: i32,
    /// The name of the damage: "Trauma".
    pub unit: &'static str,
    /// All of it in words, for the GM.
    pub summary: String,
    /// If it kills or maims: "dies", "loses the left arm".
    pub fate: Option<String>,
}

pub struct Verdict {
    pub damage: i32,
    /// Whatever else happens, they are not killed or maimed.
    pub spared: bool,
}

impl Resolution<'_> {
    /// Asks the GM if the campaign's settings say so. With no verdict, nothing happens to the victim.
    pub fn confirm(&mut self, proposal: Proposal) -> Step<Option<Verdict>> {
        let Proposal { victim, damage, unit, summary, fate } = proposal;
        self.watch.iter_mut().for_each(|watch| watch.note_wound(victim.id, damage));
        let settings = &self.state().settings;
        if self.is_automatic
            || !(settings.confirm_outcomes || (settings.confirm_fates && victim.profile.hero && fate.is_some()))
        {
            return Ok(Some(Verdict { damage, spared: false }));
        }
        let amount = Some(Amount::new(unit, 0..=damage.max(20), damage));
        let mut choices =
            vec![Choice { amount: amount.clone(), ..Choice::new("apply", "Let it stand", icon("check-mark")) }];
        if fate.is_some() {
            let spare =
                Choice::new("spare", "Spare them", icon("angel-wings")).saying("The wound, without the worst of it");
            choices.push(Choice { amount, ..spare });
        }
        choices.push(Choice::new("ignore", "No effect", icon("cancel")));
        let title = format!("{} {}, if you say so", victim.name(), fate.as_deref().unwrap_or("is hurt"));
        let answer = self.ask(Question::to_gm(title, choices).noted(&summary))?;
        if answer.choice != "apply" || answer.amount != Some(damage) {
            let overruled =
                Wording::note(format!("The GM overrules the dice for {}", victim.name())).with_detail(summary);
            self.write([(Audience::GMS, overruled)]);
        }
        Ok(answer.amount.map(|damage| Verdict { damage, spared: answer.choice == "spare" }))
    }
}
