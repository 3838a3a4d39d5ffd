"""Opens pages in headless Chromium, and runs a script that plays their user."""

import html
import json
import os
import re
import subprocess

from conftest import need

FLAGS = ("headless disable-gpu disable-quic no-first-run disable-background-networking "
         "disable-component-update disable-sync dump-dom allow-file-access-from-files "
         "virtual-time-budget=60000").split()
# Each page gets a frame of its own size, so that one start of the browser serves them all.
HOST = """<!doctype html><title>unfinished</title><body><script>
const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
(async () => {
  const seen = [];
  for (const [src, width, height] of %s) {
    const frame = Object.assign(document.createElement("iframe"), {src, width, height});
    await new Promise((done) => { frame.onload = done; document.body.append(frame); });
    seen.push(await (async (window, document) => {
      const all = (selector, root = document) => [...root.querySelectorAll(selector)];
      const one = (selector, root = document) => root.querySelector(selector);
      %s
    })(frame.contentWindow, frame.contentDocument));
    frame.remove();
  }
  return seen;
})().catch((error) => error.stack).then((seen) => { document.title = JSON.stringify(seen); });
</script>"""
LAPTOP, PHONE = (1280, 800), (390, 800)


def visit(folder, visits, script):
    """Each visit is a page's text, an address's "#" part and a size. Returns what `script`, the
    body of an async function, returned on each."""
    need("chromium")
    frames = []
    for number, (page, fragment, size) in enumerate(visits):
        (folder / f"{number}.html").write_text(page, encoding="utf-8")
        frames.append([f"{number}.html{fragment}", *size])
    (folder / "host.html").write_text(HOST % (json.dumps(frames), script), encoding="utf-8")
    flags = [*FLAGS, f"user-data-dir={folder}/profile", *["no-sandbox"] * (os.geteuid() == 0)]
    dom = subprocess.run(
        ["chromium", *(f"--{flag}" for flag in flags), (folder / "host.html").as_uri()],
        capture_output=True, encoding="utf-8", timeout=600, check=True).stdout
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom, re.S)[1]))
    assert isinstance(seen, list), seen
    return seen
