"""A loopback stand-in for the Hub, with the routes that huggingface_hub and datasets use.

Run it alone with `python tests/stand_in.py PORT`. Its tokens are WRITER and READER, and it keeps repos in memory.
"""

import base64
import hashlib
import json
import re
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import yaml

MOST_FILES_A_COMMIT = 100
WHEN = "2026-01-01T00:00:00.000Z"
WRITER, READER = "hf_writer_token", "hf_reader_token"
REPO = r"(?P<name>[^/]+/[^/]+?)"


class Refusal(Exception):
    def __init__(self, status, code="", body=None, headers=None):
        self.reply = status, body or {"error": code or "refused"}, {"X-Error-Code": code, **(headers or {})}


def rate_limited(seconds):
    return Refusal(429, headers={"RateLimit": f'"api";r=0;t={seconds}'})


def card_faults(header):
    needed = ("license_name", "license_link") if header.get("license") == "other" else ()
    linked = re.fullmatch(r"LICENSE(\.md)?|https?://.+", header.get("license_link", "LICENSE"))
    return [f'"{name}" is required' for name in needed if name not in header] + ['bad "license_link"'] * (not linked)


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    @property
    def token(self):
        return self.headers.get("Authorization", "").removeprefix("Bearer ")


@dataclass(frozen=True)
class Blob:
    data: bytes
    sha256: str = ""  # set for an LFS file

    @property
    def oid(self):
        return self.sha256[:40] or hashlib.sha1(b"blob %d\0" % len(self.data) + self.data).hexdigest()

    def describe(self, path):
        entry = {"type": "file", "path": path, "size": len(self.data), "oid": self.oid}
        return entry | (
            {"lfs": {"oid": self.sha256, "size": len(self.data), "pointerSize": 130}} if self.sha256 else {}
        )


@dataclass
class Repo:
    private: bool
    head: str = ""
    commits: dict = field(default_factory=dict)
    messages: list = field(default_factory=list)
    tags: dict = field(default_factory=dict)
    gated: bool = False
    pulls: list = field(default_factory=list)  # each with its title, status and operations

    def commit(self, files, message):
        content = [self.head, message, sorted((path, blob.oid) for path, blob in files.items())]
        self.head = hashlib.sha1(json.dumps(content).encode()).hexdigest()
        self.commits[self.head] = files
        self.messages.append(message)

    def add_file(self, path, data):
        self.commit(self.files() | {path: Blob(data)}, f"Add {path}")

    def resolve(self, revision):
        commit = self.head if revision in (None, "main") else self.tags.get(revision, revision)
        if commit not in self.commits:
            raise Refusal(404, "RevisionNotFound")
        return commit

    def files(self, revision=None):
        return self.commits[self.resolve(revision)]


class Hub:
    def __init__(self, port=0):
        self.lock = threading.RLock()
        self.reset()
        self.server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.server.hub = self
        self.server.handle_error = lambda *_: None  # killed clients reset their connections
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def reset(self):
        self.repos, self.lfs, self.requests = {}, {}, []
        self.storage_left, self.most_files, self.card_faults = float("inf"), MOST_FILES_A_COMMIT, card_faults
        # A test replaces this to inject a fault before or after the real reply.
        self.intercept = lambda request, answer: answer()

    def create(self, name, private):
        self.repos[name] = Repo(private)
        self.repos[name].commit({".gitattributes": Blob(b"*.parquet filter=lfs\n")}, f"Create {name}")
        return self.repos[name]

    def serve(self, request):
        with self.lock:
            self.requests.append(request)
            try:
                return self.intercept(request, lambda: self.route(request))
            except Refusal as refusal:
                return refusal.reply

    def route(self, request):
        api = f"/api/datasets/{REPO}"
        routes = [
            ("POST", "/api/repos/create", self.create_repo),
            ("POST", "/api/validate-yaml", lambda request: self.validate(json.loads(request.body)["content"])),
            ("PUT", r"/lfs/(?P<oid>\w+)", self.store),
            ("GET", f"{api}(?:/revision/(?P<revision>[^/]+))?", self.info),
            ("GET", f"{api}/refs", self.refs),
            ("GET", f"{api}/tree/(?P<revision>[^/]+)/?(?P<folder>.*)", self.tree),
            ("POST", f"{api}/paths-info/(?P<revision>[^/]+)", self.paths_info),
            ("PUT", f"{api}/settings", self.settings),
            ("POST", f"{api}/preupload/[^/]+", self.preupload),
            ("POST", rf"/datasets/{REPO}\.git/info/lfs/objects/batch", self.batch),
            ("POST", f"{api}/commit/(?P<revision>[^/]+)", self.commit),
            ("GET", f"{api}/discussions", self.list_pulls),
            ("POST", rf"{api}/discussions/(?P<number>\d+)/(?P<action>status|merge)", self.end_pull),
            ("GET", f"{api}/xet-write-token/[^/]+", self.xet_token),
            ("POST", "/cas/.*", self.xet_store),
            ("POST", f"{api}/tag/(?P<revision>[^/]+)", self.tag),
            ("GET", f"/datasets/{REPO}/resolve/(?P<revision>[^/]+)/(?P<path>.+)", self.download),
        ]
        for method, pattern, handler in routes:
            if method == request.method.replace("HEAD", "GET") and (found := re.fullmatch(pattern, request.path)):
                reply = handler(request, **{key: value and unquote(value) for key, value in found.groupdict().items()})
                return reply if isinstance(reply, tuple) else (200, reply, {})
        raise Refusal(404, "EntryNotFound")

    def open(self, request, name, write=False):
        repo = self.repos.get(name)
        if not repo or (repo.private and request.token not in (WRITER, READER)):
            raise Refusal(404 if request.token in (WRITER, READER) else 401, "RepoNotFound")
        if repo.gated and request.token != WRITER:
            raise Refusal(403, "GatedRepo", {"error": f"Access to dataset {name} is restricted."})
        if write:
            self.require_writer(request)
        return repo

    def require_writer(self, request):
        if request.token != WRITER:
            raise Refusal(403 if request.token == READER else 401)

    def create_repo(self, request):
        self.require_writer(request)
        asked = json.loads(request.body)
        name = f"{asked['organization']}/{asked['name']}"
        if name in self.repos:
            raise Refusal(409, body={"url": f"{self.url}/datasets/{name}"})
        self.create(name, asked.get("visibility") == "private")
        return {"url": f"{self.url}/datasets/{name}"}

    def info(self, request, name, revision):
        repo = self.open(request, name)
        siblings = [{"rfilename": path} for path in repo.files(revision)]
        return {"id": name, "sha": repo.resolve(revision), "private": repo.private, "siblings": siblings}

    def settings(self, request, name):
        self.open(request, name, write=True).private = json.loads(request.body)["visibility"] == "private"
        return {}

    def refs(self, request, name):
        repo = self.open(request, name)
        # Tags are annotated, so each has a hash of its own, which is no revision.
        hashes = {tag: hashlib.sha1(f"tag {tag} {at}".encode()).hexdigest() for tag, at in repo.tags.items()}
        tags = [{"name": tag, "ref": f"refs/tags/{tag}", "targetCommit": own} for tag, own in hashes.items()]
        main = {"name": "main", "ref": "refs/heads/main", "targetCommit": repo.head}
        return {"branches": [main], "tags": tags, "converts": []}

    def entries(self, request, name, revision):
        files = self.open(request, name).files(revision)
        folders = {path[:at] for path in files for at, character in enumerate(path) if character == "/"}
        listed = [{"type": "directory", "path": path, "size": 0, "oid": "0" * 40} for path in sorted(folders)]
        return listed + [blob.describe(path) for path, blob in sorted(files.items())]

    def tree(self, request, name, revision, folder):
        prefix, deep = f"{folder}/" if folder else "", request.query.get("recursive", [""])[0].lower() == "true"
        inside = [entry for entry in self.entries(request, name, revision) if entry["path"].startswith(prefix)]
        if not inside:
            raise Refusal(404, "EntryNotFound")
        return [entry for entry in inside if deep or "/" not in entry["path"][len(prefix) :]]

    def paths_info(self, request, name, revision):
        paths = parse_qs(request.body.decode()).get("paths", [])
        return [entry for entry in self.entries(request, name, revision) if entry["path"] in paths]

    def preupload(self, request, name):
        files, replies = self.open(request, name, write=True).files(), []
        for path in (file["path"] for file in json.loads(request.body)["files"]):
            mode = "lfs" if path.endswith((".parquet", ".png")) else "regular"
            oid = files[path].sha256 or files[path].oid if path in files else None
            replies.append({"path": path, "uploadMode": mode, "shouldIgnore": False, "oid": oid})
        return {"files": replies}

    def batch(self, request, name):
        self.open(request, name, write=True)
        objects = json.loads(request.body)["objects"]
        if sum(wanted["size"] for wanted in objects) > self.storage_left:
            raise Refusal(403, body={"error": "Private repository storage limit reached, please upgrade your plan"})
        for wanted in objects:
            if wanted["oid"] not in self.lfs:
                wanted["actions"] = {"upload": {"href": f"{self.url}/lfs/{wanted['oid']}"}}
        return {"objects": objects}

    def store(self, request, oid):
        if hashlib.sha256(request.body).hexdigest() != oid:
            raise Refusal(400)
        self.lfs[oid] = request.body
        return {}

    def validate(self, card):
        header = yaml.safe_load(card.split("---\n")[1]) if card.startswith("---\n") else {}
        if faults := self.card_faults(header):
            raise Refusal(400, body={"errors": [{"message": fault} for fault in faults]})
        return {}

    def commit(self, request, name, revision):
        repo = self.open(request, name, write=True)
        header, *operations = (json.loads(line) for line in request.body.splitlines())
        title, url = header["value"]["summary"], f"{self.url}/datasets/{name}"
        if len(operations) > self.most_files:
            raise Refusal(413, body={"error": "too many files in one commit"})
        if header["value"].get("parentCommit", repo.head) != repo.head:
            raise Refusal(412)
        reply = {}
        if "create_pr" in request.query:
            repo.pulls.append({"title": title, "status": "open", "operations": operations})
            reply = {"pullRequestUrl": f"{url}/discussions/{len(repo.pulls)}"}
        elif revision != "main":
            repo.pulls[int(revision.removeprefix("refs/pr/")) - 1]["operations"] += operations
        else:
            self.apply(repo, operations, f"{title}\n{header['value']['description']}")
        return reply | {"commitOid": repo.head, "commitUrl": f"{url}/commit/{repo.head}"}

    def apply(self, repo, operations, message):
        files = dict(repo.files())
        for operation in operations:
            value = operation["value"]
            if operation["key"] == "file":
                files[value["path"]] = Blob(base64.b64decode(value["content"]))
            elif operation["key"] == "lfsFile":
                files[value["path"]] = Blob(self.lfs[value["oid"]], value["oid"])
            elif not files.pop(value["path"], None):
                raise Refusal(404, "EntryNotFound")
        self.validate(files.get("README.md", Blob(b"")).data.decode())
        repo.commit(files, message)

    def list_pulls(self, request, name):
        about = {
            "author": {"name": "someone"},
            "createdAt": WHEN,
            "isPullRequest": True,
            "repo": {"name": name, "type": "dataset"},
        }
        pulls = enumerate(self.open(request, name).pulls, 1)
        listed = [about | {"num": n, "title": p["title"], "status": "open"} for n, p in pulls if p["status"] == "open"]
        return {"count": len(listed), "start": 0, "discussions": listed}

    def end_pull(self, request, name, number, action):
        repo = self.open(request, name, write=True)
        pull = repo.pulls[int(number) - 1]
        if action == "merge":
            self.apply(repo, pull["operations"], pull["title"])
        pull["status"] = "merged" if action == "merge" else json.loads(request.body)["status"]
        return {
            "newStatus": {"id": "1", "type": "status-change", "createdAt": WHEN, "data": {"status": pull["status"]}}
        }

    def xet_token(self, request, name):
        self.open(request, name, write=True)
        return {"casUrl": f"{self.url}/cas", "accessToken": "xet", "exp": int(time.time()) + 3600}

    def xet_store(self, request):
        """Xet's storage is always down here. Its errors are what the tests need."""
        raise Refusal(503)

    def tag(self, request, name, revision):
        repo, tag = self.open(request, name, write=True), json.loads(request.body)["tag"]
        if tag in repo.tags:
            raise Refusal(409)
        repo.tags[tag] = repo.resolve(revision)
        return {}

    def download(self, request, name, revision, path):
        repo = self.open(request, name)
        headers = {"X-Repo-Commit": repo.resolve(revision), "Accept-Ranges": "bytes"}
        if not (blob := repo.files(revision).get(path)):
            raise Refusal(404, "EntryNotFound", headers=headers)
        headers["ETag"] = f'"{blob.sha256 or blob.oid}"'
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", request.headers.get("Range", "")):
            first, last = int(span[1]), min(int(span[2] or len(blob.data)), len(blob.data) - 1)
            return (
                206,
                blob.data[first : last + 1],
                headers | {"Content-Range": f"bytes {first}-{last}/{len(blob.data)}"},
            )
        return 200, blob.data, headers


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, content, headers = self.server.hub.serve(
            Request(self.command, url.path, parse_qs(url.query), self.headers, body)
        )
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = reply

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    Hub(int(sys.argv[1])).server.serve_forever()
