"""Figures beside their targets, as a Markdown table."""


def print_heading() -> None:
    print("| Measure | Result | Target | Met |\n|---|---|---|---|", flush=True)


def print_row(measure: str, result: str, target: str = "", is_met: bool | None = None) -> None:
    verdict = "" if is_met is None else "yes" if is_met else "no"
    print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)
