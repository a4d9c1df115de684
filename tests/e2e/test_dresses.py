"""The whole zoo, as each CI system or Windows would have saved it, is held against its truth."""
import runpy
import xml.etree.ElementTree as ET

import pytest
from harness import ZOO, run, zoo_logs

CHECK = runpy.run_path(str(ZOO / "check"))
TRUTH = runpy.run_path(str(ZOO / "truth.py"))


@pytest.mark.parametrize("dress", [name for name in CHECK["DRESSES"] if name != "none"])
def test_zoo_passes_in_dress(dress, tmp_path):
    logs = {f"{log.parent.name}-{log.name}": log for log in zoo_logs()}
    (tmp_path / "logs").mkdir()
    for name, log in logs.items():
        (tmp_path / "logs" / name).write_bytes(CHECK["DRESSES"][dress](log.read_bytes()))
    run("--out-dir", "reports", "-t", "junit", "logs", cwd=tmp_path, status=0)

    faults = []
    for name, log in logs.items():
        scenario = TRUTH["SCENARIOS"][log.name.split(".")[0]]
        report = ET.parse(tmp_path / "reports" / f"{name}.xml").getroot()
        printed = CHECK["printed_text"](log)
        found = CHECK["faults"](TRUTH["MODULE"], scenario, printed, report, False)
        faults += [f"{name}: {fault}" for fault in found]
    assert faults == []
