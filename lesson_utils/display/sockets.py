"""A Jupyter server extension that sends each of the kernel's messages to the browser at once.

By default TCP holds a small message back until the one before it is acknowledged. During a drag, that
would add about 40 ms to every frame.
"""

from typing import Any


def _load_jupyter_server_extension(server: Any) -> None:
    settings = server.web_app.settings
    usual: Any = settings["kernel_websocket_connection_class"]

    class PromptConnection(usual):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = PromptConnection
