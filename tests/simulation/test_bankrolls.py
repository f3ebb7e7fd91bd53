import pytest

from bj_widget import simulate_bankrolls

from .test_simulate import interrupt_after, like_the_dealer


def test_betting_everything_once_ruins_as_often_as_a_round_is_lost():
    evenings = simulate_bankrolls(cash=10, bets=10, rounds=1, count=4000, seed=1)
    assert set(evenings.final_cash) == {0, 10, 20, 25}  # No cash is left for a double.
    assert evenings.ruin == (evenings.final_cash == 0).mean() == pytest.approx(0.48, abs=0.03)


def test_the_tables_limits_hold():
    with pytest.warns(UserWarning, match=r"\$900 into \$500"):
        evenings = simulate_bankrolls(
            lambda turn: "stand", "bicycle", bets=900, rounds=1, count=50, seed=1
        )
    assert set(evenings.final_cash) <= {500, 1000, 1500, 1750}


def test_too_little_for_the_smallest_bet_is_ruin():
    evenings = simulate_bankrolls(rules="vegas", cash=15, rounds=30, count=50, seed=1)
    assert evenings.ruin == (evenings.final_cash < 10).mean() > (evenings.final_cash == 0).mean()


def test_a_seed_repeats_and_the_fan_draws():
    first, second = (simulate_bankrolls(rounds=250, count=5, seed=1) for _ in range(2))
    assert first.final_cash.tolist() == second.final_cash.tolist()
    assert len(set(first.final_cash)) > 1
    assert first.plot()._repr_png_().startswith(b"\x89PNG")


def test_an_interrupt_keeps_the_evenings_that_were_finished():
    with pytest.warns(UserWarning, match="interrupted"):
        evenings = simulate_bankrolls(interrupt_after(500, like_the_dealer), seed=1)
    assert (evenings.partial, evenings.count, len(evenings.final_cash)) == (True, 3, 3)


@pytest.mark.parametrize("options", [{"count": 0}, {"rounds": -1}, {"cash": 0}, {"bets": 0}])
def test_bad_options(options):
    with pytest.raises(ValueError, match="must be"):
        simulate_bankrolls(**options)
