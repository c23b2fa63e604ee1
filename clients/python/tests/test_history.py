from pathlib import Path

import numpy as np
import pytest

import cardhall
from support import BINARY, Connect, Mortal, first_bot, random_bot, run


def test_a_finished_game_gives_its_replay_its_events_and_a_review(connect: Connect, server: str) -> None:
    with connect(server, language="en") as client:
        seat = client.create("algolike", "exact", seed=3, seat=1)
        assert client.events(seat)[0].sentence
        end = client.play(first_bot, seat)
        steps = client.replay(end)
        assert [step.view.version for step in steps] == list(range(end.version + 1))
        assert steps[-1].view.seat == 1
        assert client.events(end.game_id) == [event for step in steps for event in step.events]
        worst, *others = client.review(seat)
        gains = [one.estimate.best_chance - one.estimate.played_chance for one in (worst, *others)]
        assert gains[0] == max(gains) > 0
        assert worst.played == steps[worst.version + 1].action
        assert worst.best_label
        with pytest.raises(cardhall.Error, match="REPLAY_NOT_OPEN"):
            client.review(seat, seat=0)


def test_a_bot_can_play_by_hints(client: cardhall.Client) -> None:
    results = cardhall.play_many(client.hint, "algolike", server=client, games=6, seed=1)
    assert sum(view.result.places[view.seat] == 1 for view in results) >= 5


def dataset(folder: Path, *options: str | Path) -> dict[str, np.typing.NDArray[np.int64]]:
    run(BINARY, "dataset", *options, "--out", folder / "rows.npz")
    with np.load(folder / "rows.npz") as rows:
        return dict(rows)


@pytest.mark.parametrize(("game", "features", "actions"), [("duel", 504, 235), ("birdhead", 44, 285)])
def test_a_dataset_has_a_row_for_each_decision(game: str, features: int, actions: int, tmp_path: Path) -> None:
    options = ["--game", game, "--bots=greedy,random", "--games=150"]
    rows = dataset(tmp_path, *options, "--threads=3")
    count = len(rows["actions"])
    assert {name: (array.shape, array.dtype.name) for name, array in rows.items()} == {
        "observations": ((count, features), "uint8"),
        "masks": ((count, actions), "bool"),
        "actions": ((count,), "int64"),
        "seats": ((count,), "uint8"),
        "games": ((count,), "int64"),
        "rewards": ((count,), "float32"),
    }
    assert rows["masks"][np.arange(count), rows["actions"]].all()
    assert list(dict.fromkeys(rows["games"].tolist())) == list(range(150))
    assert rows["rewards"][rows["seats"] == 0].mean() > 0.3 > -0.3 > rows["rewards"][rows["seats"] == 1].mean()
    assert all(np.array_equal(rows[name], array) for name, array in dataset(tmp_path, *options, "--threads=1").items())
    assert [file.name for file in tmp_path.iterdir()] == ["rows.npz"]


def test_a_dataset_from_a_database_has_what_each_seat_saw_and_did(mortal: Mortal, tmp_path: Path) -> None:
    seen = []
    with cardhall.Client(mortal.address) as client:

        def bot(view: cardhall.View) -> cardhall.Action:
            observation, action = client.observe(view), random_bot(view)
            seen.append((observation.features, observation.action_ids[list(view.decision.legal_actions).index(action)]))
            return action

        client.create("duel")
        cardhall.play(first_bot, "algolike", server=client)
        end = cardhall.play(bot, "duel", "greedy", client, seat=1)
    rows = dataset(tmp_path, "--game=duel", "--db", mortal.db)
    own = rows["seats"] == 1
    assert list(zip(map(bytes, rows["observations"][own]), rows["actions"][own], strict=True)) == seen
    assert set(rows["rewards"][own]) == {1 if end.result.places[1] == 1 else -1}
    assert set(rows["games"]) == {0}

    for out, cause in [(tmp_path / "none.npz", "no finished games"), (mortal.db, "is no .npz file")]:
        with pytest.raises(AssertionError, match=cause):
            run(BINARY, "dataset", "--game=birdhead", "--db", mortal.db, "--out", out)
    assert not (tmp_path / "none.npz").exists()
