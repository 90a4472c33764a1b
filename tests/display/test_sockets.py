"""The kernel's socket on a real server."""

import pytest

from tests.browser import chromium, jupyterlab, open_notebook, write_notebook

# At a message from the browser, the server asks the operating system how its socket is set.
WITNESS = """
import pathlib, socket
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler as Handler

def on_message(self, message, usual=Handler.on_message):
    prompt = self.ws_connection.stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    pathlib.Path("prompt.txt" if prompt else "delayed.txt").touch()
    usual(self, message)

Handler.on_message = on_message
"""
USUAL = "jupyter_server.services.kernels.connection.channels.ZMQChannelsWebsocketConnection"


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], "prompt"), ([f"--ServerApp.kernel_websocket_connection_class={USUAL}"], "delayed")],
)
def test_messages_are_not_delayed_unless_an_administrator_chose_the_connection(tmp_path, options, expected):
    (tmp_path / "witness.py").write_text(WITNESS, encoding="utf-8")
    write_notebook(tmp_path / "any.ipynb", "")
    with chromium() as browser, jupyterlab(tmp_path, f"--config={tmp_path / 'witness.py'}", *options) as lab:
        open_notebook(browser.new_page(), lab.address("any.ipynb"))  # which asks the kernel who it is
    assert [file.stem for file in tmp_path.glob("*.txt")] == [expected]
