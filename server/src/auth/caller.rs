//! Extractors that turn a token or a cookie into an account or a seat.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use rules_core::ids::{LineId, MemberId};
use rules_core::state::Seat;
use rules_core::{Member, Refusal};
use serde::Deserialize;
use uuid::Uuid;

use super::Secret;
use super::credential::{presented, signed_out};
use crate::App;
use crate::api::{Code, Path, Problem, Query};
use crate::store::{Account, ApiToken};

/// Someone who has signed in, or joined by a link.
pub struct Caller {
    pub account: Account,
    pub token: Secret,
}

/// A caller, or an API token.
pub enum Bearer {
    Caller(Caller),
    Token(ApiToken),
}

/// A member of the campaign in the path. To anyone else, the campaign doesn't exist.
///
/// A read-only token gets one only to `GET`.
pub struct Seated {
    pub campaign: Uuid,
    pub seat: Arc<Seat>,
    pass: Pass,
    /// The event as of which a GM is reading.
    pub moment: Option<i64>,
    /// Whom a GM is reading as.
    pub guise: Option<Member>,
}

/// As [`Seated`], for a `POST` that changes nothing.
pub struct Looking(pub Seated);

enum Pass {
    Account(Uuid),
    Token(Box<ApiToken>),
}

/// What a token could otherwise use to outlive its own revocation, or to reach past its campaign.
fn needs_sign_in() -> Problem {
    Problem::forbidden("An API token can't do that. It takes a sign-in: the token from /login or from an invite.")
}

async fn api_token(app: &App, secret: &Secret) -> Result<(ApiToken, Seat), Problem> {
    let ended = |how| Problem::new(Code::SignedOut, format!("That API token {how}. Make another under Integrations."));
    let found = app.store.api_token(&secret.hash()).await?;
    let (token, seat) = found.ok_or_else(|| ended("was revoked or mistyped, or its campaign is in the bin"))?;
    if token.expires_at <= crate::now() {
        return Err(ended("has expired"));
    }
    app.limits.request(token.id)?;
    app.store.note_use(&secret.hash(), &token).await?;
    Ok((token, seat))
}

impl FromRequestParts<App> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let token = presented(&parts.method, &parts.uri, &parts.headers)?;
        if token.is_api_token() {
            return Ok(Self::Token(api_token(app, &token).await?.0));
        }
        let account = app.store.account_with_token(&token.hash()).await?.ok_or_else(signed_out)?;
        app.limits.request(account.id)?;
        Ok(Self::Caller(Caller { account, token }))
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        match Bearer::from_request_parts(parts, app).await? {
            Bearer::Caller(caller) => Ok(caller),
            Bearer::Token(_) => Err(needs_sign_in()),
        }
    }
}

impl FromRequestParts<App> for Seated {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let Looking(seated) = Looking::from_request_parts(parts, app).await?;
        if !parts.method.is_safe() {
            seated.may_change()?;
        }
        Ok(seated)
    }
}

impl FromRequestParts<App> for Looking {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct InCampaign {
            id: Uuid,
        }

        #[derive(Deserialize)]
        struct Guise {
            r#as: Option<MemberId>,
            at: Option<LineId>,
        }

        let token = presented(&parts.method, &parts.uri, &parts.headers)?;
        let Path(InCampaign { id }) = Path::from_request_parts(parts, app).await?;
        let (pass, seat) = if token.is_api_token() {
            let (token, seat) = api_token(app, &token).await?;
            if token.campaign != id {
                let detail =
                    format!("There is no such campaign for this token, which reaches only {}.", token.campaign);
                return Err(Problem::new(Code::NotFound, detail));
            }
            (Pass::Token(Box::new(token)), Some(seat))
        } else {
            let (account, seat) = app.store.seat_with_token(&token.hash(), id).await?.ok_or_else(signed_out)?;
            app.limits.request(seat.as_ref().map_or(account, |seat| seat.id.0))?;
            (Pass::Account(account), seat)
        };
        let seat = Arc::new(seat.ok_or(Refusal::NotFound("campaign"))?);
        let mut seated = Seated { campaign: id, seat, pass, moment: None, guise: None };
        let Query(Guise { r#as, at }) = Query::from_request_parts(parts, app).await?;
        if (r#as.is_some() || at.is_some()) && (!seated.member().is_gm() || !parts.method.is_safe()) {
            return Err(Problem::forbidden("Only a GM can look as someone else, or at the past, and only with a GET."));
        }
        if let Some(line) = at {
            seated.moment = Some(app.store.line(id, seated.member(), line).await?.ok_or(Refusal::NotFound("line"))?.0);
        }
        if let Some(member) = r#as {
            let seat = app.rooms.look(id, &seated.seat, None).await?.campaign.state().seats.get(&member).cloned();
            seated.guise = Some(Member { borrowed: true, ..seat.ok_or(Refusal::NotFound("member"))?.member() });
        }
        Ok(Self(seated))
    }
}

impl Caller {
    /// Only someone with a password hosts campaigns.
    pub fn as_host(&self) -> Result<(), Problem> {
        let is_guest = self.account.password_hash.is_none();
        if is_guest {
            Err(Problem::forbidden("A guest can't make a campaign. Ask the server's admin for an account."))
        } else {
            Ok(())
        }
    }
}

impl Seated {
    pub fn member(&self) -> Member {
        self.guise.unwrap_or(self.seat.member())
    }

    pub fn token(&self) -> Option<&ApiToken> {
        if let Pass::Token(token) = &self.pass { Some(token) } else { None }
    }

    /// Refuses an API token.
    pub fn account(&self) -> Result<Uuid, Problem> {
        if let Pass::Account(account) = self.pass { Ok(account) } else { Err(needs_sign_in()) }
    }

    /// For all that decides who gets in.
    pub fn as_gm_in_person(&self) -> Result<(), Problem> {
        self.member().as_gm()?;
        self.account().map(drop)
    }

    pub fn may_change(&self) -> Result<(), Problem> {
        Err(Problem::forbidden(match self {
            Self { guise: Some(_), .. } => "You are only looking through this member's eyes.",
            Self { moment: Some(_), .. } => "This is the past, which can only be looked at.",
            Self { pass: Pass::Token(token), .. } if token.is_read_only => "This token is read-only.",
            _ => return Ok(()),
        }))
    }

    /// A token has a limit of its own, so that a runaway bot doesn't lock its player out.
    pub fn limit_key(&self) -> Uuid {
        self.token().map_or(self.seat.id.0, |token| token.id)
    }

    /// Until its token expires.
    pub fn time_left(&self) -> Duration {
        self.token()
            .map_or(Duration::MAX, |token| Duration::from_millis((token.expires_at - crate::now()).max(0) as u64))
    }
}
