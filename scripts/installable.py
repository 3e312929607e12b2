"""Makes a built site installable: its web manifest, and a service worker that knows every file of this release."""

import base64
import hashlib
import json
from pathlib import Path

from .output import files_in, write_whole
from .paths import JAVASCRIPT

SERVICE_WORKER = "service-worker.js"
WEB_MANIFEST = "manifest.webmanifest"

_NOT_NEEDED_OFFLINE = ("404.html", "sitemap.xml.gz", "assets/javascripts/lunr/", ".")


def web_manifest(name: str, description: str) -> bytes:
    """Addresses are relative, so the site installs from any folder of any host."""
    icons = [
        {"src": f"assets/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": name,
        "short_name": name,
        "description": description,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#7a1f1f",
        "background_color": "#f4ecd8",
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def add_service_worker(site: Path) -> None:
    """Write it at the site's root, which is its scope. Any changed file changes it, and so makes a new release."""
    files = {
        _address(name): "sha256-" + base64.b64encode(hashlib.sha256((site / name).read_bytes()).digest()).decode()
        for name in files_in(site)
        if not name.startswith(_NOT_NEEDED_OFFLINE) and not name.endswith(".map") and name != SERVICE_WORKER
    }
    release = {"version": hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16], "files": files}
    code = (JAVASCRIPT / SERVICE_WORKER).read_bytes()
    write_whole(site / SERVICE_WORKER, f"const RELEASE = {json.dumps(release, indent=1)};\n\n".encode() + code)


def _address(name: str) -> str:
    return name.removesuffix("index.html") if Path(name).name == "index.html" else name
