name: Set up decant
description: Puts decant and decant-check on the path. The first run builds them, and later ones use a cache.

runs:
  using: composite
  steps:
    # hashFiles cannot see an action's own files, so the sources are hashed here.
    - id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find CMake* checker cmake solver tools -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
        echo "digest=${digest%% *}" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/decant
        key: decant-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        archive=$("$GITHUB_ACTION_PATH/tools/package")
        mkdir -p "$RUNNER_TEMP/decant"
        tar --extract --file "$archive" --strip-components=1 --directory "$RUNNER_TEMP/decant"
    # It is saved now, because actions/cache alone saves nothing from a job that goes on to fail.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/decant
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      run: echo "$RUNNER_TEMP/decant/bin" >> "$GITHUB_PATH"
