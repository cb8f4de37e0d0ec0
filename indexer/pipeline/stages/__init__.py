"""The stages of the pipeline, in the order in which they see each sample. Each has a module of its name here.

Raise a stage's version whenever a change to its code changes the stored rows. The versions are part of each recipe,
so the index always tells which method made a video's rows.
"""

# These two run in the decoder process, because they need the frame at its full size.
DECODER_STAGES = {
    "decode": 2,  # chooses the frames to sample, and decodes them
    "scene": 2,  # finds the endoscope's field, and what it shows
}
ANALYSIS_STAGES = {
    "detect": 2,  # finds and outlines the instruments
    "track": 2,  # follows each instrument from sample to sample
    "recover": 1,  # looks again where a tracked instrument is missing
    "segment": 1,  # replaces the masks, if the recipe has a segmenter
    "motion": 1,  # measures how the camera and each instrument have moved
    "embed": 1,  # describes what each track and scene looks like, if the recipe has an encoder
    "store": 1,  # turns the results into rows
}
STAGE_VERSIONS = DECODER_STAGES | ANALYSIS_STAGES
