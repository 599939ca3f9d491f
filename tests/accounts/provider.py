"""A small OpenID Connect provider on loopback. It vouches for whoever ``claims`` describes."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT_ID, CLIENT_SECRET = "decisionsite", "a shared secret"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.claims, self.challenges = {}, {}
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.variables = {
            "DECISIONSITE_OIDC_ISSUER": self.url,
            "DECISIONSITE_OIDC_CLIENT_ID": CLIENT_ID,
            "DECISIONSITE_OIDC_CLIENT_SECRET": CLIENT_SECRET,
            "DECISIONSITE_OIDC_NAME": "Example University",
        }
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, url = urlsplit(self.path), self.server.url
        query = dict(parse_qsl(address.query))
        if address.path == "/authorize":
            code = secrets.token_hex()
            self.server.challenges[code] = query["code_challenge"]
            answer = {"code": code} if self.server.claims else {"error": "access_denied"}
            self.send_response(302)
            self.send_header(
                "Location", f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"
            )
            self.end_headers()
        elif address.path == "/userinfo":
            self.reply(self.server.claims)
        else:
            endpoints = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            described = {f"{name}_endpoint": f"{url}/{path}" for name, path in endpoints.items()}
            self.reply({"issuer": url, "jwks_uri": f"{url}/keys", **described})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        if (
            form["client_secret"] != CLIENT_SECRET
            or self.server.challenges.pop(form["code"]) != proof.decode()
        ):
            return self.send_error(400)
        claims = {**self.server.claims, "iss": self.server.url, "aud": CLIENT_ID, "exp": time.time() + 60}
        return self.reply(
            {"access_token": "granted", "id_token": jwt.encode(claims, self.server.key, "ES256")}
        )

    def reply(self, content):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        pass
