import pytest
from msgspec import Struct

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.server import Site
from uxgauge.model.element import ControlKind


class Shown(Struct, frozen=True):
    locator: str
    content: str
    sort: ControlKind | None = "button"


def test_stored_tokens_are_secrets_and_stored_settings_are_not():
    stored = {"tab": "Dashboard", "path": "/admin/users", "day": "2024-05-01", "t": "k3J9x0Qp1", "token": "letmeinnow"}
    records = [{"key": "u", "value": {"user": {"jwt": "Bearer aaa.bbb.ccc"}}}, {"key": 1, "value": "Zx81kQ0pLm"}]
    origin = {
        "localStorage": [{"name": name, "value": value} for name, value in stored.items()],
        "indexedDB": [{"stores": [{"records": records}]}],
    }
    secrets = Secrets()
    secrets.add_state({"cookies": [{"name": "a", "value": "plainword", "httpOnly": True}], "origins": [origin]})
    said = " ".join([*stored.values(), "aaa.bbb.ccc Zx81kQ0pLm plainword"])
    assert secrets.mask(said) == "Dashboard /admin/users 2024-05-01" + " ***" * 5


def test_a_password_that_is_a_common_word_changes_no_locator_and_no_length():
    masked = Secrets(["button", "admin"]).masked(Shown('#admin > button[value="admin"]', "Admin, in administration"))
    assert masked == Shown('#admin > button[value="maske"]', "Maske, in administration")


def test_a_urls_password_and_tokens_are_secrets():
    secrets = Secrets()
    secrets.add_url("http://ann:p%40ss1@a.test/?tab=settings1&api_key=abcd1234#/x?access_token=efgh5678")
    assert secrets.mask("ann p@ss1 YW5uOnBAc3Mx settings1 abcd1234 efgh5678") == "ann *** *** settings1 *** ***"


@pytest.mark.parametrize(
    ("path", "served"),
    [
        ("/pages/.page.html", True),
        ("/css/a.css", True),
        ("/node_modules/kit/a.css", True),
        ("/node_modules/.pnpm/kit/a.css", False),
        ("/.git/a.css", False),
        ("/css/.a.css", False),
        ("/link/a.css", False),
        ("/pages/.other.html", False),
        ("/pages/../.git/a.css", False),
    ],
)
def test_the_static_server_gives_nothing_hidden_above_a_page(tmp_path, path, served):
    root = tmp_path / ".cache"
    for name in ("css/a.css", "css/.a.css", ".git/a.css", "node_modules/.pnpm/kit/a.css", "pages/.other.html"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    (root / "link").symlink_to(root / ".git")
    (root / "node_modules/kit").symlink_to(root / "node_modules/.pnpm/kit")
    (page := root / "pages/.page.html").write_text('<link href="../css/a.css">')
    assert (Site(page).find(path, is_navigation=False) is not None) == served
