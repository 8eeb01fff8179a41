# Publishes the phone app. To turn it on, set Settings > Pages > Source to "GitHub Actions".
name: Phone app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: make app
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/app
      - id: deploy
        uses: actions/deploy-pages@v5
