"""An OpenAI-compatible chat server on loopback, whose models are functions of a picture's bytes and a prompt."""

import base64
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(models, screen=lambda request: None):
    """Yields the server's base URL. `screen` sees each request, and may return an error to send in its place.

    An error is the body of an HTTP 400, or a status and a whole body.
    """

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if error := screen(sent):
                self.answer(*error if isinstance(error, tuple) else (400, {"error": error}))
                return
            parts = {part["type"]: part for part in sent["messages"][-1]["content"]}
            picture = base64.b64decode(parts["image_url"]["image_url"]["url"].partition(",")[2])
            message = {"role": "assistant", "content": models[sent["model"]](picture, parts["text"]["text"])}
            body = {"id": "1", "object": "chat.completion", "created": 1, "model": sent["model"]}
            body["choices"] = [{"index": 0, "message": message, "finish_reason": "stop"}]
            body["usage"] = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            self.answer(200, body)

        def answer(self, status, body):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "5")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()
