"""Numbered videos with the features that a decoder most easily gets wrong."""

import io
import subprocess
from fractions import Fraction

import av
import numpy as np
import pydicom
from PIL import Image
from pydicom import uid

from tests.support.formats import GOP, MPEG, TIMES, in_memory
from tests.support.needs import program
from tests.support.numbered import FRAMES, write_dicom, write_numbered

HLG, PQ = "arib-std-b67", "smpte2084"


def ffmpeg(*arguments):
    subprocess.run([program("ffmpeg"), "-v", "error", "-y", *map(str, arguments)], check=True)


def edit_dicom(path, **attributes):
    """Sets attributes of a DICOM file, and deletes those that are given as None."""
    dataset = pydicom.dcmread(path)
    for keyword, value in attributes.items():
        if value is None:
            delattr(dataset, keyword)
        else:
            setattr(dataset, keyword, value)
    dataset.save_as(path)


def jpeg_dicom(path, colour=(180, 60, 40), frames=12, as_rgb=False, **attributes):
    """Frames of one colour. With `as_rgb`, the JPEGs hold R, G and B, and only the DICOM header says so."""
    buffer = io.BytesIO()
    Image.new("YCbCr" if as_rgb else "RGB", (160, 96), colour).save(buffer, "JPEG", subsampling=0, quality=95)
    jpeg = buffer.getvalue()
    if as_rgb:
        jpeg = jpeg[:2] + jpeg[20:]  # without the JFIF marker
        attributes["PhotometricInterpretation"] = "RGB"
    write_dicom(path, uid.JPEGBaseline8Bit, [jpeg] * frames, frames=frames)
    edit_dicom(path, **attributes)


def with_display_matrix(path, degrees, hflip, vflip):
    """A white box in the upper left corner of the stored frame."""
    picture = np.full((96, 160), 90, np.uint8)
    picture[10:30, 10:50] = 255
    with av.open(str(path), "w") as out:
        stream = out.add_stream("libx264", 25, GOP)
        stream.codec_context.width, stream.codec_context.height = 160, 96
        stream.set_display_rotation(degrees, hflip=hflip, vflip=vflip)
        for _ in range(3):
            out.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "gray")))
        out.mux(stream.encode(None))


def second_stream(path, first_frames=1, default=1):
    """The numbered video is the second stream, after a smaller one."""
    write_numbered(first := path.with_name("first.mp4"), size=(80, 48), numbers=range(first_frames))
    write_numbered(second := path.with_name("second.mp4"), options=GOP)
    flags = [f"-disposition:v:{default}", "default", f"-disposition:v:{1 - default}", "0"]
    ffmpeg("-i", first, "-i", second, "-map", "0", "-map", "1", "-c", "copy", *flags, path)


def clock_leap(path, codec="libx264", options=GOP, container="mpegts", joined=True):
    """The clock is set forward by an hour before frame 50, between two recordings or within one."""
    times = [time + (3_600_000 if number >= 50 else 0) for number, time in enumerate(TIMES)]
    ranges = [range(50), range(50, FRAMES)] if joined else [range(FRAMES)]
    with path.open("wb") as file:
        for numbers in ranges:
            with av.open(io.BytesIO(in_memory("nut", codec, options, numbers=numbers, grain=30))) as source:
                _remux_at(source, file, container, [times[number] for number in numbers])


def _remux_at(source, file, container, times_ms):
    buffer = io.BytesIO()
    with av.open(buffer, "w", container) as out:
        stream = out.add_stream_from_template(source.streams.video[0])
        packets = [packet for packet in source.demux(video=0) if packet.size]
        delay_ms = 40 * source.streams.video[0].codec_context.reorder_depth
        ranks = np.argsort(np.argsort([packet.pts for packet in packets]))
        for position, (packet, rank) in enumerate(zip(packets, ranks, strict=True)):
            packet.time_base, packet.duration, packet.stream = Fraction(1, 1000), 40, stream
            packet.pts, packet.dts = 1000 + times_ms[rank], 1000 + times_ms[position] - delay_ms
            out.mux(packet)
    file.write(buffer.getvalue())


def aspect_change(path, codec="libx264", options=GOP, container="mpegts", aspects=(1, Fraction(3, 2))):
    """The pixels change their shape at frame 60."""
    first = in_memory(container, codec, options, numbers=range(60), aspect=Fraction(aspects[0]))
    second = in_memory(container, codec, options, numbers=range(60, FRAMES), aspect=Fraction(aspects[1]))
    path.write_bytes(first + second)


def mpeg2_aspect_change(path):
    aspect_change(path, "mpeg2video", MPEG, "mpeg", (Fraction(4, 5), Fraction(16, 15)))  # 4:3 and then 16:9


def new_parameter_sets(path, in_packet=False):
    """From frame 30 on, the frames need other parameter sets, which come only once: as side data, or in that packet."""
    parts = [("cabac=1", range(30)), ("cabac=0:8x8dct=0:ref=2", range(30, FRAMES))]
    with av.open(str(path), "w") as out:
        for parameters, numbers in parts:
            options = GOP | {"g": "10", "bf": "0", "x264-params": parameters}
            with av.open(io.BytesIO(in_memory("mp4", "libx264", options, numbers=numbers))) as source:
                record = source.streams.video[0].codec_context.extradata
                stream = out.streams[0] if out.streams else out.add_stream_from_template(source.streams.video[0])
                for number, original in zip(numbers, source.demux(video=0), strict=False):
                    prefix = _units_in(record) if number == 30 and in_packet else b""
                    packet = av.Packet(prefix + bytes(original))
                    if number == 30 and not in_packet:
                        _attach_record(packet, record)
                    packet.pts = packet.dts = number
                    packet.time_base, packet.duration = Fraction(1, 25), 1
                    packet.is_keyframe, packet.stream = original.is_keyframe, stream
                    out.mux(packet)


def _units_in(record):
    sequence_end = 8 + int.from_bytes(record[6:8])
    picture_length = int.from_bytes(record[sequence_end + 1 : sequence_end + 3])
    units = record[8:sequence_end], record[sequence_end + 3 :][:picture_length]
    return b"".join(len(unit).to_bytes(4) + unit for unit in units)


def _attach_record(packet, record):
    side_data = av.packet.PacketSideData(av.packet.packet_sidedata_type_from_literal("new_extradata"), len(record))
    side_data.update(record)
    packet.set_sidedata(side_data)


def cut_between_packets(path, write):
    """Keeps the bytes before the packet of frame 75."""
    write(path, grain=30)
    with av.open(str(path)) as container:
        end = [packet.pos for packet in container.demux(video=0)][75]
    path.write_bytes(path.read_bytes()[:end])


def as_hdr(source, path, transfer, white_nits=203):
    """Codes a standard-range video as HDR, with zimg's conversions."""
    steps = "zscale=tin=bt709:pin=bt709:min=bt709:rin=tv"
    steps += f":t={transfer}:p=bt2020:m=bt2020nc:r=tv:npl={white_nits},format=yuv420p10le"
    tags = ["-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc"]
    ffmpeg("-i", source, "-an", "-vf", steps, *tags, "-c:v", "libx264", "-preset", "veryfast", "-crf", "16", path)
