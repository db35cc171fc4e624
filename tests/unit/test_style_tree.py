import msgspec

from uxgauge.model.style_tree import StyleTree

WITHOUT_WINNERS = """{"width": 375, "height": 667, "styles": [{"color": "rgb(0, 0, 0)"}], "sheets": ["/app.css"],
"nodes": [{"tag": "html", "rank": 1, "box": [0, 0, 375, 80], "matches": [[0, 100, false]]}], "located": [["html", 0]],
"rules": [{"selector": ":root", "conditions": ["@media (min-width: 900px)"], "active": false, "layer": 0, "sheet": 0,
"declarations": {"color": ["red", true]}}]}"""


def test_a_tree_that_an_earlier_release_stored_still_opens():
    tree = msgspec.json.decode(WITHOUT_WINNERS, type=StyleTree)
    (node,) = tree.nodes
    assert (tree.rules[node.matches[0].rule].declarations["color"].value, node.winners) == ("red", None)
