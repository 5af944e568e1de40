// The CPython function behind a jitted one. The first route that fits a call takes it.
#include "route.h"

// Gives the next free slot, or null if the array is not of the expected class.
static Slot *take_array(const Take *step, const Array *array, Slot *slot) {
    int64_t rank = array->rank, size = step->array.class >> 48;
    int64_t class = (array->dtype->letters & 0xFFFFFF) | (int64_t)(array->flags & ARRAY_LAYOUT) << 24 | rank << 40;
    if ((class | size << 48) != step->array.class) return NULL;

    // A complex array has one more axis, for its two parts.
    int64_t memref_rank = rank + step->array.is_complex, axes = 0;
    Slot *sizes = slot + 2, *strides = sizes + memref_rank;
    slot[0].pointer = array->data;
    slot[1].integer = 0;
    for (int64_t axis = 0; axis < rank; axis++) {
        int64_t extent = array->shape[axis], stride = array->strides[axis];
        int64_t place = step->array.is_transposed ? rank - 1 - axis : axis;
        sizes[place].integer = extent;
        strides[place].integer = stride >> step->array.shift;
        axes |= (stride & (size - 1)) != 0;
        axes |= (int64_t)(stride == size) << (1 + axis) | (int64_t)(extent == 1) << (33 + axis);
    }
    if (step->array.is_complex) {
        sizes[rank].integer = 2;
        strides[rank].integer = size / 2 >> step->array.shift;
    }
    return axes == step->array.axes ? strides + memref_rank : NULL;
}

static bool is_among(const Object *object, Object *const *others, int64_t count) {
    while (count--) {
        if (others[count] == object) return true;
    }
    return false;
}

// What holds an array's memory, unless that is surely this process's own. _jit/mappings.py does the same.
static Object *foreign_owner(const Route *route, Object *object) {
    const Owners *owners = route->owners;
    for (;;) {
        if (object->type == route->numpy.array_type || PyType_IsSubtype(object->type, route->numpy.array_type)) {
            Array *array = (Array *)object;
            if (!array->owner) return array->flags & ARRAY_OWNS_DATA ? NULL : object;
            object = array->owner;
        } else if (object->type == owners->middleman) {
            Object *base = PyObject_GetAttr(object, owners->base);
            if (!base) return PyErr_Clear(), object;
            Py_DecRef(object = base);
        } else {
            bool is_ours = object->type == owners->capsule && !PyCapsule_GetName(object);
            return is_ours || is_among(object->type, owners->private, 3) ? NULL : object;
        }
    }
}

// False once two foreign owners have been seen. They may map one file, which only Python can tell.
bool looptree_is_apart(const Route *route, Object *array, Object **foreign) {
    Object *owner = route->owners ? foreign_owner(route, array) : NULL;
    if (owner && !*foreign) *foreign = owner;
    return !owner || owner == *foreign;
}

// Fill the slots, if the arguments are what the route expects. `taken` gets the object of each step.
static bool take_arguments(const Route *route, Object *const *arguments, Object **taken, Slot *slot) {
    Object *foreign = NULL;
    for (int64_t i = 0; i < route->takes.count; i++) {
        const Take *step = &route->takes.at[i];
        Object *object = taken[i] =
            step->holder == IN_ARGUMENTS
                ? arguments[step->position]
                : PyTuple_GetItem(step->holder == IN_OUTSIDE ? route->outside : taken[step->holder], step->position);
        if (object->type != step->type) return false;
        switch (step->kind) {
        case TAKE_ARRAY:
            if (step->holder != IN_OUTSIDE && is_among(object, taken, i)) return false;
            if (!(slot = take_array(step, (Array *)object, slot))) return false;
            if (!looptree_is_apart(route, object, &foreign)) return false;
            break;
        case TAKE_BITS:
            slot->integer = 0;
            __builtin_memcpy(slot++, (char *)object + step->bits.offset, step->bits.bytes);
            break;
        case TAKE_INTEGER: {
            int overflows;
            slot++->integer = PyLong_AsLongLongAndOverflow(object, &overflows);
            if (overflows) return false;
            break;
        }
        case TAKE_TRUTH:
            slot++->integer = object == step->constant;
            break;
        case TAKE_TUPLE:
            if (PyTuple_Size(object) != step->length) return false;
            break;
        case TAKE_CONSTANT:
            if (object != step->constant) return false;
            break;
        case TAKE_REPEATED:
            if (object != taken[step->original]) return false;
            break;
        }
    }
    return true;
}

static bool is_within_bounds(const Route *route, const Slot *slots) {
    for (int64_t i = 0; i < route->bounds.count; i++) {
        const Bound *bound = &route->bounds.at[i];
        if (slots[bound->slot].integer < bound->low || slots[bound->slot].integer > bound->high) return false;
    }
    return true;
}

// Whether all that was compiled in is still bound as it was. Only an interrupt is left pending.
static bool is_current(const Route *route) {
    for (int64_t i = 0; i < route->names.count; i++) {
        const Name *name = &route->names.at[i];
        Object *found = name->key ? PyDict_GetItemWithError(name->holder, name->key) : *(Object **)name->holder;
        if (found != name->expected) return false;
    }
    for (int64_t i = 0; i < route->look_ups.count; i++) {
        Object *found = PyObject_Vectorcall(route->look_ups.at[i].look_up, NULL, 0, NULL);
        if (!found && PyErr_ExceptionMatches(PyExc_Exception)) PyErr_Clear();
        Py_DecRef(found);
        if (found != route->look_ups.at[i].expected) return false;
    }
    return true;
}

static Object *finish_in_python(const Route *route, const Frame *frame, Object *const *arguments) {
    int64_t bytes = sizeof(Record) + (route->inputs + route->outputs) * sizeof(Slot);
    Object *passed[] = {PyBytes_FromStringAndSize(frame, bytes), PyTuple_New(route->arguments)}, *result = NULL;
    if (passed[0] && passed[1]) {
        for (int64_t i = 0; i < route->arguments; i++) {
            Py_IncRef(arguments[i]);
            PyTuple_SetItem(passed[1], i, arguments[i]);
        }
        result = PyObject_Vectorcall(route->finish, passed, 2, NULL);
    }
    Py_DecRef(passed[0]);
    Py_DecRef(passed[1]);
    return result;
}

static Object *run(const Route *route, Frame *frame, Object *const *arguments, Object *const *taken) {
    frame->record = (Record){0};
    __builtin_memset(frame->slots + route->inputs, 0, route->outputs * sizeof(Slot));
    void *thread = PyEval_SaveThread();
    route->entry(frame);
    PyEval_RestoreThread(thread);
    if (!frame->record.message && route->gives.count) {
        Object *result = looptree_give(route, frame, taken);
        if (result) return result;
        PyErr_Clear();  // If memory has run out, Python frees the call's and raises again.
    }
    return finish_in_python(route, frame, arguments);
}

// False if no route fits.
static bool try_routes(Object *routes, Object *const *arguments, int64_t count, Object **result) {
    Frame frame;
    Object *taken[MOST_OBJECTS];
    for (int64_t i = 0; i < PyList_Size(routes); i++) {
        Object *holder = PyList_GetItem(routes, i);
        Route *route = (Route *)PyByteArray_AsString(PyTuple_GetItem(holder, 0));
        if (route->arguments != count || route->calls_left <= 0) continue;
        if (!take_arguments(route, arguments, taken, frame.slots) || !is_within_bounds(route, frame.slots)) continue;

        // Another thread may drop the route, and with it the code, once Python runs or the GIL is released.
        Py_IncRef(holder);
        bool fits = is_current(route);
        route->calls_left -= fits;
        *result = fits ? run(route, &frame, arguments, taken) : NULL;
        Py_DecRef(holder);
        if (fits || PyErr_Occurred()) return true;
    }
    return false;
}

typedef struct {
    Object *fallback, *routes;
    Object *function;  // Null if the arguments come in order.
    int64_t count, positional, positional_only;
    Object *names[];
} Router;

// Defaults are read at each call, as they may change.
static Object *default_of(const Router *router, int64_t position) {
    if (position >= router->positional) {
        Object *defaults = PyFunction_GetKwDefaults(router->function);
        return defaults ? PyDict_GetItemWithError(defaults, router->names[position]) : NULL;
    }
    Object *defaults = PyFunction_GetDefaults(router->function);
    int64_t index = position - router->positional + (defaults ? PyTuple_Size(defaults) : 0);
    return index >= 0 ? PyTuple_GetItem(defaults, index) : NULL;
}

// Put the arguments in the order of the parameters. False if Python has to, or has to raise an error.
static bool bind(const Router *router, Object *const *given, int64_t count, Object *keywords, Object **bound) {
    if (!router->function || count > router->positional) return false;
    for (int64_t i = 0; i < router->count; i++) bound[i] = i < count ? given[i] : NULL;
    for (int64_t k = 0, named = keywords ? PyTuple_Size(keywords) : 0; k < named; k++) {
        Object *name = PyTuple_GetItem(keywords, k);  // Interned, unless the program has put it together.
        int64_t i = MAX(count, router->positional_only);
        while (i < router->count && router->names[i] != name) i++;
        if (i == router->count) return false;
        bound[i] = given[count + k];
    }
    for (int64_t i = count; i < router->count; i++) {
        if (!bound[i] && !(bound[i] = default_of(router, i))) return false;
    }
    return true;
}

// `self` is a tuple that starts with the router.
Object *looptree_route(Object *self, Object *const *arguments, int64_t count, Object *keywords) {
    const Router *router = (Router *)PyByteArray_AsString(PyTuple_GetItem(self, 0));
    Object *result, *bound[MOST_OBJECTS];
    bool is_in_order = !keywords && (!router->function || (count == router->count && count == router->positional));
    if (is_in_order) {
        if (try_routes(router->routes, arguments, count, &result)) return result;
    } else if (bind(router, arguments, count, keywords, bound)) {
        for (int64_t i = count; i < router->count; i++) Py_IncRef(bound[i]);
        bool is_done = try_routes(router->routes, bound, router->count, &result);
        for (int64_t i = count; i < router->count; i++) Py_DecRef(bound[i]);
        if (is_done) return result;
    } else if (PyErr_Occurred()) {
        return NULL;
    }
    return PyObject_Vectorcall(router->fallback, arguments, count, keywords);
}
