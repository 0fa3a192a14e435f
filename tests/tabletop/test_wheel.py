import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support.visitor import Visitor
from tooling.compilation import ROOT


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_wheel_serves_french_pages_and_static_files_away_from_the_checkout(tmp_path, start_server):
    # Built by way of the source archive, which holds no compiled catalogue to fall back on.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    home = tmp_path / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    scripts, packages = Path(paths["scripts"]), Path(paths["purelib"])
    (wheel,) = tmp_path.glob("riposte_vtt-*.whl")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        scripts / "python",
        "install",
        "--no-deps",
        "--no-index",
        wheel,
    )
    # Dependencies are borrowed, to need no network. The checkout is not: nested .pth files are not read.
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))

    server = start_server(command=[scripts / "riposte"], cwd=tmp_path)
    visitor = Visitor(server)
    visitor.sign_in(server.sign_in_link)
    assert "Se déconnecter" in visitor.get("/", {"Accept-Language": "fr"}).text
    assert "--accent" in visitor.get("/static/css/tokens.css").text
    assert run(scripts / "riposte", "--version").startswith("riposte 0.")
    assert str(packages) in run(scripts / "python", "-c", "import tabletop; print(tabletop)", cwd=tmp_path)
    for catalogue in ROOT.glob("rules/*/fr.po"):
        assert (packages / catalogue.relative_to(ROOT)).exists()
