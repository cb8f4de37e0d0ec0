"""Measures teaching, `similar` and the untaught names on operations that the encoder never saw.

ENCODER is the folder that `indexer train` writes with the shipped plan. Its folds' encoders are measured, because the
finished one has learnt from everything. Each instrument is seen once, whereas the index joins a track's best views.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from encoder_sets import Items, action_of, instrument_items, is_used, scene_items, type_scores
from harness import heading

from indexer.appearance.classifier import SURE, fit_classifier
from indexer.appearance.encoder import load_encoder
from indexer.appearance.naming import Naming, prior_of, read_calibrations, read_devices
from indexer.db.embeddings import Embedded
from indexer.detection.loading import load_detector, load_folder
from indexer.detection.model_folder import PLAN, read_weights
from indexer.jobs.nearest import best_of, reranked
from indexer.jobs.similar import MIN_RERANKED
from indexer.settings import RuntimeSettings
from indexer.structures.geometry import Floats
from indexer.structures.names import OTHER
from indexer.training.appearance.instruments import SetReader
from indexer.training.appearance.plan import EncoderPlan, matches
from indexer.training.appearance.release import FOLDS_FOLDER, WORK_FOLDER
from indexer.training.evaluation.measures import ranking_curve, rates
from indexer.utils.packaged import DEFAULT_MODEL

EXAMPLES = 20
DRAWS = 10  # of the examples; each figure is the mean
LAST_EXAMPLE_PATIENT = "p07"
NEEDLE_HOLDER = "Needle-Holder"
SUTURING = ("knotting", "needleGrasping", "needlePuncture", "suturePulling")


def drawn(is_candidate: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return random.permutation(np.flatnonzero(is_candidate))[:EXAMPLES]


def taught(examples: Items, answers: np.ndarray, archive: Items, tested: Items, prior: Floats | None = None) -> Floats:
    """Returns the probabilities that teaching gives. It sees the archive's embeddings, but not their names."""
    classifier = fit_classifier(
        examples.vectors, answers, background=archive.vectors, prior=prior, is_scene=archive.are_scenes
    )
    return classifier.probabilities(tested.vectors)


def every_type(pool: Items, archive: Items, tested: Items, folder: Path, random: np.random.Generator) -> list[float]:
    """Returns each type's AP after teaching every type."""
    names = sorted(set(pool.names))
    examples = pool[np.concatenate([drawn(pool.names == name, random) for name in names])]
    scores = (taught(examples, examples.names == name, archive, tested, prior_of(folder, name)) for name in names)
    return [ranking_curve(row.tolist(), tested.names == name).ap for name, row in zip(names, scores, strict=True)]


def one_name(pool: Items, has_name: np.ndarray, archive: Items, tested: Items, random: np.random.Generator) -> Floats:
    """Returns the probabilities after teaching one name as if it were new: without a prior and without other types."""
    rows = np.concatenate([drawn(has_name, random), drawn(~has_name, random)])
    return taught(pool[rows], has_name[rows], archive, tested)


def f1(probabilities: Floats, truth: np.ndarray) -> float:
    hits = probabilities >= SURE
    return rates((hits & truth).sum(), hits.sum(), truth.sum())["f1"]


def right_among_ten(queries: Items, archive: Items) -> np.ndarray:
    """Returns for each query the share of its type among the ten most similar instruments of other operations."""
    shares = []
    for vector, name, operation in zip(queries.vectors, queries.names, queries.operations, strict=True):
        rows = np.flatnonzero(archive.operations != operation)
        found, _ = best_of(Embedded(rows, rows, archive.vectors[rows]), vector[None], MIN_RERANKED)
        shares.append((archive.names[reranked(found, vector[None])[0].keys[:10]] == name).mean())
    return np.array(shares)


def by_type(names: list[str], values: np.ndarray) -> str:
    return f"{values.mean():.2f} (" + ", ".join(f"{n} {v:.2f}" for n, v in zip(names, values, strict=True)) + ")"


def teaching_rows(archive: Items, folder: Path) -> None:
    random = np.random.default_rng(0)
    named = archive[archive.names != ""]
    pool, tested = named[named.operations <= LAST_EXAMPLE_PATIENT], named[named.operations > LAST_EXAMPLE_PATIENT]
    names = sorted(set(pool.names))
    print(f"| Instruments that are tested | {dict(Counter(tested.names.tolist()))} |")
    aps = [every_type(pool, archive, tested, folder, random) for _ in range(DRAWS)]
    print(f"| 20 examples of each type: mAP | {by_type(names, np.mean(aps, axis=0))} |")
    f1s = [
        [f1(one_name(pool, pool.names == name, archive, tested, random), tested.names == name) for name in names]
        for _ in range(DRAWS)
    ]
    print(f"| A new type: F1 | {by_type(names, np.mean(f1s, axis=0))} |")
    shares = right_among_ten(tested, named)
    for_types = np.array([shares[tested.names == name].mean() for name in names])
    print(f"| `similar`: right among ten | {shares.mean():.2f} over queries; over types {by_type(names, for_types)} |")


def scene_row(folds: list[tuple[Items, tuple[str, ...]]]) -> None:
    """Prints how well suturing is found in each operation, with examples from all the others."""
    random = np.random.default_rng(0)
    results = []
    for _ in range(DRAWS):
        probabilities, truth = [], []
        for scenes, held_out in folds:
            for operation in sorted(name for name in set(scenes.operations) if matches(name, held_out)):
                pool, tested = scenes[scenes.operations != operation], scenes[scenes.operations == operation]
                probabilities += [*one_name(pool, np.isin(pool.names, SUTURING), scenes, tested, random)]
                truth += [*np.isin(tested.names, SUTURING)]
        results.append((f1(np.array(probabilities), np.array(truth)), ranking_curve(probabilities, truth).ap))
    mean_f1, mean_ap = np.mean(results, axis=0)
    print(f"| The scene Suturing, in {sum(truth)} of {len(truth)} scenes | F1 {mean_f1:.2f}, AP {mean_ap:.2f} |")


def naming_rows(title: str, stills: Items, clips: list[Items], namings: list[Naming], samples: Counter[str]) -> None:
    """Prints the untaught figures. The first naming is for the stills, and each for its own fold's clips."""
    names = np.array(namings[0].names(namings[0].probabilities(stills.detected, stills.vectors)))
    right, given = (names == stills.names).sum(), (names != OTHER).sum()
    print(f"| {title}: names that are right | {right} of {given} ({right / max(given, 1):.0%}), in {len(stills)} |")
    hits = [False] * (names == NEEDLE_HOLDER).sum()
    totals: dict[str, float] = dict.fromkeys(samples, 0)
    for items, naming in zip(clips, namings, strict=True):
        probabilities = naming.probabilities(items.detected, items.vectors)
        is_hit = np.array(naming.names(probabilities)) == NEEDLE_HOLDER
        hits += [*(items.names[is_hit & (items.names != "")] == NEEDLE_HOLDER)]
        for file, score in zip(items.files, probabilities[:, naming.detector.types.index(NEEDLE_HOLDER)], strict=True):
            totals[file] += score / samples[file]
    print(f"| {title}: Needle-Holder hits that are right | {sum(hits)} of {len(hits)} |")
    ap = ranking_curve(list(totals.values()), [action_of(file) in SUTURING for file in totals]).ap
    print(f"| {title}: {len(totals)} clips ranked by Needle-Holder, AP | {ap:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("encoder", type=Path)
    parser.add_argument("--model", type=Path, default=DEFAULT_MODEL, help="the detector")
    options = parser.parse_args()

    runtime, work = RuntimeSettings(), options.encoder / WORK_FOLDER
    plan, detector = EncoderPlan.read(options.encoder / PLAN), load_folder(options.model, work, runtime)
    reader = SetReader(plan, options.encoder, options.data, detector, work)
    hysterectomy = reader.read("hysterectomy")
    clip_sets = [reader.read(name) for name in plan.sets if name.endswith("-clips")]
    clip_stills = [still for content in clip_sets for still in content.stills]
    folders = [options.encoder / FOLDS_FOLDER / fold for fold in plan.folds]
    encoders = [load_encoder(folder, runtime) for folder in folders]

    heading("Measure", "Result")
    started = time.process_time()
    stills = instrument_items(encoders[0], hysterectomy.instruments)
    print(f"| Processor time for one close-up | {1000 * (time.process_time() - started) / len(stills):.0f} ms |")
    print(f"| Stills in which an instrument is found | {(stills.names != '').sum()} of {len(hysterectomy.stills)} |")
    teaching_rows(stills, folders[0])
    clips, scenes, clip_instruments = [], [], []
    for encoder, held_out in zip(encoders, plan.folds.values(), strict=True):
        own = [item for content in clip_sets for item in content.instruments if matches(item.still.operation, held_out)]
        clips.append(instrument_items(encoder, own))
        clip_instruments.append(own)
        scenes.append((scene_items(encoder, clip_stills), held_out))
    scene_row(scenes)

    is_tested = (stills.names != "") & (stills.operations > LAST_EXAMPLE_PATIENT)
    unseen = [still for still in clip_stills if matches(still.operation, sum(plan.folds.values(), ()))]
    samples = Counter(still.file.name for still in unseen if is_used(still))
    calibration = read_calibrations(options.encoder)[detector.spec.sha256]
    for title, used in ("The detector alone", None), ("With the encoder", calibration):
        namings = [Naming(detector.spec, read_devices(folder), used) for folder in folders]
        naming_rows(title, stills[is_tested], clips, namings, samples)

    plain_spec = detector.spec.model_copy(update={"suturing": ()})
    plain = load_detector(plain_spec, lambda _: read_weights(options.model), work, runtime)
    stills, *clips = (
        replace(items, detected=type_scores(instruments, plain, options.data, work / "without-sutures"))
        for items, instruments in zip([stills, *clips], [hysterectomy.instruments, *clip_instruments], strict=True)
    )
    alone = [Naming(plain_spec, {}, None)] * len(folders)
    naming_rows("The detector without its suture finder", stills[is_tested], clips, alone, samples)


if __name__ == "__main__":
    main()
