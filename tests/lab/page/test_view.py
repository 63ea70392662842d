"""`utilityagent view`, as a command."""

import signal
import socket
import subprocess

import requests
from lab_support import cli, command_line
from report_support import days, ending_with, write_experiment, write_journal

from utilityagent_lab.view import Villages


def test_it_prints_its_url_serves_only_its_own_name_and_ends_on_ctrl_c(tmp_path):
    run = write_journal(tmp_path / "Zoë's run", days([2, 3]))
    before = sorted(run.iterdir())
    with (
        subprocess.Popen(command_line("view", run), stdout=subprocess.PIPE, text=True) as view,
        requests.Session() as web,
    ):
        try:
            web.trust_env, url = False, view.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            assert "default-src 'none'" in web.get(url).headers["Content-Security-Policy"]
            assert web.get(url + "api/live").json()["may"] == []
            assert web.get(url + "api/data/Zoë's run/day?number=1").json()["after"]["utility"] == 3
            assert "no day 9" in web.get(url + "api/data/Zoë's run/day?number=9").json()["error"]
            assert [web.get(url + it).status_code for it in ("journal.jsonl", "api/data/%2E%2E%2F/land")] == [404, 404]
            assert web.get(url + "api/live", headers={"Host": "elsewhere.example"}).status_code == 403
        finally:
            view.send_signal(signal.SIGINT)
        assert (view.stdout.read(), view.wait()) == ("", 0)
    assert sorted(run.iterdir()) == before


def test_a_bad_folder_or_port_is_named(tmp_path):
    run = write_journal(tmp_path / "run", days([1, 1]))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            ([tmp_path / "nowhere"], "There is no folder"),
            ([tmp_path], "There is no journal.jsonl"),
            ([run / "journal.jsonl"], "Give its folder"),
            ([run, "--port", taken.getsockname()[1]], "Choose another --port"),
        ]:
            result = cli("view", *arguments)
            assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr


def test_each_run_of_an_experiment_is_a_village(tmp_path):
    folder = write_experiment(tmp_path / "study", {"kind": ending_with(1), "idle": ending_with(1)})
    assert list(Villages(folder).by_name()) == ["plains, idle, seed-1", "plains, kind, seed-1"]
