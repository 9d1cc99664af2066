"""Takes a link from Share."""

import re

from playwright.sync_api import expect


def link_from(at, opens="Play"):
    at.open("Share")
    at.choose("Opens at", opens)
    expect(at.field("Link")).to_have_value(re.compile(f"view={opens.lower()}.*link=1"))
    return at.field("Link").input_value()
