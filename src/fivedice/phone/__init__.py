"""The phone app: the same application, run by Pyodide in a browser's service worker.

`worker/` has the service worker, which calls `phone_app.PhoneApp`.
docs/phone.md describes the whole.
"""
