import logging
import sys

LOG = logging.getLogger("cardhall")


def announce(line: str) -> None:
    """Seen also in a program that has not set up logging, where Python shows only warnings and errors."""
    if LOG.hasHandlers():
        LOG.info("%s", line)
    else:
        print(line, file=sys.stderr, flush=True)
