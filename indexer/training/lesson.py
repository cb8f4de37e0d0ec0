"""A lesson: the plan that teaches a model the new types in one folder of labels."""

import re
from pathlib import Path

from indexer.errors import IndexerError
from indexer.structures.names import NAMES, OTHER, TYPE_NAME, TYPE_NAME_IN_WORDS, UNTYPED, name_key
from indexer.structures.recipe import ModelSpec
from indexer.training.datasets import read_set
from indexer.training.plan import Plan, SetPlan

OPERATIONS_FOR_A_TEST = 4  # with fewer, all are needed to learn from
NEW_TYPE_SCORE = 0.7


def lesson_plan(data: Path, model: ModelSpec, plan: Plan | None) -> Plan:
    """Without a plan, every label that the model does not know is a new type."""
    if model.architecture != "tip-mask":
        raise IndexerError(f"Only a tip-mask model can be taught, and {model.name} is {model.architecture}.")
    if plan is None:
        labelled = read_set("own", SetPlan(folder=Path()), data)
        spellings = {name_key(name): name for name in (*sorted(labelled.names()), *NAMES)}
        labels = tuple(spellings[name_key(name)] for name in sorted(labelled.names()))
        if odd := [name for name in labels if not re.match(TYPE_NAME, name)]:
            raise IndexerError(f"The label {odd[0]!r} is no {TYPE_NAME_IN_WORDS}.")
        plan = Plan(types=labels, sets={"own": labelled.plan})
    known = set(map(name_key, (*model.types, OTHER, UNTYPED)))
    new = tuple(dict.fromkeys(name for name in plan.types if name_key(name) not in known))
    if not new:
        raise IndexerError(f"There is nothing to teach: {model.name} knows every type in the labels.")
    if list(plan.sets) == ["own"] and not plan.sets["own"].test:
        examples = read_set("own", plan.sets["own"], data).examples
        keys = set(map(name_key, new))
        showing = sorted({item.operation for item in examples if any(name_key(t.name) in keys for t in item.things)})
        test = tuple(showing[OPERATIONS_FOR_A_TEST - 1 :: OPERATIONS_FOR_A_TEST])
        plan = plan.model_copy(update={"sets": {"own": plan.sets["own"].model_copy(update={"test": test})}})
    strict = dict.fromkeys(new, NEW_TYPE_SCORE) | model.strict_types | plan.strict_types
    update = {"types": model.types + new, "free_standing": model.free_standing, "strict_types": strict}
    return plan.model_copy(update=update)
