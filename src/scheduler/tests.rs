use futures_util::{FutureExt, future::join_all};
use tokio::sync::mpsc::unbounded_channel;

use super::*;

fn share(player: impl std::hash::Hash) -> Share {
    Share::new(None::<()>, player, ())
}

fn endless() -> Stop {
    loop {
        if let Err(stop) = pace::pause() {
            return stop;
        }
    }
}

#[tokio::test]
async fn a_player_with_one_job_does_not_wait_for_all_of_anothers() {
    let scheduler = Scheduler::new(1);
    let (done, order) = mpsc::channel();
    let (open_gate, gate) = mpsc::channel::<()>();
    let job = |player: &'static str| {
        let done = done.clone();
        scheduler.run(share(player), move || done.send(player))
    };
    let first = scheduler.run(share("greedy"), move || gate.recv());
    let queued = join_all(["greedy", "greedy", "greedy", "modest"].map(job));
    let _ = tokio::join!(biased; first, queued, async { open_gate.send(()) });
    assert_eq!(order.try_iter().collect::<Vec<_>>(), ["modest", "greedy", "greedy", "greedy"]);
}

#[tokio::test]
async fn endless_jobs_let_others_by_and_end_with_their_futures() {
    let scheduler = Scheduler::new(1);
    let (tell, mut stops) = unbounded_channel();
    let hog = |tell: tokio::sync::mpsc::UnboundedSender<_>| scheduler.run(share("hog"), move || tell.send(endless()));
    let mut hogs: Vec<_> = std::iter::repeat_n(tell, 100).map(|tell| Box::pin(hog(tell))).collect();
    assert!(hogs.iter_mut().all(|hog| hog.now_or_never().is_none()));
    for _ in 0..30 {
        assert_eq!(scheduler.run(share("other"), || 7).await, Ok(7));
    }
    // Those that have not begun go first, or they would take the places of the others.
    hogs.into_iter().rev().for_each(drop);
    let mut begun = Vec::new();
    while stops.recv_many(&mut begun, 100).await > 0 {}
    assert_eq!(begun, [Stop::Cancelled; 11]);
    assert_eq!(scheduler.run(share("hog"), || 7).await, Ok(7));
}

#[tokio::test]
async fn no_more_jobs_work_at_once_than_there_are_threads() {
    let (scheduler, at_work) = (Scheduler::new(2), Arc::new(AtomicU64::new(0)));
    let job = |player| {
        let at_work = at_work.clone();
        let slice = move |_| {
            let together = at_work.fetch_add(1, Relaxed) + 1;
            std::thread::sleep(SLICE);
            at_work.fetch_sub(1, Relaxed);
            pace::pause().map(|()| together).unwrap()
        };
        scheduler.run(share(player), move || (0..5).map(slice).max().unwrap())
    };
    assert!(join_all((0..8).map(job)).await.into_iter().all(|together| together.unwrap() <= 2));
}

#[tokio::test]
async fn a_job_is_stopped_at_the_work_limit_and_stays_stopped() {
    let limit = Duration::from_millis(5);
    let stops = Scheduler::with_work_limit(1, limit).run(share(0), || (endless(), pace::pause())).await;
    assert_eq!(stops, Ok((Stop::OverLimit(limit), Err(Stop::OverLimit(limit)))));
}

#[tokio::test]
async fn a_panic_fails_its_own_job_and_gives_the_thread_back() {
    let scheduler = Scheduler::new(1);
    assert_eq!(scheduler.run::<()>(share(0), || panic!("planted")).await, Err(Panicked));
    assert_eq!(scheduler.run(share(0), || 7).await, Ok(7));
}
