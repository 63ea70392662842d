name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    name: make release
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
          # What we publish is built from the tag alone.
          cache-disabled: true
      - run: make release ARGS="--tag=$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v5
        with:
          name: release
          path: build/release/

  github:
    name: Publish on GitHub
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  sites:
    name: Publish on Modrinth and Hangar
    # Both link to the release on GitHub.
    needs: github
    if: vars.MODRINTH_PROJECT || vars.HANGAR_PROJECT
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make setup
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: build/release
      - name: Upload the jar to Modrinth
        if: vars.MODRINTH_PROJECT
        run: .venv/bin/python tools/release_upload.py modrinth "$PROJECT" "$REPOSITORY"
        env:
          PROJECT: ${{ vars.MODRINTH_PROJECT }}
          MODRINTH_TOKEN: ${{ secrets.MODRINTH_TOKEN }}
      - name: Link it from Hangar
        if: vars.HANGAR_PROJECT
        run: .venv/bin/python tools/release_upload.py hangar "$PROJECT" "$REPOSITORY"
        env:
          PROJECT: ${{ vars.HANGAR_PROJECT }}
          HANGAR_TOKEN: ${{ secrets.HANGAR_TOKEN }}
