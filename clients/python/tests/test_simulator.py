import pytest

import cardhall
from support import SEATS, random_bot


@pytest.mark.parametrize("game", SEATS)
def test_every_hosted_view_forks_into_positions_that_give_it_back(client: cardhall.Client, game: str) -> None:
    with client.simulator() as simulator:

        def bot(view: cardhall.View) -> cardhall.Action:
            for shown in simulator.show(simulator.fork(view, 2), view.seat):
                assert getattr(shown.view, game) == getattr(view, game)
                assert shown.view.decision.legal_actions == view.decision.legal_actions
                assert shown.observation == client.observe(view)
            return random_bot(view)

        cardhall.play_many(bot, game, server=client, games=2)


def test_a_clone_steps_apart_from_its_original(client: cardhall.Client) -> None:
    with client.simulator(seed=1) as simulator:
        [start] = simulator.show(simulator.deal("birdhead", seats=3))
        by_index, by_action, by_id = simulator.clone([start] * 3)
        simulator.step([by_index, by_action], [2, start.view.decision.legal_actions[2]])
        simulator.step([by_id], [start.observation.action_ids[2]], by_id=True)
        same, *stepped = [position.view for position in simulator.show([start, by_index, by_action, by_id])]
        assert same == start.view != stepped[0] == stepped[1] == stepped[2]

        simulator.free([by_id])
        with pytest.raises(cardhall.Error, match="no position"):
            simulator.show([by_id])
        assert len(simulator.roll_out([start], "greedy")[0].rewards) == 3
