"""A use of every NumPy function that compiles, one to a line. `numpy_oracle.py` says what the variables hold.

A line may start with marks for what NumPy itself leaves open:
`~` the last places of the values, `=` the sign of a zero, `?` complex values once NaN or infinity is involved.
"""


def _each(template, names):
    return [template.replace("NAME", name) for name in names.split()]


EXACT_UNARY = (
    "negative positive fabs invert conjugate square floor ceil trunc rint deg2rad radians "
    "rad2deg degrees isnan isinf isfinite signbit logical_not"
)
ROUNDED_UNARY = (
    "sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan "
    "sinh cosh tanh arcsinh arccosh arctanh absolute reciprocal sign"
)
EXACT_BINARY = (
    "add subtract multiply divide floor_divide remainder left_shift right_shift bitwise_and bitwise_or bitwise_xor "
    "equal not_equal less less_equal greater greater_equal fmod copysign logical_and logical_or logical_xor"
)
NUMBER_TYPES = "bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 complex64 complex128"

_LINES = """
a + v, t * 2
a.T - b.T
t + a
t.swapaxes(0, 1) * 2
t.transpose(2, 0, 1) + t.T.swapaxes(1, 2)
s + s.T
a[:, None] * a[None]
a + z, a < k
a * x, a + k
a // k, a % k
~? a ** 2, a ** 0.5, a ** -1.0
~? a ** z
~? a ** k
~? a ** x, np.power(v, x)
~? a ** np.float64(0.5), a ** np.int64(2), a ** -1, np.power(a, 0.5)
~ abs(a), -a
a << k, a >> k
a += b; a
a[1:] -= a[:-1]; a
a[...] = b; a
a[0] = z; a
a[0, 0] = z; a
a[:] = k; a
v[i] = z; v
v[i] = k; v
a[m] = z; a
a[m] = k; a
a[m] = b[m]; a
a[m] = a[m] * b[m]; a
a[m] += 1; a
a[:, i] = b[:, i]; a
a[a > 0], a[:, i], a[i % 2]
t[:, i % 2], t[:, :, i], t[i % 2, :, i]
t[:, m], t[0, :, i], a[:, np.outer(i, i > 0).T]
np.add(a, b, out=a)
np.multiply(a, z, dtype=np.float32)
np.add(a, 1, dtype=np.int64)
np.less(a, b, dtype=bool)
~ np.sqrt(a, dtype=np.float64)
np.divide(a, b, dtype=np.float32)
np.divide(a, b, out=a, where=m)
np.negative(v, out=b, where=m)
np.add(k, x), np.add(z, k)
= np.maximum(a, k), np.minimum(z, v)
~ np.add.reduce(a), np.logical_or.reduce(a, 1)
= np.maximum.reduce(a, 1), np.maximum.accumulate(a, 1)
np.add.accumulate(a), np.subtract.accumulate(v)
np.maximum.reduceat(v, [0])
np.subtract.outer(v, w), np.add.outer(a, v)
u = v.copy(); np.add.at(u, i, z); u
u = v.copy(); np.multiply.at(u, i, 3); u
np.where(m, a, b), np.where(a, z, x)
np.where(m, a, k)
np.where(a), np.nonzero(t), v.nonzero()
np.flatnonzero(a), np.argwhere(a)
= np.clip(a, 0, z), a.clip(b, None)
= np.clip(a, k, 300), np.clip(v, -1.5, x)
np.round(a), a.round(1), np.around(a, -1)
np.round(a, 30), np.round(v, -25)
~? np.angle(a)
np.isclose(a, b), np.allclose(a, a), np.isclose(v, x, 0.5, k)
np.isclose(a, a, equal_nan=True)
np.array_equal(a, b), np.array_equal(a, a, True)
np.nan_to_num(a), np.nan_to_num(v, nan=3, posinf=7.5)
np.iscomplexobj(a), np.isrealobj(a)
np.real(a), np.imag(a), a.real, t.imag
a.conj(), a.conjugate()
a.shape, a.ndim, a.size, a.dtype, a.itemsize, a.nbytes, a.T
np.shape(t), np.ndim(a), np.size(a, 1)
np.result_type(a, b), np.promote_types(a.dtype, b.dtype), np.can_cast(a.dtype, b.dtype), np.dtype("i2")
np.finfo(np.float32).eps, np.iinfo(np.int8).max, np.issubdtype(a.dtype, np.integer)
np.empty((2, 3), a.dtype, "F").shape, np.empty_like(t).shape, np.ndarray(3).shape
np.zeros((2, 3), a.dtype, order="F"), np.ones(k)
np.zeros_like(t), np.ones_like(a, order="A"), np.zeros_like(a, order="A", shape=(2, 3))
np.ones_like(t[:, :1].copy("F"), shape=(2, 3, 2))
np.full((2, 2), z, a.dtype), np.full(a.shape, v)
np.full(2, k, a.dtype)
np.full(2, x, a.dtype)
np.full_like(a, k), np.full_like(t, z)
np.array(t), np.asarray(a), np.asarray(a, b.dtype), np.array((a, b))
np.array([k, 1], a.dtype)
np.array([z, x]), np.array(z, a.dtype)
np.array([z, z], a.dtype)
np.arange(k), np.arange(0.5, k, 7.25), np.arange(k, 2, -3, dtype=np.float32)
np.arange(k, 130, 9, dtype=a.dtype)
np.arange(np.float32(0.1), 2, np.float32(0.3))
np.linspace(z, x, 5), np.linspace(0, k, 4, endpoint=False, dtype=np.int32)
np.eye(3, 4, k, a.dtype), np.identity(2)
np.diag(v), np.diag(a), np.diagonal(a), a.diagonal()
np.triu(a), np.tril(t, -1), np.triu(a, k)
np.copy(t), t.copy(), a.copy("F"), np.copy(a, "A")
t.astype(b.dtype), np.astype(a, np.float64)
a.astype(a.dtype, copy=False), a.astype(bool, "C")
np.ascontiguousarray(t), np.asfortranarray(a), np.ascontiguousarray(a, b.dtype)
t.reshape(-1), np.reshape(a, (-1, 1))
t.reshape(len(t), -1), a.reshape(-1, order="F")
t.ravel(), np.ravel(a, "F"), t.flatten(), a.flatten("F")
np.transpose(t, (1, 0, 2)), t.transpose(), np.swapaxes(t, 0, 2), np.moveaxis(t, 0, -1)
np.expand_dims(a, 1), np.atleast_1d(z), np.atleast_2d(v)
np.broadcast_to(v, a.shape), np.broadcast_to(v, a.shape).astype(float), np.broadcast_to(v, a.shape) + 1
np.flip(t), np.fliplr(a), np.flipud(a)
np.roll(a, k), np.roll(t, (1, k), (0, 2))
np.concatenate((a, b)), np.concatenate((t, t), 2), np.concatenate((a, v), None)
np.stack((a, b)), np.stack((a, a), -1), np.column_stack((v, w))
np.hstack((a, b)), np.vstack((a, v)), np.append(a, z), np.append(a, b, 1)
np.repeat(a, 2), a.repeat(2, 1), np.repeat(v, k)
np.tile(v, 2), np.tile(a, (2, 1))
np.take(a, i), t.take(i, 2), np.take(v, k)
np.pad(a, 1), np.pad(v, (1, 2), constant_values=k)
np.pad(a, 1, constant_values=x)
np.pad(a, ((1, 0), (2, 5)), "reflect"), np.pad(v, 2, "edge")
np.pad(v, 7, "wrap"), np.pad(a, 3, "symmetric")
np.meshgrid(v, w), np.meshgrid(v, w, indexing="ij")
np.ix_(np.arange(2), np.arange(3))
np.fill_diagonal(a, z); a
np.fill_diagonal(a, k); a
np.copyto(a, b); a
np.copyto(a, k); a
np.copyto(a, z, where=m); a
a.fill(z); a
a.fill(k); a
v[:1].item(), v.tolist()
np.diff(a), np.diff(t, 2, 1)
~? np.gradient(a), np.gradient(v, x)
~? np.interp(a, np.arange(len(v)), v)
~? np.polyval(v[:3], a)
~? np.trapezoid(a), np.trapezoid(v, w)
~? np.cross(t[..., :3], v[:3])
~ np.sum(a), t.sum(1), a.sum(0, keepdims=True)
~ t.sum((0, 2)), np.sum(v, dtype=np.int8), np.trace(a), a.trace()
~? np.prod(v[:5]), t.prod(1)
~ np.mean(a), t.mean(1), np.mean(v, dtype=np.float32)
~? np.var(v), a.var(0, ddof=1)
~? np.std(a, 1), v.std(ddof=k)
= np.max(a), t.max(1), np.amax(v, initial=z)
= np.min(v), t.min((0, 1), keepdims=True), np.amin(a, 1), np.ptp(a, 0)
= np.min(v, initial=k)
np.argmax(a), t.argmax(1), np.argmin(v), a.argmin(0, keepdims=True)
np.any(a), t.any(1), np.all(v), a.all(0), np.count_nonzero(a), np.count_nonzero(t, 1)
~? np.cumsum(a), t.cumsum(1), np.cumprod(v[:5]), t.cumprod(0)
~? np.nansum(a, 0), np.nanmean(v)
~? np.nanvar(a, 1), np.nanstd(v, ddof=1)
= np.nanmax(a, 0), np.nanmin(v)
~? np.linalg.norm(a), np.linalg.norm(t, axis=1), np.linalg.norm(v, 1), np.linalg.norm(v, np.inf)
~? np.average(a), np.average(a, 1, w)
~= np.median(v), np.median(t, 1)
~=? np.quantile(v, 0.3), np.quantile(a, (0.5, 1.0), 0)
~=? np.percentile(a, 30), np.percentile(t, [0, 99], 1)
~? np.cov(np.vstack((a, v, v[::-1]))), np.cov(v, w)
~? np.corrcoef(v, w)
np.bincount(abs(i)), np.bincount(abs(i), minlength=k)
~? np.bincount(np.append(abs(i), 1), np.append(v[i], z))
np.bincount(v[v < 99])
np.histogram(a, 4), np.histogram(v, 3, (-2, 5))
np.histogram(a, np.array([-3, 0, 0, 4]))
= np.sort(a), np.sort(t, 1), np.sort(a, None)
np.sort(v, kind="stable")
= a.sort(0); a
np.argsort(a, kind="stable"), t.argsort(1, stable=True), np.argsort(a, None, "stable")
= v[np.argsort(v)]
= np.unique(a), np.unique(v, return_counts=True)
np.searchsorted(np.sort(v), b), np.sort(v).searchsorted(z, "right"), np.searchsorted(np.sort(v), k)
np.digitize(a, np.array([-2, 0, 0, 3])), np.digitize(v, np.array([3.5, 1, -1]), True)
~=? a @ w, v @ w, a @ b.T
~=? np.matmul(t, b.T), t @ v
~=? a.T @ a, np.dot(a, a.T)
~=? np.dot(a, z), a.dot(w), np.vdot(a, b)
np.outer(v, w), np.outer(a, v)
~=? np.convolve(v, w[:3]), np.convolve(v[:2], w, "same")
~=? np.correlate(v, w[:2]), np.correlate(v[:2], w, "full")
a[a > 1] = a[a > 1] * 3 + z; a
a[a > 1] = a[a > 0][:1] * 2; a
a[m] = b[m] - a[::-1][m]; a
u = a[m]; a[:] = 1; a[m] += u; a
~ a[m].sum(), a[b > 0].mean(), (a[m] * b[m]).sum(), len(a[m]), a[m] + b[m], t[t > 0]
= a[m].max(), np.min(v[v > 1])
a[0] = a[-1] * a[0]; a[:, :1] = a[:, 1:2]; a[1:] = a[:-1]; a
~ np.sum(a, 0, out=v), np.cumsum(v, out=v)
np.gcd(a, b), np.lcm(a, b)
np.heaviside(a, b), np.divmod(a, b)
np.isposinf(a), np.isneginf(v), np.isreal(a), np.iscomplex(a), np.isscalar(z), np.isscalar(a)
~=? np.sinc(a)
np.squeeze(a[None], 0), t[:, :1].squeeze(1), np.atleast_3d(v), np.dstack((a, b)), np.rot90(a), np.rot90(t, 2)
~ np.diag(v, k), np.diag(a, k), a.diagonal(k), np.trace(a, k)
a.view(np.uint8)
a.view(b.dtype)
t.view(np.int64), t.view(np.complex64)
z.view(np.int64), v[0].view(np.float64)
u = v.view(w.dtype); u[::2] = 1; v
v.strides, (v * 2).strides if len(v) > 1 else v.strides, a[:, ::2].strides[1] * (a.shape[1] > 2) * (len(a) > 0)
np.lib.stride_tricks.sliding_window_view(v, k), np.lib.stride_tricks.sliding_window_view(a, (2, 2)) * 2
= np.lib.stride_tricks.sliding_window_view(a, 2, 1).max(-1), np.lib.stride_tricks.sliding_window_view(v, 2).copy()
np.lib.stride_tricks.as_strided(v, (len(v) // 2, 2), (2 * v.strides[0], v.strides[0]))
np.mgrid[:k, 1:7:2], np.ogrid[:3, 0:1:5j], np.mgrid[0:1:0.3], np.mgrid[-1:1:4j], np.mgrid[0:1:0.3, :2]
~=? np.einsum("ij,kj->ik", a, b), np.einsum("ij,j", a, v), np.einsum("ii", s)
~=? np.einsum("...j,j,j->...", t, v, w), np.einsum("ij->ji", a), np.einsum("ii->i", s), np.einsum("i,j", v, w)
~=? np.tensordot(t, b), np.tensordot(t, a, ([2], [1])), np.inner(a, b), np.inner(v, w)
np.kron(v[:3], w), np.kron(s, s)
~? np.nanprod(v[:5]), np.nancumsum(a, 1), np.nancumprod(v[:5])
np.partition(v, 2), np.argpartition(a, k), np.partition(t, (0, 1), 1), a.argpartition(0, 0)
a.partition(k); a
np.argsort(v), np.sort(a), np.argsort(a, 0)
np.unique(v, True, True), np.unique(a, axis=0)
~= np.median(np.tile(v, 9)), np.percentile(np.tile(a, (1, 9)), (10, 50), 1)
~=? np.median(t, (0, 1)), np.quantile(v, 0.4, method="nearest")
~? np.histogram(a, 4, (-2, 3), weights=a * 0.5), np.histogram(v, 3, density=True), np.histogram(v, "sturges")
~=? np.linalg.solve(s * 0.5 + 9 * np.eye(len(s)), a), np.linalg.solve(s, a[:, 0])
~=? np.linalg.inv(s), np.linalg.det(s), np.linalg.norm(s, 1), np.linalg.matrix_power(s, k % 4)
~=? np.linalg.matrix_power(s / 9, 6)
~=? np.linalg.cholesky(s @ s.T + 1), np.linalg.cholesky(s)
~=? np.fft.fft(v), np.fft.rfft(a.real, 8), np.fft.ifft2(a), np.fft.fftfreq(len(v), x), np.fft.fftshift(a)
np.linalg.qr(a), np.linalg.eigh(np.nan_to_num(s)), np.linalg.eigvalsh(s), np.linalg.slogdet(s), np.linalg.cond(s)
u = np.nan_to_num(a, posinf=1, neginf=1); np.linalg.svd(u), np.linalg.svdvals(u)
~= u = np.nan_to_num(a, posinf=1, neginf=1); np.linalg.pinv(u), np.linalg.svd(u, False)
u = np.nan_to_num(a, posinf=1, neginf=1); np.linalg.lstsq(u, u[:, 0]), np.linalg.matrix_rank(u)
np.linalg.eig(s + 0j), np.linalg.eigvals(s + 0j), np.linalg.multi_dot((s, s, a)), np.roots(np.array([1, 2j, 3]))
np.bartlett(k), np.blackman(k), np.hamming(k), np.hanning(k), np.kaiser(k, 2.0), np.tri(3, k), np.indices((2, k))
np.block([[a, b]]), np.compress(w > 0, v), np.delete(v, i), np.insert(a, 1, z, 1), np.extract(m, a)
np.resize(v, (2, 3)), np.diag_indices(3), np.diagflat(v), np.ediff1d(v), np.vander(v, 3), np.unwrap(v)
np.select([m], [a])
np.geomspace(1, x, 4), np.logspace(0, x, 3), np.histogram2d(v, w, 2)[0].copy(), np.histogram_bin_edges(v)
np.intersect1d(a, b), np.isin(a, w), np.setdiff1d(v, w), np.setxor1d(v, w), np.union1d(v, w), np.lexsort((v, w))
np.intersect1d(v, w), np.intersect1d(v, v[1:]), np.isin(v, v[::2]), np.setdiff1d(v, v[:1]), np.union1d(v, v[1:])
np.delete(v, k), np.insert(v, k, v[0]), np.insert(v, 0, x), np.extract(w > 0, v)
np.nanargmax(v), np.nanargmin(v), np.unravel_index(k, a.shape)
np.histogramdd(np.eye(3), 2)[0].copy()
np.nanargmax(a), np.nanargmin(a, 1), np.nanmedian(t, 1), np.nanpercentile(v, 30), np.nanquantile(a, 0.5)
np.unpackbits(np.packbits(m)), np.polyfit(np.arange(4), np.arange(4) * k, 1), np.sort_complex(v)
np.ravel_multi_index(np.unravel_index(abs(i), a.shape), a.shape), np.take_along_axis(a, np.argsort(a), 1)
np.tril_indices(k), np.triu_indices(3, k), np.tril_indices_from(s), np.triu_indices_from(s)
np.frexp(a), np.modf(v), np.ldexp(v, k), np.nextafter(a, b), np.spacing(v), np.logaddexp2(v, w)
~ np.tan(a + 1j), np.arcsinh(v * 1j), np.maximum(v + 1j, w), np.sign(v * 1j)
np.array_split(v, k), np.hsplit(a, [1, 2]), np.vsplit(a, len(a) or 1)
np.split(v, abs(i)), np.dsplit(t, 1)
np.broadcast_shapes(a.shape, k, ()), np.array_equiv(a, v), np.array_equiv(v, i), np.trim_zeros(v), np.trim_zeros(v, "b")
[y + 0 for y in np.broadcast_arrays(a, w)], np.asanyarray(a), np.asarray_chkfinite(v)
np.put(v, i, z); np.putmask(a, m, w); a
np.choose(i % 2, (1, k)), np.i0(x), np.vecdot(a, v), np.linalg.vector_norm(v), np.linalg.matrix_norm(a)
np.polyadd(v, w), np.polysub(v, w), np.polyder(v), np.polyint(v), np.polymul(v, w), np.polydiv(v, [2, 1])
np.unique_values(i), np.unique_counts(v), np.unique_inverse(v), np.polynomial.polynomial.polyval(a, v)
np.datetime64("2001-02") < np.datetime64(k, "Y"), np.timedelta64(k, "h") / np.timedelta64(1, "s"), np.float16(x)
~= np.nanmedian(a), np.nanpercentile(v, [10, 75]), np.nanquantile(v, 0.5)
~? a.sum(k - 2), np.argmax(t, axis=k), np.stack((v, w), k), v.var(), v.std(ddof=1)
a.flags.c_contiguous, t.flags.f_contiguous, a[:, :1].flags.contiguous, v.flags.writeable
[p for p in np.ndindex(a.shape)], [y for _, y in np.ndenumerate(a)]
"""

CASES = [
    *_each("np.NAME(a)", EXACT_UNARY),
    *_each("~ np.NAME(a)", ROUNDED_UNARY),
    *_each("np.NAME(a, b)", EXACT_BINARY),
    *_each("= np.NAME(a, b)", "maximum minimum fmax fmin"),
    *_each("~? np.NAME(a, b)", "power float_power hypot logaddexp arctan2"),
    *_each("np.NAME(z), np.NAME(k), np.NAME(v)", NUMBER_TYPES),
    *_LINES.strip().splitlines(),
]

_MOVED = "u = a.copy(); u[1:, i] = z; u.T, a[m], np.where(m, a, z), np.full_like(a, z), a.astype(b.dtype), np.sort(v)"
_COMPARED = "a < b, a != z, np.maximum(a, b), np.fmin(v, w), np.fmax(v, w), np.isnan(a), min(v[0], z)"
_BY_NUMPY = "= np.concatenate((v, w)), a.max(0), np.argmin(v), np.unique(v), np.searchsorted(v[:1], w)"
PACKED_CASES = [
    *(
        (case, dtypes)
        for case in (_MOVED, "= " + _COMPARED, _BY_NUMPY)
        for dtypes in (("f2", "f2"), ("M8[ms]", "M8[s]"))
    ),
    ("a + b, a / z, a // b, a % b, a * x, -a, abs(a), a ** 2, np.sqrt(a), np.floor(a), a.sum(), a @ w", ("f2", "f2")),
    ("a + b, a.astype(int), b.astype(a.dtype), (b / 1e5).astype(a.dtype), float(v[0]), sum(v[:4])", ("f2", "f8")),
    ("np.sqrt(a), np.hypot(a, b)", ("u1", "i1")),
    ("a + b, a - z, np.diff(v), (a - v) / b, np.isnat(a), a.view(np.int64), a.astype('M8[m]')", ("M8[s]", "m8[ms]")),
    ("a // b, a % b, a * k, a * x, a / k, a / x, -a, abs(a), a > 0, a.mean(), a.astype(float)", ("m8[s]", "m8[ms]")),
]
