"""The reference uploads, through the command."""

import json

from decisionsite.cli import main


def test_each_reference_upload_has_its_expected_outcome(reference_data, capsys):
    for folder in sorted((reference_data / "uploads").iterdir()):
        expected = json.loads((folder / "expected.json").read_text())
        files = [str(next(folder.glob(f"{name}.*"))) for name in ("choices", "supervisors")]

        status = main(["assign", *files, "--unlisted", "7", "--seed", "1"])

        summary, remarks = capsys.readouterr()
        assert status == {"solved": 0, "refused": 2}[expected["outcome"]], folder.name
        assert all(words in remarks for words in expected["must_mention"]), folder.name
        if status == 0:
            assert f"{expected['students']} students" in summary, folder.name
            assert f"Total distance: {expected['total_distance']} " in summary, folder.name
