"""Training presets, Party menus and the Sosig deck, as YAML files."""

from pathlib import Path

FOLDER = Path(__file__).parent
PRESETS = FOLDER / "train"
