import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv

from tests.support.needs import ROOT


def test_the_wheel_indexes_and_runs_the_demo_away_from_the_checkout(site, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    venv.create(environment := tmp_path / "environment", symlinks=True)
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        environment / "bin/python",
        "install",
        "--no-deps",
        "--no-index",
    ]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed. A folder added like this does not bring the checkout's editable install along.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert (packages / "indexer/_data/dags/indexer_dags.py").exists() and not (packages / "dags").exists()
    assert not list(packages.rglob("checkpoint.pt"))

    def indexer(*arguments):
        command = [environment / "bin/indexer", *arguments]
        return subprocess.run(command, env=site.env, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    demo = indexer("demo")
    assert "synthetic" in demo and "Hook" in demo.partition("The timeline")[2] and "█" in demo
    assert os.listdir(site.home) == ["models"]

    site.use_packaged_encoder()
    site.add("a.mp4")
    indexer("index")
    before = site.rows()
    assert before["masks"] and all(site.embeddings().values())

    # A later release with another default model and other defaults changes nothing, even in a home without weights.
    spec = packages / "indexer/_data/models/default/model.json"
    spec.write_text(json.dumps(json.loads(spec.read_text()) | {"name": "newer-0", "sha256": "0" * 64}))
    (spec.parent / "weights.safetensors").write_bytes(b"other weights")
    recipe = packages / "indexer/structures/recipe.py"
    recipe.write_text(recipe.read_text().replace("fps: Rate = 5.0", "fps: Rate = 2.00"))
    assert "2.00" in recipe.read_text()
    models = (site.home / "models").resolve()
    (site.home / "models").unlink()
    shutil.copytree(models, site.home / "models", ignore=shutil.ignore_patterns("weights.safetensors"))
    site.add("b.mp4", seed=1)
    indexer("index")
    assert site.sql("SELECT recipe, fps FROM archive.videos") == [(1, "5"), (1, "5")]
    assert site.one("SELECT count(*) FROM store.run") == 2
    assert [row for row in site.rows()["masks"] if row[0] == "a.mp4"] == before["masks"]
    assert "This release brings the model newer-" in indexer("status")
