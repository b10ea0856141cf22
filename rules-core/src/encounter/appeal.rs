//! Asking the table, and asking the GM to overrule the rules.

use super::{Act, Answer, Choice, Forecast, Halt, Offer, Place, Question, Reply, Resolution, Step};
use crate::effects::Adjust;
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::log::{Audience, Wording};
use crate::refusal::Refusal;
use crate::state::{Character, Member, Settings};

/// The id of the GM's yes. A prompt with this choice is an appeal.
const ALLOW: &str = "allow";
const RANGES: [(i32, &str); 6] =
    [(5, "Hand to hand"), (10, "A spear's length"), (20, "Close"), (50, "Short"), (100, "Medium"), (200, "Long")];

fn adjusting(settings: &Settings, by: Member, adjust: &Adjust) -> Option<String> {
    (adjust.add.len() + adjust.omit.len() > 0 && !by.is_gm() && !settings.players_adjust).then(|| {
        let added =
            adjust.add.iter().map(|added| format!("{} {}", crate::text::signed(added.amount), added.name.trim()));
        let omitted = adjust.omit.iter().map(|id| format!("without {}", id.replace('-', " ")));
        format!("A changed roll is the GM's to allow: {}.", added.chain(omitted).collect::<Vec<_>>().join(", "))
    })
}

impl Question {
    pub fn is_appeal(&self) -> bool {
        self.choices.iter().any(|choice| choice.id == ALLOW)
    }

    /// What the rules have against a reply.
    pub fn objections(&self, settings: &Settings, reply: &Reply) -> Result<Vec<String>, Refusal> {
        let barred = self.chosen(&reply.answer)?.barred.clone();
        Ok(barred.into_iter().chain(adjusting(settings, reply.by, &reply.answer.adjust)).collect())
    }
}

impl Resolution<'_> {
    pub fn ask(&mut self, question: Question) -> Step<Answer> {
        self.ask_all(&[question])?.pop().ok_or(Halt::TapeBroken)
    }

    /// Asks several at once. No answer has any effect, or is shown to anyone, until all are in.
    pub fn ask_all(&mut self, questions: &[Question]) -> Step<Vec<Answer>> {
        let standing = questions.iter().map(|question| self.standing_answer(question)).collect::<Step<Vec<_>>>()?;
        let open: Vec<_> = questions
            .iter()
            .zip(&standing)
            .filter(|(_, answer)| answer.is_none())
            .map(|(open, _)| open.clone())
            .collect();
        let mut replies = if open.is_empty() { Vec::new() } else { self.suspend(&open)? }.into_iter();
        let settle = |(question, answer): (&Question, Option<Answer>)| {
            answer.map_or_else(|| self.settle_reply(question, replies.next().ok_or(Halt::TapeBroken)?), Ok)
        };
        questions.iter().zip(standing).map(settle).collect()
    }

    /// Which of some things someone means. With only one, they aren't asked.
    pub fn pick(&mut self, chooser: CharacterId, title: &str, labels: Vec<String>) -> Step<Option<usize>> {
        self.pick_from(0, chooser, title, labels)
    }

    /// As [`Self::pick`], suggesting the one at `usual`.
    pub fn pick_from(
        &mut self,
        usual: usize,
        chooser: CharacterId,
        title: &str,
        labels: Vec<String>,
    ) -> Step<Option<usize>> {
        if labels.len() < 2 {
            return Ok((!labels.is_empty()).then_some(0));
        }
        let choices = labels
            .into_iter()
            .enumerate()
            .map(|(index, label)| Choice::new(&index.to_string(), label, icon("targeted")));
        let question = Question::to(chooser, title, choices.collect()).openly("to choose");
        Ok(self.ask(Question { suggested: Some(usual.to_string().as_str().into()), ..question })?.choice.parse().ok())
    }

    /// Takes a barred reply to the GM, and asks again if the GM says no.
    fn settle_reply(&mut self, question: &Question, mut reply: Reply) -> Step<Answer> {
        loop {
            let choice = question.chosen(&reply.answer).map_err(|_| Halt::TapeBroken)?;
            let objections = question.objections(&self.state().settings, &reply)?;
            reply.answer.amount = reply.answer.amount.or(choice.amount.as_ref().map(|amount| amount.default));
            reply.answer.values = reply.answer.values.filling(&question.fields)?;
            reply.answer.ask_gm = !objections.is_empty();
            if self.on_trial {
                self.objections.extend(objections);
                return Ok(reply.answer);
            }
            let Some(character) = question.character.filter(|_| reply.answer.ask_gm) else { return Ok(reply.answer) };
            if self.appeal(reply.by, &self.character(character), &choice.label, &objections)? {
                return Ok(reply.answer);
            }
            reply = self.suspend(std::slice::from_ref(question))?.remove(0);
        }
    }

    /// Runs an act, first taking any objections to the GM if it asks for that.
    pub fn attempt(&mut self, act: &Act, offer: &Offer) -> Step<()> {
        let label = &offer.label;
        let run = |cx: &mut Self| {
            cx.objections.extend(adjusting(&cx.state().settings, cx.by, &act.adjust));
            cx.system.act(cx, act)
        };
        self.engage(act.character);
        self.run.engaged.extend(act.target.filter(|target| *target != act.character));
        // The GM allows only what they were told of, so an objection that arises meanwhile goes back to them.
        let mut allowed = Vec::new();
        while act.ask_gm && !self.on_trial {
            let objections = self.trial(run)?.objections;
            if objections.iter().all(|objection| allowed.contains(objection)) {
                self.waived = true;
                break;
            }
            self.subjects = self.run.engaged.clone();
            let at = act.target.map(|target| format!(", at {}", self.character(target).name())).unwrap_or_default();
            let what = act.values.in_words(&offer.fields, self.catalogue);
            if !self.appeal(self.by, &self.character(act.character), &format!("{label}{what}{at}"), &objections)? {
                return Ok(());
            }
            allowed = objections;
        }
        let is_aimed = act.target.is_some_and(|target| target != act.character) && offer.place != Place::Sheet;
        if is_aimed && !self.on_trial && self.is_mapless(&self.character(act.character)) {
            self.ask_range(act, label, run)?;
        }
        run(self)
    }

    /// Runs an act with no appeal, for a bot that goes on to another if this one is refused.
    pub fn attempt_plainly(&mut self, act: &Act) -> Step<()> {
        self.objections.clear();
        self.system.act(self, act)?;
        self.settle();
        Ok(())
    }

    /// With no map, the actor's player says how far away the target is.
    fn ask_range(&mut self, act: &Act, label: &str, run: impl Fn(&mut Self) -> Step<()> + Copy) -> Step<()> {
        let anyway = self.trial(run)?.objections;
        if !anyway.is_empty() && !self.waived {
            return Err(Refusal::Rules(anyway).into());
        }
        let mut choices = Vec::new();
        for (feet, words) in RANGES {
            self.range = Some(Feet(feet));
            let tried = self.trial(run)?;
            let barred: Vec<_> = tried.objections.into_iter().filter(|objection| !anyway.contains(objection)).collect();
            let forecast = Forecast {
                adjustable: Vec::new(),
                modifiers: Default::default(),
                boosts: Vec::new(),
                ..tried.forecast.filter(|_| barred.is_empty()).unwrap_or_else(|| Forecast::saying("Out of reach"))
            };
            let choice =
                Choice::new(&feet.to_string(), format!("{words}, {feet} ft"), icon("targeted")).foreseeing(forecast);
            choices.push(Choice { barred: (!barred.is_empty()).then(|| barred.join(" ")), ..choice });
        }
        if let (Some(nearest), true) =
            (&choices[0].barred, !act.ask_gm && choices.iter().all(|choice| choice.barred.is_some()))
        {
            return Err(Refusal::Rules(vec![nearest.clone()]).into());
        }
        let answer = self
            .ask(Question::to(act.character, format!("{label}: how far away?"), choices).openly("to give the range"))?;
        (self.range, self.waived) = (answer.choice.parse().ok().map(Feet), self.waived || answer.ask_gm);
        Ok(())
    }

    /// Says whether the GM allows it.
    pub fn appeal(&mut self, by: Member, actor: &Character, deed: &str, objections: &[String]) -> Step<bool> {
        let (name, reasons) = (actor.name(), objections.join(" "));
        if !by.is_gm() {
            let choices = vec![
                Choice::new(ALLOW, "Allow it once", icon("check-mark")),
                Choice::new("refuse", "Refuse", icon("cancel")),
            ];
            let title = format!("{} asks you to allow {name}: {deed}", self.state().member_name(by.id));
            if self.ask(Question::to_gm(title, choices).noted(&reasons))?.choice != ALLOW {
                self.write([(
                    Audience::GmsAnd(vec![by.id]),
                    Wording::note(format!("The GM says no to {name}: {deed}")),
                )]);
                return Ok(false);
            }
        }
        // The reasons can tell of an NPC's sheet, so only a hero's are shown to the table.
        let allowed = Wording::note(format!("The GM allows it this once. {name}: {deed}"));
        let shown = if actor.profile.hero { allowed.clone().with_detail(&reasons) } else { allowed.clone() };
        self.tell_with_secret(actor, allowed.with_detail(reasons), shown);
        Ok(true)
    }
}
