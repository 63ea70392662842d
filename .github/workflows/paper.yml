name: Test on Paper

# Only by hand, because whoever starts it must accept the EULA.
on:
  workflow_dispatch:
    inputs:
      accept-eula:
        description: I have read the Minecraft EULA (https://aka.ms/MinecraftEULA), and I accept it
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  paper:
    name: make test-paper, on the ${{ matrix.paper }} version
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        paper: [oldest, newest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The last one builds. Each server gets the one that it needs.
          java-version: |
            25
            21
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
      - run: make test-paper ARGS="$PAPER $EULA --contact=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          PAPER: ${{ matrix.paper }}
          EULA: ${{ inputs.accept-eula && '--accept-eula' || '' }}
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: paper-${{ matrix.paper }}
          # Not the whole folder, since Mojang's jar may not be passed on.
          path: |
            build/paper/*/console.log
            build/paper/*/crash-reports/
            build/paper/*/plugins/UtilityAgent/selftest.txt
            build/paper/*/plugins/UtilityAgent/villages/
