"""The notebooks run, and are committed with their outputs."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def count_plots(notebook):
    return sum("image/png" in output.get("data", {}) for output in outputs_of(notebook))


@each_notebook
def test_a_notebook_can_be_read_without_running_it(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1)), "run it from top to bottom before committing it"
    assert count_plots(notebook) > 0
    assert not [
        out for out in outputs_of(notebook) if out.output_type == "error" or out.get("name") == "stderr"
    ]


@each_notebook
def test_a_notebook_runs(path, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(path, 4)
    plots = count_plots(notebook)
    client = NotebookClient(
        notebook,
        timeout=1200,
        startup_timeout=600,
        iopub_timeout=600,
        resources={"metadata": {"path": tmp_path}},
    )
    # Sockets in files of its own, where two kernels that start at once could pick the same TCP port.
    client.km = client.create_kernel_manager()
    client.km.transport, client.km.ip = "ipc", "kernel"
    monkeypatch.chdir(tmp_path)
    assert count_plots(client.execute(cleanup_kc=True)) == plots
