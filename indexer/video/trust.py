"""Decodes packets, and withholds every frame that the decoder has patched up or that depends on such a frame."""

from collections.abc import Iterator
from contextlib import suppress

import av
from av.video.frame import PictureType, VideoFrame

from indexer.video.container import MAX_PIXELS_A_SIDE, Video, check_size
from indexer.video.packets import VideoPacket

# These decoders patch a picture up without marking it, unless they are told to fail instead.
SILENT_CODECS = {"hevc", "mjpeg"}
MAX_HELD_FRAMES = 16


class TrustedDecoder:
    """Gives frames in display order, and None where damage begins. The next frame after that is a keyframe."""

    def __init__(self, video: Video, threads: int) -> None:
        self.context = video.stream.codec_context
        self.context.thread_count = threads
        self.context.thread_type = "AUTO"
        self.context.options = {"max_pixels": str(MAX_PIXELS_A_SIDE**2)}
        if video.codec in SILENT_CODECS:
            self.context.options["err_detect"] = "explode+crccheck+bitstream+buffer"
        self._video = video
        self._pixel_aspect = video.pixel_aspect
        self._held: list[VideoFrame] = []  # B-frames, until the later frame that they depend on has proved sound
        self._awaits_keyframe = False
        self._drops_leading_frames = False
        # A stream may end in the middle of a B-frame. That frame's time is known, and no other frame depends on it.
        self.accepts_incomplete_b_frame = False

    def decode(self, packet: "VideoPacket | None") -> Iterator[VideoFrame | None]:
        """Yields the frames that are ready after this packet. Without a packet, it yields the rest and resets."""
        if packet is not None:
            if packet.is_corrupt:
                self._skip_to_keyframe()
                yield None
                return
            if self._awaits_keyframe and not packet.is_keyframe:
                return
            self._awaits_keyframe = False
        try:
            frames = self.context.decode(packet)
        except av.FFmpegError:
            self._skip_to_keyframe()
            yield None
            return
        for frame in frames:
            check_size(frame.width, frame.height)
            is_b_frame = frame.pict_type == PictureType.B
            if frame.is_corrupt and not (self.accepts_incomplete_b_frame and is_b_frame):
                self._skip_to_keyframe()
                yield None
                return
            if frame.pict_type == PictureType.I:
                self._drops_leading_frames = False
            self._note_pixel_aspect(frame)
            if not self._drops_leading_frames:
                self._held.append(frame)
            if not is_b_frame or len(self._held) > MAX_HELD_FRAMES:
                yield from self._release()
        if packet is None:
            yield from self._release()
            self.context.flush_buffers()

    def read_parameter_sets(self, packet: VideoPacket) -> None:
        """Takes the parameter sets from a packet whose frame is not needed. The decoder must hold no frames."""
        setting = self.context.skip_frame
        self.context.skip_frame = "ALL"
        with suppress(av.FFmpegError):  # damage shows when a frame needs these parameter sets
            self.context.decode(packet)
            self.context.decode(None)
        self.context.flush_buffers()
        self.context.skip_frame = setting

    def _note_pixel_aspect(self, frame: VideoFrame) -> None:
        """Puts a pixel aspect that has changed midway into `frame.opaque`, because PyAV's frames do not tell theirs.

        The decoder reads ahead of the frames that it gives, so its value holds only from the next I-frame on.
        """
        if frame.pict_type == PictureType.I and self._video.follows_coded_aspect:
            self._pixel_aspect = float(self.context.sample_aspect_ratio or self._video.pixel_aspect)
        if self._pixel_aspect != self._video.pixel_aspect:
            frame.opaque = self._pixel_aspect

    def _skip_to_keyframe(self) -> None:
        self.context.flush_buffers()
        self._held = []
        self._awaits_keyframe = True
        self._drops_leading_frames = True

    def _release(self) -> list[VideoFrame]:
        released = self._held
        self._held = []
        return released
