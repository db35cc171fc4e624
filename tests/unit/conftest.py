import json

import pytest


@pytest.fixture
def write(tmp_path):
    """Writes files under a project's folder, and returns that folder. What is not text is written as JSON."""
    (tmp_path / ".git").mkdir()

    def write(files, under=""):
        (tmp_path / under).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = tmp_path / under / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / under

    return write
