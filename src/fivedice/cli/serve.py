"""`fivedice serve`."""

import webbrowser
from contextlib import ExitStack, closing
from functools import partial
from ipaddress import ip_address
from typing import Annotated

import typer

from fivedice.cli.owners_link import opening_privately, prints_to_the_journal, show_owners_link
from fivedice.cli.saved import open_database
from fivedice.rules import NotationError


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: the first free one from 5563."),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a reverse proxy in front.")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, keys are needed."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe this proxy's X-Forwarded-For header."),
    ] = None,
    new_key: Annotated[bool, typer.Option("--new-key", help="Replace the house key.")] = False,
    hide_key: Annotated[
        bool, typer.Option("--hide-key", help="Keep the house key out of the output.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Run the web app."""
    from fivedice.app.application import App
    from fivedice.app.background.parallel_runner import ParallelRunner
    from fivedice.app.house.backups import news_of_restoring
    from fivedice.web.listening import listen
    from fivedice.web.server import run
    from fivedice.web.site import (
        Site,
        address_to_listen_on,
        lan_addresses,
        proxy_networks,
        public_origin,
    )

    origin = None if public_url is None else public_origin(public_url)
    address = address_to_listen_on(host, lan)
    proxies = [network for proxy in trusted_proxy or () for network in proxy_networks(proxy)]
    if proxies and not origin:
        message = "--trusted-proxy needs --public-url, the address at which that proxy is reached."
        raise NotationError("bad_request", message)
    with (
        listen(port, address) as listener,
        open_database() as database,
        closing(ParallelRunner()) as runner,
        ExitStack() as until_the_end,
    ):
        lan = lan or not ip_address(address).is_loopback
        site = Site(listener.getsockname()[1], lan, origin, address)
        app = App(database, runner, site.shared)
        if new_key:
            app.access.replace_house_key()
        own_link = f"{origin or site.on_this_computer}/"
        if site.shared:
            key, for_guests = f"#key={app.access.house_key()}", site.address_for_guests()
            if hide_key or prints_to_the_journal():
                print(f"fivedice is ready at {for_guests}/")
                print(f"To see the owner's link, run: fivedice key {for_guests}")
            else:
                show_owners_link(f"{for_guests}/{key}")
            if note := news_of_restoring(database):
                print(note)
        else:
            print(f"fivedice is ready at {own_link}")
            print("To let phones join, start it with: fivedice serve --lan")
        if site.is_on_all_addresses and not origin:
            print(_network_note(lan_addresses()))
        print(f"Games are saved in {database.path}. Press Ctrl-C to stop.", flush=True)
        if site.shared and not no_browser:
            until_the_end.enter_context(opening_privately(own_link + key, runner))
        elif not no_browser:
            # Some browsers do not return until they are closed.
            runner.start(partial(webbrowser.open, own_link))
        run(app, site, listener, proxies)


def _network_note(addresses: list[str]) -> str:
    if not addresses:
        return "This computer is on no network, so phones cannot reach it yet."
    others = f" If they cannot connect, try {' or '.join(addresses[1:])}." if addresses[1:] else ""
    return f"Phones must be on the same Wi-Fi as this computer.{others}"
