name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: make test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The last one builds. The jar is run on both.
          java-version: |
            25
            21
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
      # The test with a real model installs Ollama through it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Make sure of Chromium
        run: command -v chromium || sudo snap install chromium
      - run: make test
      - uses: actions/upload-artifact@v5
        with:
          name: UtilityAgent
          path: |
            build/libs/UtilityAgent.jar
            build/libs/UtilityAgent-PySpigot.zip

  paper-api:
    name: Compile against paper-api ${{ matrix.paper }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        # The oldest and the newest that we support.
        paper: [1.21.4-R0.1-SNAPSHOT, 26.2.build.+]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
      - run: tools/gradle --console=plain "-PpaperApi=${{ matrix.paper }}" compileJava
