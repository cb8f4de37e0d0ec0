import os

import psutil


def test_commands_that_race_share_one_cluster_in_a_long_odd_and_private_home(new_site, tmp_path):
    (closed := tmp_path / "closed").mkdir(mode=0o700)
    with new_site(closed / "a home, 100% o'ours" / ("x" * 120)) as site:
        racers = [site.start("sql", "--csv", "SELECT count(*) FROM archive.instruments") for _ in range(3)]
        assert [racer.communicate()[0] for racer in racers] == ["count\n14\n"] * 3
        assert site.one("SHOW listen_addresses") == ""
        assert site.one("SELECT rolsuper FROM pg_roles WHERE rolname = user") is False
        site.run("db", "stop")
        assert not site.cluster.is_running()


def test_it_starts_after_a_kill_even_if_another_process_has_the_old_pid(site):
    site.run("status")
    pid_file = site.cluster.folder / "data/postmaster.pid"
    pid, _, rest = pid_file.read_text().partition("\n")
    psutil.Process(int(pid)).kill()
    pid_file.write_text(f"{os.getpid()}\n{rest}")
    assert "None yet" in site.run("status").stdout
