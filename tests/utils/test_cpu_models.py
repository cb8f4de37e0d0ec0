import numpy as np

from indexer.utils.cpu_models import compiled, on_cores
from indexer.utils.quiet_openvino import openvino


def test_a_model_is_made_once_for_each_set_of_options_and_gives_the_same_result(tmp_path):
    made = []

    def make():
        made.append(True)
        values = openvino.opset13.parameter([3], np.float32)
        return openvino.Model([openvino.opset13.relu(values)], [values])

    for cores in (1, 1, 2, 1, 2):
        model = compiled(make, on_cores(cores), tmp_path / "relu")
        assert model([np.float32([-1, 0, 2])])[0].tolist() == [0, 0, 2]
    assert len(made) == len(list(tmp_path.iterdir())) == 2
