//! Decisions for a caller that sends `legal-actions: count`.

use tokio_stream::StreamExt;
use tonic::Request;

use crate::support::{pb::GameKind, *};

fn counting<T>(message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("legal-actions", "count".parse().unwrap());
    request
}

fn view_request(seat: &Seat) -> Request<pb::GetViewRequest> {
    counting(pb::GetViewRequest { game_id: seat.game_id.clone(), token: seat.token.clone(), wait: true })
}

fn counted(mut view: pb::View) -> pb::View {
    let decision = view.decision.as_mut().unwrap();
    assert_eq!(decision.legal_count, 0, "nobody asked for it");
    decision.legal_count = std::mem::take(&mut decision.legal_actions).len() as u32;
    view
}

#[tokio::test]
async fn a_count_takes_the_place_of_the_legal_actions_in_every_call_and_changes_nothing_else() {
    let server = Server::start(&[]);
    for kind in KINDS {
        let seat = server.create(game(kind, &["me", "random"])).await.remove(0);
        let (expected, mut games) = (counted(seat.wait().await), server.games());
        let (game_id, token) = (seat.game_id.clone(), seat.token.clone());

        assert_eq!(games.get_view(view_request(&seat)).await.unwrap().into_inner().view.unwrap(), expected);

        let attach = pb::PlayAttach { game_id: game_id.clone(), token: token.clone(), tag: 1 };
        let requests = [pb::PlayRequest { request: Some(pb::play_request::Request::Attach(attach)) }];
        let requests = tokio_stream::iter(requests).chain(tokio_stream::pending());
        let responses = games.play(counting(requests)).await.unwrap().into_inner();
        let first = responses.filter_map(|message| message.unwrap().response).next().await;
        assert_eq!(first, Some(pb::play_response::Response::View(expected.clone())));

        let watch = counting(pb::WatchGameRequest { game_id, token, ..Default::default() });
        let views = games.watch_game(watch).await.unwrap().into_inner().filter_map(|message| message.unwrap().view);
        assert_eq!(views.filter(|view| view.version == expected.version).next().await.as_ref(), Some(&expected));

        let pb::Decision { id, legal_count, .. } = expected.decision.unwrap();
        seat.submit(id, legal_count).await.unwrap_err();
        seat.submit(id, legal_count - 1).await.unwrap();
    }
}

#[tokio::test]
async fn words_label_each_action_that_is_only_counted() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Algolike, &["me", "random"])).await.remove(0);
    let mut request = view_request(&seat);
    request.metadata_mut().insert("accept-language", "en".parse().unwrap());
    let view = server.games().get_view(request).await.unwrap().into_inner().view.unwrap();
    assert_eq!(view.decision, counted(seat.view().await).decision);
    assert_eq!(view.words.unwrap().labels.len(), view.decision.unwrap().legal_count as usize);
}
