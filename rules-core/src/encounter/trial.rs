//! Objections, and trying a rule as far as its first roll.

use std::fmt::Display;
use std::mem::{replace, take};
use std::sync::Arc;

use super::{Act, Forecast, Halt, Preview, Resolution, Step};
use crate::refusal::Refusal;
use crate::state::Character;

impl Resolution<'_> {
    /// Notes an objection unless `allowed`. The rule goes on as far as [`Self::proceed`], so that all are found.
    pub fn require<O: Display>(&mut self, allowed: bool, objection: impl FnOnce() -> O) {
        if !allowed {
            self.object(objection());
        }
    }

    pub fn object(&mut self, objection: impl Display) {
        self.objections.push(objection.to_string());
    }

    /// The act's target. Without one, a trial ends here, having found the objections to any target.
    pub fn target(&mut self, act: &Act) -> Step<Arc<Character>> {
        let target = act.target.ok_or(Halt::Foreseen(None))?;
        Ok(self.character(target))
    }

    /// The point of no return: every check comes before it, and every change after it.
    pub fn proceed(&mut self, act: &Act, forecast: impl FnOnce() -> Forecast) -> Step<()> {
        self.proceed_cheaply()?;
        if self.on_trial || !act.adjust.is_empty() {
            let forecast = forecast();
            forecast.check(&act.adjust)?;
            self.foresee(|| forecast)?;
        }
        let objections = take(&mut self.objections);
        if take(&mut self.waived) || objections.is_empty() { Ok(()) } else { Err(Refusal::Rules(objections).into()) }
    }

    /// Ends what wants only the objections, before a costly roll is worked out for [`Self::proceed`].
    pub fn proceed_cheaply(&mut self) -> Step<()> {
        match self.skips_forecasts {
            true if self.on_trial => Err(Halt::Foreseen(None)),
            true if !self.waived && !self.objections.is_empty() => {
                Err(Refusal::Rules(take(&mut self.objections)).into())
            }
            _ => Ok(()),
        }
    }

    /// Whether an act would go ahead, with nothing against it that the GM hasn't allowed.
    pub fn would_proceed(&mut self, rule: impl FnOnce(&mut Self) -> Step<()>) -> Step<bool> {
        let is_clear = self.objections.is_empty() && self.trial(rule)?.objections.is_empty();
        Ok(is_clear || self.waived)
    }

    /// Ends a trial with what is about to be rolled.
    pub fn foresee(&self, forecast: impl FnOnce() -> Forecast) -> Step<()> {
        if self.on_trial { Err(Halt::Foreseen(Some(Box::new(forecast())))) } else { Ok(()) }
    }

    /// Runs a rule as far as [`Self::proceed`]. Offers are made this way, so they share every check with the act.
    pub fn trial(&mut self, rule: impl FnOnce(&mut Self) -> Step<()>) -> Step<Preview> {
        let outer = (replace(&mut self.on_trial, true), take(&mut self.objections));
        let result = rule(self);
        let preview = self.previewed(result);
        (self.on_trial, self.objections) = outer;
        preview
    }

    /// As [`Self::trial`], for an action that first has a tape to replay.
    pub fn trial_after_replay(&mut self, rule: impl FnOnce(&mut Self) -> Step<()>) -> Step<Preview> {
        self.previewing = true;
        self.on_trial = !self.is_replaying();
        let result = rule(self);
        self.previewed(result)
    }

    fn previewed(&mut self, result: Step<()>) -> Step<Preview> {
        let forecast = match result {
            Ok(()) => None,
            Err(Halt::Foreseen(forecast)) => forecast.map(|forecast| *forecast),
            Err(halt) => return Err(halt),
        };
        Ok(Preview { forecast, objections: take(&mut self.objections) })
    }
}
