; A CPython function that calls compiled code with no Python in between. _jit/routes.py builds the tables.
;
; `self` is (fallback, routes), and a route is (table, look-ups, their values, finish, names, ...). The first
; route that fits the call takes it; if none does, `fallback` gets the call unchanged.

%Table = type {ptr, i64, i64, i64, i64, i64, ptr, %Maker, [0 x %Step]}
; 0 entry point, 1 arguments, 2 steps, 3 frame bytes, 4 offset of the result, 5 its kind, 6 its type or dtype
%Maker = type {i64, i64, ptr, ptr, ptr}
; For a returned array: 0 rank, 1 bytes per stride, 2 ndarray, 3 PyArray_NewFromDescr, 4 PyArray_SetBaseObject
%Step = type {i64, i64, i64, ptr, i64, i64, i64, i64}
; 0 kind, 1 the object that holds this one, 2 position in that, 3 exact type, 4 to 7 by kind
%Name = type {ptr, ptr, ptr}
; 0 a dict, or with no key the address of a field, 1 the key, 2 the object expected there, or null
%Object = type {i64, ptr}
%Array = type {%Object, ptr, i32, ptr, ptr, ptr, ptr, i32}
; 1 data, 2 rank, 3 shape, 4 strides, 6 dtype, 7 flags

declare ptr @PyTuple_GetItem(ptr, i64)
declare i64 @PyTuple_Size(ptr)
declare ptr @PyList_GetItem(ptr, i64)
declare i64 @PyList_Size(ptr)
declare i64 @PyDict_Size(ptr)
declare ptr @PyDict_GetItemWithError(ptr, ptr)
declare ptr @PyBytes_AsString(ptr)
declare ptr @PyBytes_FromStringAndSize(ptr, i64)
declare i64 @PyLong_AsLongLongAndOverflow(ptr, ptr)
declare ptr @PyLong_FromLongLong(i64)
declare ptr @PyBool_FromLong(i64)
declare ptr @PyFloat_FromDouble(double)
declare ptr @PyType_GenericAlloc(ptr, i64)
declare ptr @PyObject_Call(ptr, ptr, ptr)
declare ptr @PyObject_CallNoArgs(ptr)
declare ptr @PyObject_CallFunctionObjArgs(ptr, ...)
declare i32 @PyErr_ExceptionMatches(ptr)
declare ptr @PyErr_Occurred()
declare void @PyErr_Clear()
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)
declare void @Py_IncRef(ptr)
declare void @Py_DecRef(ptr)
declare ptr @PyCapsule_New(ptr, ptr, ptr)
declare ptr @PyCapsule_GetPointer(ptr, ptr)
declare void @free(ptr)
declare ptr @memset(ptr, i32, i64)
declare ptr @memcpy(ptr, ptr, i64)
@PyExc_Exception = external global ptr

; Write an array's slots if it is of the expected class. Gives the next free slot, or null.
; `order` is 1, or -1 to pass the transpose. Strides are passed in units of 1 << `shift` bytes.
define internal ptr @take_array(ptr %array, ptr %slot, i64 %class, i64 %axes, i64 %order, i64 %shift) {
entry:
  %fields = load %Array, ptr %array
  %data = extractvalue %Array %fields, 1
  %rank.32 = extractvalue %Array %fields, 2
  %shape = extractvalue %Array %fields, 3
  %strides = extractvalue %Array %fields, 4
  %dtype = extractvalue %Array %fields, 6
  %flags.32 = extractvalue %Array %fields, 7
  %rank = zext i32 %rank.32 to i64
  %flags = zext i32 %flags.32 to i64
  %letters.at = getelementptr i8, ptr %dtype, i64 24
  %letters.32 = load i32, ptr %letters.at
  %letters.64 = zext i32 %letters.32 to i64
  %letters = and i64 %letters.64, u0xFFFFFF
  %layout = and i64 %flags, u0x503
  %layout.placed = shl i64 %layout, 24
  %rank.placed = shl i64 %rank, 40
  %partly = or i64 %letters, %layout.placed
  %found = or i64 %partly, %rank.placed
  %expected = and i64 %class, u0xFFFFFFFFFFFF
  %fits = icmp eq i64 %found, %expected
  br i1 %fits, label %start, label %no
start:
  store ptr %data, ptr %slot
  %last = sub i64 %rank, 1
  %backwards = icmp slt i64 %order, 0
  %size = lshr i64 %class, 48
  %mask = sub i64 %size, 1
  br label %look
look:
  %axis = phi i64 [0, %start], [%next, %copy]
  %seen = phi i64 [0, %start], [%seen.next, %copy]
  %more = icmp slt i64 %axis, %rank
  br i1 %more, label %copy, label %end
copy:
  %extent.at = getelementptr i64, ptr %shape, i64 %axis
  %extent = load i64, ptr %extent.at
  %stride.at = getelementptr i64, ptr %strides, i64 %axis
  %stride = load i64, ptr %stride.at
  %mirrored = sub i64 %last, %axis
  %place = select i1 %backwards, i64 %mirrored, i64 %axis
  %extent.to = getelementptr {i64, i64, [0 x i64]}, ptr %slot, i64 0, i32 2, i64 %place
  store i64 %extent, ptr %extent.to
  %stride.to = getelementptr i64, ptr %extent.to, i64 %rank
  %scaled = ashr i64 %stride, %shift
  store i64 %scaled, ptr %stride.to
  ; Bit 0: some stride is no multiple of the element's size. Bit 1 + axis: that axis has unit stride.
  ; Bit 33 + axis: it has one element.
  %next = add i64 %axis, 1
  %remainder = and i64 %stride, %mask
  %is_odd = icmp ne i64 %remainder, 0
  %odd = zext i1 %is_odd to i64
  %is_unit = icmp eq i64 %stride, %size
  %unit = zext i1 %is_unit to i64
  %is_single = icmp eq i64 %extent, 1
  %single = select i1 %is_single, i64 u0x100000000, i64 0
  %traits = or i64 %unit, %single
  %traits.placed = shl i64 %traits, %next
  %noted = or i64 %odd, %traits.placed
  %seen.next = or i64 %seen, %noted
  br label %look
end:
  %same = icmp eq i64 %seen, %axes
  %used = shl i64 %rank, 1
  %after = getelementptr {i64, i64, [0 x i64]}, ptr %slot, i64 0, i32 2, i64 %used
  %result = select i1 %same, ptr %after, ptr null
  ret ptr %result
no:
  ret ptr null
}

; Fill the frame, if the arguments are what the table expects. Object 0 is the tuple of them.
define internal i1 @take_arguments(ptr %table, ptr %arguments, ptr %frame) {
entry:
  %objects = alloca [$most_objects x ptr]
  %overflow = alloca i32
  store ptr %arguments, ptr %objects
  %count.at = getelementptr %Table, ptr %table, i64 0, i32 1
  %count = load i64, ptr %count.at
  %steps.at = getelementptr %Table, ptr %table, i64 0, i32 2
  %steps = load i64, ptr %steps.at
  %bytes.at = getelementptr %Table, ptr %table, i64 0, i32 3
  %bytes = load i64, ptr %bytes.at
  call ptr @memset(ptr %frame, i32 0, i64 %bytes)
  %first = getelementptr i64, ptr %frame, i64 5
  %given = call i64 @PyTuple_Size(ptr %arguments)
  %as_many = icmp eq i64 %given, %count
  br i1 %as_many, label %look, label %no
look:
  %number = phi i64 [0, %entry], [%next, %checked]
  %slot = phi ptr [%first, %entry], [%free, %checked]
  %more = icmp slt i64 %number, %steps
  br i1 %more, label %fetch, label %yes
fetch:
  %step.at = getelementptr %Table, ptr %table, i64 0, i32 8, i64 %number
  %step = load %Step, ptr %step.at
  %kind = extractvalue %Step %step, 0
  %holder = extractvalue %Step %step, 1
  %position = extractvalue %Step %step, 2
  %type = extractvalue %Step %step, 3
  %a = extractvalue %Step %step, 4
  %b = extractvalue %Step %step, 5
  %c = extractvalue %Step %step, 6
  %d = extractvalue %Step %step, 7
  %holder.at = getelementptr ptr, ptr %objects, i64 %holder
  %tuple = load ptr, ptr %holder.at
  %object = call ptr @PyTuple_GetItem(ptr %tuple, i64 %position)
  %address = ptrtoint ptr %object to i64
  %next = add i64 %number, 1
  %object.to = getelementptr ptr, ptr %objects, i64 %next
  store ptr %object, ptr %object.to
  %following = getelementptr i64, ptr %slot, i64 1
  %type.at = getelementptr %Object, ptr %object, i64 0, i32 1
  %actual = load ptr, ptr %type.at
  %typed = icmp eq ptr %actual, %type
  br i1 %typed, label %choose, label %no
choose:
  switch i64 %kind, label %distinct [
    i64 1, label %bits  i64 2, label %integer  i64 3, label %truth
    i64 4, label %nested  i64 5, label %constant  i64 6, label %repeated ]
distinct:
  %earlier = phi i64 [0, %choose], [%later, %compare]
  %unseen = icmp eq i64 %earlier, %next
  br i1 %unseen, label %array, label %compare
compare:
  %other.at = getelementptr ptr, ptr %objects, i64 %earlier
  %other = load ptr, ptr %other.at
  %later = add i64 %earlier, 1
  %again = icmp eq ptr %other, %object
  br i1 %again, label %no, label %distinct
array:
  %after = call ptr @take_array(ptr %object, ptr %slot, i64 %a, i64 %b, i64 %c, i64 %d)
  %taken = icmp ne ptr %after, null
  br label %checked
bits:
  %bits.at = getelementptr i8, ptr %object, i64 %a
  call ptr @memcpy(ptr %slot, ptr %bits.at, i64 %b)
  br label %checked
integer:
  %value = call i64 @PyLong_AsLongLongAndOverflow(ptr %object, ptr %overflow)
  store i64 %value, ptr %slot
  %excess = load i32, ptr %overflow
  %small = icmp eq i32 %excess, 0
  br label %checked
truth:
  %is_true = icmp eq i64 %address, %a
  %bit = zext i1 %is_true to i64
  store i64 %bit, ptr %slot
  br label %checked
nested:
  %length = call i64 @PyTuple_Size(ptr %object)
  %as_long = icmp eq i64 %length, %a
  br label %checked
constant:
  %is_it = icmp eq i64 %address, %a
  br label %checked
repeated:
  %original.at = getelementptr ptr, ptr %objects, i64 %a
  %original = load ptr, ptr %original.at
  %is_same = icmp eq ptr %original, %object
  br label %checked
checked:
  %ok = phi i1 [%taken, %array], [true, %bits], [%small, %integer], [true, %truth],
               [%as_long, %nested], [%is_it, %constant], [%is_same, %repeated]
  %free = phi ptr [%after, %array], [%following, %bits], [%following, %integer], [%following, %truth],
                  [%slot, %nested], [%slot, %constant], [%slot, %repeated]
  br i1 %ok, label %look, label %no
yes:
  ret i1 true
no:
  ret i1 false
}

; Whether every name that was compiled in is still bound as it was. Only an interrupt is left pending.
define internal i1 @is_current(ptr %route) {
entry:
  %packed = call ptr @PyTuple_GetItem(ptr %route, i64 4)
  %names = call ptr @PyBytes_AsString(ptr %packed)
  br label %name
name:
  %name.at = phi ptr [%names, %entry], [%name.next, %test]
  %holder = load ptr, ptr %name.at
  %is_last = icmp eq ptr %holder, null
  br i1 %is_last, label %others, label %read
read:
  %key.at = getelementptr %Name, ptr %name.at, i64 0, i32 1
  %key = load ptr, ptr %key.at
  %is_field = icmp eq ptr %key, null
  br i1 %is_field, label %field, label %item
field:
  %in_field = load ptr, ptr %holder
  br label %test
item:
  %in_dict = call ptr @PyDict_GetItemWithError(ptr %holder, ptr %key)
  br label %test
test:
  %bound = phi ptr [%in_field, %field], [%in_dict, %item]
  %expected.at = getelementptr %Name, ptr %name.at, i64 0, i32 2
  %expected = load ptr, ptr %expected.at
  %name.next = getelementptr %Name, ptr %name.at, i64 1
  %is_as_before = icmp eq ptr %bound, %expected
  br i1 %is_as_before, label %name, label %no
others:
  %look_ups = call ptr @PyTuple_GetItem(ptr %route, i64 1)
  %values = call ptr @PyTuple_GetItem(ptr %route, i64 2)
  %count = call i64 @PyTuple_Size(ptr %look_ups)
  br label %look
look:
  %number = phi i64 [0, %others], [%next, %compare]
  %more = icmp slt i64 %number, %count
  br i1 %more, label %ask, label %yes
ask:
  %look_up = call ptr @PyTuple_GetItem(ptr %look_ups, i64 %number)
  %found = call ptr @PyObject_CallNoArgs(ptr %look_up)
  %raised = icmp eq ptr %found, null
  br i1 %raised, label %failed, label %compare
compare:
  %value = call ptr @PyTuple_GetItem(ptr %values, i64 %number)
  call void @Py_DecRef(ptr %found)
  %next = add i64 %number, 1
  %same = icmp eq ptr %found, %value
  br i1 %same, label %look, label %no
failed:
  %exception = load ptr, ptr @PyExc_Exception
  %matches = call i32 @PyErr_ExceptionMatches(ptr %exception)
  %is_ordinary = icmp ne i32 %matches, 0
  br i1 %is_ordinary, label %clear, label %no
clear:
  call void @PyErr_Clear()
  br label %no
yes:
  ret i1 true
no:
  ret i1 false
}

define internal void @release(ptr %block) {
  %origin = getelementptr ptr, ptr %block, i64 2
  %start = load ptr, ptr %origin
  call void @free(ptr %start)
  ret void
}

define internal void @free_block(ptr %capsule) {
  %block = call ptr @PyCapsule_GetPointer(ptr %capsule, ptr null)
  call void @release(ptr %block)
  ret void
}

; A NumPy array for a returned memref, which takes over the block that it views.
define internal ptr @give_array(ptr %table, ptr %dtype, ptr %memref, ptr %block) {
entry:
  %maker.at = getelementptr %Table, ptr %table, i64 0, i32 7
  %maker = load %Maker, ptr %maker.at
  %rank = extractvalue %Maker %maker, 0
  %unit = extractvalue %Maker %maker, 1
  %type = extractvalue %Maker %maker, 2
  %new = extractvalue %Maker %maker, 3
  %set_base = extractvalue %Maker %maker, 4
  %offset.at = getelementptr i64, ptr %memref, i64 1
  %shape = getelementptr i64, ptr %memref, i64 2
  %strides = getelementptr i64, ptr %shape, i64 %rank
  %owner = call ptr @PyCapsule_New(ptr %block, ptr null, ptr @free_block)
  %no_owner = icmp eq ptr %owner, null
  br i1 %no_owner, label %free, label %look
look:
  %axis = phi i64 [0, %entry], [%next, %scale]
  %more = icmp slt i64 %axis, %rank
  br i1 %more, label %scale, label %make
scale:
  %stride.at = getelementptr i64, ptr %strides, i64 %axis
  %stride = load i64, ptr %stride.at
  %stride.bytes = mul i64 %stride, %unit
  store i64 %stride.bytes, ptr %stride.at
  %next = add i64 %axis, 1
  br label %look
make:
  %start = load ptr, ptr %memref
  %offset = load i64, ptr %offset.at
  %offset.bytes = mul i64 %offset, %unit
  %data = getelementptr i8, ptr %start, i64 %offset.bytes
  %rank.32 = trunc i64 %rank to i32
  call void @Py_IncRef(ptr %dtype)
  %array = call ptr %new(ptr %type, ptr %dtype, i32 %rank.32, ptr %shape, ptr %strides, ptr %data, i32 u0x400, ptr null)
  %no_array = icmp eq ptr %array, null
  br i1 %no_array, label %drop, label %attach
attach:
  call i32 %set_base(ptr %array, ptr %owner)
  ret ptr %array
drop:
  call void @Py_DecRef(ptr %owner)
  ret ptr null
free:
  call void @release(ptr %block)
  ret ptr null
}

; Run without the GIL. A number or a new array is boxed here; errors, tuples and views go to `finish`.
define internal ptr @run(ptr %route, ptr %table, ptr %arguments, ptr %frame) {
entry:
  %fields = load %Table, ptr %table
  %code = extractvalue %Table %fields, 0
  %bytes = extractvalue %Table %fields, 3
  %offset = extractvalue %Table %fields, 4
  %kind = extractvalue %Table %fields, 5
  %type = extractvalue %Table %fields, 6
  %thread = call ptr @PyEval_SaveThread()
  call void %code(ptr %frame)
  call void @PyEval_RestoreThread(ptr %thread)
  %message = load i64, ptr %frame
  %block.at = getelementptr i64, ptr %frame, i64 3
  %block = load i64, ptr %block.at
  %left = or i64 %message, %block
  %is_clean = icmp eq i64 %left, 0
  %result.at = getelementptr i8, ptr %frame, i64 %offset
  %bits = load i64, ptr %result.at
  br i1 %is_clean, label %plain, label %allocated
allocated:
  %is_array = icmp eq i64 %kind, 0
  %succeeded = icmp eq i64 %message, 0
  %start = add i64 %block, 64
  %is_new = icmp eq i64 %bits, %start
  %gave_array = and i1 %is_array, %succeeded
  %gave_new = and i1 %gave_array, %is_new
  br i1 %gave_new, label %count, label %finish
count:
  %newest = inttoptr i64 %block to ptr
  %older = load ptr, ptr %newest
  %is_alone = icmp eq ptr %older, null
  br i1 %is_alone, label %wrap, label %finish
wrap:
  %array = call ptr @give_array(ptr %table, ptr %type, ptr %result.at, ptr %newest)
  ret ptr %array
plain:
  switch i64 %kind, label %finish [
    i64 1, label %scalar  i64 2, label %integer  i64 3, label %truth  i64 5, label %constant  i64 7, label %real ]
constant:
  call void @Py_IncRef(ptr %type)
  ret ptr %type
integer:
  %int = call ptr @PyLong_FromLongLong(i64 %bits)
  ret ptr %int
truth:
  %bit = and i64 %bits, 1
  %bool = call ptr @PyBool_FromLong(i64 %bit)
  ret ptr %bool
real:
  %double = bitcast i64 %bits to double
  %float = call ptr @PyFloat_FromDouble(double %double)
  ret ptr %float
scalar:
  %box = call ptr @PyType_GenericAlloc(ptr %type, i64 0)
  %no_box = icmp eq ptr %box, null
  br i1 %no_box, label %none, label %fill
fill:
  %content = getelementptr %Object, ptr %box, i64 1
  store i64 %bits, ptr %content
  ret ptr %box
finish:
  %copy = call ptr @PyBytes_FromStringAndSize(ptr %frame, i64 %bytes)
  %no_copy = icmp eq ptr %copy, null
  br i1 %no_copy, label %none, label %hand_over
hand_over:
  %finisher = call ptr @PyTuple_GetItem(ptr %route, i64 3)
  %result = call ptr (ptr, ...) @PyObject_CallFunctionObjArgs(ptr %finisher, ptr %copy, ptr %arguments, ptr null)
  call void @Py_DecRef(ptr %copy)
  ret ptr %result
none:
  ret ptr null
}

define ptr @looptree_native_call(ptr %self, ptr %arguments, ptr %keywords) {
entry:
  %frame = alloca [$most_slots x i64], align 16
  %routes = call ptr @PyTuple_GetItem(ptr %self, i64 1)
  %is_positional = icmp eq ptr %keywords, null
  br i1 %is_positional, label %look, label %count
count:
  %named = call i64 @PyDict_Size(ptr %keywords)
  %is_empty = icmp eq i64 %named, 0
  br i1 %is_empty, label %look, label %fall_back
look:
  %number = phi i64 [0, %entry], [0, %count], [%next, %try], [%next, %stale]
  %known = call i64 @PyList_Size(ptr %routes)
  %more = icmp slt i64 %number, %known
  br i1 %more, label %try, label %fall_back
try:
  %next = add i64 %number, 1
  %route = call ptr @PyList_GetItem(ptr %routes, i64 %number)
  %table.object = call ptr @PyTuple_GetItem(ptr %route, i64 0)
  %table = call ptr @PyBytes_AsString(ptr %table.object)
  %fits = call i1 @take_arguments(ptr %table, ptr %arguments, ptr %frame)
  br i1 %fits, label %hold, label %look
hold:
  ; Another thread may drop the route, and with it the code, once Python runs or the GIL is released.
  call void @Py_IncRef(ptr %route)
  %current = call i1 @is_current(ptr %route)
  br i1 %current, label %go, label %stale
go:
  %result = call ptr @run(ptr %route, ptr %table, ptr %arguments, ptr %frame)
  call void @Py_DecRef(ptr %route)
  ret ptr %result
stale:
  call void @Py_DecRef(ptr %route)
  %pending = call ptr @PyErr_Occurred()
  %is_calm = icmp eq ptr %pending, null
  br i1 %is_calm, label %look, label %interrupted
interrupted:
  ret ptr null
fall_back:
  %fallback = call ptr @PyTuple_GetItem(ptr %self, i64 0)
  %answer = call ptr @PyObject_Call(ptr %fallback, ptr %arguments, ptr %keywords)
  ret ptr %answer
}
