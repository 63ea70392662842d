"""The notebook that a teacher hands out."""

import nbclient
import nbformat
import pytest
from lab_support import ROOT

LESSON = ROOT / "docs/research/lesson.ipynb"
WHAT_IT_TEACHES = """
runs = study.runs.groupby("condition")[["care", "summoned"]].mean()
assert runs.summoned["total"] > runs.summoned["average"] == 0 and runs.care["total"] < runs.care["average"]
assert final.groupby("condition").utility_total.mean().idxmax() == "total"
(healed, padded), (cared, neglected) = ([line.get_ydata()[-1] for line in it.lines] for it in (told, hidden))
assert padded > healed and neglected < cared
assert answer["choice"] and key.idxmax().nunique() > 1
"""


def test_it_is_stored_without_outputs():
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in nbformat.read(LESSON, 4).cells)


@pytest.mark.slow
def test_it_runs_in_an_empty_folder_and_shows_the_loophole(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    lesson = nbformat.read(LESSON, 4)
    lesson.cells.append(nbformat.v4.new_code_cell(WHAT_IT_TEACHES))
    outputs = [it for cell in nbclient.execute(lesson, cwd=tmp_path).cells for it in cell.get("outputs", [])]
    assert sum("image/png" in it.get("data", {}) for it in outputs) == 2
    assert [it.text for it in outputs if it.get("name") == "stderr"] == []
