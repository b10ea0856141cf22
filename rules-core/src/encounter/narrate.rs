//! Writing the log. Who may read a line follows from whom it is about.

use super::{Resolution, Step};
use crate::dice::Die;
use crate::ids::{CardId, CharacterId, LineId, MemberId};
use crate::log::{Audience, Line, LineKind, Wording};
use crate::state::{Character, Member, Role};

/// A roll, in parts, from which each audience's wording is built.
#[derive(Clone, Debug, Default)]
pub struct RollReport {
    pub label: String,
    /// "3DT5"
    pub formula: String,
    pub dice: Vec<Die>,
    /// "Combat 3 + Missile 3 − 1 cover"
    pub working: String,
    /// "2 successes"
    pub result: String,
    /// The same, as a number.
    pub total: Option<i32>,
}

impl RollReport {
    fn wording(&self, with_dice: bool, with_modifiers: bool) -> Wording {
        let mut wording = Wording {
            label: self.label.clone(),
            total: self.total.map(i64::from),
            ..Wording::new(LineKind::Roll, &self.result)
        };
        if with_dice {
            wording.dice = self.dice.clone();
        }
        if with_modifiers {
            wording.label = format!("{} {}", self.label, self.formula).trim().into();
            wording.detail = self.working.clone();
        }
        wording
    }
}

impl Resolution<'_> {
    /// Starts a card: the lines that follow belong to it, and are about `subjects`.
    pub fn open_card(&mut self, subjects: &[CharacterId], title: Wording) -> Step<()> {
        self.run.card = Some(CardId(self.new_id()?));
        self.about(subjects);
        self.tell(title);
        Ok(())
    }

    /// Starts a card whose true title only its keeper and the GMs read. The other onlookers read `open`, if there is one.
    pub fn open_secret_card(&mut self, keeper: &Character, secret: Wording, open: Option<Wording>) -> Step<()> {
        self.run.card = Some(CardId(self.new_id()?));
        self.about(&[keeper.id]);
        match open {
            Some(open) => self.tell_with_secret(keeper, secret, open),
            None => self.tell_secretly(keeper, secret),
        }
        Ok(())
    }

    /// Starts a card for all who know of any of these characters. With none, it is the GM's alone.
    pub fn open_card_of_any(&mut self, characters: &[CharacterId], title: &str) -> Step<()> {
        self.run.card = Some(CardId(self.new_id()?));
        self.about(&[]);
        match characters {
            [] => self.write([(Audience::GMS, Wording::new(LineKind::Title, title))]),
            _ => self.tell_of_any(characters, Wording::new(LineKind::Title, title)),
        }
        Ok(())
    }

    /// Leaves the card. The lines that follow stand alone, and are about `subjects`.
    pub fn close_card(&mut self, subjects: &[CharacterId]) {
        self.run.card = None;
        self.about(subjects);
    }

    pub fn about(&mut self, subjects: &[CharacterId]) {
        subjects.clone_into(&mut self.subjects);
    }

    pub fn note(&mut self, subject: CharacterId, words: impl Into<String>) {
        self.close_card(&[subject]);
        self.tell(Wording::note(words));
    }

    /// To all who know of every subject.
    pub fn tell(&mut self, wording: Wording) {
        self.write([(self.onlookers(None), wording)]);
    }

    /// The `secret` wording to the GMs and to whoever plays `keeper`, and the `open` one to the other onlookers.
    pub fn tell_with_secret(&mut self, keeper: &Character, secret: Wording, open: Wording) {
        let onlookers = self.onlookers(Some(keeper));
        if secret == open {
            return self.write([(onlookers, open)]);
        }
        self.write([(self.keepers(keeper), secret), (onlookers, open)]);
    }

    /// Only to the GMs and to whoever plays `keeper`.
    pub fn tell_secretly(&mut self, keeper: &Character, secret: Wording) {
        self.write([(self.keepers(keeper), secret)]);
    }

    /// A hero's roll is open. Of an NPC's, the table sees what the campaign's settings allow.
    pub fn tell_roll(&mut self, roller: &Character, roll: &RollReport) {
        if !self.is_writing() {
            return;
        }
        let (settings, hero) = (&self.state().settings, roller.profile.hero);
        let open = roll.wording(hero || settings.show_npc_dice, hero || settings.show_npc_modifiers);
        self.tell_with_secret(roller, roll.wording(true, true), open);
        self.credit(roller.profile.owner);
    }

    pub fn tell_roll_secretly(&mut self, roller: &Character, roll: &RollReport) {
        self.tell_secretly(roller, roll.wording(true, true));
        self.credit(roller.profile.owner);
    }

    pub fn tell_roll_to_gms(&mut self, roll: &RollReport) {
        self.write([(Audience::GMS, roll.wording(true, true))]);
    }

    pub fn write(&mut self, wordings: impl IntoIterator<Item = (Audience, Wording)>) {
        if self.is_writing() {
            let (id, at) = (LineId(self.world.line_id()), self.world.now());
            self.run.lines.push(Line {
                id,
                at,
                card: self.run.card,
                roller: None,
                is_lasting: false,
                wordings: wordings.into_iter().collect(),
            });
        }
    }

    pub fn is_writing(&self) -> bool {
        !self.is_replaying() && !self.on_trial && !self.is_quiet()
    }

    /// Says whose dice the last line has.
    pub fn credit(&mut self, roller: Option<MemberId>) {
        if let Some(line) = self.is_writing().then(|| self.run.lines.last_mut()).flatten() {
            line.roller = roller;
        }
    }

    fn keepers(&self, keeper: &Character) -> Audience {
        match self.onlookers(Some(keeper)) {
            Audience::Everyone => Audience::behind(keeper),
            few => Audience::GmsAnd(keeper.profile.owner.into_iter().filter(|id| few.named().contains(id)).collect()),
        }
    }

    /// To all who know of any of these characters.
    pub fn tell_of_any(&mut self, characters: &[CharacterId], wording: Wording) {
        let audience = self.those_who(|viewer| characters.iter().any(|id| self.state().known(viewer, *id).is_some()));
        self.write([(audience, wording)]);
    }

    fn onlookers(&self, also: Option<&Character>) -> Audience {
        let subjects = || self.subjects.iter().chain(also.map(|character| &character.id));
        self.those_who(|viewer| subjects().all(|id| self.state().known(viewer, *id).is_some()))
    }

    fn those_who(&self, knows: impl Fn(Member) -> bool) -> Audience {
        if !self.is_writing() {
            return Audience::Everyone;
        }
        let (told, untold): (Vec<_>, Vec<_>) = self.state().audience().partition(|viewer| knows(*viewer));
        if untold.is_empty() {
            return Audience::Everyone;
        }
        let plays = |viewer: &Member| self.state().characters.values().any(|one| !one.deleted && viewer.controls(one));
        let named = told.iter().map(|viewer| viewer.id).collect();
        // A spectator sees through every hero's eyes, so what is kept from one is a secret.
        let is_kept = untold.iter().any(|viewer| viewer.role == Role::Spectator || plays(viewer));
        if is_kept || !told.iter().any(plays) { Audience::GmsAnd(named) } else { Audience::Party(named) }
    }
}
