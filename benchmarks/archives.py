"""Makes the archives on which speed is measured, from a few clips of real surgery. Needs ffmpeg.

Each of the four main archives has four H.264 files of 96 seconds, at 25 frames a second. The clips are repeated to that
length. Once every clip has been used, the further files are mirrored, so that no file is a copy of another.
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

from harness import ffmpeg, loop


class Encoding(NamedTuple):
    filters: str
    bit_rate: str
    keyframe_interval: int  # in frames


# A picture that was only enlarged has too little detail to cost a decoder what real 1080p does, so it gets noise.
HD_FILTERS = "scale=1920:1080,noise=alls=4:allf=t"
SD_FILTERS = "scale=854:480"
MAIN_ARCHIVES = {
    "hd": Encoding(HD_FILTERS, "10M", 25),
    "sd": Encoding(SD_FILTERS, "2M", 25),
    "hd-long-gop": Encoding(HD_FILTERS, "10M", 250),
    "sd-long-gop": Encoding(SD_FILTERS, "2M", 250),
}
FILES = 4
SECONDS = 96
FRAMES_PER_SECOND = 25

OTHER_CODECS = {
    "mpeg2/{}.mpg": ["-vf", "scale=720:576", "-c:v", "mpeg2video", "-b:v", "6M", "-g", "12", "-bf", "2"],
    "hevc/{}.mp4": ["-vf", "scale=1280:720", "-c:v", "libx265", "-preset", "ultrafast", "-b:v", "3M", "-g", "50"],
}
OTHER_CODEC_FILES = 2
# Like the files of real recorders. Each has its filters, and then its encoder's options.
X264 = "-c:v libx264 -preset veryfast -b:v 10M"
RECORDERS = {
    "references/{}.mp4": (HD_FILTERS, f"{X264} -g 50 -bf 3 -refs 4"),
    "no-b-frames/{}.mp4": (HD_FILTERS, f"{X264} -g 30 -bf 0"),
    "interlaced/{}.ts": (f"{HD_FILTERS},fps=50,interlace", f"{X264} -g 25 -bf 2 -flags +ildct+ilme"),
    "50-fps/{}.mp4": (f"fps=50,{HD_FILTERS}", f"{X264} -g 50 -bf 2"),
    "4k-hevc/{}.mp4": ("scale=3840:2160", "-c:v libx265 -preset ultrafast -b:v 25M -g 50 -x265-params log-level=error"),
}
RECORDER_FILES = 2
RECORDER_CLIP_SECONDS = 6  # encoding them is slow, so only this much is encoded and then repeated
SHORT_FILES = 200
SHORT_SECONDS = 2
LONG_SECONDS = 600


def make_archive(folder: Path, clips: list[Path], encoding: Encoding, seconds: int) -> None:
    """Encodes a clip once for each file, and then repeats it without encoding it again."""
    folder.mkdir(parents=True, exist_ok=True)
    codec = ["-c:v", "libx264", "-preset", "veryfast", "-bf", 2]
    codec += ["-b:v", encoding.bit_rate, "-g", encoding.keyframe_interval]
    with tempfile.TemporaryDirectory() as scratch:
        encoded = Path(scratch) / "clip.mp4"
        for number in range(FILES):
            filters = encoding.filters
            if number >= len(clips):
                filters += ",hflip"
            ffmpeg("-i", clips[number % len(clips)], "-an", "-vf", filters, "-r", FRAMES_PER_SECOND, *codec, encoded)
            loop(encoded, seconds, folder / f"{number}.mp4")


def make_other_archives(root: Path) -> None:
    """Makes archives that nothing was tuned to, from `sd`: other codecs, one long file and many short files."""
    for pattern, options in OTHER_CODECS.items():
        for number in range(OTHER_CODEC_FILES):
            target = root / pattern.format(number)
            target.parent.mkdir(exist_ok=True)
            ffmpeg("-i", root / f"sd/{number}.mp4", *options, target)
    loop(root / "sd/0.mp4", LONG_SECONDS, root / "one-long/0.mp4")
    (root / "many-short").mkdir(exist_ok=True)
    for number in range(SHORT_FILES):
        start_seconds, source = divmod(number, FILES)
        cut = ["-ss", start_seconds, "-i", root / f"sd/{source}.mp4", "-t", SHORT_SECONDS, "-c", "copy"]
        tag = ["-metadata", f"comment={number}"]  # the sources repeat, and an exact copy would not be indexed
        ffmpeg(*cut, *tag, root / f"many-short/{number}.mp4")


def make_recorder_archives(root: Path, clips: list[Path], seconds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        encoded = Path(scratch) / "clip.mp4"
        for pattern, (filters, codec) in RECORDERS.items():
            for number, clip in enumerate(clips[:RECORDER_FILES]):
                ffmpeg("-i", clip, "-t", RECORDER_CLIP_SECONDS, "-an", "-vf", filters, *codec.split(), encoded)
                loop(encoded, seconds, root / pattern.format(number))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets one folder for each archive")
    parser.add_argument("clips", nargs="+", type=Path, help="two to four different clips of surgery")
    parser.add_argument("--only", nargs="*", choices=MAIN_ARCHIVES, default=list(MAIN_ARCHIVES))
    parser.add_argument("--seconds", type=int, default=SECONDS, help="the length of each file")
    parser.add_argument("--others", action="store_true", help="also make mpeg2, hevc, one-long and many-short")
    parser.add_argument("--recorders", action="store_true", help="also make five kinds of 1080p and 4K recordings")
    options = parser.parse_args()
    if len(options.clips) < FILES / 2:
        parser.error("give at least two clips, because equal files are indexed only once")
    if options.others and "sd" not in options.only:
        parser.error("--others needs the archive sd")
    for name in options.only:
        make_archive(options.folder / name, options.clips, MAIN_ARCHIVES[name], options.seconds)
    if options.others:
        make_other_archives(options.folder)
    if options.recorders:
        make_recorder_archives(options.folder, options.clips, options.seconds)


if __name__ == "__main__":
    main()
