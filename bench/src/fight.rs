//! What a table plays. The GM patches up whoever is hurt, so the fight never ends.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::time::Instant;
use uuid::Uuid;

use crate::Play;
use crate::pace::Pace;
use crate::table::{GM, PLAYERS, Table, player_of, post};

pub struct Game {
    pub table: Table,
    play: Play,
    /// How many times each fighter has moved.
    moves: Vec<usize>,
    pace: Pace,
}

impl Game {
    pub async fn begin(mut table: Table, play: Play) -> Result<Self> {
        if let Play::Fight = play {
            ensure!(
                table.send(GM, json!({ "type": "start_encounter", "groups": false })).await?,
                "the fight didn't start"
            );
        }
        table.delays.clear();
        Ok(Self { moves: vec![0; table.fighters.len()], table, play, pace: Pace::new(None, Instant::now()) })
    }

    pub async fn play(mut self, gap: Option<Duration>, end: Instant) -> Result<Self> {
        self.pace = Pace::new(gap, end);
        while !self.pace.is_over() {
            match self.play {
                Play::Fight => self.take_turn().await?,
                Play::Moves => self.step(rand::random_range(0..PLAYERS) * 2).await?,
            }
        }
        Ok(self)
    }

    /// Sends a command when it is due, and answers each prompt that follows. Says whether it was accepted.
    async fn send(&mut self, mut by: usize, mut command: Value) -> Result<bool> {
        loop {
            self.pace.wait().await;
            if (self.pace.is_over() && self.table.seen.prompt.is_none()) || !self.table.send(by, command).await? {
                return Ok(false);
            }
            let Some(prompt) = &self.table.seen.prompt else { return Ok(true) };
            let choice =
                prompt.choices.iter().find(|choice| choice.barred.is_none()).context("a prompt has no choice")?;
            by = prompt.character.map_or(GM, |id| player_of(self.number(id)));
            command = json!({ "type": "answer", "prompt": prompt.id, "choice": choice.id });
        }
    }

    fn number(&self, fighter: Uuid) -> usize {
        self.table.fighters.iter().position(|id| *id == fighter).unwrap_or_default()
    }

    async fn act(&mut self, fighter: usize, offer: &str, mut act: Value) -> Result<bool> {
        (act["type"], act["character"], act["offer"]) =
            (json!("act"), json!(self.table.fighters[fighter]), json!(offer));
        self.send(player_of(fighter), act).await
    }

    /// Up or down a square, staying next to the opponent.
    async fn step(&mut self, fighter: usize) -> Result<()> {
        self.moves[fighter] += 1;
        self.act(fighter, "move", json!({ "to": post(fighter, self.moves[fighter] % 2) })).await.map(drop)
    }

    async fn take_turn(&mut self) -> Result<()> {
        let turn = self.table.seen.turn.context("no one has the turn")?;
        let fighter = self.number(turn.character);
        let opponent = self.table.fighters[fighter ^ 1];
        for character in [turn.character, opponent] {
            let conditions = self.table.seen.characters.get(&character).map(|seen| seen.conditions.clone());
            for badge in conditions.unwrap_or_default() {
                let cure = match badge["entry"].as_str() {
                    Some("dead" | "incapacitated") => {
                        json!({ "type": "set_pool", "character": character, "pool": "trauma", "left": 7 })
                    }
                    entry => {
                        json!({ "type": "remove_condition", "character": character, "condition": entry, "part": badge["part"] })
                    }
                };
                self.send(GM, cure).await?;
            }
        }
        self.step(fighter).await?;
        let weapon = if fighter.is_multiple_of(2) { "dory" } else { "club" };
        if !self.act(fighter, &format!("attack:{weapon}"), json!({ "target": opponent })).await? {
            self.act(fighter, &format!("ready:{weapon}"), json!({})).await?;
        }
        self.send(player_of(fighter), json!({ "type": "end_turn", "turn": turn.turn })).await.map(drop)
    }
}
