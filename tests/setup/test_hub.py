"""A learner's server, started with the options in the manual's recipe for JupyterHub."""

import json
import os
import re
import stat
import sys
import tempfile
from pathlib import Path

import pytest
from traitlets.config import Config

from tests.commands import SERVER_OPTIONS, serving, wait_for
from tests.course import ROOT


@pytest.mark.skipif(os.name == "nt", reason="The hub runs on Linux.")
def test_a_kernels_sockets_lie_in_a_folder_that_only_its_learner_can_open():
    manual = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    config = Config()
    exec(re.search(r"^c = get_config.*?(?=```)", manual, re.M | re.S)[0], {"get_config": lambda: config})
    command = [sys.executable, "-m", "jupyterlab", *config.Spawner.args, *SERVER_OPTIONS]
    # A socket's path may have only about 100 characters.
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as folder,
        serving(command, Path(folder, "home"), cwd=folder) as server,
    ):
        kernel = json.loads(server.get("api/kernels", post=b"{}")[1])["id"]
        runtime = Path(folder, "home", "JUPYTER_RUNTIME_DIR")
        connection = json.loads((runtime / f"kernel-{kernel}.json").read_bytes())
        assert connection["transport"] == "ipc"
        outputs = Path(f"{connection['ip']}-{connection['iopub_port']}")
        wait_for(outputs.is_socket, server.process)
        assert outputs.parent == runtime
        assert runtime.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) == 0
