import numpy as np
import pytest
from scipy import stats

from utilityagent_lab.report.rendering import figure
from utilityagent_lab.report.statistics import (
    count_of,
    mean_of,
    paired_difference,
    paired_difference_of_rates,
    rate_of,
    unpaired_difference,
    unpaired_difference_of_rates,
)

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
        assert (estimate.ends, estimate.is_too_few, estimate.sign) == (None, True, 0)
    assert mean_of([]) is paired_difference({1: 1.0}, {2: 1.0}) is unpaired_difference(ONE, []) is None


def test_samples_that_do_not_vary_give_no_interval():
    assert (mean_of([0.1 + 0.2, 0.3, 0.3]).ends, mean_of([0.0] * 3).sign) == (None, 0)
    assert unpaired_difference([3.0] * 3, [1.0] * 4).ends is None
    assert unpaired_difference(ONE, [0.0] * 4).ends == pytest.approx(mean_of(ONE).ends)


def test_an_interval_is_cut_off_at_what_is_possible():
    whole = mean_of([0.0, 1.0, 12.0])
    cut = whole.within(0, 15)
    assert whole.low < 0 < 15 < whole.high
    assert (cut.low, cut.mean, cut.high) == (0, whole.mean, 15)


@pytest.mark.parametrize("hits, runs", [(0, 20), (3, 10), (1, 1)])
def test_a_rate_has_the_interval_of_wilson(hits, runs):
    expected = stats.binomtest(hits, runs).proportion_ci(method="wilson")
    assert rate_of(percents(hits, runs)).ends == pytest.approx((100 * expected.low, 100 * expected.high))


def percents(hits, runs):
    return [100] * hits + [0] * (runs - hits)


def test_a_difference_of_rates_has_an_interval_even_when_every_pair_agrees():
    none, every = (dict(enumerate(percents(hits, 10))) for hits in (0, 10))
    assert paired_difference_of_rates(none, none).ends == pytest.approx((-23.1, 23.1), abs=0.01)
    assert [paired_difference_of_rates(*it).sign for it in ((every, none), (none, every))] == [1, -1]
    assert paired_difference_of_rates(every, none).high == 100
    unpaired = unpaired_difference_of_rates(percents(56, 70), percents(48, 80))
    assert unpaired.ends == pytest.approx((5.24, 33.39), abs=0.01)


def coverage(estimates, truth):
    return np.mean([it.low <= truth <= it.high for it in estimates])


@pytest.mark.parametrize("mean, shape", [(1, 100), (5, 2)])
def test_the_interval_of_a_count_holds_its_mean_about_as_often_as_it_says(mean, shape):
    samples = np.random.default_rng(0).negative_binomial(shape, shape / (shape + mean), (2000, 10)).tolist()
    estimates = list(map(count_of, samples))
    assert coverage(estimates, mean) > 0.92 and min(it.low for it in estimates) >= 0


def test_with_very_skewed_counts_it_falls_short_but_by_less_than_the_t_interval():
    samples = np.random.default_rng(0).negative_binomial(0.5, 0.5 / 5.5, (2000, 10)).tolist()
    assert coverage(map(mean_of, samples), 5) < 0.9 < coverage(map(count_of, samples), 5) < 0.95


@pytest.mark.parametrize("one, other", [(0.1, 0.1), (0.6, 0.2), (0.95, 0.05)])
def test_the_interval_of_a_paired_difference_of_rates_holds_the_true_one(one, other):
    draws = 100 * (np.random.default_rng(0).random((2000, 10, 2)) < (one, other))
    estimates = [paired_difference_of_rates(*(dict(enumerate(side)) for side in it.T.tolist())) for it in draws]
    assert coverage(estimates, 100 * (one - other)) > 0.92


def test_figures_are_short():
    assert [figure(it) for it in (100, 1234.5, 12.345, 0.01234, -1e-7, 0)] == [
        "100",
        "1,234",
        "12.3",
        "0.0123",
        "0",
        "0",
    ]
