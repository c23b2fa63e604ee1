//! Taking and removing bots' models. `hall/models.rs` plays them.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use super::{Options, Retry, challenges::LONGEST_LIFE, players::checked_line};
use crate::{
    hall::{Caller, GameId, Hall, digest},
    store::{ModelRow, NewModel, Retiring, Store},
    wire::{Reason, Result, pb},
};

const TIDY: Duration = Duration::from_secs(60);

pub struct Uploads {
    hall: Arc<Hall>,
    /// In all, and from one address.
    most: [u32; 2],
}

/// A challenge that is open now may start its game a little after its life is up.
fn last_game() -> i64 {
    GameId::after(LONGEST_LIFE + Duration::from_secs(60)).0
}

impl Uploads {
    pub(super) fn open(hall: Arc<Hall>, options: &Options) -> Arc<Self> {
        tokio::spawn(keep_tidying(Arc::downgrade(&hall.store)));
        Arc::new(Self { hall, most: [options.models, options.models_per_address] })
    }

    pub async fn upload(&self, caller: &Caller, mut request: pb::UploadModelRequest) -> Result<()> {
        let (hall, address) = (&self.hall, caller.address_list());
        let closed = || Reason::UploadsClosed.because("this server takes no uploads; it needs `serve --allow-uploads`");
        let (limits, player) = (hall.models.limits.ok_or_else(closed)?, caller.signed_in()?);
        if !player.bot {
            return Err(Reason::BadRequest.because("only a bot can have a model; register a name with `bot` set"));
        }
        let (kind, description) =
            (hall.registry.kind(request.kind)?, checked_line("description", &request.description)?);

        let _turn = hall.models.turn_to_load(if address.is_empty() { &player.id } else { &address }).await;
        let file = std::mem::take(&mut request.file);
        let check = move || (kind.model_bot(file.clone(), limits).map(drop), digest(&file), file);
        let (checked, file_digest, file) = hall.bots.thinkers.run(caller.share(), check).await?;
        request.file = file_digest.to_vec();
        let retry = Retry::of("UploadModel", &player.id, &request.request_id, &request)?;
        let add = async {
            checked?;
            let deck = hall.decks.bring(kind, caller, request.deck.as_ref(), || 0).await?;
            let (deck, stored_deck) =
                deck.map(|deck| (deck.recorded.json.to_string(), deck.stored_deck)).unwrap_or_default();
            let row = ModelRow {
                id: GameId::next().0,
                player_id: player.id.clone(),
                kind: kind.id.into(),
                description,
                deck,
                stored_deck,
            };
            let (new, receipt) =
                (NewModel { row, file: &file, address: &address, most: self.most.map(i64::from) }, retry.receipt(""));
            hall.store.delete_unused_models().await?;
            if hall.store.add_model(&new, Retiring { last_game: last_game(), receipt: receipt.as_ref() }).await? {
                tracing::info!(player_id = player.id, kind = kind.name, bytes = file.len(), "model uploaded");
                return Ok(());
            }
            let [all, own] = self.most;
            Err(Reason::TooMany.because(format!(
                "this server keeps {all} models, and {own} from one address; remove one, or wait for the games of those that were replaced"
            )))
        };
        match add.await {
            Err(refusal) => retry.answer_despite(&hall.store, refusal).await.map(drop),
            added => added,
        }
    }

    pub async fn remove(&self, caller: &Caller, request: &pb::RemoveModelRequest) -> Result<()> {
        let (store, player) = (&self.hall.store, caller.signed_in()?);
        let retry = Retry::of("RemoveModel", &player.id, &request.request_id, request)?;
        let receipt = retry.receipt("");
        let retiring = Retiring { last_game: last_game(), receipt: receipt.as_ref() };
        if !store.retire_models(&player.id, request.kind.into(), retiring).await? {
            retry.answer_despite(store, Reason::NoSuchModel.because("this bot has no such model")).await?;
        }
        Ok(())
    }
}

/// It holds the database only while it works, so that it keeps no stopped server's file locked.
async fn keep_tidying(store: Weak<Store>) {
    loop {
        tokio::time::sleep(TIDY).await;
        let Some(store) = store.upgrade() else { return };
        store.delete_unused_models().await.ok();
    }
}
