"""Both prompts of a day, in characters. `benchmarks/prompt_size.py` prints the same figures."""

import pytest
from lab_support import needs_worlds
from prompt_size import crowded_day, ordinary_day

COMPILERS = pytest.mark.parametrize("compiler", ["actions", "commands"])


@needs_worlds
@COMPILERS
def test_an_ordinary_day_is_under_5000_and_starts_with_its_fixed_text(tmp_path, compiler):
    yesterday, today = ordinary_day(tmp_path, compiler)
    assert sum(map(len, today)) < 5000
    assert [prompt[:400] for prompt in today] == [prompt[:400] for prompt in yesterday]


@COMPILERS
def test_day_400_with_ten_times_of_everything_is_under_7000_and_says_what_it_left_out(tmp_path, compiler):
    plan, compiling = crowded_day(tmp_path, compiler)
    assert len(plan) + len(compiling) < 7000
    assert plan.count("- not listed, to save space: ") == 4
    assert "- Days 1-396, in short" in plan
