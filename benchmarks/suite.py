"""All kernels beside Numba, with every result checked: `python -m benchmarks.suite`."""

import argparse
import statistics
from pathlib import Path

from rich.console import Console
from rich.markdown import Markdown
from rich.progress import track

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.timing import first_call, identical, race, run_once, with_plain_range

HEADINGS = [
    "Kernel",
    "looptree, ms",
    "Over Numba",
    "Of the limit",
    "2 threads over 1",
    "Over parallel Numba",
    "First call, s",
    "Numba's, s",
]
FORMATS = {
    "ms": "{:.1f}",
    "ratio": "{:.2f}",
    "limit": "{:.0%}",
    "scaling": "{:.2f}",
    "parallel": "{:.2f}",
    "first": "{:.2f}",
    "numba first": "{:.2f}",
}


def check_answers(kernels):
    """Small sizes, against CPython."""
    for kernel in track(kernels, "Checking"):
        function, arguments = with_plain_range(kernel.function), kernel.arguments(quick=True)
        ours = run_once(looptree.jit(function, cache=False), arguments)[1]
        assert identical(ours, run_once(function, arguments)[1]), kernel.name
    print(f"{len(kernels)} kernels match CPython bit for bit")


def measure(kernel, limits, options):
    import numba

    function, arguments = with_plain_range(kernel.function), kernel.arguments()
    contenders = {"ours": looptree.jit(function, threads=1, cache=False), "numba": numba.njit(function)}
    if options.threads:
        numba.set_num_threads(2)
        contenders["ours, 2"] = looptree.jit(function, threads=2, cache=False)
        has_parallel_loop = "prange" in kernel.function.__code__.co_names
        contenders |= {"numba, 2": numba.njit(kernel.function, parallel=True)} if has_parallel_loop else {}
    for name, compiled in contenders.items():
        # Sizes steer looptree's plan and not Numba's, whose slow runs are best not repeated.
        run_once(compiled, arguments if name.startswith("ours") else kernel.arguments(quick=True))
    times, outputs = race(contenders, arguments, patience=0.6)
    assert all(identical(outputs[name], outputs["numba"]) for name in outputs if name.startswith("ours")), kernel.name
    row = {"ms": times["ours"] * 1e3, "ratio": times["numba"] / times["ours"]}
    row["limit"] = limits.seconds(kernel, outputs["ours"][:-1]) / times["ours"]
    if options.threads:
        row["scaling"] = times["ours"] / times["ours, 2"]
        row["parallel"] = times.get("numba, 2", times["numba"]) / times["ours, 2"]
    if options.first_call:
        row["first"], row["numba first"] = (
            first_call(name, "benchmarks.kernels", kernel.name) for name in ("looptree", "numba")
        )
    return row


def table(rows):
    def line(name, row):
        return (
            "| "
            + " | ".join([name, *(form.format(row[key]) if key in row else "" for key, form in FORMATS.items())])
            + " |"
        )

    lines = ["| " + " | ".join(HEADINGS) + " |", "|---" + "|--:" * len(FORMATS) + "|"]
    for group in dict.fromkeys(KERNELS[name].group for name in rows):
        members = {name: row for name, row in rows.items() if KERNELS[name].group == group}
        lines += [line(name, row) for name, row in members.items()]
        columns = {key: [row[key] for row in members.values() if key in row] for key in list(FORMATS)[1:]}
        means = {
            k: (statistics.median if "first" in k else statistics.geometric_mean)(v) for k, v in columns.items() if v
        }
        lines.append(line(f"**{group}: geomean, median first call**", means))
    return "\n".join(lines) + "\n"


def plot(rows, path):
    from matplotlib.figure import Figure

    names = sorted(rows, key=lambda name: -rows[name]["ratio"])
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.set_xticks(range(len(names)), names, rotation=60, ha="right", fontsize=8, rotation_mode="anchor")
    for group, colour in (("classic", "#31688e"), ("application", "#e08214")):
        bars = {
            position: rows[name]["ratio"] - 1 for position, name in enumerate(names) if KERNELS[name].group == group
        }
        axes.bar(list(bars), list(bars.values()), bottom=1, color=colour, label=f"{group} kernels")
    axes.set(yscale="log", ylabel="speed-up over numba.njit", title="One thread, identical bits", xlim=(-1, len(names)))
    axes.set_yticks([0.5, 1, 2, 5, 10, 20, 50], ["0.5", "1", "2", "5", "10", "20", "50"])
    axes.axhline(1, color="black", linewidth=0.8)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110, format="png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="by default, all")
    parser.add_argument("--quick", action="store_true", help="check the answers only, at small sizes")
    parser.add_argument("--threads", action=argparse.BooleanOptionalAction, default=True, help="also time two threads")
    parser.add_argument("--first-call", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent / "results")
    options = parser.parse_args()
    if unknown := set(options.kernels) - KERNELS.keys():
        parser.error(f"no kernel is named {', '.join(sorted(unknown))}; choose from {', '.join(KERNELS)}")
    kernels = sorted(
        (KERNELS[name] for name in options.kernels or KERNELS), key=lambda kernel: kernel.group != "classic"
    )
    if options.quick:
        return check_answers(kernels)

    from benchmarks.limits import Limits

    limits = Limits()
    # Redrawing the bar would take time from the second thread.
    rows = {k.name: measure(k, limits, options) for k in track(kernels, "Timing", auto_refresh=False)}
    options.output.mkdir(parents=True, exist_ok=True)
    for name, write in (
        ("suite.md", lambda path: path.write_text(table(rows))),
        ("suite.png", lambda path: plot(rows, path)),
    ):
        write(partial := options.output / f"{name}.partial")
        partial.replace(options.output / name)
    Console().print(Markdown(table(rows)))
    print(f"Limits: {limits.operations / 1e9:.1f} GFLOP/s, {limits.bytes / 1e9:.1f} GB/s. Written to {options.output}.")


if __name__ == "__main__":
    main()
