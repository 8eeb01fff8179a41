"""The phone app: the same application, run by Pyodide in a browser's service worker.

`worker/` has the service worker, which calls `pocket.Pocket`. docs/phone.md describes the whole.
"""
