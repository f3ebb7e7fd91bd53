from bj_widget.core.stakes import MONEY
from bj_widget.teaching.review import PlayScore


def test_breaking_even_has_no_sign_despite_float_noise():
    assert PlayScore(result=0.1 + 0.2 - 0.3).sentence(MONEY).endswith("actual result $0")
