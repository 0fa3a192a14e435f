"""A real nginx that runs our nginx.conf, with only its ports, name and file paths changed."""

import datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.servers import LOOPBACK, Service, free_port, require
from tooling.compilation import ROOT
from tooling.programs import NGINX

FRAME = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    include riposte.conf;
}
"""


class Nginx(Service):
    def __init__(self, host, port, servers):
        super().__init__(port)
        self.plain_port = free_port()
        self.command = [require(NGINX), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]
        site = (ROOT / "tooling/deploy/nginx.conf").read_text()
        for theirs, ours in {
            "127.0.0.1:8001 ": f"{LOOPBACK}:{servers[0].port} ",
            "127.0.0.1:8002 ": f"{LOOPBACK}:{servers[1].port} ",
            "listen 80;": f"listen {LOOPBACK}:{self.plain_port};",
            "listen 443 ": f"listen {LOOPBACK}:{port} ",
            "table.example.org": host,
            "/etc/riposte/tls": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        (self.folder / "riposte.conf").write_text(site)
        (self.folder / "nginx.conf").write_text(FRAME)
        self._sign_a_certificate(host)

    def _sign_a_certificate(self, host):
        key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
        draft = x509.CertificateBuilder(
            name, name, key.public_key(), 1, now, now + datetime.timedelta(days=1)
        )
        pem = serialization.Encoding.PEM
        (self.folder / "fullchain.pem").write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem))
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        (self.folder / "privkey.pem").write_bytes(private)
