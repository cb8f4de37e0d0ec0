"""A patient's name, in every place where an archive may have one."""

from tests.support.filming import film, frames_of
from tests.support.formats import GOP, in_memory
from tests.support.numbered import write_dicom

PATIENT = "Wolfeschlegel"
SETTINGS = (
    'operations.case_list = "cases.csv"',
    'operations.operation_column = "operation"',
    'operations.keep_columns = "ward"',
)


def plant(site):
    """Returns the path of a video with instruments."""
    folder, tags = site.archive / f"{PATIENT} planted", dict.fromkeys(("title", "comment", "artist"), PATIENT)
    drawn = site.add("../drawn.mp4", seconds=4)
    tagged = film(folder / f"{PATIENT}.mp4", frames_of(drawn), tags=tags)
    write_dicom(folder / f"{PATIENT}.dcm", "1.2.840.10008.1.2.4.102", [in_memory("mp4", "libx264", GOP)], name=PATIENT)
    rows = ["file,operation,date,procedure,ward,patient", f"{PATIENT} planted,{PATIENT} 1,,TLH,4b,{PATIENT}"]
    (site.folder / "cases.csv").write_text("\n".join([*rows, f"{PATIENT} absent,,,TLH,,{PATIENT}"]))
    return tagged
