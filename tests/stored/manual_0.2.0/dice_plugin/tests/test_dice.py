from pathlib import Path

from grip_datasets.audit.contract import Contract


class TestDice(Contract):
    domain = "dice"
    pins = Path(__file__).parent
