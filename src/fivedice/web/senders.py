"""Who counts as one sender, for the limits that each has."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.types import Scope

# One customer can have all the IPv6 addresses that begin with the same so many bits.
_CUSTOMERS_BITS = 48


def sender_of(scope: Scope) -> str:
    """Behind a trusted proxy, uvicorn has put the visitor's address in the proxy's place."""
    try:
        address = ip_address(scope["client"][0])
    except (TypeError, ValueError):
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), _CUSTOMERS_BITS), False))
    return str(address)
