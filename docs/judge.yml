name: judge
on: [push, pull_request]
jobs:
  judge:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          # Write where you get decant here. A variable would be empty in a pull request from a fork.
          repository: OWNER/decant
          # Name a tag or a commit with `ref`, so that the job changes only when you change it.
          path: decant
      - name: Build decant
        run: |
          decant/tools/run --version
          echo "$PWD/decant/build/release" >> "$GITHUB_PATH"
      - run: sh check.sh
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: judge-results
          path: results.xml
