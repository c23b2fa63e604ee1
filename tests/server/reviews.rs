//! `ReviewService`, and `cardhall replay show` and `review`.

use serde_json::Value;
use tonic::{Code, Request, Status};

use crate::support::{
    pb::{GameKind, review_service_client::ReviewServiceClient},
    *,
};

async fn review(server: &Server, asker: &Seat, seat: Option<u32>) -> Result<Vec<pb::ReviewedDecision>, Status> {
    let (game_id, token) = (asker.game_id.clone(), asker.token.clone());
    pages(server, pb::ReviewGameRequest { game_id, token, seat, ..Default::default() }).await
}

async fn pages(server: &Server, mut request: pb::ReviewGameRequest) -> Result<Vec<pb::ReviewedDecision>, Status> {
    let mut all = Vec::new();
    loop {
        let mut worded = Request::new(request.clone());
        worded.metadata_mut().insert("accept-language", "en".parse().unwrap());
        let page = ReviewServiceClient::new(server.channel()).review_game(worded).await?.into_inner();
        all.extend(page.decisions);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            return Ok(all);
        }
    }
}

fn gain(decision: &pb::ReviewedDecision) -> f64 {
    decision.estimate.map_or(0.0, |estimate| estimate.best_chance - estimate.played_chance)
}

async fn lost_to(server: &Server, kind: GameKind, bot: &str, open_replay: bool) -> Seat {
    let request = pb::CreateGameRequest { seed: Some(4), open_replay, spectators: true, ..game(kind, &["me", bot]) };
    let seat = server.create(request).await.remove(0);
    refused(review(server, &seat, None).await, Code::FailedPrecondition, "NOT_FINISHED");
    seat.finish().await;
    succeeds(&mut server.command(&["replay", "export", &seat.game_id, "--token", &seat.token, "--out=game.json"]));
    seat
}

#[tokio::test]
async fn a_review_has_each_decision_with_a_choice_and_finds_that_random_play_loses_chances() {
    let server = Server::start(&["--max-bot-sims=50"]);
    for (kind, bot) in [(GameKind::Duel, "greedy"), (GameKind::Algolike, "classic"), (GameKind::Birdhead, "greedy")] {
        let seat = lost_to(&server, kind, bot, false).await;
        let (reviewed, steps) = (review(&server, &seat, None).await.unwrap(), seat.replay(None).await.unwrap().steps);
        let choices = steps.iter().zip(&steps[1..]).filter_map(|(before, step)| {
            let view = before.view.as_ref()?;
            (view.decision.as_ref()?.legal_actions.len() > 1).then_some((view.version, step.action.as_ref()?))
        });
        assert!(reviewed.iter().map(|one| (one.version, one.played.as_ref().unwrap())).eq(choices));
        assert!(
            reviewed.iter().all(|one| (one.played == one.best) == one.estimate.is_none() && !one.best_label.is_empty())
        );
        assert!(reviewed.iter().map(gain).sum::<f64>() > 0.05, "{kind:?}");
    }
}

#[tokio::test]
async fn a_review_that_estimates_all_adds_the_chances_of_the_best_moves_and_changes_no_other() {
    let server = Server::start(&["--max-bot-sims=50"]);
    let seat = lost_to(&server, GameKind::Birdhead, "greedy", false).await;
    let usual = review(&server, &seat, None).await.unwrap();
    let (game_id, token) = (seat.game_id, seat.token);
    let request = pb::ReviewGameRequest { game_id, token, estimate_all: true, ..Default::default() };
    let mut all = pages(&server, request).await.unwrap();
    let added: Vec<_> =
        all.iter_mut().filter(|one| one.played == one.best).map(|one| one.estimate.take().unwrap()).collect();
    assert!(added.iter().all(|estimate| estimate.played_chance == estimate.best_chance));
    assert!(added.iter().any(|estimate| (0.01..0.99).contains(&estimate.played_chance)), "{added:?}");
    assert_eq!(all, usual);
}

#[tokio::test]
async fn a_review_shows_only_a_side_that_the_replay_would() {
    let server = Server::start(&[]);
    for open_replay in [false, true] {
        let own = lost_to(&server, GameKind::Algolike, "classic", open_replay).await;
        for (asker, seat) in
            [("", Some(0)), ("", Some(1)), (&own.token, Some(1)), (&own.token, Some(2)), ("wrong", None)]
        {
            let asker = own.with_token(asker);
            let (reviewed, replayed) = (review(&server, &asker, seat).await, asker.replay(seat).await);
            assert_eq!(reviewed.err().map(|status| reason(&status)), replayed.err().map(|status| reason(&status)));
        }
        refused(review(&server, &own.with_token(""), None).await, Code::InvalidArgument, "BAD_REQUEST");
    }
}

#[tokio::test]
async fn a_file_that_hides_the_cards_gives_the_same_story_and_review_as_the_server() {
    let server = Server::start(&[]);
    let run = |arguments: &[&str]| server.command(&[&["replay"], arguments, &["game.json"]].concat());
    let mut told = Vec::new();
    for open_replay in [false, true] {
        let seat = lost_to(&server, GameKind::Algolike, "classic", open_replay).await;
        let worst = review(&server, &seat, None)
            .await
            .unwrap()
            .into_iter()
            .rev()
            .max_by(|a, b| gain(a).total_cmp(&gain(b)))
            .unwrap();
        let listed: Value = serde_json::from_str(&succeeds(&mut run(&["review", "--json", "--lang=en"]))).unwrap();
        assert_eq!(
            (&listed["decisions"][0]["version"], &listed["decisions"][0]["best_label"]),
            (&worst.version.into(), &worst.best_label.clone().into())
        );

        let [story, review] = ["show", "review"].map(|task| succeeds(&mut run(&[task, "--lang=en"])));
        assert!(story.contains(&format!("{:>4}  You", worst.version + 1)), "{story}");
        assert!(
            review.contains(&format!("Step {}:", worst.version + 1)) && review.contains(&worst.played_label),
            "{review}"
        );
        assert!(review.contains("estimates") && succeeds(&mut run(&["review", "--lang=ja"])).contains("推定"));
        match open_replay {
            true => assert_ne!(succeeds(&mut run(&["show", "--lang=en", "--seat=1"])), story),
            false => assert!(fails(&mut run(&["show", "--seat=1"])).contains("only the side of seat 0")),
        }
        assert!(succeeds(&mut run(&["show", "--lang=en", "--table"])).len() > 2 * story.len());
        told.push((story, review));
    }
    assert_eq!(told[0], told[1]);
}
