"""Makes the archives that nothing was tuned to, beside those of `peer_speed.py make`. Needs ffmpeg."""

import argparse
import subprocess
from pathlib import Path

from harness import loop

ENCODINGS = {
    "mpeg2/{}.mpg": ["-vf", "scale=720:576", "-c:v", "mpeg2video", "-b:v", "6M", "-g", "12", "-bf", "2"],
    "hevc/{}.mp4": ["-vf", "scale=1280:720", "-c:v", "libx265", "-preset", "ultrafast", "-b:v", "3M", "-g", "50"],
}
SHORT_FILES, SHORT_SECONDS, LONG_SECONDS = 200, 2, 600


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for pattern, encoding in ENCODINGS.items():
        for number in range(2):
            source, target = folder / f"sd/{number}.mp4", folder / pattern.format(number)
            target.parent.mkdir(exist_ok=True)
            subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", source, *encoding, target], check=True)
    loop(folder / "sd/0.mp4", LONG_SECONDS, folder / "one-long/0.mp4")
    for number in range(SHORT_FILES):
        (folder / "many-short").mkdir(exist_ok=True)
        cut = ["-ss", str(number // 4), "-i", folder / f"sd/{number % 4}.mp4", "-t", str(SHORT_SECONDS), "-c", "copy"]
        tag = ["-metadata", f"comment={number}"]  # the sources repeat, and a copy would not be indexed
        subprocess.run(["ffmpeg", "-v", "error", *cut, *tag, folder / f"many-short/{number}.mp4"], check=True)


if __name__ == "__main__":
    main()
