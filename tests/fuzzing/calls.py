"""Random Python kernels around calls: of maths functions, of random generators, and of the methods of containers."""

from tests.fuzzing.idioms import loops, nested, noise, sometimes


def carried_maths(w):
    """Scalars that feed a call and are updated before or after it, so that few calls may run ahead."""
    scope = ["i", "j"], ["s", "t"], []

    def call():
        return w.call(w.pick("s", "s", "t", "(s - B[i, j])", "B[i, j]", "x[j] * t", w.value(scope, 1)), "y[j]")

    def update():
        return w.pick(
            *[f"s {w.pick('=', '+=', '-=')} {w.pick('x[j]', 'B[i, j] * 0.25', 't')}"] * 3,
            *("s *= 0.75", "s, t = t, B[i, j]", "t = s", f"s = {call()}", f"t += {call()}", "s = max(s, x[j])"),
        )

    def use():
        target = w.pick("A[i, j] =", "A[i, j] +=", "total +=", "total +=", "y[K[j]] +=", "x[j + 1] =", "C[j, i] =")
        return f"{target} {call()}"

    def step():
        root = w.pick("s", "B[i, j]", "x[j]")
        guarded = nested(f"if {root} > 0.5:", f"total += math.{w.pick('log', 'sqrt')}({root} - 0.5)")
        exit_ = nested(f"if {call()} > 0.9:", w.pick("break", "continue"))
        named = [f"u = {call()}", update(), "A[i, j] = u - s"]
        return w.pick(*[sometimes(w, "ij", w.pick(use, update)(), 0.2)] * 7, named, named, guarded, exit_)

    steps = [[use()], [update()], *(step() for _ in range(w.pick(0, 1, 1, 2, 3)))]
    w.rng.shuffle(steps)
    outer, inner = loops(w, "ij")
    inner = nested(inner, [line for lines in steps for line in lines])
    start = w.pick([], ["s = y[i]"], ["s, t = y[i], x[i]"])
    return ["s, t, total = x[0], x[1], y[0]", *nested(outer, start, inner, "C[i, 0] = s"), "return s, t, total"]


def random_numbers(w):
    """No draw may be dropped, repeated or moved past another, whatever uses it."""

    def draw():
        return w.pick(
            *["rng.random()"] * 3,
            *("rng.normal()", "rng.uniform(-1, 2)", "rng.exponential()", "rng.gamma(2.0)", "float(rng.poisson(3))"),
            *("float(rng.integers(9))", "float(rng.integers(-3, j + 1))", "rng.normal(x[j], 0.5)"),
            "float(rng.binomial(K[j] + 2, 0.3))",
        )

    def step():
        value = w.value((["i", "j"], ["s"], []), 1)
        return w.pick(
            *[[f"A[i, j] {w.pick('=', '+=')} {draw()} * {value}"]] * 2,
            [f"s += {draw()} - {draw()}"],
            [f"C[i, j] = {w.call(draw(), draw())}"],
            [f"unused = {draw()}"],
            [f"y[rng.integers(m + 1)] += {value}"],
            [f"B[i, j] = {value} if {draw()} < 0.5 else x[j] * {draw()}"],
            nested(f"if {w.pick(draw(), f'{value} > 0.5 and {draw()}')} < {value}:", w.pick("s = x[j]", "break")),
            ["c = 0", *nested(f"while c < 5 and {draw()} > 0.3:", "c += 1"), "I[i, j] = c"],
            ["rng.shuffle(x[:5])"],
            [f"C[i, :3] {w.pick('=', '+=')} rng.{w.pick('random', 'standard_normal')}(3)"],
            [w.assignment((["i", "j"], ["s"], []))],
        )

    def sweep():
        return nested(*loops(w, "j", "i"), [x for _ in range(w.pick(1, 2, 3)) for x in sometimes(w, "ij", step())])

    second = w.pick([], [], sweep())
    return ["s = x[0]", *nested(*loops(w, "i"), sweep(), second, noise(w, "i")), "return s"]


def _container_steps(w):
    """For each kind of container: how the kernel makes two names of it, and what it may do with them."""
    item, key = w.pick("x[j]", "B[i, j]", "s", "s"), w.pick("j % 4", "int(K[j]) % 5", "i", "(i + j) % 7")
    a, b = w.rng.choices(["xs", "ys", "L"], k=2)
    lists = [f"{a}.append({item})", f"{a}.append({item})", f"s += {a}[-1]", f"{a}[{key} % len({a})] += {item}"]
    lists += [f"{a}[0] = {b}[-1] - {item}", f"ys = {b}", f"ys = {b}[-3:]", "xs, ys = ys, xs", f"{a}.reverse()"]
    lists += [
        f"{a}.insert({key}, {item})",
        f"ys = [v + {item} for v in {b}[:4]]",
        f"A[i, j] = {a}[len({b}) % len({a})]",
    ]
    lists += [nested(f"if len({a}) > 2:", f"s -= {a}.pop({w.pick('', '0', '1')})"), f"{a}.extend({b}[:2])"]
    lists += [nested(f"for k in range(min(len({a}), len({b}), 9)):", f"{a}[k] = {b}[k - 1] + x[k]")]
    lists += [[*nested("try:", [f"s += {item}", f"s -= {a}[{key}]"]), *nested("except IndexError:", "I[i, j] += 1")]]
    d = w.pick("table", "D")
    dicts = [f"{d}[{key}] = {item}", f"{d}[{key}] = {d}.get({key}, x[0]) + {item}", f"s += {d}.pop({key}, y[j])"]
    dicts += [nested(f"if {key} in {d}:", f"A[i, j] = {d}[{key}]"), f"s -= {d}.setdefault({key}, {item})"]
    dicts += [w.pick("table = D", "table = dict(D)"), nested(f"for k, v in {d}.items():", "y[k] += v")]
    dicts += [[*nested("try:", f"del {d}[{key}]"), *nested("except KeyError:", f"s = {item}")]]
    queues = [f"seen.add({key})", f"seen.discard({key})", f"I[i, j] = len(seen) + ({key} in seen)"]
    queues += [f"queue.{w.pick('append', 'appendleft')}({item})", nested("if queue:", "s += queue.popleft()")]
    queues += [f"heapq.heappush(heap, ({key}, j))", nested("if heap:", "I[i, j] = heapq.heappop(heap)[1]")]
    p, q = w.rng.choices(["p", "q", "P", "bodies[-1]", f"bodies[{key} % len(bodies)]"], k=2)
    objects = [f"{p}.mass += {item}", f"{p}.mass = {q}.mass - {item}", f"s += {p}.mass", f"{p}.place[j % 3] += {item}"]
    objects += [f"{p}.place = {q}.place", f"{p}.place = {q}.place + {item}", f"q = {p}", "p, q = q, p"]
    objects += [f"q = Body({item}, {p}.place)", f"bodies.append({p})", f"{p}.pull({q})", f"{p}.place = B[i, :3]"]
    objects += [nested("for k in range(3):", f"A[i, k] += {p}.place[k] * {q}.mass"), f"bodies[0] = {q}"]
    objects += [
        nested("if len(bodies) > 1:", "p = bodies.pop()"),
        nested("for r in bodies[-3:]:", f"r.mass -= {q}.mass"),
    ]
    return {
        ("xs, ys", "[x[0]], [y[0], y[1]]"): lists,
        ("table", "{0: x[0]}"): dicts,
        ("seen, queue, heap", "{1}, deque([x[0]]), [(0, 0)]"): queues,
        ("p, q, bodies", "Body(x[0], y[:3]), P, [Body(x[1], x[:3].copy())]"): objects,
    }


def containers(w):
    """Lists, dicts and objects that are shared, rebound and changed, beside arrays."""
    kinds = w.rng.sample(list(_container_steps(w)), w.pick(1, 1, 2))
    steps = [w.rng.choice(_container_steps(w)[w.rng.choice(kinds)]) for _ in range(w.pick(2, 3, 4, 6))]
    body = [line for step in steps for line in sometimes(w, "ij", step, 0.3)]
    start = ["s = x[0]", *(f"{names} = {values}" for names, values in kinds)]
    nest = nested("for i in range(min(n, 5)):", *loops(w, "j", "i"), body, noise(w, "ij", ["s"]))
    return [*start, *nest, f"return s, {', '.join(names for names, _ in kinds)}"]
