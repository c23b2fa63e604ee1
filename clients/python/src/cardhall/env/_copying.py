from .._engine import Engine
from .._rules import Rules


def check_copyable(rules: Rules) -> None:
    if not isinstance(rules, Engine):
        advice = "install the engine, and name no server"
        raise TypeError(f"this environment's games are on a server, so it cannot be pickled or copied; {advice}")
