"""The address of a cluster."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from jumar.core.errors import InputError

TLS_HELP = "see docs/cluster.md for the certificates"


def check_address(address: str) -> None:
    """Refuse an address over which commits and commands would cross a network in the clear."""
    if address == "local":
        return
    try:
        url = urlsplit(address if "://" in address else f"tcp://{address}")
        valid = url.scheme in ("tcp", "tls") and url.hostname and url.port
    except ValueError:
        valid = False
    if not valid:
        raise InputError(f'`cluster` must be "local" or like "tls://host:8786", not "{address}".')
    with suppress(ValueError):
        if url.scheme == "tls" or url.hostname == "localhost" or ip_address(url.hostname or "").is_loopback:
            return
    raise InputError(f"{address} is not encrypted: use tls:// or an SSH tunnel to 127.0.0.1 ({TLS_HELP}).")
