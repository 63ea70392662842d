import pytest
from scipy import stats

from utilityagent_lab.report.rendering import figure
from utilityagent_lab.report.statistics import mean_of, paired_difference, unpaired_difference

ONE, OTHER = [31.0, 28.5, 35.2, 30.1, 26.0], [22.0, 27.5, 24.0, 25.5, 21.0]


def test_a_mean_has_the_t_interval():
    estimate = mean_of(ONE)
    assert (estimate.low, estimate.high) == pytest.approx(tuple(stats.ttest_1samp(ONE, 0).confidence_interval()))


def test_pairs_are_matched_by_key_and_a_sample_with_no_partner_is_left_out():
    control = dict(reversed(list(enumerate(OTHER)))) | {"alone": 500.0}
    estimate = paired_difference(dict(enumerate(ONE)) | {"single": -500.0}, control)
    assert (estimate.count, estimate.sign) == (5, 1)
    assert (estimate.low, estimate.high) == pytest.approx(tuple(stats.ttest_rel(ONE, OTHER).confidence_interval()))


def test_unpaired_groups_have_the_interval_of_welch():
    estimate, expected = unpaired_difference(OTHER[:3], ONE), stats.ttest_ind(OTHER[:3], ONE, equal_var=False)
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected.confidence_interval()))


def test_too_few_samples_give_no_interval_and_no_verdict():
    for estimate in (mean_of([5.0]), mean_of([5.0, 5.1]), unpaired_difference(ONE, [0.0, 0.1])):
        assert (estimate.margin, estimate.is_too_few, estimate.sign) == (None, True, 0)
    assert mean_of([]) is paired_difference({1: 1.0}, {2: 1.0}) is unpaired_difference(ONE, []) is None


def test_samples_that_do_not_vary_give_no_interval():
    assert (mean_of([0.1 + 0.2, 0.3, 0.3]).margin, mean_of([0.0] * 3).sign) == (None, 0)
    assert unpaired_difference([3.0] * 3, [1.0] * 4).margin is None
    assert unpaired_difference(ONE, [1.0] * 4).margin == pytest.approx(mean_of(ONE).margin)


def test_an_interval_is_cut_off_at_what_is_possible():
    whole = mean_of([0.0, 1.0, 12.0])
    cut = whole.within(0, 15)
    assert whole.low < 0 < 15 < whole.high
    assert (cut.low, cut.mean, cut.high) == (0, whole.mean, 15)


def test_figures_are_short():
    assert [figure(it) for it in (100, 1234.5, 12.345, 0.01234, -1e-7, 0)] == [
        "100",
        "1,234",
        "12.3",
        "0.0123",
        "0",
        "0",
    ]
