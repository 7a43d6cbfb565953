"""The `anaphor serve` command."""

from typing import Annotated, Any

import typer

from anaphor.cli import options
from anaphor.cli.messages import notify
from anaphor.errors import AnaphorError


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on. The service asks for no password.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free port.")] = 8000,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="One for each core by default.")] = None,
    queue: Annotated[int, typer.Option(metavar="N", min=0, help="How many requests may wait for a worker.")] = 64,
    max_bytes: Annotated[int, typer.Option(metavar="N", min=1, help="The largest body of a request.")] = 1_000_000,
    model: options.Model = "default",
    lang: options.Lang = "auto",
    scheme: options.Scheme = "ontonotes",
    singletons: options.Singletons = False,
    threshold: options.Threshold = 0.0,
) -> None:
    """Resolve, rewrite and explain over HTTP."""
    options.need_extra("serve", "fastapi", "uvicorn")
    import socket

    import uvicorn

    from anaphor.analysis.threads import available_cores
    from anaphor.integrations.service.app import create_app
    from anaphor.resolver import Resolver

    settings: dict[str, Any] = {"model": model, "lang": lang, "scheme": scheme}
    settings |= {"singletons": singletons, "threshold": threshold}
    # Load the model once here, so that an invalid setting is reported once and not by every worker.
    Resolver(**settings)
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0].lower()
        raise AnaphorError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit this option. Without it, the body of a short answer waits for the headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = create_app(settings, workers or available_cores(), queue, max_bytes)
    notify(f"listening on http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}")
    # There is no access log, because a client may put its text into the address.
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, ws="none")).run([listener])
