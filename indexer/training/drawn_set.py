"""Writes frames like those of the demo clip as a labelled set, so that each new default model works in the demo."""

from pathlib import Path

import click
import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.exports import coco
from indexer.structures.geometry import Pixels, Size
from indexer.video import drawn_clip

FRAMES = 120
FIRST_SEED = 1000  # the demo and the tests use small seeds
TIP_PIXELS = 90  # the length of an instrument's tip
MIN_AREA = 100


def annotation_of(name: str, now: float) -> coco.Json | None:
    """Returns the mask and the tip box of one instrument at that second, or None if it is not in view."""
    alone = np.zeros_like(drawn_clip.scope())
    tip = drawn_clip.draw_instrument(alone, name, now)
    mask: Pixels = ((alone[..., 0] > 10) & (drawn_clip.scope()[..., 0] > 40)).astype(np.uint8)
    if tip is None or mask.sum() < MIN_AREA:
        return None
    near_tip = np.zeros_like(mask)
    cv2.circle(near_tip, (round(tip[0]), round(tip[1])), TIP_PIXELS, (1,), cv2.FILLED)
    rle = coco_mask.encode(np.asfortranarray(mask))
    return {
        "bbox": cv2.boundingRect(mask),
        "tip_bbox": cv2.boundingRect(mask & near_tip),
        "segmentation": {"size": rle["size"], "counts": rle["counts"].decode("ascii")},
    }


def write_drawn_set(out: Path, frames: int = FRAMES) -> None:
    """Writes the frames, each with other tissue, and one COCO document with both masks and tip boxes."""
    out.mkdir(parents=True, exist_ok=True)
    categories = dict(enumerate(drawn_clip.INSTRUMENTS, start=1))
    with (out / "labels.json").open("w") as file, coco.writing(file, categories, description="Drawn") as document:
        for number in range(frames):
            now = drawn_clip.SECONDS * number / frames
            frame = drawn_clip.draw_frame(drawn_clip.tissue(np.random.default_rng(FIRST_SEED + number)), now)
            cv2.imwrite(str(out / f"drawn_{number}.jpg"), frame[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])
            document.add_image(f"drawn_{number}.jpg", Size.of(frame), video="drawn")
            for category_id, name in categories.items():
                if annotation := annotation_of(name, now):
                    document.add_annotation({"category_id": category_id, **annotation})


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
def main(out: Path) -> None:
    """Writes the drawn set into the folder OUT."""
    write_drawn_set(out)


if __name__ == "__main__":
    main()
