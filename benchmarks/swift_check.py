"""Times the check of 50,000 lines of SwiftUI against tree-sitter's bare parse, in turns, in one process.

python benchmarks/swift_check.py [SWIFT_FOLDER]

Without a folder, it generates dense SwiftUI in which every view has a finding.
"""

import statistics
import sys
import tempfile
import time
from itertools import count, cycle
from pathlib import Path

import uxgauge
from uxgauge.readers.swift.syntax import parser

LINES, ROUNDS, MOST_RATIO = 50_000, 5, 3.0
ROW = """
            HStack(spacing: 8) {
                Image(systemName: item.symbol).foregroundStyle(.secondary)
                // The title may be long.
                Text(item.title)
                    .font(.system(size: 17, weight: .semibold))
                    .lineLimit(2)
                if item.isNew { Text("New").padding(4).background(Color.green, in: Capsule()) }
                Button("Open") { model.open(item, animated: true) }
            }"""
VIEW = f"""import SwiftUI

struct CardNUMBER: View {{
    @State private var item: Item
    var body: some View {{
        VStack(alignment: .leading) {{{ROW * 8}
        }}
        .padding(.horizontal, 16)
        .background(.thinMaterial, in: RoundedRectangle(cornerRadius: 12))
    }}
}}
"""


def write_project(root: Path, texts: list[str]) -> list[Path]:
    (root / "Package.swift").write_text("let package = Package(platforms: [.iOS(.v26)])")
    files, lines = [], 0
    for number, text in zip(count(), cycle(texts)):
        if lines >= LINES:
            break
        files.append(root / f"File{number}.swift")
        files[-1].write_text(text.replace("NUMBER", str(number)), encoding="utf-8")
        lines += text.count("\n")
    return files


def main(folder: str = "") -> None:
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(folder).rglob("*.swift"))] if folder else [VIEW]
    floors, checks = [], []
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryDirectory() as run:
        files = write_project(Path(root), texts)
        for _ in range(ROUNDS):
            began = time.perf_counter()
            for file in files:
                parser().parse(file.read_bytes())
            floors.append(time.perf_counter() - began)
            began = time.perf_counter()
            findings = uxgauge.check(run, source=root)
            checks.append(time.perf_counter() - began)
    floor, check = statistics.median(floors), statistics.median(checks)
    print(f"parse  {floor:.2f} s  ({len(files)} files)")
    print(f"check  {check:.2f} s  ({len(findings.items)} findings)")
    print(f"ratio  {check / floor:.2f}    (target: at most {MOST_RATIO:g})")
    sys.exit(check / floor > MOST_RATIO)


if __name__ == "__main__":
    main(*sys.argv[1:])
