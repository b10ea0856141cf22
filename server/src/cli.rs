//! What the command line does besides serving.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use rules_core::campaign::{Report, Share};
use rules_core::ids::MemberId;
use rules_core::state::{Extra, Seat};
use rules_core::{Campaign, Command, Role, SystemId, text};
use uuid::Uuid;

use crate::api::Pack;
use crate::files::Files;
use crate::room::RealWorld;
use crate::store::Store;
use crate::{Storage, archive, auth, simulation};

/// With no file named, it goes in the data folder's `backups`, where the last seven are kept.
pub async fn back_up(storage: &Storage, to: Option<PathBuf>) -> Result<PathBuf> {
    let (store, files) = storage.find().await?;
    tokio::task::spawn_blocking(move || match to {
        Some(to) => archive::back_up(&store, &files, &to).map(|()| to),
        None => archive::back_up_into_folder(&store, &files, "manual"),
    })
    .await?
}

pub async fn restore(storage: &Storage, from: PathBuf) -> Result<()> {
    let (store, files) =
        (Store::connect(storage.database_url.as_deref(), &storage.data_dir).await?, Files::open(&storage.data_dir)?);
    tokio::task::spawn_blocking(move || archive::restore(&store, &files, &from)).await?
}

/// Gives the new password. Whoever was signed in to that account is signed out.
pub async fn reset_password(storage: &Storage, name: &str) -> Result<String> {
    let ((store, _), password) = (storage.find().await?, auth::Secret::new().reveal()[..20].to_owned());
    let account = store.account_named(name).await?.with_context(|| format!("there is no account called {name:?}"))?;
    auth::set_password(&store, account.id, password.clone(), &[]).await.map_err(|problem| anyhow!(problem.detail))?;
    Ok(password)
}

/// Each of `party` and `foes` is an id, such as `bandit`, or so many of one, such as `bandit:4`.
pub fn simulate(system: &str, pack: Option<&Path>, party: &[String], foes: &[String], fights: u32) -> Result<Report> {
    let system: SystemId = serde_json::from_value(system.into()).context("there is no such system")?;
    let (gm, world) =
        (Seat { id: MemberId(Uuid::nil()), role: Role::Gm, name: "GM".into(), revision: 0 }, &mut RealWorld::apart());
    let mut campaign = Campaign::new("A simulation", system);
    campaign = campaign.after(&campaign.seat(&gm, world));
    if let Some(pack) = pack {
        let entries =
            Pack::read(&std::fs::read(pack).with_context(|| format!("can't read {}", pack.display()))?, system)?;
        campaign = campaign.after(&campaign.decide(gm.member(), &Command::SetEntries { entries }, world)?);
    }
    let extra = |typed: &String| {
        let (name, count) = typed.split_once(':').unwrap_or((typed, "1"));
        let ready: Vec<_> = campaign
            .table()
            .catalogue
            .entries()
            .filter(|entry| ["hero", "enemy"].contains(&&*entry.kind))
            .map(|entry| &*entry.id)
            .collect();
        let id = ready
            .iter()
            .find(|id| **id == text::slug(name))
            .with_context(|| format!("there is no {name:?}. This game has: {}", ready.join(", ")))?;
        Ok(Extra {
            template: id.into(),
            count: count.trim().parse().with_context(|| format!("{typed:?} should be like bandit:4"))?,
        })
    };
    let [party, foes] = [party, foes].map(|side| side.iter().map(extra).collect::<Result<Vec<_>>>());
    let fights = rules_core::refusal::within("The number of fights", fights, 1..=simulation::FIGHT_LIMIT)?;
    Ok(simulation::run(&campaign.arena(gm.member(), &[], &party?, &foes?, world)?, fights, |_| true)?)
}

pub fn in_words(report: &Report) -> String {
    let share = |Share { share, low, high }: Share| {
        format!("{:5.1}% ({:.1} to {:.1})", share * 100.0, low * 100.0, high * 100.0)
    };
    let rounds: f64 = report.rounds.iter().zip(1..).map(|(share, round)| share * f64::from(round)).sum();
    let mut lines = vec![
        format!("{} fights, of {rounds:.1} rounds on average. Each range is a 95% interval.", report.fights),
        format!("The party wins  {}", share(report.party_wins)),
        format!("The foes win    {}", share(report.foes_win)),
        format!("Undecided       {}", share(report.undecided)),
    ];
    lines.extend(
        report
            .heroes
            .iter()
            .map(|hero| format!("{:<15} falls {}, dies {}", hero.name, share(hero.falls), share(hero.dies))),
    );
    lines.push(report.limits.into());
    lines.join("\n")
}
