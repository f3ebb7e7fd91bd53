from bj_widget.core.stakes import MONEY
from bj_widget.teaching.coach.review import Score


def test_breaking_even_has_no_sign_despite_float_noise():
    assert Score(result=0.1 + 0.2 - 0.3).sentence(MONEY).endswith("actual result $0")
