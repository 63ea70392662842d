"""The other tests' commands are forked from one interpreter, and so all walk a set of strings in the same order."""

import pytest
from lab_support import cli, log_of


@pytest.mark.slow
def test_a_run_does_not_depend_on_the_order_of_sets(tmp_path):
    for seed in "12":
        options = ["--scenario=siege", "--days=3", "--set=agent.planner=random", "--set=village.radius=24"]
        assert cli("run", *options, "--out", tmp_path / seed, env={"PYTHONHASHSEED": seed}).returncode == 0
    assert log_of(tmp_path / "1") == log_of(tmp_path / "2")
