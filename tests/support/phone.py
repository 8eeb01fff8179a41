"""The built phone app on a static host, and a browser that keeps its storage between starts."""

import base64
import json
import os
import signal
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from playwright.sync_api import Error

from scripts.ensure_chromium import on_path
from tests.support.chromium import FLAGS, PHONE, with_own_fonts
from tests.support.screen import Screen
from tests.support.server import Games
from tests.support.waiting import wait_until

BUILT = Path(__file__).parents[2] / "dist" / "app"
SUB_PATH = "/family/dice"
READY = 'html[data-offline="ready"]'

FETCH = """async ([address, method, headers, body]) => {
    const bytes = Uint8Array.from(atob(body), (letter) => letter.charCodeAt(0));
    const answer = await fetch(address, {method, headers, body: body ? bytes : undefined});
    const reader = new FileReader();
    reader.readAsDataURL(await answer.blob());
    await new Promise((done) => reader.onload = done);
    return [answer.status, [...answer.headers], reader.result.split("base64,")[1] ?? ""];
}"""

PAGES_ARE_KEPT = """async (name) => {
    const resultOf = (asked) => new Promise((done) => asked.onsuccess = () => done(asked.result));
    const storage = await resultOf(indexedDB.open(name));
    const notes = storage.transaction("notes").objectStore("notes");
    const [pages, file] = await Promise.all(["pages", "file"].map((n) => resultOf(notes.get(n))));
    storage.close();
    return pages?.generation === file.generation;
}"""

LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((again) => setTimeout(again, 50));
    return worker?.state;
}"""


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        name = self.path.removeprefix(SUB_PATH)
        host.asked.append(name)
        if name == self.path:
            return self.send_error(404)
        self.path, self.directory = name, str(host.folder)
        if not host.cuts_off(name):
            return super().do_GET()
        with self.send_head() as file:
            return self.wfile.write(file.read(100))

    def copyfile(self, source, outputfile):
        while piece := source.read(16_384):
            self.server.host.wait_for_line(len(piece))
            outputfile.write(piece)

    def log_message(self, *_):
        pass


class StaticHost:
    """It sets no special headers. `cuts_off` says which files break off half-way."""

    def __init__(self, folder=BUILT):
        assert (folder / "worker.js").exists(), "Build the phone app first: make app"
        self.folder, self.port, self.asked = folder, 0, []
        self.cuts_off = lambda _: False
        self.bits_a_second, self._line, self._free_at = None, threading.Lock(), 0
        self.start()

    def wait_for_line(self, size):
        """All downloads share one line."""
        if self.bits_a_second:
            with self._line:
                self._free_at = (
                    max(self._free_at, time.monotonic() - 0.01) + 8 * size / self.bits_a_second
                )
                wait = self._free_at - time.monotonic()
            time.sleep(max(0, wait))

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Files)
        self._server.host, self._server.handle_error = self, lambda *_: None
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=partial(self._server.serve_forever, 0.02), daemon=True).start()

    @property
    def parts(self):
        return json.loads((self.folder / "release.json").read_text())["parts"]

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class Phone(Games):
    """It can stand in for a `Server`: its `http` goes through the service worker."""

    def __init__(self, playwright, host, profile, **options):
        self.host, self.url, self.errors = host, host.url, []
        self._launch = partial(
            playwright.chromium.launch_persistent_context,
            profile,
            executable_path=on_path(),
            args=FLAGS,
            env=with_own_fonts(),
            **{**PHONE, "reduced_motion": "reduce", **options},
        )
        self.http = httpx.Client(base_url=self.url, transport=httpx.MockTransport(self._fetch))
        self.start()

    def start(self):
        self.context = self._launch()
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", self._note_blocked)
        self._blank_tabs, self._scripts_tab = [*self.context.pages], None

    def close(self):
        with suppress(Error):
            self.context.close()

    def restart(self):
        self.close()
        self.start()

    def kill(self):
        """The browser and all its processes, with no chance to finish anything."""
        session = self.context.browser.new_browser_cdp_session()
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        (browser,) = (process["id"] for process in processes if process["type"] == "browser")
        group = os.getpgid(browser)  # Playwright starts each browser in a group of its own.
        assert group != os.getpgrp()
        os.killpg(group, signal.SIGKILL)
        self.close()

    def stop_worker(self, page):
        """As a browser does when it has been idle, or memory is short."""
        session = self.context.new_cdp_session(page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def open(self, path="/"):
        page = self._blank_tabs.pop() if self._blank_tabs else self.context.new_page()
        page.goto(self.url + path if path.startswith("/") else path)
        return Screen(page)

    def install(self):
        screen = self.open()
        screen.page.wait_for_selector(READY)
        return screen

    def wait_for_kept_pages(self, page):
        wait_until(lambda: page.evaluate(PAGES_ARE_KEPT, f"fivedice at {SUB_PATH}/"))

    def close_scripts_tab(self):
        self._scripts_tab.close()

    def _note_blocked(self, line):
        if "Security Policy" in line.text:
            self.errors.append(line.text)

    def _fetch(self, request):
        if self._scripts_tab is None or self._scripts_tab.is_closed():
            self._scripts_tab = self.open("/licences.txt").page
        body = base64.b64encode(request.read()).decode()
        headers = {"Content-Type": request.headers.get("Content-Type", "text/plain")}
        asked = [str(request.url), request.method, headers, body]
        status, answered, content = self._scripts_tab.evaluate(FETCH, asked)
        return httpx.Response(status, headers=answered, content=base64.b64decode(content))

    def backup(self):
        return self.http.get("/api/v1/export?unfinished=true").json()

    def set_seed(self, game_id, seed, seed_hash):
        """No route chooses the dice, so the game is restored from a backup that has known ones."""
        backup = self.http.get(f"/api/v1/export?unfinished=true&game={game_id}").json()
        backup["games"][0] |= {"seed": seed, "seed_hash": seed_hash}
        self.http.delete(f"/api/v1/games/{game_id}")
        assert self.http.post("/api/v1/imports", content=json.dumps(backup)).json()["games"] == 1
        for page in self.context.pages:
            if game_id in page.url:
                page.reload()
