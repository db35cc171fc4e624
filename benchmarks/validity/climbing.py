"""Lets `fix` and then the optimiser work on generated pages, and draws each before and after for a blind choice."""

import json
import random
import shutil
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageDraw

import uxgauge
from validity.captures import Outcome, unedited
from validity.corpus import DESKTOP, DEVICES, PHONE, Label, Page
from validity.optimiser import climb
from validity.samples import samples
from validity.trial import AT_REST, Trial

PAGES = 10
HEIGHT, GAP = 620, 12
_UNLABELLED = Label("left out", "A model wrote it.")
_ASK = """Each picture shows two versions of one web page, A above and B below.
A version has the first screen on a desktop, then the first two on a phone.
Say for each picture which version is the better page, or that you cannot tell them apart.
"""


def climbing(trial: Trial) -> bool:
    """``--sample`` is the optimiser's number of steps. The choice is not automatic, so this cannot fail by itself."""
    if not (source := samples("generated-pages")):
        return True
    if not (folder := trial.work / "generated").is_dir():
        shutil.copytree(source, folder)
    files = sorted(each for each in folder.rglob("*.html") if not each.stem.endswith("-fixed"))
    shutil.rmtree(out := trial.work / "sheets/climbing", ignore_errors=True)
    out.mkdir(parents=True)
    chance, key = random.Random(trial.seed), {}
    for number, file in enumerate(chance.sample(files, min(PAGES, len(files))), 1):
        name = "-".join(file.relative_to(folder).with_suffix("").parts)
        own = Page(name=name, file=str(file), kind="generated", phone=_UNLABELLED, desktop=_UNLABELLED)
        fixed = replace(own, name=f"{name}-fixed", file=str(_fixed(file, trial.work / "climbing" / name)))
        before, between = unedited([own, fixed], trial).values()
        rules, after = climb(fixed, between, trial)
        rewards = [round(sum(map(each.reward, DEVICES)) / len(DEVICES), 1) for each in (before, between, after)]
        print(f"climbing, {name}: {rewards[0]}, with fix {rewards[1]}, with {len(rules)} more rules {rewards[2]}")
        is_first = chance.random() < 0.5
        _draw((after, before) if is_first else (before, after), out / f"{number:02}.png")
        key[f"{number:02}"] = {"page": name, "after": "A" if is_first else "B", "rewards": rewards, "rules": rules}
    (out / "README.md").write_text(_ASK, encoding="utf-8")
    (answers := trial.work / "climbing/key.json").write_text(json.dumps(key, indent=1), encoding="utf-8")
    print(f"  see {out}. The key is {answers} (target: after wins 8 of 10)")
    return True


def _fixed(file: Path, run: Path) -> Path:
    """A copy of the page with the proven CSS after its own."""
    if not (copy := file.with_stem(f"{file.stem}-fixed")).is_file():
        uxgauge.fix(file, out=run, devices=DEVICES, sources=False, **AT_REST)
        copy.write_bytes(file.read_bytes() + b"<style>" + (run / "fixes.css").read_bytes() + b"</style>")
    return copy


def _draw(versions: tuple[Outcome, Outcome], out: Path) -> None:
    rows = [[*each.pictures(DESKTOP)[:1], *each.pictures(PHONE)[:2]] for each in versions]
    sheet = Image.new("RGB", (3 * HEIGHT - 160, 2 * (HEIGHT + GAP)), "#888")
    for row, (letter, files) in enumerate(zip("AB", rows, strict=True)):
        x, y = 4 * GAP, row * (HEIGHT + GAP)
        ImageDraw.Draw(sheet).text((GAP, y), letter, "white", font_size=36)
        for image in map(Image.open, files):
            width = round(image.width * HEIGHT / image.height)
            sheet.paste(image.convert("RGB").resize((width, HEIGHT), Image.Resampling.LANCZOS), (x, y))
            x += width + GAP
    sheet.save(out)
