import pytest


@pytest.fixture
def write(tmp_path):
    """Save each text as a sheet."""

    def save(*texts):
        paths = [tmp_path / f"{letter}.csv" for letter in "abc"[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return paths

    return save
