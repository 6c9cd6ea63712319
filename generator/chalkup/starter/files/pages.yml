# Publishes the site on each push. In the repository's Settings → Pages, set Source to GitHub Actions.
name: Pages

on:
  push:
    branches: [@@branches@@]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install @@source@@
      - run: @@command@@
      - uses: actions/upload-pages-artifact@v5
        with:
          path: @@output@@

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
