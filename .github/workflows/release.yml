# Makes a release, with its archives, of each tag such as v1.2.0.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    # Debian has the libraries for both kinds of machine in one place.
    container: debian:12
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install what the later steps use
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates file gh
      - name: Build the archives
        run: |
          archive=$(tools/package)
          tests/package/check_archive.sh "$archive"
          tools/package aarch64
      # No file matches if the tag is not the version in CMakeLists.txt, and so the step fails.
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." build/dist/decant-"${GITHUB_REF_NAME#v}"-*
