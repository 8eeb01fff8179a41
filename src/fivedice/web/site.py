"""The addresses at which the web app is reached."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address, ip_network
from urllib.parse import urlsplit

from fivedice.rules import NotationError
from fivedice.rules.text.words import quoted

LOOPBACK, ALL_ADDRESSES = "127.0.0.1", "0.0.0.0"

_LOOPBACK_HOST = re.compile(r"(localhost|127(\.[0-9]{1,3}){3}|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HOST = re.compile(r"([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?", re.IGNORECASE | re.ASCII)
_VIRTUAL_ADAPTER = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vbox|tun|tap|wg|virtual", re.I)


@dataclass(frozen=True)
class Site:
    """`root` comes before every path, as in "/fivedice". `static` leads to scripts and styles.

    `address` is where the server listens, and `lan` says that other computers can reach it there.
    `shell` names the file in `templates/shells` that has what its pages add around their content.
    `app_address` is where anyone can get the phone app, if this is that.
    """

    port: int
    lan: bool = False
    public: str | None = None
    address: str = LOOPBACK
    root: str = ""
    static: str = ""
    shell: str = "server"
    app_address: str | None = None

    @property
    def shared(self) -> bool:
        """Whether others can reach it, so that keys are needed."""
        return self.lan or self.public is not None

    @property
    def is_on_all_addresses(self) -> bool:
        return ip_address(self.address).is_unspecified

    @property
    def on_this_computer(self) -> str:
        address = LOOPBACK if self.is_on_all_addresses else self.address
        return (
            f"http://[{address}]:{self.port}" if ":" in address else f"http://{address}:{self.port}"
        )

    def answers_to(self, host: str) -> bool:
        """A network may know this computer by any name. A name that a stranger points here gains
        nothing, since browsers send it none of our cookies."""
        if self.lan:
            return bool(_HOST.fullmatch(host))
        if self.public and host.lower() == urlsplit(self.public).netloc:
            return True
        return bool(_LOOPBACK_HOST.fullmatch(host))

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host}".lower(), self.public)

    def address_for_guests(self, host: str = "localhost") -> str:
        """The host that a request came to has just been seen to work, unless it is loopback."""
        if known := self.app_address or self.public:
            return known
        if not _LOOPBACK_HOST.fullmatch(host):
            return f"http://{host}"
        addresses = lan_addresses() if self.is_on_all_addresses else []
        return next((f"http://{ip}:{self.port}" for ip in addresses), self.on_this_computer)


def address_to_listen_on(host: str | None, lan: bool) -> str:
    if host is None:
        return ALL_ADDRESSES if lan else LOOPBACK
    try:
        return LOOPBACK if host == "localhost" else str(ip_address(host.strip("[]")))
    except ValueError:
        message = f"Cannot listen on {quoted(host)}. Give an IP address, such as 0.0.0.0 for all."
        raise NotationError("bad_request", message) from None


def proxy_networks(proxy: str) -> list[str]:
    try:
        network = ip_network(proxy, strict=False)
    except ValueError:
        message = f"Cannot trust {quoted(proxy)}. Give the proxy's IP address, such as 127.0.0.1."
        raise NotationError("bad_request", message) from None
    if network.version == 6:
        return [str(network)]
    # This is how an IPv4 proxy looks to a server that listens on "::".
    return [str(network), f"::ffff:{network.network_address}/{96 + network.prefixlen}"]


def public_origin(url: str) -> str:
    """The origin as browsers write it."""
    match = re.fullmatch(r"(https?)://([^/]+)/?", url.strip().lower())
    if not match or not _HOST.fullmatch(match[2]):
        raise NotationError(
            "bad_request",
            f"Cannot use {quoted(url)} as the public URL. Give one like https://dice.example.org, "
            "without a path.",
        )
    scheme, host = match.groups()
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home network's first."""
    import ifaddr  # The phone app has no network adapters, and no such package.

    found = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda pair: (pair[0], not pair[1].is_private, -int(pair[1])))
    return [str(ip) for _, ip in usable]
