import pytest

from indexer.detection.model_folder import read_spec
from indexer.training.evaluation import thresholds
from indexer.utils.packaged import DEFAULT_MODEL


@pytest.mark.parametrize(("first_pass", "recovery"), [(0.8, 0.5), (0.45, 0.3), (0.1, 0.1)])
def test_recovery_may_go_below_the_first_pass_however_low_that_is(monkeypatch, first_pass, recovery):
    monkeypatch.setattr(thresholds, "sequence_rates", lambda *_: {"all": {"f1": 0.9}})  # all are equally good
    spec = read_spec(DEFAULT_MODEL).model_copy(update={"min_score": first_pass})
    assert thresholds.choose_min_recovery_score(None, spec, [[]]) == recovery
