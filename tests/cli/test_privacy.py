import re
import subprocess

from tests.support.needs import program
from tests.support.planted import PATIENT, SETTINGS, plant
from tests.support.site import INDEXER


def test_a_planted_name_reaches_no_view_but_files_and_no_export_or_log(site):
    path, out = plant(site), site.folder / "out"
    (site.archive / f"{PATIENT} broken.avi").write_text(PATIENT)
    site.configure(*SETTINGS)
    out.mkdir()
    steps = {"discover": '{"retry": false}', "index": '{"recipe": 1, "videos": [1, 2], "deadline": null}'}
    said = [site.run("task", step, input=text) for step, text in steps.items()]
    said.append(site.run("task", "summarise", input='{"recipe": 1, "videos": [1, 2]}'))
    assert PATIENT in site.run("index", fails=True).stderr  # the person at the terminal is told
    for command in (
        ["interval", path, "start", "0", "7"],
        ["search", "grasper"],
        ["export", "timeline", path],
        ["export", "summary"],
        ["export", "coco", "--images", out / "images"],
        *(["export", "timeline", path, "--out", out / name] for name in ("a.svg", "a.parquet")),
        ["export", "clip", path, "--masks", "--out", out / "a.mp4"],
        ["report", path, "--out", out / "a.html"],
        ["promote", "1"],
        ["purge"],
        ["db", "migrate"],
    ):
        said.append(site.run(*command))
    site.env["INDEXER_DATABASE_URL"] = site.url("archive_reader")
    said += [
        site.run("status"),
        site.run("export", "summary"),
        site.run("report", site.one("TABLE archive.operations"), "--out", out / "b.html"),
    ]
    assert "permission denied" in site.run("locate", site.one("TABLE archive.operations"), fails=True).stderr

    views = site.sql("SELECT viewname FROM pg_views WHERE schemaname = 'archive' AND viewname <> 'files'")
    everything = [str(site.sql(f"TABLE archive.{view}")) for (view,) in views] + [
        done.stdout + done.stderr for done in said
    ]
    files = [*out.rglob("*.*"), *site.home.glob("postgres/*.log")]
    everything += [str(file.relative_to(site.folder)) + file.read_text("latin-1") for file in files]
    assert len(files) > 20 and "4b" in "".join(everything) and PATIENT.lower() not in "".join(everything).lower()


def test_indexing_attempts_no_network_connection_even_for_a_playlist(site):
    """Every process is watched, from starting the cluster and compiling the model to the last row."""
    (site.home / "models").unlink()
    site.use_packaged_encoder()
    site.add("a.mp4")
    (site.archive / "list.mp4").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://127.0.0.1:9/a.ts\n")
    trace = site.folder / "trace"
    watch = [
        program("strace"),
        "-f",
        "--seccomp-bpf",
        "-e",
        "trace=connect,sendto,sendmsg,sendmmsg",
        "-e",
        "signal=none",
        "-o",
        trace,
    ]
    script = '"$0" index; "$0" db stop'
    subprocess.run([*watch, "sh", "-c", script, INDEXER], env=site.env, capture_output=True, timeout=300, check=True)
    site.run("status")
    assert "CI" not in site.env and site.indexed() == {"a.mp4"} and "not a video" in site.problems()["list.mp4"]
    assert set(re.findall(r"sa_family=(AF_\w+)", trace.read_text())) - {"AF_NETLINK"} == {"AF_UNIX"}
