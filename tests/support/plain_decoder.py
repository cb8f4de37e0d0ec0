"""The decoder process without its scene stage, for the tests of decoding.

Their frames show a number as grey stripes, and the scene stage would rightly cut the outer stripes away as a border.
"""

from indexer.pipeline import decoder_worker
from indexer.pipeline.decoder import Decoder
from indexer.structures.geometry import WHOLE


class PlainDecoder(Decoder):
    worker_module = __name__


class WholeFrameStage:
    def __init__(self, inside_ms):
        pass

    def process(self, sample, pixels, picture):
        if pixels is not None:
            pixels.draw(WHOLE, picture)
        return sample


if __name__ == "__main__":
    decoder_worker.SceneStage = WholeFrameStage
    decoder_worker.main()
