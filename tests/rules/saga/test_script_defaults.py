import pytest

from tests.rules.saga.helpers import do, fight, foe, hero


@pytest.mark.parametrize(("action", "kind"), [("heal", "living"), ("repair", "droid")])
def test_care_with_no_amount_gives_no_hit_points(action, kind):
    patient = foe(sheet={"kind": kind, "level": 4}, start={"hp": 10})
    assert fight(hero([do(action, target="Bo")]), patient)["Bo"]["hp"] == 10
