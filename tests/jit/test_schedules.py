import copy
import random as chance
import re

import numpy as np
import pytest
from support import outcome, random

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.timing import with_plain_range
from looptree import CompileError, Schedule
from looptree._jit import tuning
from looptree._jit.copies import copies


def matmul(A, B, C):
    for i in range(A.shape[0]):
        for j in range(B.shape[1]):
            C[i, j] = 0.0
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def slant(A):
    for i in range(1, A.shape[0]):
        for j in range(A.shape[1] - 1):
            A[i, j] = A[i - 1, j + 1] + A[i, j]


def two_passes(a, b):
    for i in range(a.shape[0]):
        a[i] = a[i] * 2
    for j in range(a.shape[0] - 1):
        b[j] = a[j + 1] + a[j]


ARGUMENTS = {
    matmul: lambda: (random(13, 11), random(11, 19), random(13, 19)),
    slant: lambda: (random(21, 18),),
    two_passes: lambda: (random(23), random(23, seed=1)),
}


def scheduled(function, schedule):
    return looptree.jit(function, threads=2, cache=False, schedule=schedule)


@pytest.mark.parametrize(
    ("function", "schedule", "seen"),
    [
        (
            matmul,
            Schedule().distribute("j").interchange("j", "k").vectorize("j", 4),
            r"for k .*\n +for j .*vectors of 4",
        ),
        (matmul, "distribute j; distribute i; reorder k j i", r"for k .*\n +for j .*\n +for i "),
        (
            matmul,
            Schedule().tile(i=8, j=8).parallelize("i:8").unroll("i", 2),
            r"for i_tile8 .*parallel(.*\n)+.*jammed by 2",
        ),
        (matmul, "tile j 8; vectorize j; pack B j", r"B_packed\[k, j\] = B\[k, j\]"),
        (matmul, Schedule().nest(1).reverse("i").shift("j", 3).peel("k", 1), r"A\[-i, k\]"),
        (slant, Schedule().skew("j", "i").interchange("i", "j"), r"^for j "),
        (slant, "interchange i j; interchange i j; vectorize j", "vectors"),
        (slant, Schedule().skew("j", "i").tile(i=4, j=4).wavefront("i:4"), "parallel"),
        (two_passes, Schedule().fuse("i", "j", 1), r"b\[i - 1\]"),
    ],
)
def test_a_legal_schedule_is_followed_and_changes_no_bit(function, schedule, seen):
    compiled = scheduled(function, schedule)
    assert outcome(compiled, ARGUMENTS[function]) == outcome(function, ARGUMENTS[function])
    assert re.search(seen, compiled.explain().nests[0].after)


PAIR = r"iteration \(.*\) (writes|reads) `.+`, and later iteration \(.*\) (writes|reads) `.+`"


@pytest.mark.parametrize(
    ("function", "schedule", "message"),
    [
        (slant, "unroll j 2; interchange i j; shift i 1", rf":1:13: error: cannot interchange i j(.*\n)+note: {PAIR}"),
        (slant, "parallelize i", PAIR),
        (matmul, "vectorize k", PAIR),
        (two_passes, "fuse i j", PAIR),
        (matmul, "interchange j k", "not perfectly nested(.*\n)+help: `distribute j` first"),
        (matmul, "unroll ii 2", "no loop named `ii`(.*\n)+help: did you mean `i`"),
        (matmul, "nest 2; unroll i 2", "there is no nest 2"),
        (matmul, "vectorize j 3", "power of two"),
        (matmul, "tile i 0", "out of range"),
        (matmul, "unroll i 100000", "64 is the most"),
        (matmul, "pack B k; reverse i", "move `pack` to the end"),
        (matmul, "for i\n  for j\n    run 1 at i, j", "would be dropped"),
        (matmul, "tiel i 4", "did you mean `tile`"),
        (matmul, "tile i", r"write `tile LOOP SIZE"),
        (matmul, "looptree schedule 3\ntile i 4", "has version 3"),
    ],
)
def test_a_bad_schedule_is_a_located_error(function, schedule, message):
    with pytest.raises(CompileError, match=message) as caught:
        scheduled(function, schedule)(*ARGUMENTS[function]())
    assert caught.value.diagnostic.span and caught.value.diagnostic.help and "^" in str(caught.value)


def test_files(tmp_path):
    path, schedule = tmp_path / "my größe.schedule", Schedule().tile("i", 8).vectorize("j")
    schedule.save(path)
    assert path.read_text() == "looptree schedule 2\ntile i 8\nvectorize j\n"
    path.write_bytes("\ufefflooptree schedule 1\r\n# größe\r\n\ttile\ti 8\r\nvectorize j".encode())
    assert Schedule.load(path) == schedule != schedule.reverse("i")
    for given in (path, str(path)):
        assert scheduled(matmul, given).explain(*ARGUMENTS[matmul]()).nests[0].chain[1] == "vectorize j"
    for content in (b"", b"tile i 8", b"looptree schedule 1\n\xff"):
        path.write_bytes(content)
        with pytest.raises(CompileError, match=r"größe.schedule:\d"):
            Schedule.load(path)


def is_right_or_refused(function, make_schedule):
    """Gives whether the schedule was accepted."""
    try:
        actual = outcome(scheduled(function, make_schedule()), ARGUMENTS[function])
    except CompileError as problem:
        assert problem.diagnostic.span is not None
        return False
    assert actual == outcome(function, ARGUMENTS[function]), make_schedule()
    return True


def random_chain(generator, loops):
    forms = [
        "interchange L L",
        "tile L N",
        "tile L N L N",
        "unroll L N",
        "vectorize L",
        "parallelize L",
        "distribute L",
    ]
    forms += ["fuse L L N", "skew L L", "shift L -N", "reverse L", "peel L N", "peel L -N", "wavefront L", "pack B L"]
    text = "; ".join(generator.choices(forms, k=generator.randint(1, 4)))
    return re.sub("[LN]", lambda match: generator.choice(loops if match[0] == "L" else "1234"), text)


def test_random_chains(count=60, seed=0):
    generator, accepted = chance.Random(seed), 0
    for _ in range(count):
        function = generator.choice(list(ARGUMENTS))
        text = random_chain(generator, "ijk" if function is matmul else "ij")
        accepted += is_right_or_refused(function, lambda text=text: text)
    assert accepted > count / 10


TREE = """looptree schedule 1
nest 1
  for i grain 1
    for j lanes 4
      run 1 at i, j
  for j:8 tiles j 8
    for k
      for j lanes 4 aligned
        fill B1 where j >= 0, B.shape[1] >= j+1, k >= 0, A.shape[1] >= k+1, j >= 8*j:8, 8*j:8+7 >= j, A.shape[0] >= 1
    for i jam 2
      for j lanes 4 aligned
        for k
          if i >= 3
            run 2 at i, j, k value 3 from B1 by k, j panel 4
          else
            run 2 at i, j, k value 3 from B1 by k, j panel 4
"""
CHAIN = "looptree schedule 1\nnest 1\n  distribute j\n  interchange j k\n  tile i 8\n  vectorize j 4\n"


def mutated(generator, text):
    pieces = re.findall(r"\s+|[\w.:\[\]]+|.", text)
    for _ in range(generator.randint(1, 2)):
        at = generator.randrange(len(pieces))
        junk = ["", "0", "1", "3", "-1", "9" * 30, "é", "\0", "`", "\n", "#", ";", "i", "j", "k", "j:8"]
        pieces[at] = generator.choice(generator.choice([junk, pieces]))
    lines = "".join(pieces).split("\n") if generator.random() < 0.8 else text.split("\n")
    if "\n".join(lines) == text:
        lines.insert(generator.randrange(len(lines)), lines.pop(generator.randrange(len(lines))))
    return "\n".join(lines)


def test_mutated_files(tmp_path, count=200, seed=0):
    generator, path = chance.Random(seed), tmp_path / "mutated.schedule"
    assert is_right_or_refused(matmul, lambda: TREE) and is_right_or_refused(matmul, lambda: CHAIN)
    accepted = 0
    for _ in range(count):
        path.write_text(mutated(generator, generator.choice([TREE, TREE, CHAIN])), encoding="utf-8")
        accepted += is_right_or_refused(matmul, lambda: Schedule.load(path))
    assert accepted < count / 2


def test_tune_keeps_the_fastest_and_leaves_the_arguments_alone(tmp_path, monkeypatch, capsys):
    race, raced = tuning._race, []

    def second_candidate_wins(versions, arguments):
        race(versions, arguments)
        raced.append(versions[-1])
        return [1.0, 0.5 if len(raced) == 2 else 2.0][: len(versions)]

    monkeypatch.setattr(tuning, "_race", second_candidate_wins)
    compiled, arguments = looptree.jit(matmul, threads=1, cache=False), ARGUMENTS[matmul]()
    searched = compiled.explain(*arguments).nests[0].after
    compiled.tune(*arguments).save(tmp_path / "tuned")
    assert "100%" in capsys.readouterr().err and len(raced) > 2
    assert all(map(np.array_equal, arguments, ARGUMENTS[matmul]()))
    assert compiled._specialization(arguments) is raced[1]
    loaded = compiled.with_schedule(Schedule.load(tmp_path / "tuned"))
    assert loaded.explain(*arguments).nests[0].after == compiled.explain(*arguments).nests[0].after != searched
    assert (
        outcome(loaded, ARGUMENTS[matmul]) == outcome(compiled, ARGUMENTS[matmul]) == outcome(matmul, ARGUMENTS[matmul])
    )


@pytest.mark.parametrize("name", ["lu", "jacobi_2d", "syrk"])
def test_the_choice_of_the_search_replays_from_its_text(name):
    compiled = looptree.jit(with_plain_range(KERNELS[name].function), threads=2, cache=False)
    arguments = KERNELS[name].arguments(True)
    replayed = compiled.with_schedule(tuning._schedule(tuning._parts(compiled._request(()), arguments)))
    results = []
    for function in (compiled, replayed):
        shape = [re.findall(r"for (\S+) .*?(#.*)?\n", nest.after) for nest in function.explain(*arguments).nests]
        results.append((shape, outcome(function, lambda: copy.deepcopy(arguments))))
    assert results[0] == results[1]


def test_tuned_rivals_get_threads_too():
    compiled, arguments = looptree.jit(matmul, threads=2, cache=False), ARGUMENTS[matmul]()
    (part,) = tuning._parts(compiled._request(()), arguments)
    assert {any(move.step.word == "parallelize" for move in rival.moves) for rival in part.rivals} == {True, False}


def test_copies_keep_layouts_and_overlaps():
    base = random(6, 8)
    given = [base, base, base.T[::-2], base[2:], 3, np.broadcast_to(random(4), (3, 4)), np.zeros(0)]
    first, again, view, rows, three, wide, _ = copies(given)
    assert first is again and three == 3 and not np.shares_memory(first, base)
    assert np.shares_memory(first, view) and np.shares_memory(first, rows)
    assert view.strides == given[2].strides and np.array_equal(view, given[2])
    assert wide.strides == (0, 8) and not wide.flags.writeable


COUNTS = np.zeros(50)


def test_tune_leaves_global_arrays_alone():
    @looptree.jit(cache=False)
    def count(a):
        for i in range(a.shape[0]):
            COUNTS[i] += a[i]

    count.tune(np.ones(50))
    count(np.ones(50))
    assert set(COUNTS) == {1}


def test_a_lone_word_is_a_step_and_a_missing_file_is_named():
    with pytest.raises(looptree.CompileError, match="write `vectorize LOOP"):
        looptree.jit(lambda: None, schedule="vectorize")
    with pytest.raises(FileNotFoundError, match=r"no such schedule.*missing\.schedule"):
        looptree.jit(lambda: None, schedule="missing.schedule")
