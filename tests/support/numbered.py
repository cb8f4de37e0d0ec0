"""Videos whose frames show their own number, as ten stripes."""

from fractions import Fraction

import av
import numpy as np

BITS, WIDTH, HEIGHT = 10, 160, 96


def write_numbered(path, codec="libx264", options=None, *, times_ms=None, muxer=None, pixels="yuv420p"):
    """Returns each frame's time."""
    with av.open(str(path), "w", container_options=muxer or {}) as container:
        stream = container.add_stream(codec, 25, options or {})
        context = stream.codec_context
        context.width, context.height, context.pix_fmt = WIDTH, HEIGHT, pixels
        if times_ms:
            context.time_base = Fraction(1, 1000)
        for number, time_ms in enumerate(times_ms or range(0, 130 * 40, 40)):
            stripes = np.repeat([220 if number >> bit & 1 else 30 for bit in range(BITS)], WIDTH // BITS)
            frame = av.VideoFrame.from_ndarray(np.tile(stripes[:, None].astype(np.uint8), (HEIGHT, 1, 3)), "rgb24")
            frame.pts, frame.time_base = (time_ms, Fraction(1, 1000)) if times_ms else (number, Fraction(1, 25))
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return times_ms or list(range(0, 130 * 40, 40))


def number_in(picture):
    height, width, _ = picture.shape
    return sum(1 << bit for bit in range(BITS) if picture[height // 2, (2 * bit + 1) * width // (2 * BITS), 1] > 125)
