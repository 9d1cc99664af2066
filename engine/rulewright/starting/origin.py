"""Where CI can get the same Rulewright as this one."""

import json
from importlib.metadata import distributions
from typing import Any

UNKNOWN_SOURCE = "git+https://github.com/OWNER/rulewright"


def hosted_origin() -> dict[str, Any]:
    """What pip noted, if it installed from a git host. A local path is of no use to CI, and nobody else's business."""
    installed = next(iter(distributions(name="rulewright")), None)
    origin = json.loads((installed and installed.read_text("direct_url.json")) or "{}")
    return origin if "vcs_info" in origin and origin["url"].startswith("https://") else {}


def installed_from() -> str:
    origin = hosted_origin()
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}" if origin else UNKNOWN_SOURCE
