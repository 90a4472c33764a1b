"""A Jupyter server extension that sends each of the kernel's messages to the browser at once.

By default TCP holds a small message back until the one before it is acknowledged. During a drag, that
would add about 40 ms to every frame.
"""

from typing import Any

from jupyter_server.gateway.gateway_client import GatewayClient
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def _link_jupyter_server_extension(server: Any) -> None:
    """Replace only the usual connection: a gateway needs its own, and an administrator's choice stands."""
    chosen = "kernel_websocket_connection_class" in server.config.ServerApp
    if not chosen and not GatewayClient(parent=server).gateway_enabled:
        server.kernel_websocket_connection_class = PromptConnection


def _load_jupyter_server_extension(server: Any) -> None:
    """Jupyter requires this, but by now the server has read its connection class."""
