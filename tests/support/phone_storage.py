"""All that the phone app keeps in a browser, taken out of one and put into another."""

import base64
import gzip
import json
from pathlib import Path

from tests.support.phone import SUB_PATH

RELEASED = sorted((Path(__file__).parents[1] / "data" / "phone_storage").glob("*.json.gz"))
_NAME = f"fivedice at {SUB_PATH}/"

_OPEN = """
    const resultOf = (asked) => new Promise((done) => asked.onsuccess = () => done(asked.result));
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
        for (const store of ["blocks", "notes"]) opening.result.createObjectStore(store);
    };
    const storage = await resultOf(opening);
    const both = storage.transaction(["blocks", "notes"], "readwrite");
    const [blocks, notes] = [both.objectStore("blocks"), both.objectStore("notes")];
"""
_TAKE = f"""async (name) => {{ {_OPEN}
    const [parts, keys, values] = await Promise.all(
        [blocks.getAll(), notes.getAllKeys(), notes.getAll()].map(resultOf));
    storage.close();
    const asText = (part) => btoa(Array.from(part, (byte) => String.fromCharCode(byte)).join(""));
    const byKey = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    return {{blocks: parts.map(asText), notes: byKey, local: {{...localStorage}}}};
}}"""
_PUT = f"""async ([name, kept]) => {{ {_OPEN}
    const asBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    kept.blocks.forEach((text, number) => blocks.put(asBytes(text), number));
    for (const [key, value] of Object.entries(kept.notes)) notes.put(value, key);
    Object.assign(localStorage, kept.local);
    await new Promise((done) => both.oncomplete = done);
    storage.close();
}}"""


def released(path):
    """Its `storage`, and the `answers` that the release gave from it."""
    return json.loads(gzip.decompress(path.read_bytes()))


def take_storage(page):
    return page.evaluate(_TAKE, _NAME)


def put_storage(page, storage):
    page.evaluate(_PUT, [_NAME, storage])


def database_in(storage):
    return b"".join(map(base64.b64decode, storage["blocks"]))[: storage["notes"]["file"]["size"]]
