"""From files to sampled pictures. FFmpeg only ever runs in a process that can be killed."""
