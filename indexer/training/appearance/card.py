"""Writes an encoder's card."""

from collections import defaultdict
from pathlib import Path

from indexer.appearance.close_ups import CLOSE_UP
from indexer.appearance.layout import DIMENSIONS, SCENE
from indexer.appearance.model_folder import EncoderSpec
from indexer.training.appearance.backbone import BACKBONE
from indexer.training.appearance.instruments import SetContent
from indexer.training.appearance.plan import EncoderPlan
from indexer.training.card import markdown

CARD = """\
# Encoder `{spec.name}`

**For research only.** It is not a medical device, and has not been validated for clinical use. The terms of the
data below apply to the weights too, whatever the code's licence.

It has {plan.blocks} blocks of DINOv2 (`{backbone}`, Oquab et al. 2023, Apache 2.0), fine-tuned and rounded to 7 bits.
It turns a close-up of {close_up.width}x{close_up.height} pixels, or a scene of {scene.width}x{scene.height}, into \
{dimensions} values.

{notes}## Data

It learnt from all of this. Instruments without a name taught it only that two views show the same thing.

{data}

A device is one name in one source. It knows these:

{devices}

## Training it again

The plan trains the last {trained_blocks} blocks on all the data for {steps:,} steps of {plan.batch_images} instruments\
{start}.
The detector `{detector}` outlined the instruments of the sets that have no masks.
`DATA` holds the sets in the folders that `training.toml` gives.

```sh
indexer train DATA --plan training.toml --out ENCODER
indexer calibrate DATA --encoder ENCODER --model MODEL    # for each further detector
```
"""


def write_encoder_card(
    path: Path, spec: EncoderSpec, plan: EncoderPlan, sets: dict[str, SetContent], steps: int, detector: str
) -> None:
    """Writes the card as Markdown. `detector` is the name of the model that made the outlines."""
    data = [["Set", "Operations", "Pictures", "Instruments", "With a name", "Credit"]]
    for name, content in sets.items():
        operations = {still.operation for still in content.stills}
        named = [instrument for instrument in content.instruments if instrument.name]
        counts = (f"{len(items):,}" for items in (operations, content.stills, content.instruments, named))
        data.append([name, *counts, plan.sets[name].credit])
    by_source = defaultdict(list)
    for device in spec.devices:
        by_source[device.source].append(device.name)
    text = CARD.format(
        spec=spec,
        plan=plan,
        backbone=BACKBONE,
        close_up=CLOSE_UP,
        scene=SCENE,
        dimensions=DIMENSIONS,
        notes=f"{plan.notes.strip()}\n\n" if plan.notes else "",
        data=markdown(data),
        devices=markdown([["Source", "Names"], *([source, ", ".join(names)] for source, names in by_source.items())]),
        steps=steps,
        trained_blocks=plan.blocks - plan.frozen_blocks,
        start=", going on from the last fold's encoder" if plan.folds else "",
        detector=detector,
    )
    path.write_text(text)
