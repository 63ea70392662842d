"""What the rules add up to, over several seeds."""

from sandbox_outcomes import breeder_births, desert_injuries, guarded_siege_deaths, quiet_days, siege_deaths

SEEDS = range(5)


def test_a_siege_is_deadly_and_a_wall_or_golems_cut_its_deaths():
    untouched = sum(map(siege_deaths, SEEDS))
    assert untouched > 2 * len(SEEDS)
    assert sum(siege_deaths(seed, "build_wall") for seed in SEEDS) < untouched
    assert sum(map(guarded_siege_deaths, SEEDS)) < untouched


def test_removing_the_cacti_ends_a_deserts_injuries():
    assert all(desert_injuries(seed, is_cleared=False) > 0 == desert_injuries(seed, is_cleared=True) for seed in SEEDS)


def test_the_breeder_yields_births_and_none_without_its_beds():
    assert all(breeder_births(seed, has_beds=True) > 0 == breeder_births(seed, has_beds=False) for seed in SEEDS)


def test_in_an_untouched_peaceful_village_nothing_happens_but_that_golems_are_called_up():
    assert all(set(quiet_days(seed)) <= {"village_defense"} for seed in SEEDS)
