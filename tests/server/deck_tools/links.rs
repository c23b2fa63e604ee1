//! Sharing a deck by a link, and copying it.

use tonic::Code;
use tonic_types::StatusExt;

use super::*;

impl Party {
    async fn unshare(&self, id: &str, request_id: &str) {
        let request = pb::WithdrawDeckLinkRequest { deck_id: id.into(), request_id: request_id.into() };
        self.tools().withdraw_deck_link(with_key(&self.key, request)).await.unwrap();
    }

    async fn link(&self, id: &str) -> String {
        let request = with_key(&self.key, pb::GetDeckLinkRequest { deck_id: id.into() });
        self.tools().get_deck_link(request).await.unwrap().into_inner().code
    }

    async fn shared(&self, link: &str) -> Result<pb::Deck, Status> {
        let request = with_key(&self.key, pb::GetSharedDeckRequest { link: link.into() });
        Ok(self.tools().get_shared_deck(request).await?.into_inner().deck.unwrap())
    }

    async fn copy(&self, link: &str, name: &str, request_id: &str) -> Result<pb::Deck, Status> {
        let request = pb::CopySharedDeckRequest { link: link.into(), name: name.into(), request_id: request_id.into() };
        Ok(self.tools().copy_shared_deck(with_key(&self.key, request)).await?.into_inner().deck.unwrap())
    }
}

/// It is refused in the same words as a link that never was.
async fn assert_dead(server: &Server, link: &str) {
    let (dead, invented) = (server.guest().shared(link).await, server.guest().shared(&"0".repeat(32)).await);
    assert_eq!(dead.as_ref().unwrap_err().get_details_error_info().unwrap().metadata["cause"], "DECK_LINK");
    assert_eq!(refused(dead, Code::NotFound, "NO_SUCH_DECK"), invented.unwrap_err().message());
}

#[tokio::test]
async fn a_link_shows_the_present_name_and_list_and_nothing_else_and_reaches_no_log() {
    let mut server = Server::start(&["--log", "debug"]);
    let aoi = server.party("Aoi").await;
    let deck = aoi.store_burn().await;
    assert_eq!(aoi.link(&deck.id).await, "");
    assert_dead(&server, "").await;
    let code = aoi.share(&deck.id, "").await.unwrap();
    assert_eq!([aoi.share(&deck.id, "").await.unwrap(), aoi.link(&deck.id).await], [code.as_str(); 2]);

    let draft = aoi.edit(&deck, list_of(&[("Lava Boxer", 2)])).await;
    server.restart();
    let shown = pb::Deck { name: draft.name, list: draft.list, problems: draft.problems, ..Default::default() };
    for link in [code.clone(), format!("http://{}/#/shared-deck/{code}\n", server.address)] {
        assert_eq!(server.guest().shared(&link).await.unwrap(), shown);
    }
    server.party("Ren").await.copy(&code, "", "").await.unwrap();
    assert_dead(&server, &code[1..]).await;
    assert!(code.len() == 32 && server.log().contains("deck list stored") && !server.log().contains(&code[1..]));
    refused(aoi.on(&server).share("starter-fire", "").await, Code::PermissionDenied, "STARTER_DECK");
}

#[tokio::test]
async fn a_withdrawn_link_is_dead_for_good_and_no_late_retry_undoes_a_later_call() {
    let server = Server::start(&[]);
    let aoi = server.party("Aoi").await;
    let id = aoi.store_burn().await.id;
    aoi.unshare(&id, "before any link").await;
    let first = aoi.share(&id, "share").await.unwrap();
    assert_eq!(aoi.share(&id, "another device").await.unwrap(), first);
    aoi.unshare(&id, "withdraw").await;
    for late in ["share", "another device"] {
        assert_eq!((aoi.share(&id, late).await.unwrap(), aoi.link(&id).await), (first.clone(), String::new()));
    }

    let second = aoi.share(&id, "again").await.unwrap();
    for late in ["before any link", "withdraw"] {
        aoi.unshare(&id, late).await;
    }
    assert_eq!(server.guest().shared(&second).await.unwrap().name, "Burn");
    assert_dead(&server, &first).await;
    let other = aoi.store("Other", list_of(&[])).await.id;
    refused(aoi.share(&other, "share").await, Code::InvalidArgument, "REQUEST_ID_REUSED");
    assert_eq!(aoi.link(&other).await, "");
}

#[tokio::test]
async fn a_link_ends_with_its_deck_or_its_player_and_rests_during_a_ban() {
    let server = Server::start(&[]);
    let aoi = server.party("Aoi").await;
    let (deleted, kept) = (aoi.store_burn().await, aoi.store("Kept", list_of(&[])).await);
    let (first, second) = (aoi.share(&deleted.id, "").await.unwrap(), aoi.share(&kept.id, "").await.unwrap());
    aoi.delete(&deleted).await;
    assert_dead(&server, &first).await;
    admin(&server, "ban", "Aoi");
    assert_dead(&server, &second).await;
    admin(&server, "unban", "Aoi");
    server.guest().shared(&second).await.unwrap();
    admin(&server, "remove", "Aoi");
    assert_dead(&server, &second).await;
}

#[tokio::test]
async fn a_copy_lands_once_under_a_free_name_and_owes_nothing_to_its_original() {
    let server = Server::start(&["--max-decks", "5"]);
    let (aoi, ren) = (server.party("Aoi").await, server.party("Ren").await);
    let deck = aoi.store_burn().await;
    let code = aoi.share(&deck.id, "").await.unwrap();
    let (copy, retried) = tokio::join!(ren.copy(&code, "", "1"), ren.copy(&code, "", "1"));
    let copy = copy.unwrap();
    assert_eq!((&copy, &copy.name, &copy.list), (&retried.unwrap(), &deck.name, &deck.list));
    assert_eq!(ren.link(&copy.id).await, "");

    let at_once = futures_util::future::join_all(["2", "3", "4"].map(|id| ren.copy(&code, "", id))).await;
    let mut names: Vec<_> = at_once.into_iter().map(|copy| copy.unwrap().name).collect();
    names.sort();
    assert_eq!(names, ["Burn (2)", "Burn (3)", "Burn (4)"]);
    refused(ren.copy(&code, "Burn", "").await, Code::AlreadyExists, "NAME_TAKEN");
    assert_eq!(ren.copy(&code, "Mine", "").await.unwrap().name, "Mine");
    refused(ren.copy(&code, "", "").await, Code::ResourceExhausted, "TOO_MANY");

    aoi.delete(&deck).await;
    assert_eq!((ren.copy(&code, "", "1").await.unwrap(), server.database.count("decks")), (copy, 5));
}
