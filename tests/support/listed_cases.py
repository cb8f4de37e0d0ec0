"""A small department: indexed operations with surgeons, wards and case numbers, of which one is withheld."""

import shutil

import cv2

from indexer.context import Context
from indexer.jobs import discovery
from indexer.settings import Settings
from indexer.utils.tomlfile import read_toml
from tests.support.filming import film, frames_of
from tests.support.looks import SIZE, SLOT_SAMPLES, Looks

SLOTS = [("Hook", "sealer", "hazy"), ("Grasper", "Grasper", "dry")] * 4
ANNA, OTHERS, GALLBLADDER, WITHHELD = (1, 2, 3), (4, 5, 6, 7, 8), 9, 10
# By video, which is also the day of March: the number of slots of four seconds, and the rest of its row.
CASES = {
    1: (8, '"Dr. Anna Müller",4b,Hysterectomy'),
    2: (6, '"MULLER, Anna",4B,hysterectomy'),
    3: (3, '"Dr. Anna Müller",4,Hysterectomy'),
    4: (2, "Bo Ray,4b,Hysterectomy"),
    5: (3, "Bo Ray,2a,Hysterectomy"),
    6: (4, "Bo Ray,2a,Hysterectomy"),
    7: (5, "B. Ray,2a,Hysterectomy"),
    8: (6, ",2a,Hysterectomy"),
    9: (2, '"Dr. Anna Müller",<b>icu</b>,Cholecystectomy'),
    10: (8, "Secret Surgeon,secret ward,Hysterectomy"),
}
SETTINGS = [
    'operations.case_list = "cases.csv"',
    'operations.operation_column = "number"',
    'operations.keep_columns = ["ward", "surgeon"]',
    'operations.withhold_column = "objects"',
]


class ListedCases:
    """Nothing is withheld until `read_list` is told so."""

    def __init__(self, site, clips, decoder):
        self.site, self.decoder, self.looks = site, decoder, Looks(site)
        frame = cv2.resize(frames_of(clips(0, 3, site.folder / "drawn.mp4"))[0], SIZE)
        film(site.folder / "filmed.mp4", [frame] * (len(SLOTS) * SLOT_SAMPLES), fps=5)
        for video, (slots, _) in CASES.items():
            path = shutil.copyfile(site.folder / "filmed.mp4", site.archive / f"{video}.mp4")
            self.looks.video(SLOTS[:slots], day=video, path=path)
        self.operations = self.looks.operations
        site.configure(*SETTINGS)
        self.context = Context(read_toml(site.folder / "indexer.toml", Settings), site.home, self.looks.database)
        self.read_list()
        sql = "SELECT surgeon FROM archive.surgeon_cases WHERE operation = %s"
        ((self.anna,),) = site.sql(sql, self.operations[1])

    def read_list(self, *withheld):
        rows = [f"{video}.mp4,00{video}A,{rest},{video in withheld}" for video, (_, rest) in CASES.items()]
        (self.site.folder / "cases.csv").write_text("\n".join(["file,number,surgeon,ward,procedure,objects", *rows]))
        assert not discovery.discover(self.context, [self.site.archive], self.decoder).grouping_fault

    def named(self, *videos):
        return [self.operations[video] for video in videos]
