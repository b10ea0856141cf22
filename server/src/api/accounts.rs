//! Signing in and out, and making accounts.

use std::net::SocketAddr;

use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Code, Json, Problem};
use crate::App;
use crate::auth::{self, Caller, Secret};
use crate::store::Account;

#[derive(Deserialize, ToSchema)]
pub struct Credentials {
    name: String,
    password: String,
}

#[derive(Deserialize, ToSchema)]
pub struct Setup {
    /// From the link that the server printed.
    code: String,
    name: String,
    password: String,
}

#[derive(Serialize, ToSchema)]
pub struct SignedIn {
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct AccountView {
    name: String,
    /// A guest came by an invite, has no password, and can't make campaigns.
    guest: bool,
    admin: bool,
}

impl From<Account> for AccountView {
    fn from(account: Account) -> Self {
        Self { name: account.name, guest: account.password_hash.is_none(), admin: account.is_admin }
    }
}

async fn signed_in(app: &App, account: &Account, headers: &HeaderMap) -> Result<impl IntoResponse + use<>, Problem> {
    let (token, cookie) = auth::sign_in(app, account.id, headers).await?;
    Ok((cookie, Json(SignedIn { token: token.reveal().into() })))
}

/// Make the admin's account, once.
#[utoipa::path(post, path = "/setup", security(()), request_body = Setup, responses((status = OK, description = "Signed in", body = SignedIn)))]
pub async fn setup(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Json(setup): Json<Setup>,
) -> Result<impl IntoResponse, Problem> {
    app.limits.entry(from.ip())?;
    let mut code = app.setup.lock().await;
    if code.as_ref().map(Secret::hash) != Some(Secret::presented(&setup.code).hash()) {
        return Err(Problem::forbidden(
            "This link has been used, or is from an earlier start. Sign in, or use the link that the server printed last.",
        ));
    }
    let account = auth::make_account(&app.store, &setup.name, setup.password, true).await?;
    *code = None;
    signed_in(&app, &account, &headers).await
}

/// Sign in.
#[utoipa::path(post, path = "/login", security(()), request_body = Credentials, responses((status = OK, description = "Signed in", body = SignedIn)))]
pub async fn login(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Json(given): Json<Credentials>,
) -> Result<impl IntoResponse, Problem> {
    app.limits.entry(from.ip())?;
    signed_in(&app, &auth::check_password(&app.store, &given.name, given.password).await?, &headers).await
}

/// End the token that this call is made with.
#[utoipa::path(post, path = "/logout", responses((status = OK, description = "Signed out")))]
pub async fn logout(State(app): State<App>, caller: Caller) -> Result<impl IntoResponse, Problem> {
    Ok((auth::sign_out(&app, &caller).await?, ()))
}

/// The caller's account.
#[utoipa::path(get, path = "/me", responses((status = OK, description = "The account", body = AccountView)))]
pub async fn me(caller: Caller) -> Json<AccountView> {
    Json(caller.account.into())
}

/// Make an account for another GM. Only the admin can.
#[utoipa::path(post, path = "/accounts", request_body = Credentials, responses((status = OK, description = "The new account", body = AccountView)))]
pub async fn add_account(
    State(app): State<App>,
    caller: Caller,
    Json(new): Json<Credentials>,
) -> Result<Json<AccountView>, Problem> {
    if !caller.account.is_admin {
        return Err(Problem::forbidden("Only the server's admin can make accounts."));
    }
    Ok(Json(auth::make_account(&app.store, &new.name, new.password, false).await?.into()))
}

#[derive(Deserialize, ToSchema)]
pub struct PasswordChange {
    old: String,
    new: String,
}

/// Change the caller's password. Their other tokens end.
#[utoipa::path(post, path = "/password", request_body = PasswordChange, responses((status = OK, description = "Changed")))]
pub async fn change_password(
    State(app): State<App>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    caller: Caller,
    Json(change): Json<PasswordChange>,
) -> Result<(), Problem> {
    app.limits.entry(from.ip()).and(caller.as_host())?;
    let account = auth::check_password(&app.store, &caller.account.name, change.old).await.map_err(|problem| {
        if problem.is_unavailable() {
            problem
        } else {
            Problem::new(Code::WrongPassword, "That is not your old password.")
        }
    })?;
    auth::set_password(&app.store, account.id, change.new, &caller.token.hash()).await
}
