"""Finds the list of classes that belongs to each folder of YOLO labels."""

from dataclasses import dataclass, field
from pathlib import Path

import yaml

from indexer.structures.names import name_key
from indexer.training.formats.folder import LabelFolder
from indexer.training.formats.shapes import reading

YAML_SUFFIXES = (".yaml", ".yml")
PLAIN_SUFFIXES = (".names", ".labels")
PLAIN_LIST = "classes.txt"


@dataclass(frozen=True)
class ClassList:
    path: Path
    names: dict[int, str] = field(compare=False)
    keypoint_values: int = 0  # how many numbers follow the box in a pose row, if the list says so

    def agrees_with(self, other: "ClassList") -> bool:
        shared_numbers = self.names.keys() & other.names.keys()
        return all(name_key(self.names[number]) == name_key(other.names[number]) for number in shared_numbers)


def read_class_lists(folder: LabelFolder) -> list[ClassList]:
    """Returns every list of classes in the folder, YAML first."""
    lists = []
    for path in folder.files_ending_in(*YAML_SUFFIXES):
        with reading(path):
            if found := from_yaml(path):
                lists.append(found)
    for path in folder.files_ending_in(*PLAIN_SUFFIXES, PLAIN_LIST):
        if path.suffix.lower() in PLAIN_SUFFIXES or path.name.lower() == PLAIN_LIST:
            with reading(path):
                if lines := path.read_text("utf-8-sig").strip().splitlines():
                    lists.append(ClassList(path, dict(enumerate(lines))))
    return lists


def from_yaml(path: Path) -> ClassList | None:
    """Reads the `data.yaml` of Ultralytics. Returns None for other YAML."""
    content = yaml.safe_load(path.read_text("utf-8-sig"))
    names = content.get("names") if isinstance(content, dict) else None
    if not names or not isinstance(names, list | dict):
        return None
    numbered = names.items() if isinstance(names, dict) else enumerate(names)
    keypoints, values_each = content.get("kpt_shape") or (0, 0)
    return ClassList(path, {int(number): str(name) for number, name in numbered}, int(keypoints) * int(values_each))


def class_list_for(label_folder: Path, lists: list[ClassList]) -> ClassList:
    """Returns the nearest list, because each export numbers its classes in its own way.

    It climbs from the labels' folder. In each folder, a list in that folder comes before the lists further down.
    """
    for folder in (label_folder, *label_folder.parents):
        nearest = [item for item in lists if item.path.parent == folder]
        if not nearest:
            nearest = [item for item in lists if item.path.is_relative_to(folder)]
        if nearest:
            for other in nearest[1:]:
                if not other.agrees_with(nearest[0]):
                    raise ValueError(f"its classes could be those of {nearest[0].path} or of {other.path}")
            return nearest[0]
    raise ValueError("YOLO needs its list of classes, in data.yaml, classes.txt or obj.names")
