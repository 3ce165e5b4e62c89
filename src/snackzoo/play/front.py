"""The files of the front end."""

import json
from importlib import resources
from string import Template

from snackzoo.support.markup import plain


def asset(name: str) -> str:
    return (resources.files(__package__) / name).read_text("utf-8")


def page(title: str, replay: object = None) -> str:
    """One page that needs no other file. Without a replay, it talks to the server that sent it."""
    # With no "<", no name can end the script element or open a comment in it.
    data = json.dumps(replay, separators=(",", ":")).replace("<", "\\u003c")
    script = asset("app.js") + asset("page.js")
    return Template(asset("page.html")).substitute(
        title=plain(title), style=asset("app.css"), script=script, data=data
    )
