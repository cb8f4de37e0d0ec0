"""Videos whose frames show their own number, as ten stripes."""

import io
from fractions import Fraction

import av
import numpy as np
import pydicom
from pydicom.encaps import encapsulate

BITS, SIZE, FRAMES = 10, (160, 96), 130


def write_numbered(
    path,
    codec="libx264",
    options=None,
    *,
    times_ms=None,
    muxer=None,
    pixels="yuv420p",
    size=SIZE,
    numbers=range(FRAMES),
    aspect=None,
    rotation=0,
    grain=0,
    container=None,
):
    """Returns each frame's time. With grain, most of the file is picture, as in a real one."""
    rng, times = np.random.default_rng(0), times_ms or [40 * number for number in numbers]
    with av.open(path if isinstance(path, io.IOBase) else str(path), "w", container, None, muxer or {}) as out:
        stream = out.add_stream(codec, 25, options or {})
        context = stream.codec_context
        (context.width, context.height), context.pix_fmt = size, pixels
        context.time_base = Fraction(1, 1000) if times_ms else Fraction(1, 25)
        context.thread_count = 1  # so that the bytes are the same on every machine
        if aspect:
            context.sample_aspect_ratio = aspect
        if rotation:
            stream.set_display_rotation(rotation)
        for number, time_ms in zip(numbers, times, strict=True):
            stripes = np.uint8([[215 if number >> bit & 1 else 60 for bit in range(BITS)]])
            stripes = np.rot90(stripes, -rotation // 90)
            grey = stripes.repeat(size[1] // stripes.shape[0], 0).repeat(size[0] // stripes.shape[1], 1)
            grey = grey + rng.integers(grain, size=grey.shape, dtype=np.uint8) if grain else grey
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(grey), "gray")
            frame.pts, frame.time_base = int(time_ms / 1000 / context.time_base + 0.5), context.time_base
            out.mux(stream.encode(frame))
        out.mux(stream.encode(None))
    return times


def write_dicom(path, syntax, fragments, name="Doe^Jane", frames=FRAMES):
    dataset = pydicom.Dataset()
    dataset.file_meta = pydicom.dataset.FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = syntax
    dataset.SOPClassUID, dataset.SOPInstanceUID = pydicom.uid.VideoEndoscopicImageStorage, "1.2.3"
    dataset.PatientName, dataset.Modality, dataset.StudyDate, dataset.StudyTime = name, "ES", "20190304", "1015"
    dataset.NumberOfFrames, dataset.FrameTime = frames, 40
    dataset.PixelData = encapsulate(fragments)
    dataset["PixelData"].VR = "OB"
    dataset.save_as(path, enforce_file_format=True)


def number_in(picture):
    width = picture.shape[1]
    places = [(2 * bit + 1) * width // (2 * BITS) for bit in range(BITS)]
    return sum(1 << bit for bit, x in enumerate(places) if np.median(picture[:, x, 1]) > 140)
