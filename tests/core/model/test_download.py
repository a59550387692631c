"""Downloading a model from a stand-in hub."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ListsButCannotServe(BaseHTTPRequestHandler):
    def do_GET(self):
        listing = "/tree/main" in self.path
        files = [{"type": "file", "path": "model.safetensors", "size": 9, "oid": "0" * 40}]
        body = json.dumps(files if listing else {}).encode()
        self.send_response(200 if listing else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


def test_a_hub_that_fails_after_listing_the_files_is_a_failed_download(jupan, ollama, monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), ListsButCannotServe) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        status, _, err = jupan("model", "setup", "maker/model")
        hub.shutdown()
    assert (status, ollama.created) == (1, [])
    assert "could not be downloaded" in err
