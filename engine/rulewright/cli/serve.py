"""`rulewright serve`."""

import errno
import logging
import socket
from argparse import Namespace
from functools import partial

from werkzeug.serving import make_server

from rulewright.app.copying import Copy
from rulewright.cli.request import load, whole_ruleset, with_sheets
from rulewright.problems import UsageError
from rulewright.web.server import create_app

_LOOPBACK = "127.0.0.1"


def run(arguments: Namespace) -> int:
    with_sheets(load(arguments.ruleset, arguments.house_rules), arguments.sheets, {}, None)
    app = create_app(partial(Copy, whole_ruleset(arguments.ruleset), arguments.house_rules, arguments.sheets))
    # The page asks every second whether a file was saved, which would flood the log.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with _listening(arguments.port) as listener:
        port = listener.getsockname()[1]
        server = make_server(_LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        print(f"The page is at http://{_LOOPBACK}:{port}/ (Ctrl+C stops it)", flush=True)
        server.serve_forever()
    return 0


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        reason = "is in use" if getattr(error, "errno", None) == errno.EADDRINUSE else "cannot be used"
        raise UsageError(
            f"Port {port} {reason}.", "Choose another with `--port`; `--port 0` picks a free one."
        ) from None
