"""Tables of text for a terminal, Markdown and LaTeX. Whatever a cell holds stays text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.table import Table
from rich.text import Text

from snackzoo.agents.arena.terminal import printed, ruled_table

_LATEX_NAMES = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater"}
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"\\text{name}{{}}" for sign, name in (_LATEX_NAMES | {"|": "bar", "`": "asciigrave"}).items()}
    | {sign: f"{{{sign}}}" for sign in "[*-"}  # After a row's end these would be arguments, or join up.
)


class Sheet(NamedTuple):
    caption: str
    headings: list[str]
    rows: list[list[str]]
    text_columns: int
    """The first so many hold names, and the rest figures."""


def as_text(sheets: Sequence[Sheet]) -> str:
    parts: list[str | Table] = []
    for sheet in sheets:
        table = ruled_table(*sheet.headings, of_agents=False)
        for column in table.columns[: sheet.text_columns]:
            column.justify = "left"
        for row in sheet.rows:
            table.add_row(*map(Text, row))
        parts += [sheet.caption, table]
    return printed(*parts)


def as_markdown(sheets: Sequence[Sheet]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[][\\`*_<>|&~$#@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)

    blocks = []
    for caption, headings, rows, text_columns in sheets:
        rule = ["---"] * text_columns + ["--:"] * (len(headings) - text_columns)
        lines = (f"| {' | '.join(row)} |" for row in [headings, rule, *(map(escaped, row) for row in rows)])
        blocks += [escaped(caption), "\n".join(lines)]
    return "\n\n".join(blocks) + "\n"


def as_latex(sheets: Sequence[Sheet]) -> str:
    lines = []
    for caption, headings, rows, text_columns in sheets:
        first, *rest = (
            " & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in [headings, *rows]
        )
        columns = "l" * text_columns + "r" * (len(headings) - text_columns)
        lines += [r"\begin{table}", r"\centering", rf"\caption{{{caption.translate(_LATEX)}}}"]
        lines += [rf"\begin{{tabular}}{{{columns}}}", r"\hline", first, r"\hline", *rest, r"\hline"]
        lines += [r"\end{tabular}", r"\end{table}", ""]
    return "\n".join(lines)
