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
          path: decant
      - run: decant/tools/run judge leetcode-365 --junit results.xml -- python3 jugs.py
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: judge-results
          path: results.xml
