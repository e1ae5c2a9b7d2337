# Publishes the course from a fork. First set Settings > Pages > Source to "GitHub Actions".
name: pages
on:
  workflow_dispatch:
    inputs:
      solutions:
        description: Include the folded solutions
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: >-
          python start.py site "$RUNNER_TEMP/site" ${{ !inputs.solutions && '--no-solutions' || '' }}
          --pyodide https://github.com/pyodide/pyodide/releases/download/314.0.8/pyodide-314.0.8.tar.bz2
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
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
