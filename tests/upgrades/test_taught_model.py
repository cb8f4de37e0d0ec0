"""The first release's `train --teach` added a classifier head for each new type. Such a model must still work."""

import torch

from indexer.detection.model_folder import WEIGHTS, identity_of, read_spec, write_model
from indexer.detection.tipmask.network import ClassifierHead, Network
from indexer.detection.weights import save_weights
from indexer.utils.packaged import DEFAULT_MODEL


def test_a_model_with_a_second_classifier_head_still_gives_that_head_s_name(site):
    network, spec = Network.load(DEFAULT_MODEL / WEIGHTS), read_spec(DEFAULT_MODEL)
    head = ClassifierHead(1)
    torch.nn.init.zeros_(head.logits.weight)
    torch.nn.init.constant_(head.logits.bias, 30)  # so that it takes every instrument for its own
    network.detector.namers.append(head)
    save_weights(network, site.folder / WEIGHTS)
    weights = (site.folder / WEIGHTS).read_bytes()
    added = {"types": (*spec.types, "Stapler"), "tipless": (*spec.tipless, "Stapler")}
    (site.folder / "taught").mkdir()
    write_model(site.folder / "taught", spec.model_copy(update=added | identity_of("taught", weights)), weights)

    site.configure('recipe.model = "./taught"')
    site.add("a.mp4")
    site.run("index")
    assert site.sql("SELECT DISTINCT instrument FROM archive.instances") == [("Stapler",)]
