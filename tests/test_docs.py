"""The README and the docs stay true: their code runs, their links lead somewhere, their commands parse."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
import typer
from markdown_it import MarkdownIt

import snackzoo
from snackzoo.cli.main import app
from snackzoo.envs.registry import BUILT_IN, get_game

ROOT = Path(__file__).parent.parent
PAGES = sorted(
    [
        *ROOT.glob("README.md"),
        *ROOT.glob("CONTRIBUTING.md"),
        *ROOT.glob("CHANGELOG.md"),
        *ROOT.glob("docs/**/*.md"),
    ]
)
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
GAME_SECTIONS = "usage, rules and rulings, options, observation, actions, events, rewards, version".split(
    ", "
)


def short(page):
    return page.relative_to(ROOT).as_posix()


def tokens_of(page):
    """A page's Markdown tokens, those inside paragraphs included. Of a notebook, those of its prose."""
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        text = "\n\n".join(c.source for c in nbformat.reads(text, 4).cells if c.cell_type == "markdown")
    blocks = MarkdownIt("commonmark").enable("table").parse(text)
    return [token for block in blocks for token in (block, *(block.children or ()))]


def python_of(page):
    """A page's Python blocks as one script, with each line at the number that it has on the page."""
    script = ""
    for token in tokens_of(page):
        if token.type == "fence" and token.info == "python":
            script += "\n" * (token.map[0] + 1 - script.count("\n")) + token.content
    return script


def headings_of(page, tag=None):
    tokens = tokens_of(page)
    starts = [
        i for i, token in enumerate(tokens) if token.type == "heading_open" and tag in (None, token.tag)
    ]
    return [tokens[start + 1].content.lower() for start in starts]


def broken_links(page):
    broken = []
    for token in tokens_of(page):
        targets = [token.attrs[key] for key in ("href", "src") if key in token.attrs]
        if token.type.startswith("html"):
            targets += re.findall(r'(?:href|src)="([^"]*)"', token.content)
        for link in map(urlsplit, targets):
            target = page.parent / unquote(link.path) if link.path else page
            if not link.scheme and not (target.exists() and has_anchor(target, unquote(link.fragment))):
                broken.append(link.geturl())
    return broken


def has_anchor(page, anchor):
    if not anchor or page.suffix != ".md":
        return True
    return anchor in (re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings_of(page))


def commands_of(page):
    """The arguments of each `snackzoo` command, and whether it is in a sentence, where it may be partial."""
    for token in tokens_of(page):
        if token.type in ("fence", "code_inline") and token.info != "python":
            lines = token.content.replace("\\\n", " ")
            for line in re.findall(r"^(?:\$ )?(?:\w+=\S+ )*(?:\S*/)?snackzoo (.*)", lines, re.MULTILINE):
                words = shlex.split(re.split(r" (?:\|\|?|&&?|>) ", line)[0], comments=True)
                yield words, token.type == "code_inline"


def fault_in(words, partial):
    """What the real command line would say against these arguments, if anything. Nothing is run."""
    group = typer.main.get_command(app)
    if words[0] == "--help":
        return None
    if words[0] not in group.commands:
        return f"no command {words[0]}"
    command = group.commands[words[0]]
    # A synopsis, with GAME or [--flag] in it, can only be checked for the names of its options.
    if partial or any(re.fullmatch(r"[A-Z]+(\.\.\.)?|[\[(<].*|\.\.\.|…|--help", word) for word in words):
        known = {"--help"}.union(*(parameter.opts + parameter.secondary_opts for parameter in command.params))
        unknown = set(re.findall(r"(?<![\w-])--[a-z][\w-]*", " ".join(words))) - known
        return f"no option {sorted(unknown)}" if unknown else None
    try:
        command.make_context(words[0], words[1:])
    except Exception as error:
        return repr(error)
    return None


@pytest.mark.parametrize("page", [page for page in PAGES if python_of(page)], ids=short)
def test_the_python_on_a_page_runs(page, tmp_path):
    # In a process of its own, since a page may register a game, or start workers that import the script.
    script = tmp_path / f"{page.stem}_page.py"
    script.write_text(python_of(page), encoding="utf-8")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=1200)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=short)
def test_links_and_images_lead_somewhere(page):
    assert broken_links(page) == []


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=short)
def test_commands_parse(page):
    faults = {shlex.join(words): fault_in(words, partial) for words, partial in commands_of(page)}
    assert {command: fault for command, fault in faults.items() if fault} == {}


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_games_page_has_the_usual_sections_and_the_real_observation(game):
    page = ROOT / "docs" / "games" / f"{game}.md"
    text = page.read_text(encoding="utf-8")
    assert f"(../images/{game}.svg)" in text.partition("\n## ")[0]
    assert [heading for heading in headings_of(page, "h2") if heading in GAME_SECTIONS] == GAME_SECTIONS
    table = text.partition("<!-- observation -->")[2].partition("<!-- /observation -->")[0]
    assert table.strip() == get_game(game).layout.to_markdown()


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_games_page_lists_the_real_events(game):
    section = (ROOT / "docs" / "games" / f"{game}.md").read_text(encoding="utf-8").partition("## Events")[2]
    rows = re.findall(r"^\| (\d+) \| `(\w+)` \|(.*?)\|(.*?)\|", section, re.MULTILINE)
    assert [
        (int(kind), name, *(re.findall(r"\w+", cell) for cell in cells)) for kind, name, *cells in rows
    ] == [
        (kind, event.name, list(event.fields), list((event.items or ())[:1]))
        for kind, event in enumerate(snackzoo.new_table(game).setup.events, start=1)
    ]


def test_the_pages_and_notebooks_are_found():
    assert len(PAGES) > 10 and NOTEBOOKS and len(BUILT_IN) == 4


def test_the_checks_notice_a_bad_page(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A title\n[good](#a-title) [bad](#b) ![gone](gone.svg) `snackzoo eval --gmes` `snackzoo eval`\n"
        "```python\nx = 1\n```\n"
        "```\nsnackzoo evil\nsnackzoo eval sosig random random --games many\n"
        "snackzoo eval sosig random random\n```"
    )
    assert broken_links(page) == ["#b", "gone.svg"]
    assert python_of(page) == "\n\n\nx = 1\n"
    assert [bool(fault_in(*command)) for command in commands_of(page)] == [True, False, True, True, False]


def test_the_page_on_adding_a_game_shows_the_game_that_is_tested():
    page = python_of(ROOT / "docs" / "adding_a_game.md")
    game = (ROOT / "tests" / "kuhn_poker.py").read_text(encoding="utf-8").split('"""', 2)[2]
    assert " ".join(game.split()) in " ".join(page.split())
