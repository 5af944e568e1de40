// Calls a Python function on NumPy views of compiled code's arrays. frontends/python/native.py fills the table.
#include "python.h"

enum { MOST_ARRAYS = 64, FAILED = -1 };

typedef Object *NewArray(Object *, Object *, int, const int64_t *, const int64_t *, void *, int, Object *);
typedef struct {
    Object *dtype;
    void *data;
    int64_t is_writeable, rank;
    int64_t axes[];  // The sizes, and then the strides.
} Described;

extern Object _Py_NoneStruct;

// The function gives an int or None, and raises nothing.
int64_t looptree_call_python(Object *function, NewArray *new_array, Object *type, const Described *next, int64_t count) {
    int state = PyGILState_Ensure(), overflow;
    Object *views[MOST_ARRAYS], *result = NULL;
    int64_t made = 0;
    for (; made < count; made++) {
        const int64_t *strides = next->axes + next->rank;
        int flags = next->is_writeable ? ARRAY_WRITEABLE : 0;
        Py_IncRef(next->dtype);
        views[made] = new_array(type, next->dtype, (int)next->rank, next->axes, strides, next->data, flags, NULL);
        if (!views[made]) break;
        next = (const Described *)(strides + next->rank);
    }
    if (made == count) result = PyObject_Vectorcall(function, views, count, NULL);
    int64_t status = !result ? FAILED : result == &_Py_NoneStruct ? 0 : PyLong_AsLongLongAndOverflow(result, &overflow);
    PyErr_Clear();
    Py_DecRef(result);
    while (made) Py_DecRef(views[--made]);
    PyGILState_Release(state);
    return status;
}
