"""Training environments on the server's throw-away games. They need the `env` extra: cardhall[env]."""

try:
    from ._aec import PettingZooEnv
    from ._batch import BatchEnv, Policy, Steps, policy_bot
except ModuleNotFoundError as error:
    error.msg += "; cardhall.env needs the package's `env` extra, cardhall[env]"
    raise

__all__ = ["BatchEnv", "PettingZooEnv", "Policy", "Steps", "policy_bot"]
