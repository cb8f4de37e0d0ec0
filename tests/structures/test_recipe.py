import json

import pytest
from pydantic import ValidationError

from indexer.structures.recipe import InputSpec, ModelSpec, Recipe
from indexer.utils.packaged import DEFAULT_MODEL


def model(*size):
    stated = InputSpec(width=size[0], height=size[1]) if size else None
    return ModelSpec(name="a", sha256="0" * 64, types=(), input=stated)


def test_a_model_without_an_input_size_keeps_its_json_so_that_stored_recipes_stay_equal():
    released = json.loads((DEFAULT_MODEL / "model.json").read_text())
    released.pop("input", None)
    stored = json.loads(Recipe(model=released, segmenter=released).model_dump_json())
    assert stored["model"] == stored["segmenter"] == released


def test_a_stated_input_size_is_stored_with_the_recipe():
    recipe = Recipe(model=model(800, 600))
    assert Recipe.model_validate_json(recipe.model_dump_json()) == recipe != Recipe(model=model())


@pytest.mark.parametrize(
    ("detector", "segmenter", "picture"),
    [
        (model(), None, (480, 336)),
        (model(320, 224), None, (480, 336)),
        (model(801, 301), None, (802, 336)),
        (model(), model(800, 600), (800, 600)),
        (model(1024, 400), model(800, 600), (1024, 600)),
    ],
)
def test_the_picture_has_even_sides_and_enough_pixels_for_each_model(detector, segmenter, picture):
    assert Recipe(model=detector, segmenter=segmenter).picture_size == picture


@pytest.mark.parametrize("side", [0, 63, 2049])
def test_the_input_size_is_limited(side):
    with pytest.raises(ValidationError, match="width"):
        model(side, 480)
