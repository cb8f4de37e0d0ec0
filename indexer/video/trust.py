"""Keeps back every frame that the decoder has patched up, or that rests on one."""

from collections.abc import Iterator

import av
from av.packet import Packet
from av.video.frame import PictureType, VideoFrame
from av.video.stream import VideoStream

from indexer.video.container import MAX_PIXELS_A_SIDE, Video, check_size

# These decoders patch a picture up without marking it, unless they are told to give up instead.
SILENT_CODECS = {"hevc", "mjpeg"}
MAX_HELD_FRAMES = 16


class TrustedDecoder:
    """Gives frames in display order, and None where damage begins. The next frame after that is a keyframe."""

    def __init__(self, video: Video, threads: int) -> None:
        self.context = video.stream.codec_context
        self.context.thread_count, self.context.thread_type = threads, "AUTO"
        self.context.options = {"max_pixels": str(MAX_PIXELS_A_SIDE**2)}
        if self.context.codec.canonical_name in SILENT_CODECS:
            self.context.options["err_detect"] = "explode+crccheck+bitstream+buffer"
        self._held: list[VideoFrame] = []  # B-frames, until the later frame that they rest on has passed
        self._awaits_key = self._drops_leading = False
        self.forgives_b_frames = False  # a stream may end within one; it has its own time, and no frame rests on it

    def decode(self, packet: "Packet[VideoStream] | None") -> Iterator[VideoFrame | None]:
        """Without a packet, it gives what is left and starts afresh."""
        if packet is not None and packet.is_corrupt:
            self.give_up()
            yield None
            return
        if packet is not None and self._awaits_key and not packet.is_keyframe:
            return
        self._awaits_key = self._awaits_key and packet is None
        try:
            frames = self.context.decode(packet)
        except av.FFmpegError:
            self.give_up()
            yield None
            return
        for frame in frames:
            check_size(frame.width, frame.height)
            if frame.is_corrupt and not (self.forgives_b_frames and frame.pict_type == PictureType.B):
                self.give_up()
                yield None
                return
            self._drops_leading = self._drops_leading and frame.pict_type != PictureType.I
            if not self._drops_leading:
                self._held.append(frame)
            if frame.pict_type != PictureType.B or len(self._held) > MAX_HELD_FRAMES:
                yield from self._release()
        if packet is None:
            yield from self._release()
            self.context.flush_buffers()

    def give_up(self) -> None:
        """Passes over everything up to the next keyframe."""
        self.context.flush_buffers()
        self._held, self._awaits_key, self._drops_leading = [], True, True

    def _release(self) -> list[VideoFrame]:
        released, self._held = self._held, []
        return released
