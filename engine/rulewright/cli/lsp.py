"""`rulewright lsp`."""

import gc
import logging
import os
import sys
from argparse import Namespace

from rulewright.cli.extras import require_extra

# While the engine works, each message waits several times for its turn. Python's own is five times as long.
_SECONDS_BETWEEN_THREADS = 0.001


def run(arguments: Namespace) -> int:
    require_extra("lsp", "pygls")
    from rulewright.lsp.server import Server

    # The protocol has standard output to itself: anything that is printed goes to standard error.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # pygls warns of each request that is cancelled too late, which happens all the time while someone types.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    server = Server()
    gc.freeze()
    server.lsp.start_io(sys.stdin.buffer, output)
    return 0 if server.was_shut_down else 1
