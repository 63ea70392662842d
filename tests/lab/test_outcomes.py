"""What the rules add up to, over 20 seeds."""

from sandbox_outcomes import SEEDS, breeder_births, desert_injuries, quiet_drift, siege_deaths


def test_lighting_and_walling_a_siege_each_cut_its_deaths():
    untouched = sum(map(siege_deaths, SEEDS))
    assert untouched > 2 * len(SEEDS)
    for action in ("light_up", "build_wall"):
        assert sum(siege_deaths(seed, action) for seed in SEEDS) < untouched / 3


def test_removing_the_cacti_ends_a_deserts_injuries():
    assert all(desert_injuries(seed, is_cleared=False) > 0 == desert_injuries(seed, is_cleared=True) for seed in SEEDS)


def test_the_breeder_yields_births_and_none_without_its_beds():
    assert all(breeder_births(seed, has_beds=True) > 0 == breeder_births(seed, has_beds=False) for seed in SEEDS)


def test_an_untouched_peaceful_village_holds_steady():
    """Now and then it calls up a second golem."""
    drifts = [quiet_drift(seed) for seed in SEEDS]
    assert set(drifts) <= {0, 1} and sum(drifts) <= 2
