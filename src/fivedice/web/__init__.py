"""The web app: a JSON API, and pages that use it."""
