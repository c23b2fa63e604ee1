//! `AccountService`.

use tonic::Request;

use super::{
    answer::{Answer, answer},
    caller::identify,
};
use crate::{
    community::Community,
    wire::pb::{self, account_service_server::AccountService},
};

pub struct Accounts(pub Community);

#[tonic::async_trait]
impl AccountService for Accounts {
    async fn rename(&self, request: Request<pb::RenameRequest>) -> Answer<pb::RenameResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        let name = self.0.players.rename_self(caller.signed_in()?, &request).await?;
        // So that the caller's next call shows it.
        self.0.acts.catch_up().await?;
        answer(pb::RenameResponse { name })
    }
}
