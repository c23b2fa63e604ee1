//! What anybody may know of players and bots.

use tonic::Code;

use super::{start, to_bot};
use crate::support::{
    pb::{GameKind, get_profile_request::Player},
    *,
};

async fn profile(server: &Server, player: Player) -> Result<pb::Profile, tonic::Status> {
    let request = pb::GetProfileRequest { player: Some(player) };
    Ok(server.profiles().get_profile(request).await?.into_inner().profile.unwrap())
}

#[tokio::test]
async fn the_bots_are_the_built_in_ones_and_then_by_name_those_that_take_challenges() {
    let server = Server::start(&[]);
    let only_duels = pb::OpenInboxRequest { kinds: vec![GameKind::Duel.into()], ..bot(1) };
    let mut online = Vec::new();
    for (name, request) in [
        ("森", bot(1)),
        ("b", bot(1)),
        ("C", bot(1)),
        ("a", only_duels),
        ("person", person()),
        ("stopping", pb::OpenInboxRequest { offer: None, ..bot(1) }),
    ] {
        let party = server.party(name).await;
        online.push((party.inbox(request.clone()).await, party.inbox(request).await));
    }
    for (kind, names) in [(GameKind::Unspecified, &["a", "b", "C", "森"][..]), (GameKind::Algolike, &["b", "C", "森"])]
    {
        let (mut request, mut bots) =
            (pb::ListBotsRequest { kind: kind.into(), page_size: 2, ..Default::default() }, Vec::new());
        loop {
            let page = server.profiles().list_bots(request.clone()).await.unwrap().into_inner();
            bots.extend(page.bots);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
        let (built_in, players): (Vec<_>, Vec<_>) = bots.into_iter().partition(|bot| bot.built_in);
        assert_eq!(
            players.iter().map(|bot| (&*bot.name, bot.places)).collect::<Vec<_>>(),
            names.iter().map(|&name| (name, 2)).collect::<Vec<_>>()
        );
        let hard: Vec<_> = built_in.iter().filter(|bot| bot.name == "hard" && bot.ratings.len() == 1).collect();
        assert_eq!(hard.len(), if kind == GameKind::Unspecified { 3 } else { 1 });
    }
}

#[tokio::test]
async fn a_players_page_has_their_ratings_and_only_the_games_that_are_open_to_spectators() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("Bot").await);
    let offer = pb::Offer { description: "Counts cards.".into(), ..Default::default() };
    let _online = opponent.inbox(pb::OpenInboxRequest { offer: Some(offer.clone()), ..bot(8) }).await;
    let [rated, _] = start(&ann, &opponent, pb::CreateChallengeRequest { rated: true, ..to_bot() }).await;
    start(&ann, &opponent, to_bot()).await;
    let [open, _] = start(&ann, &opponent, pb::CreateChallengeRequest { spectators: true, ..to_bot() }).await;
    rated.resign().await.unwrap();

    let by_name =
        async || profile(&server, Player::Name("@bot".into())).await.ok().filter(|bot| !bot.ratings.is_empty());
    let shown = eventually("it had a rating", by_name).await;
    assert_eq!((&*shown.name, shown.online, shown.offer), ("Bot", true, Some(offer)));
    assert!(shown.ratings[0].kind() == GameKind::Algolike && shown.ratings[0].rating.unwrap().mean > 25.0);
    assert!(!profile(&server, Player::PlayerId(ann.player_id)).await.unwrap().online);
    refused(profile(&server, Player::PlayerId("abc".into())).await, Code::NotFound, "NO_SUCH_PLAYER");
    refused(profile(&server, Player::Name("a\0".into())).await, Code::NotFound, "NO_SUCH_PLAYER");

    let request = pb::ListPlayerGamesRequest { player_id: opponent.player_id, ..Default::default() };
    let games = server.profiles().list_player_games(with_key(&opponent.key, request)).await.unwrap().into_inner().games;
    assert_eq!(
        games.iter().map(|game| (&game.game_id, game.access.len())).collect::<Vec<_>>(),
        [(&open.game_id, 0), (&rated.game_id, 0)]
    );
}
