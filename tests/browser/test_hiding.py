"""A page with a hidden banner is measured as the page without it."""

from audits import HEAD, audit_config, cell_of, defects_of

STYLE = """<style>.locked { overflow: hidden !important; position: fixed !important; height: 100% }
body { margin: 0 } p { margin: 90px 16px } #banner { position: fixed; inset: 0; background: #fff }</style>"""
TEXT = "".join(f"<p>Parcel {number} is on its way to you.</p>" for number in range(8))
PAGE = f"""{HEAD}{STYLE}<body class="shop"><main><h1>Parcels</h1>{TEXT}<p style="color: #ccc">Pale</p>
<button style="margin: 16px; padding: 16px">Track</button></main>
<nav inert style="position: fixed; top: 0; left: -200px; width: 200px"><a href="/">Closed drawer</a></nav>"""
BANNER = '<div id="banner" role="dialog">Cookies <button>Accept</button></div>'
MAIN = "document.querySelector('main')"
LOCKS = {
    "style": f"{BANNER}<script>document.body.style = 'overflow: hidden; pointer-events: none'; {MAIN}.inert = true",
    "class": f"{BANNER}<script>document.body.classList.add('locked'); {MAIN}.ariaHidden = true",
    "sheet": f"{BANNER}<style>html:has(#banner) {{ overflow: hidden }}</style><script>",
    "modal": "<dialog id='banner' onclose='document.body.remove()'>Cookies</dialog><script>banner.showModal()",
}
OWN_LOCK = "<script>document.body.style.overflow = 'hidden'"
OPENS = f"<button id='open' style='position: fixed; top: 0' onclick='{MAIN}.inert = true'>Open</button><script>"


def test_the_locks_of_a_hidden_banner_go_with_it_and_the_pages_own_stay(site, tmp_path):
    pages = LOCKS | {"plain": "<script>", "own": OWN_LOCK, "answered": BANNER.replace("role", "hidden role") + OWN_LOCK}
    pages |= {"opened": OPENS, "opened-behind": BANNER + OPENS}
    config = f'app = {{ url = "{site.url()}", hide = ["#banner"] }}\n[scenarios]\n'
    for name, rest in pages.items():
        site[f"/{name}"] = f"{PAGE}{rest}</script>"
        steps = '{ tap = "Open" }' if name.startswith("opened") else ""
        config += f'{name} = {{ path = "/{name}", steps = [{steps}] }}\n'
    run = audit_config(tmp_path, config, devices=["320x400@1"], keyboard=False, sources=False)
    assert run.report.errors == ()
    cells = {name: cell_of(run, name) for name in pages}
    found = {name: (cell.reward, sorted(each.rule for each in defects_of(cell))) for name, cell in cells.items()}
    assert {name: found[name] for name in LOCKS} == dict.fromkeys(LOCKS, found["plain"])
    assert found["answered"] == found["own"] != found["plain"]
    assert found["opened-behind"] == found["opened"]
