"""Makes videos out of other videos' frames."""

import av
import numpy as np


def frames_of(path):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def film(path, frames, codec="libx264", tags=None, fps=25, options=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as container:
        container.metadata.update(tags or {})
        usual = {"crf": "16", "preset": "ultrafast"} if codec == "libx264" else {"b": "6M", "bf": "2"}
        stream = container.add_stream(codec, fps, usual | {"g": "25"} | (options or {}))
        stream.codec_context.height, stream.codec_context.width, _ = frames[0].shape
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.ascontiguousarray(frame), "rgb24")))
        container.mux(stream.encode(None))
    return path
