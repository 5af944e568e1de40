"""C, C++ or Fortran built by looptree, clang or flang, and Polly: python -m benchmarks.c_suite"""

import argparse
import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import looptree
from looptree.cc.clang import find_clang

# For each of our commands: the folder, the suffix, and the compiler that it stands in for.
LANGUAGES = {"cc": ("c", "c", "clang"), "c++": ("cxx", "cpp", "clang"), "fortran": ("fortran", "f90", "flang")}
FLAGS = ["-O3", "-march=native", "-ffp-contract=off"]
POLLY = ["-mllvm", "-polly", "-mllvm", "-polly-vectorizer=stripmine"]
ROUNDS = 3
NO_LOOPS = '#include <stdio.h>\nint main(void) { return puts("hello") < 0; }\n'


def compilers(language):
    plain = [find_clang(LANGUAGES[language][2]), *(["--driver-mode=g++"] if language == "c++" else [])]
    ours = [sys.executable, "-c", "from looptree.cli import main; main()", language]
    return {"clang": plain, "polly": [*plain, *POLLY], "looptree": ours}


def build(compiler, source, output):
    start = time.perf_counter()
    subprocess.run([*compiler, *FLAGS, source, "-lm", "-o", output], check=True, cwd=output.parent)
    return time.perf_counter() - start


def race(programs):
    """Each one's best time and its hash. They take turns, so noise hits all alike."""
    best, hashes = {}, {}
    for _ in range(ROUNDS):
        for name, program in programs.items():
            hashes[name], seconds = subprocess.run([program], check=True, capture_output=True, text=True).stdout.split()
            best[name] = min(float(seconds), best.get(name, float("inf")))
    return best, hashes


def main(language, names):
    folder, suffix, _ = LANGUAGES[language]
    programs = Path(__file__).resolve().with_name(folder)
    # pip compiles an installed package's bytecode; an editable looptree may have none.
    compileall.compile_dir(Path(looptree.__file__).parent, quiet=1)
    commands, over_clang, over_best, compile_times, different = compilers(language), [], [], [], []
    print(f"{'':18}{'run, ms':^27}{'speed-up over':^18}{'compile, s':^27}")
    print(f"{'':18}" + "".join(f"{word:>9}" for word in (*commands, "clang", "the best", *commands)))
    with tempfile.TemporaryDirectory() as directory:
        outputs = {name: Path(directory, name) for name in commands}
        for source in [programs / f"{name}.{suffix}" for name in names] or sorted(programs.glob(f"*.{suffix}")):
            compile_times.append([build(commands[name], source, outputs[name]) for name in commands])
            best, hashes = race(outputs)
            over_clang.append(best["clang"] / best["looptree"])
            over_best.append(min(best["clang"], best["polly"]) / best["looptree"])
            different += [source.stem] * (hashes["looptree"] != hashes["clang"])
            cells = [*(1e3 * best[name] for name in commands), over_clang[-1], over_best[-1], *compile_times[-1]]
            print(f"{source.stem:18}" + "".join(f"{cell:9.2f}" for cell in cells), flush=True)
        plain = Path(directory, f"no_loops.{suffix}")
        plain.write_text("end\n" if language == "fortran" else NO_LOOPS)
        alone, ours = (min(build(commands[n], plain, outputs[n]) for _ in range(ROUNDS)) for n in ("clang", "looptree"))
    print(f"geomean over clang {statistics.geometric_mean(over_clang):.2f}x, the least {min(over_clang):.2f}x")
    print(f"geomean over the better of clang and Polly {statistics.geometric_mean(over_best):.2f}x")
    medians = (
        f"{name} {statistics.median(times):.2f} s"
        for name, times in zip(commands, zip(*compile_times, strict=True), strict=True)
    )
    print(f"median compile time: {', '.join(medians)}; a file without loops takes {ours - alone:.2f} s more than clang")
    print(f"output differs from clang's: {', '.join(different)}" if different else "all output is identical to clang's")
    return bool(different)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, default="cc")
    parser.add_argument("names", nargs="*")
    sys.exit(main(**vars(parser.parse_args())))
