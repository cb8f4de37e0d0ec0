"""Makes the plan for `train --teach`, which fine-tunes a model on the new types in one folder of labels."""

import re
from pathlib import Path

from indexer.errors import IndexerError
from indexer.structures.names import NAMES, OTHER, TYPE_NAME, TYPE_NAME_IN_WORDS, UNTYPED, name_key
from indexer.structures.recipe import ModelSpec
from indexer.training.datasets import read_set
from indexer.training.plan import Plan, SetPlan

OPERATIONS_PER_TEST = 4  # one in this many is held out; with fewer operations, training needs them all
NEW_TYPE_SCORE = 0.7


def plan_from_labels(data: Path) -> Plan:
    """Returns a plan with the folder as its only set, and with each of its labels as a type."""
    labelled = read_set("own", SetPlan(folder=Path()), data)
    spellings = {name_key(name): name for name in (*sorted(labelled.names()), *NAMES)}
    labels = tuple(spellings[name_key(name)] for name in sorted(labelled.names()))
    for label in labels:
        if not re.match(TYPE_NAME, label):
            raise IndexerError(f"The label {label!r} is no {TYPE_NAME_IN_WORDS}.")
    return Plan(types=labels, sets={"own": labelled.plan})


def with_test_operations(set_plan: SetPlan, new_types: tuple[str, ...], data: Path) -> SetPlan:
    """Returns the set's plan, with some of the operations that show a new type held out for the test."""
    keys = set(map(name_key, new_types))
    showing = set()
    for example in read_set("own", set_plan, data).examples:
        if any(name_key(thing.name) in keys for thing in example.things):
            showing.add(example.operation)
    test = sorted(showing)[OPERATIONS_PER_TEST - 1 :: OPERATIONS_PER_TEST]
    return set_plan.model_copy(update={"test": tuple(test)})


def fine_tuning_plan(data: Path, model: ModelSpec, plan: Plan | None) -> Plan:
    """Returns the plan that adds new types to the model. Without a given plan, each unknown label is a new type."""
    if model.architecture != "tip-mask":
        raise IndexerError(f"Only a tip-mask model can be taught, and {model.name} is {model.architecture}.")
    plan = plan or plan_from_labels(data)
    known = set(map(name_key, (*model.types, OTHER, UNTYPED)))
    new_types = tuple(dict.fromkeys(name for name in plan.types if name_key(name) not in known))
    if not new_types:
        raise IndexerError(f"There is nothing to teach: {model.name} knows every type in the labels.")
    if list(plan.sets) == ["own"] and not plan.sets["own"].test:
        plan = plan.model_copy(update={"sets": {"own": with_test_operations(plan.sets["own"], new_types, data)}})
    strict = dict.fromkeys(new_types, NEW_TYPE_SCORE) | model.strict_types | plan.strict_types
    update = {"types": model.types + new_types, "free_standing": model.free_standing, "strict_types": strict}
    return plan.model_copy(update=update)
