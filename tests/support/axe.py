from axe_playwright_python.sync_playwright import Axe

GRAVE = {"serious", "critical"}


def assert_accessible(page):
    """Fail on any serious or critical finding of axe-core in the page as it now stands."""
    violations = Axe().run(page).response["violations"]
    findings = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in violations
        if violation["impact"] in GRAVE
        for node in violation["nodes"]
    ]
    assert not findings, "\n\n".join(findings)
